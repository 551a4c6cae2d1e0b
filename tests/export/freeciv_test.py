import re
import statistics
import unittest

from freeciv import Ruleset, Save, play
from support import generate, need_program, rename_all, small_world

SERVER = need_program("freeciv-server")
RULES = Ruleset(SERVER)
PRINT_NEIGHBOURS = """
function on_turn(turn)
  if turn > 1 then return end
  for tile in whole_map_iterate() do
    local near = ""
    for other in tile:circle_iterate(2) do
      if other ~= tile and tile:sq_distance(other) == 1 then near = near .. string.format(" %d", other.id) end
    end
    log.normal("near %d:%s", tile.id, near)
  end
end
signal.connect("turn_begin", "on_turn")
"""


def scenario_of(world):
    path, result = world.export("freeciv", "world.sav")
    return path, Save(path.read_text(encoding="utf-8")), "\n".join(result["notes"])


class Freeciv(unittest.TestCase):
    def assert_plays(self, world, lua=""):
        """Given a bad file the server makes a map of its own, so its saved game is compared with ours."""
        path, ours, _ = scenario_of(world)
        played, log = play(SERVER, path, 3, ["set gameseed 1", "set animals 0"], lua)
        self.assertNotRegex(log, r"(?m)^[01]: ")
        self.assertEqual(played.terrain, ours.terrain)
        natural = {"River", *RULES.resources}
        self.assertEqual({tile: extras & natural for tile, extras in played.extras.items()}, ours.extras)
        self.assertGreaterEqual(int(played.sections["game"]["turn"]), 3)
        if world.starts:
            self.assertCountEqual(played.starts, world.starts)
            self.assertEqual(int(played.sections["players"]["nplayers"]), len(world.starts))
        return ours, log

    def test_the_server_plays_it_with_our_adjacency(self):
        for wrap in "x", "xy":
            world = generate("freeciv", "--size", "tiny", "--wrap", wrap)
            _, log = self.assert_plays(world, PRINT_NEIGHBOURS)
            theirs = {world.tiles[int(tile)]: {world.tiles[int(other)] for other in near.split()} for tile, near in re.findall(r"near (\d+):(.*)", log)}
            self.assertEqual(theirs, {tile: world.neighbours(tile) for tile in world.tiles})

    def test_other_presets_and_awkward_names(self):
        world = small_world().edited(lambda data: rename_all(data, 'a "b" \\ $c\n[map]' + "é" * 300))
        ours, _ = self.assert_plays(world)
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
