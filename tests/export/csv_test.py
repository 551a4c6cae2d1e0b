import csv
import re
import unittest

from grids import worlds_on_every_grid
from support import generate, small_world


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


class Csv(unittest.TestCase):
    def test_every_layer_of_every_tile(self):
        for game_map in *worlds_on_every_grid(), generate("board"), generate("endless", "--window", "-20,-7,40x30"):
            rows = rows_of(game_map.export("csv", "map.csv")[0])
            left, top = game_map.data["grid"].get("origin", (0, 0))
            self.assertEqual([(int(row["x"]) - left, int(row["y"]) - top) for row in rows], game_map.tiles)
            for layer, values in game_map.data["layers"].items():
                if layer in game_map.data["legend"]:
                    self.assertEqual([row[layer] or None for row in rows], [game_map.id(layer, t) for t in game_map.tiles])
                else:
                    self.assertEqual([float(row[layer]) for row in rows], values)
            starts = {int(row["start"]): tile for row, tile in zip(rows, game_map.tiles) if row.get("start")}
            self.assertEqual(starts, dict(enumerate(game_map.starts, 1)))
            self.assertEqual({(tile, name) for row, tile in zip(rows, game_map.tiles) for name in row.get("site", "").split()},
                             {((site["x"], site["y"]), site["type"]) for site in game_map.data.get("sites", [])})

    def test_axial_steps_are_the_same_on_every_row(self):
        for world in worlds_on_every_grid("none")[:2]:
            axial = {tile: (int(row["q"]), int(row["r"])) for tile, row in zip(world.tiles, rows_of(world.export("csv", "a.csv")[0]))}
            for direction, step in enumerate([(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]):
                pairs = [(axial[tile], axial[world.step(tile, direction)]) for tile in world.tiles if world.step(tile, direction)]
                self.assertEqual({(b[0] - a[0], b[1] - a[1]) for a, b in pairs}, {step})

    def test_no_name_becomes_a_formula(self):
        names = ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", " =1", 'a,"b"\n=c', "a;=1"]

        def rename(data):
            for entry, name in zip(data["legend"]["terrain"], names):
                entry["id"] = name
            data["layers"]["terrain"][:len(names)] = range(len(names))
            data["layers"]["=cmd"] = data["layers"]["plate"]

        path, result = small_world().edited(rename).export("csv", "map.csv")
        rows = rows_of(path)
        self.assertEqual([row["terrain"] for row in rows[:8]],
                         ["'=1+1", "'+1", "'-2+3", "'@SUM(A1)", "'=1", "'=1", 'a,"b" =c', "a;'=1"])
        self.assertIn("'=cmd", rows[0])
        self.assertIn("apostrophe", result["notes"][0])

    def test_mapping(self):
        world = small_world()
        path, result = world.export("csv", "map.csv", mapping={"terrain": {"ocean": "Sea", "coast": 7, "grasland": "x"}})
        pairs = {(world.id("terrain", tile), row["terrain"]) for tile, row in zip(world.tiles, rows_of(path))}
        self.assertLessEqual({("ocean", "Sea"), ("coast", "7"), ("plains", "plains")}, pairs)
        self.assertTrue(re.search('grasland.*did you mean "grassland"', result["notes"][0]), result["notes"])


unittest.main()
