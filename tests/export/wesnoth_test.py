import itertools
import unittest

from support import generate, small_world


def read_hexes(path):
    """The playable hexes by Wesnoth's coordinates, which start at 1,1 inside the border."""
    rows = [line.split(", ") for line in path.read_text().splitlines()]
    assert len(set(map(len, rows))) == 1
    return {(x, y): rows[y][x] for y in range(1, len(rows) - 1) for x in range(1, len(rows[0]) - 1)}


def wesnoth_neighbours(x, y):
    """In Wesnoth the even columns are the lower ones."""
    beside = y + 1 if x % 2 == 0 else y - 1
    return {(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y), (x - 1, beside), (x + 1, beside)}


class Wesnoth(unittest.TestCase):
    def test_every_adjacency_is_kept(self):
        for size in "60x38", "31x25":
            codes = ["".join(letters) for letters in itertools.product("Aabcdefghijklm", repeat=3)]

            def give_each_tile_its_own_terrain(data):
                count = len(data["layers"]["terrain"])
                data["legend"]["terrain"] = [{"id": code} for code in codes[:count]]
                data["layers"].update(terrain=list(range(count)), **{name: [-1] * count for name in ("relief", "feature", "resource", "river")})
                data["starts"] = []

            world = generate("continents", "--size", size, "--wrap", "none", "--players", 0).edited(give_each_tile_its_own_terrain)
            hexes = read_hexes(world.export("wesnoth", "a.map", mapping={"terrain": dict(zip(codes, codes))})[0])
            tile_of = dict(zip(codes, world.tiles))
            self.assertEqual(len(hexes), len(world.tiles))
            for place, code in hexes.items():
                theirs = {tile_of[hexes[near]] for near in wesnoth_neighbours(*place) if near in hexes}
                self.assertEqual(theirs, world.neighbours(tile_of[code]))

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
