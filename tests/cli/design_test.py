"""Rerolling a landmass, printing a map's layout, and following a sketch loosely."""
import json
import math
import unittest

from PIL import Image, ImageDraw
from support import Case


def land_of(world):
    water = {index for index, row in enumerate(world["legend"]["terrain"]) if row["id"] in ("ocean", "coast", "lake")}
    width = world["grid"]["width"]
    return {(tile % width, tile // width) for tile, terrain in enumerate(world["layers"]["terrain"])
            if terrain not in water}


def at(world, layer, place):
    return world["layers"][layer][place[1] * world["grid"]["width"] + place[0]]


def landmass_at(world, place):
    """The land at the place, or around it if a lake has formed there."""
    land = land_of(world)
    if world["legend"]["terrain"][at(world, "terrain", place)]["id"] == "lake":
        place = min(sorted(land), key=lambda tile: math.dist(tile, place))
    return {tile for tile in land if at(world, "landmass", tile) == at(world, "landmass", place)}


def shared(first, second):
    return len(first & second) / len(first | second)


def starts_of(world):
    return [(start["x"], start["y"]) for start in world["starts"]]


class WorldCase(Case):
    def world(self, *words):
        return json.loads(self.mapgen(*words, "--out", "-").stdout)


class Reroll(WorldCase):
    def test_one_landmass_changes_and_the_rest_stays(self):
        for words in (["--seed", 1], ["--seed", 2, "--grid", "square"], ["--seed", 3, "--preset", "archipelago"]):
            before = self.world("--size", "small", *words)
            place = starts_of(before)[0]
            flag = ["--reroll", f"{place[0]},{place[1]}"]
            after = self.world("--size", "small", *words, *flag)
            again = self.world("--size", "small", *words, *flag, *flag)
            old, new, third = (landmass_at(world, place) for world in (before, after, again))
            for first, second in ((old, new), (old, third), (new, third)):
                self.assertLess(shared(first, second), 0.8, words)
            self.assertAlmostEqual(len(new) / len(old), 1, delta=0.1)
            width = before["grid"]["width"]
            near = {((x + dx) % width, y + dy) for x, y in old for dx in range(-6, 7) for dy in range(-6, 7)}
            far = land_of(before) - near
            same = [tile for tile in far if at(before, "terrain", tile) == at(after, "terrain", tile)
                    and (at(before, "relief", tile) > 1) == (at(after, "relief", tile) > 1)]
            self.assertGreaterEqual(len(same), 0.97 * len(far), words)
            self.assertGreater(len(far), 100)

    def test_it_is_part_of_the_recipe(self):
        words = ["--size", "tiny", "--seed", 4]
        place = ",".join(map(str, starts_of(self.world(*words))[0]))
        self.mapgen(*words, "--reroll", place, "--out", "whole")
        self.mapgen("check", "whole/map.json", "--reproduce")
        for stage in ("2-plates", "4-islands", "5-hexes"):
            self.assertEqual(self.world("--from", f"whole/stages/{stage}.json"), self.read("whole/map.json"), stage)

    def test_a_place_that_is_not_land_is_refused(self):
        words = ["--size", "tiny", "--seed", 4, "--reroll"]
        self.refused([*words, "0,0"], "water", "nearest land")
        self.refused([*words, "60,3"], "60x38")
        self.refused([*words, "7"], "a column and a row")


class RerollAmongObstacles(WorldCase):
    def test_no_earlier_edit_is_repeated_under_an_obstacle(self):
        world = self.world("--preset", "fractal", "--seed", 18446744073709549772, "--size", "42x36", "--players", 2,
                           "--set", "islands.mountains.seed_rules.0.colliding=10", "--set", "tiles.scenery.block=true",
                           "--set", "tiles.biomes.0.patch_tiles=0", "--reroll", "16,21")
        blocked = {tuple(at) for each in world["obstacles"] if each["blocks"] for at in each["footprint"]}
        changed = {(change["x"], change["y"]) for change in world["report"]["edits"] + world["report"]["dealt"]}
        self.assertTrue(blocked and changed)
        self.assertEqual(blocked & changed, set())
        self.mapgen("check", self.write("map.json", world))


class PrintedLayout(WorldCase):
    def test_a_folder_stands_for_its_map(self):
        self.mapgen("--size", "tiny", "--seed", 3, "--write", "json", "--out", "made")
        self.assertEqual(self.mapgen("presets", "made").stdout, self.mapgen("presets", "made/map.json").stdout)

    def test_it_gives_other_seeds_the_same_lands(self):
        for preset in ("continents", "shuffle"):
            original = self.world("--preset", preset, "--seed", 3)
            printed = json.loads(self.mapgen("presets", self.write("map.json", original)).stdout)
            self.assertEqual(printed["layout"][:len(original["layout"])], original["layout"])
            other = self.world("--preset", self.write("mine.json", printed), "--seed", 99)
            unrelated = self.world("--preset", preset, "--seed", 99)
            self.assertEqual(other["layout"], original["layout"])
            self.assertGreater(shared(land_of(other), land_of(original)), shared(land_of(unrelated), land_of(original)))


class LooseSketch(WorldCase):
    def setUp(self):
        super().setUp()
        sketch = Image.new("RGB", (840, 470), "royalblue")
        pen = ImageDraw.Draw(sketch)
        pen.ellipse([70, 90, 350, 390], "green")
        pen.ellipse([490, 90, 770, 390], "green")
        pen.rectangle([340, 231, 500, 251], "green")
        pen.rectangle([140, 140, 160, 340], "saddlebrown")
        sketch.save(self.folder / "sketch.png")

    def sketched(self, seed, *words):
        return self.world("--sketch", "sketch.png", "--seed", seed, *words)

    def test_it_is_a_guide_unless_its_looseness_is_0(self):
        traced = [self.sketched(seed, "--looseness", 0) for seed in (1, 2)]
        loose = [self.sketched(seed) for seed in (1, 2, 3, 4)]
        self.assertGreater(shared(*map(land_of, traced)), 0.8)
        self.assertLess(shared(*map(land_of, loose[:2])), 0.7)
        exact = traced[0]
        for free in loose:
            self.assertGreater(shared(land_of(exact), land_of(free)), 0.5)
            self.assertLessEqual(exact["report"]["metrics"]["landmasses"], 3)
            self.assertGreater(free["report"]["metrics"]["landmasses"], 5)
            # The isthmus holds, and the land keeps its size.
            self.assertAlmostEqual(len(landmass_at(free, (17, 27))) / len(land_of(exact)), 1, delta=0.2)

    def test_it_works_with_a_symmetry(self):
        world = self.sketched(1, "--symmetry", "rotate2")
        for layer in ("terrain", "relief", "resource"):
            self.assertEqual(world["layers"][layer], world["layers"][layer][::-1], layer)
        self.refused(["--sketch", "sketch.png", "--looseness", 0, "--symmetry", "mirror"], "looseness 0")

    def test_looseness_needs_a_sketch(self):
        self.refused(["--looseness", 0.8], "--sketch")


if __name__ == "__main__":
    unittest.main()
