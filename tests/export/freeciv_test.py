import bz2
import gzip
import lzma
import re
import statistics
import unittest
from pathlib import Path

from freeciv import Ruleset, Save, play
from game_support import default_export, file_of, import_refusal, imported, river_edges, with_site_and_road
from support import Map, generate, mapgen, need_program, rename_all, small_world

SERVER = need_program("freeciv-server")
RULES = Ruleset(SERVER)
SCENARIOS = next(Path(SERVER).resolve().parents[1].glob("share/**/freeciv/scenarios"))
PRINT_NEIGHBOURS = """
function on_turn(turn)
  if turn > 1 then return end
  for tile in whole_map_iterate() do
    local near = ""
    for other in tile:circle_iterate(2) do
      if other ~= tile and tile:sq_distance(other) <= FARTHEST then near = near .. string.format(" %d", other.id) end
    end
    log.normal("near %d:%s", tile.id, near)
  end
end
signal.connect("turn_begin", "on_turn")
"""


PRINT_TEAMS = """
function on_turn(turn)
  if turn > 1 then return end
  for player in players_iterate() do
    for unit in player:units_iterate() do log.normal("seat %d %d", player.id, unit.tile.id) end
  end
end
signal.connect("turn_begin", "on_turn")
"""


def native(world, tile):
    """ISO|HEX has a row for our even columns, and then one for the odd ones."""
    x, y = tile
    return (x // 2, 2 * y + x % 2) if world.data["grid"]["shape"] == "hex-flat" else tile


def scenario_of(world):
    path, result = world.export("freeciv", "world.sav")
    return path, Save(path.read_text(encoding="utf-8")), "\n".join(result["notes"])


class Freeciv(unittest.TestCase):
    def assert_plays(self, world, lua=""):
        """Given a bad file the server makes a map of its own, so its saved game is compared with ours."""
        path, ours, _ = scenario_of(world)
        played, log = play(SERVER, path, 2, ["set gameseed 1", "set animals 0"], lua)
        self.assertNotRegex(log, r"(?m)^[01]: ")
        self.assertEqual(played.terrain, ours.terrain)
        labels = [{key: text for key, text in save.sections["map"].items() if key.startswith("label_")} for save in (played, ours)]
        self.assertEqual(bool(labels[1]), "imported" not in world.data)
        self.assertEqual(*labels)
        natural = {"River", *RULES.resources}
        self.assertEqual(*({tile: extras & natural for tile, extras in save.extras.items()} for save in (played, ours)))
        self.assertGreaterEqual(int(played.sections["game"]["turn"]), 2)
        if world.starts:
            self.assertCountEqual(played.starts, [native(world, start) for start in world.starts])
            self.assertEqual(int(played.sections["players"]["nplayers"]), len(world.starts))
        return ours, log, played

    def test_the_server_plays_it_with_our_adjacency(self):
        for grid, wrap in ("hex", "x"), ("hex", "xy"), ("hex-flat", "x"), ("hex-flat", "xy"), ("square", "x"), ("square", "none"), ("iso", "xy"):
            world = generate("freeciv", "--size", "44x30", "--players", 2, "--wrap", wrap, "--grid", grid)
            ours, log, played = self.assert_plays(world, PRINT_NEIGHBOURS.replace("FARTHEST", "1" if "hex" in grid else "2"))
            tiles = sorted(world.tiles, key=lambda tile: native(world, tile)[::-1])
            theirs = {tiles[int(tile)]: {tiles[int(other)] for other in near.split()} for tile, near in re.findall(r"near (\d+):(.*)", log)}
            self.assertEqual(theirs, {tile: world.neighbours(tile) for tile in world.tiles})
            self.assertEqual({tile for tile in world.tiles if "River" in ours.extras[native(world, tile)]},
                             {tile for tile in world.tiles if world.number("river", tile) >= 0})
            back = imported(file_of(played.text))[0]
            self.assertEqual(back.data["grid"], world.data["grid"])
            self.assertEqual(back.data["layers"]["weight"], world.data["layers"]["weight"])
            self.assertCountEqual(back.starts, world.starts)
        self.assertIn("neighbours=8", generate("freeciv", "--size", "44x30", "--grid", "square", "--set", "neighbours=4").refusal("freeciv", "a"))

    def test_version_3_2_needs_the_city_options(self):
        self.assertEqual(scenario_of(small_world())[1].sections["savefile"]["city_options_vector"], '"Disband"')

    def test_edge_rivers_other_yields_sites_and_roads(self):
        world, site, road = with_site_and_road(generate("unciv", "--size", "medium"), "ruins")
        ours, _, played = self.assert_plays(world)
        self.assertEqual({tile for tile, extras in ours.extras.items() if "River" in extras}, {native(world, right) for right, _ in river_edges(world)})
        self.assertIn("Hut", played.extras[native(world, site)])
        self.assertIn("Road", played.extras[native(world, road)])

    def test_teams_start_together_in_the_game(self):
        world = generate("freeciv", "--size", "tiny", "--players", 5, "--teams", "3v2")
        path, result = world.export("freeciv", "world.sav")
        played, log = play(SERVER, path, 1, ["set animals 0", *Path(result["files"][1]).read_text(encoding="utf-8").splitlines()], PRINT_TEAMS)
        teams = {}
        for player, tile in re.findall(r"seat (\d+) (\d+)", log):
            teams.setdefault(played.sections[f"player{player}"]["team_no"], set()).add(world.tiles[int(tile)])
        self.assertCountEqual(teams.values(), [set(world.starts[:3]), set(world.starts[3:])])
        self.assertEqual([start["team"] for start in imported(path)[0].data["starts"]], [0, 0, 0, 1, 1])

    def test_a_round_trip_keeps_every_tile_river_and_start(self):
        for grid in "hex", "hex-flat", "square":
            world = with_site_and_road(generate("freeciv", "--size", "44x30", "--players", 2, "--wrap", "x", "--grid", grid), "hut")[0]
            path, ours, _ = scenario_of(world)
            back, notes = imported(file_of(gzip.compress(path.read_bytes())))
            again = scenario_of(back)[1]
            self.assertEqual((again.terrain, again.extras, again.starts), (ours.terrain, ours.extras, ours.starts))
            self.assertNotIn("unknown", notes)
            for layer in "food", "production", "trade", "feature", "resource", "road":
                self.assertEqual(back.data["layers"][layer], world.data["layers"][layer], layer)

    def test_what_cannot_be_imported_is_named(self):
        text = scenario_of(generate("freeciv", "--size", "44x30", "--players", 2, "--wrap", "x", "--grid", "hex"))[1].text
        self.assertIn('"Taiga"', imported(file_of(text.replace('"Forest"', '"Taiga"')))[1])
        self.assertIn("north to south", import_refusal(text.replace("WRAPX|HEX", "WRAPY|HEX")))
        self.assertIn("20 of its 30 rows", import_refusal(text[:text.index("t0020")]))
        self.assertIn("cut short", import_refusal(gzip.compress(text.encode())[:-20]))

    def test_every_compression_that_the_server_has(self):
        text = scenario_of(generate("freeciv", "--size", "44x30", "--players", 2, "--wrap", "x", "--grid", "hex"))[1].text.encode()
        plain = imported(file_of(text))[0].data["layers"]
        # A zstd frame with one block that is stored as it is.
        zstd = b"\x28\xb5\x2f\xfd\xa0" + len(text).to_bytes(4, "little") + (len(text) << 3 | 1).to_bytes(3, "little") + text
        for packed in lzma.compress(text), bz2.compress(text), zstd:
            self.assertEqual(imported(file_of(packed))[0].data["layers"], plain)
            self.assertIn("cut short", import_refusal(packed[:len(packed) // 2]))
        zeros = b"\x28\xb5\x2f\xfd\x00\x38" + (((1 << 17) << 3 | 2).to_bytes(3, "little") + b"\0") * 100000
        self.assertIn("more than 256 MB", import_refusal(zeros))

    def test_a_map_that_the_server_made_on_iso_squares(self):
        made, log = play(SERVER, None, 1, ['set topology "WRAPX|ISO"', "set size 1", "set aifill 3", "set mapseed 1", "set gameseed 1"],
                         PRINT_NEIGHBOURS.replace("FARTHEST", "2"))
        world = imported(file_of(made.text))[0]
        theirs = {world.tiles[int(tile)]: {world.tiles[int(other)] for other in near.split()} for tile, near in re.findall(r"near (\d+):(.*)", log)}
        self.assertEqual(theirs, {tile: world.neighbours(tile) for tile in world.tiles})
        self.assertEqual({tile: RULES.yields(made, tile) for tile in world.tiles},
                         {tile: tuple(world.number(name, tile) for name in ("food", "production", "trade")) for tile in world.tiles})
        self.assertEqual(self.assert_plays(world)[0].terrain, made.terrain)

    def test_saves_of_version_2_6_and_of_freeciv21(self):
        world = generate("freeciv", "--size", "44x30", "--players", 2, "--wrap", "x", "--grid", "hex")
        save = scenario_of(world)[1]
        layers = imported(file_of(save.text))[0].data["layers"]
        # Version 2.6 has only the river among our extras, and a row of letters for the resources.
        letters = dict(zip("Gold Iron Game Furs Coal Fish Fruit Gems Buffalo Wheat Oasis Peat Pheasant Resources Ivory Silk Spice Whales Wine Oil".split(), "$/eucyfgbjoapristvwx"))
        old = re.sub(r"extras_vector=.*", 'extras_vector="River"', save.text).replace('+version3"\nversion=40', '+version2 specials"\nversion=30')
        for y in range(30):
            old += f'res{y:04}="' + "".join(next((letters[name] for name in save.extras[x, y] - {"River"}), " ") for x in range(44)) + '"\n'
        self.assertEqual(imported(file_of(old))[0].data["layers"], layers)
        self.assertIn("2.5 or older", import_refusal(old.replace("version=30", "version=20")))
        # Where the rows of a table differ in their columns, the game goes on with one entry for each cell.
        x, y = world.starts[1]
        loose = imported(file_of(save.text.replace(f'{x},{y},FALSE,""\n}}', f'}}\nstartpos1.x={x}\nstartpos1.y={y}')))[0]
        self.assertEqual(loose.starts, world.starts)

    def test_nations_title_and_authors_come_back(self):
        text = scenario_of(generate("freeciv", "--size", "44x30", "--players", 2, "--wrap", "x", "--grid", "hex"))[1].text
        text = text.replace('FALSE,""', 'FALSE,"Viking#Danish"', 1).replace('FALSE,""', 'TRUE,"Zulu"', 1)
        text = re.sub(r"(?m)^name=.*\ndescription=.*", lambda _: 'name=_("The \\"North\\"")\nauthors="Åsa"\ndescription="Cold."', text)
        theirs = Save(text + '\n[script]\ncode=$print(1)$\n')
        world, notes = imported(file_of(theirs.text))
        again = Save(default_export(world, "freeciv")[0].read_text(encoding="utf-8"))
        self.assertEqual(again.table("startpos"), theirs.table("startpos"))
        self.assertEqual([again.sections["scenario"][key] for key in ("name", "authors", "description")],
                         ['"The \\"North\\""', '"Åsa"', '"Cold."'])
        self.assertIn("its script", notes)

    def test_the_scenarios_that_come_with_the_game(self):
        for name in "earth-small", "british-isles":
            path = next(SCENARIOS.glob(name + ".sav*"))
            theirs = Save((gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode())
            again = scenario_of(imported(path)[0])[1]
            self.assertEqual(again.terrain, theirs.terrain)
            self.assertCountEqual(again.starts, theirs.starts)
            self.assertIn("have_resources=FALSE", again.text)
        # Balancing takes the resources over from the server.
        fair = Map(mapgen("balance", imported(path)[0].path, "--players", 2, "--out", "-").stdout)
        played, _ = play(SERVER, fair.export("freeciv", "a.sav")[0], 1, ["set aifill 2"])
        ours = {tile for tile in fair.tiles if fair.id("resource", tile)}
        self.assertEqual({tile for tile in fair.tiles if played.extras[tile] & set(RULES.resources)}, ours)
        self.assertGreater(len(ours), sum(fair.number("passable", tile) for tile in fair.tiles) / 10)

    def test_a_start_that_moves_for_a_hard_rule_does_not_cost_a_crowd_its_equal_room(self):
        europe = imported(next(SCENARIOS.glob("europe_1900*.sav*")))[0]
        report = Map(mapgen("balance", europe.path, "--out", "-").stdout).data["report"]
        self.assertLessEqual(report["metrics"]["room_spread"], 0.2)

    def test_other_presets_and_awkward_names(self):
        world = small_world().edited(lambda data: rename_all(data, 'a "b" \\ $c\n[map]' + "é" * 300))
        ours, _, _ = self.assert_plays(world)
        for tile in world.tiles:
            self.assertEqual(ours.terrain[tile] in ("Lake", "Ocean", "Deep Ocean"), bool(world.entry("terrain", tile).get("water")))
            self.assertEqual("River" in ours.extras[tile], world.number("river", tile) >= 0)
            self.assertLessEqual(ours.extras[tile], {"River", *RULES.allowed[ours.terrain[tile]]})
        self.assertNotIn("mapping lacks", scenario_of(world)[2])

    def test_an_odd_height_is_padded(self):
        world = generate("freeciv", "--size", "41x27", "--wrap", "none", "--players", 0)
        self.assertIn("padded to 41x28", scenario_of(world)[2])
        self.assert_plays(world)

    def test_the_preset_is_the_ruleset_and_is_fair_by_it(self):
        spreads = []
        for seed in range(1, 8):
            world = generate("freeciv", seed=seed)
            _, scenario, notes = scenario_of(world)
            self.assertNotRegex(notes, r"\(\d+ tiles?\)")
            yields = {tile: RULES.yields(scenario, tile) for tile in world.tiles}
            self.assertEqual(yields, {tile: tuple(world.number(name, tile) for name in ("food", "production", "trade")) for tile in world.tiles})
            values = [sum(sum(yields[tile]) for tile in world.within(start, 2)) for start in scenario.starts]
            spreads.append((max(values) - min(values)) / statistics.mean(values))
        self.assertLessEqual(statistics.median(spreads), 0.05)


unittest.main()
