"""A game's own grid, tables and layers, through the commands."""

import csv
import json
import re
import unittest
from collections import Counter

from support import TESTS, WORLD, Case

FANTASY = TESTS.parent / "examples/fantasy.json"
GRIDS = [["--grid", "hex"], ["--grid", "hex-flat"], ["--grid", "square"], ["--grid", "square", "--set", "neighbours=4"]]


class OwnGame(Case):
    def make(self, *words):
        self.mapgen(*words, "--seed", 5, "--write", "json", "--out", ".")
        return self.read("map.json")

    def assert_same(self, first, second, what):
        """Without assertEqual's diff, which takes minutes on a layer."""
        self.assertTrue(first == second, f"{what} differs")

    def test_every_grid_and_kind_of_river_checks_and_explains(self):
        for grid in GRIDS:
            for rivers in ("tiles", "edges"):
                with self.subTest(grid=grid, rivers=rivers):
                    world = self.make(*WORLD, *grid, "--rivers", rivers)
                    [verdict] = self.results("check", "map.json", "--reproduce")
                    self.assertEqual((verdict["ok"], verdict["reproduced"], verdict["differences"]), (True, True, []))
                    [lines] = self.results("explain", "map.json", "--start", 1)
                    self.assertAlmostEqual(
                        sum(tile["share"] for tile in lines["tiles"]), world["starts"][0]["value"], places=3
                    )

    def test_the_example_printed_in_full_makes_the_same_map(self):
        world = self.make("--preset", FANTASY, "--size", "barony")
        self.assertEqual((world["grid"]["shape"], world["grid"]["width"], len(world["starts"])), ("hex-flat", 64, 4))
        self.write("full.json", self.mapgen("presets", FANTASY).stdout.encode())
        # Printing fixes what the size would otherwise choose.
        south, north = world["recipe"]["preset"]["latitudes"]
        again = self.make(
            "--preset", "full.json", "--size", "barony", "--players", 4, f"--latitudes={south:g}..{north:g}"
        )
        self.assert_same(again, world, "the map")
        self.assertEqual(self.results("check", "map.json", "--reproduce")[0]["differences"], [])

    def test_each_step_of_the_guide_makes_a_map(self):
        guide = (TESTS.parent / "docs/your-game.md").read_text(encoding="utf-8")
        steps = re.findall(r"```jsonc\n(.*?)```", guide, re.DOTALL)
        self.assertGreater(len(steps), 3)
        for number, step in enumerate(steps):
            extends = f'"extends": "{number - 1}.json",' if number else ""
            self.write(f"{number}.json", (step if step.startswith("{") else f"{{{extends}{step}}}").encode())
            world = self.make("--preset", f"{number}.json")
        self.assertLessEqual({"mana", "river_edges"}, set(world["layers"]))
        self.assertIn("mana_gap", [rule["id"] for rule in world["report"]["rules"]])

    def test_teams_can_be_seated_on_stored_tiles(self):
        self.mapgen("--seed", 5, "--until", "tiles", "--out", "land")
        tiles = self.read("land/stages/6-tiles.json")["data"]["tiles"]["layers"]
        world = json.loads(self.mapgen("--from", "land/stages/6-tiles.json", "--teams", "4v4", "--out", "-").stdout)
        self.assertEqual(Counter(start["team"] for start in world["starts"]), {0: 4, 1: 4})
        for layer in ("river", "elevation"):
            self.assert_same(world["layers"][layer], tiles[layer], layer)
        edits = [edit for edit in world["report"]["edits"] if edit["layer"] == "terrain"]
        changed = {tile for tile, was in enumerate(tiles["terrain"]) if was != world["layers"]["terrain"][tile]}
        self.assertEqual(changed, {edit["y"] * world["grid"]["width"] + edit["x"] for edit in edits})
        self.assertEqual(self.results("check", self.write("teams.json", world))[0]["differences"], [])

    def test_a_map_needs_no_navigable_layer(self):
        world = self.make(*WORLD)
        del world["layers"]["navigable"]
        self.write("map.json", world)
        [verdict] = self.results("check", "map.json")
        self.assertEqual(verdict["metrics"]["value_spread"], world["report"]["metrics"]["value_spread"])
        self.mapgen("explain", "map.json", "--start", 1)
        for picture in (["a.png"], ["t.png", "--style", "tiles"], ["page.html"]):
            self.mapgen("render", "map.json", "--width", 300, "--out", *picture)
        for target, name in (("tiled", "w.tmj"), ("geojson", "w.geojson"), ("freeciv", "w.sav"), ("wesnoth", "w.map")):
            self.mapgen("export", "map.json", "--to", target, "--out", name, "--as-is")

    def test_a_layer_of_fractions_is_kept(self):
        world = self.make(*WORLD)
        danger = [tile % 9 / 8 - 0.5 for tile in range(40 * 30)]
        world["layers"]["danger"] = danger
        self.write("map.json", world)
        self.assertTrue(self.results("check", "map.json")[0]["ok"])
        self.assertEqual(self.results("explain", "map.json", "--tile", "1,0")[0]["layers"]["danger"], -0.375)
        self.mapgen("render", "map.json", "--layer", "danger", "--width", 300, "--out", "danger.png")
        self.mapgen("export", "map.json", "--to", "csv", "--out", "w.csv")
        rows = csv.DictReader((self.folder / "w.csv").read_text(encoding="utf-8-sig").splitlines())
        self.assert_same([float(row["danger"]) for row in rows], danger, "the column")
        self.mapgen("balance", "map.json", "--write", "json", "--out", "again")
        self.assert_same(self.read("again/map.json")["layers"]["danger"], danger, "the balanced map's layer")


if __name__ == "__main__":
    unittest.main()
