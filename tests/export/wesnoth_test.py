import itertools
import unittest
from pathlib import Path

from game_support import file_of, import_refusal, imported, river_edges, sites_of, tile_losses, with_site_and_road
from support import generate, small_world

SAMPLE = Path(__file__).parents[1] / "import" / "fixtures" / "skirmish.map"


def read_hexes(path):
    """The playable hexes by Wesnoth's coordinates, which start at 1,1 inside the border."""
    rows = [line.split(", ") for line in path.read_text().splitlines()]
    assert len(set(map(len, rows))) == 1
    return {(x, y): rows[y][x] for y in range(1, len(rows) - 1) for x in range(1, len(rows[0]) - 1)}


def wesnoth_neighbours(x, y):
    """In Wesnoth the even columns are the lower ones."""
    beside = y + 1 if x % 2 == 0 else y - 1
    return {(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y), (x - 1, beside), (x + 1, beside)}


def walks(hexes, start, closed):
    steps, queue = {start: 0}, [start]
    for place in queue:
        for near in wesnoth_neighbours(*place):
            if near in hexes and near not in steps and hexes[near] not in closed:
                steps[near] = steps[place] + 1
                queue.append(near)
    return steps


class Wesnoth(unittest.TestCase):
    def test_every_adjacency_is_kept(self):
        for grid, size in itertools.product(("hex", "hex-flat"), ("44x30", "31x25")):
            codes = ["".join(letters) for letters in itertools.product("Aabcdefghijklm", repeat=3)]

            def give_each_tile_its_own_terrain(data):
                count = len(data["layers"]["terrain"])
                data["legend"]["terrain"] = [{"id": code} for code in codes[:count]]
                data["recipe"]["preset"]["tiles"]["terrains"] += data["legend"]["terrain"]
                data["layers"].update(terrain=list(range(count)), relief=[0] * count, **{name: [-1] * count for name in ("feature", "resource", "river")})

            world = generate("continents", "--size", size, "--grid", grid, "--wrap", "none", "--players", 0).edited(give_each_tile_its_own_terrain)
            hexes = read_hexes(world.export("wesnoth", "a.map", mapping={"terrain": dict(zip(codes, codes))})[0])
            tile_of = dict(zip(codes, world.tiles))
            self.assertEqual(len(hexes), len(world.tiles))
            self.assertEqual(tile_of[hexes[2, 1]], (1, 0) if grid == "hex-flat" else (0, 1), "north is at the top of flat-top hexes")
            for place, code in hexes.items():
                theirs = {tile_of[hexes[near]] for near in wesnoth_neighbours(*place) if near in hexes}
                self.assertEqual(theirs, world.neighbours(tile_of[code]))

    def test_the_preset_joins_its_keeps_by_land_and_shares_out_the_villages(self):
        for seed in 1, 2, 3:
            path, result = generate("wesnoth", seed=seed).export("wesnoth", "a.map")
            self.assertEqual(tile_losses(result), [])
            hexes = read_hexes(path)
            keeps = [place for place, code in hexes.items() if code.endswith("Kh")]
            self.assertIn(keeps[1], walks(hexes, keeps[0], ("Wo", "Ww", "Wwr")))
            first, second = (walks(hexes, keep, ("Wo",)) for keep in keeps)
            villages = [place for place, code in hexes.items() if "^V" in code]
            self.assertGreaterEqual(len(villages), 14)
            self.assertEqual(sum(first[at] < second[at] for at in villages), sum(first[at] > second[at] for at in villages))

    def test_edge_rivers_sites_roads_and_limits(self):
        world, site, road = with_site_and_road(generate("unciv", "--size", "medium", "--players", 0), "village")
        hexes = {(x - 1, y - 1): code for (x, y), code in read_hexes(world.export("wesnoth", "a.map")[0]).items()}
        self.assertEqual({tile for tile, code in hexes.items() if code == "Wwf"}, {right for right, _ in river_edges(world)})
        self.assertEqual([tile for tile, code in hexes.items() if "^V" in code], [site])
        self.assertEqual(hexes[road], "Rp")
        self.assertIn("squares", small_world("--grid", "square").refusal("wesnoth", "a.map"))
        long = imported(file_of((", ".join(["Gg"] * 1003) + "\n") * 10))[0]
        self.assertIn("1000 hexes a side", "".join(long.export("wesnoth", "a.map")[1]["notes"]))

    def test_a_round_trip_keeps_every_hex_river_and_start(self):
        world = generate("wesnoth")
        path, _ = world.export("wesnoth", "a.map")
        back, notes = imported(path)
        self.assertNotIn("unknown", notes)
        self.assertEqual((back.starts, sites_of(back, "village")), (world.starts, sites_of(world, "village")))
        for tile in set(world.tiles).difference(*(world.within(start, 1) for start in world.starts)):
            self.assertEqual(*((each.number("cover", tile), each.number("river", tile) >= 0) for each in (back, world)))
        for source in path, SAMPLE:
            self.assertEqual(read_hexes(imported(source)[0].export("wesnoth", "b.map")[0]), read_hexes(source))

    def test_what_a_code_means_and_that_only_changed_hexes_lose_theirs(self):
        world, notes = imported(SAMPLE)
        self.assertEqual(world.starts, [(6, 6), (1, 1)])
        self.assertEqual(sites_of(world, "village"), {(3, 0), (4, 7)})
        self.assertEqual([world.number("passable", (x, 3)) for x in range(8)], [0, 1, 1, 0, 0, 0, 1, 1])
        self.assertIn('"Zz" (1 tile)', notes)
        self.assertIn("sides 2, 5 are now counted from 1", imported(file_of(SAMPLE.read_text().replace("1 Kud", "5 Kud")))[1])

        def raise_a_hill(data):
            data["layers"]["relief"][0] = 1

        changed = read_hexes(world.edited(raise_a_hill).export("wesnoth", "a.map")[0])
        self.assertEqual(changed, {**read_hexes(SAMPLE), (1, 1): "Hh"})
        self.assertIn(":4: this row has 9 hexes", import_refusal(SAMPLE.read_text().replace("Ce, Ce, Re, ", "Ce, Re, ", 1)))

    def test_a_scenario_that_holds_its_map(self):
        sides = "".join(f'[side]\n side={side}\n team_name="{team}" # [side]\n[/side]\n' for side, team in ((1, "north"), (2, "south")))
        text = f'#textdomain x\n[multiplayer]\n name= _ "The ""Ford"""\n map_data="{SAMPLE.read_text()}"\n{{DEFAULT_SCHEDULE}}\n{sides}[/multiplayer]\n'
        for saved in text, text.replace("\n", "\r\n"), text.removeprefix("#textdomain x\n[multiplayer]").removesuffix("[/multiplayer]\n"):
            world, notes = imported(file_of(saved))
            self.assertEqual((world.data["layers"], world.starts), (imported(SAMPLE)[0].data["layers"], [(6, 6), (1, 1)]))
            self.assertEqual(world.data["imported"]["title"], 'The "Ford"')
            self.assertIn('2 "[side]"', notes)
        self.assertIn(":7: this row has 9 hexes", import_refusal(text.replace("Ce, Ce, Re, ", "Ce, Re, ", 1)))
        self.assertIn("cut short", import_refusal(text[:200]))
        self.assertIn('another file, "ford.map"', import_refusal("[multiplayer]\nmap_file=ford.map\n[/multiplayer]\n"))

    def test_a_keep_and_its_castle_move_with_their_start(self):
        rows = [["Gg"] * 16 for _ in range(12)]
        for side, (x, y), keep, castle in (1, (3, 3), "Kud", "Cud"), (2, (12, 8), "Kv", "Cv"):
            rows[y][x], rows[y - 1][x], rows[y + 1][x], rows[y][x + 1] = f"{side} {keep}", castle, castle, castle
        source = file_of("".join(", ".join(row) + "\n" for row in rows))
        moved = imported(source)[0].edited(lambda data: data["starts"][0].update(x=6, y=7))
        hexes = read_hexes(moved.export("wesnoth", "a.map")[0])
        self.assertEqual({place: code for place, code in hexes.items() if "K" in code}, {(7, 8): "1 Kud", (12, 8): "2 Kv"})
        castle = {place for place, code in hexes.items() if code == "Cud"}
        self.assertEqual((len(castle), castle <= wesnoth_neighbours(7, 8)), (3, True))
        self.assertEqual(sorted(hexes.values()), sorted(read_hexes(source).values()))

    def test_keeps_castles_and_water(self):
        for seed in 1, 2, 3:
            world = small_world(seed=seed)
            path, result = world.export("wesnoth", "a.map")
            hexes = read_hexes(path)
            for side, (x, y) in enumerate(world.starts, 1):
                self.assertEqual(hexes[y + 1, x + 1], f"{side} Kh")
                self.assertLessEqual({hexes.get(near, "Ch") for near in wesnoth_neighbours(y + 1, x + 1)}, {"Ch", "Chw"})
            self.assertEqual(path.read_text().count("Kh"), len(world.starts))
            for x, y in world.tiles:
                code = hexes[y + 1, x + 1]
                if code[0] in "GDHMW":
                    self.assertEqual(code[0] == "W", world.entry("terrain", (x, y)).get("water") or world.number("river", (x, y)) >= 0)
            notes = "\n".join(result["notes"])
            self.assertIn("do not wrap", notes)
            self.assertNotIn("mapping lacks", notes)

    def test_blocking_obstacles_are_impassable(self):
        world = generate("adventure", "--size", "tiny")
        hexes = read_hexes(world.export("wesnoth", "a.map")[0])
        walls = {(y + 1, x + 1) for obstacle in world.data["obstacles"] if obstacle["blocks"] for x, y in obstacle["footprint"]}
        self.assertTrue(walls)
        self.assertEqual({place for place, code in hexes.items() if code == "Mm^Xm"}, {place for place in walls if hexes[place][0] != "C"})


unittest.main()
