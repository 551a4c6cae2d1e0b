import json
import math
import struct
import unittest

from grids import worlds_on_every_grid
from support import ROW_HEIGHT, need_module, small_world

Image = need_module("PIL.Image")


class Heightmap(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.world = small_world()
        cls.path, result = cls.world.export("heightmap", "height.png", "--width", 1260)
        cls.facts = result["facts"]
        cls.image = Image.open(cls.path)

    def metres(self, x, y):
        return (self.image.getpixel((x % self.image.width, y)) - self.facts["sea_level"]) * self.facts["metres_per_level"]

    def metres_between_pixels(self, x, y):
        left, top = math.floor(x - 0.5), math.floor(y - 0.5)
        return sum(self.metres(column, row) * (1 - abs(column + 0.5 - x)) * (1 - abs(row + 0.5 - y))
                   for column in (left, left + 1) for row in (top, top + 1))

    def test_format(self):
        self.assertEqual(self.path.read_bytes()[24:26], b"\x10\x00")  # 16 bits, grey
        self.assertEqual(self.image.size, (1260, round(21 * 38 * ROW_HEIGHT)))
        self.assertEqual(json.loads(self.path.with_suffix(".png.json").read_text()), self.facts)
        low, high = self.image.getextrema()
        self.assertGreater(high - low, 50000)

    def test_the_stated_scale_gives_each_tile_its_elevation(self):
        errors = []
        for tile in self.world.tiles:
            x, y = self.world.centre(tile)
            wanted, found = self.world.number("elevation", tile), self.metres_between_pixels(x * 21, y * 21)
            errors.append(abs(found - wanted))
            self.assertLess(errors[-1], 20 + 0.02 * abs(wanted))
            if abs(wanted) > 10:
                self.assertGreater(found * wanted, 0)
        self.assertLess(sum(errors) / len(errors), 5)

    def test_raw_holds_the_same_values(self):
        for name in "h.raw", "h.R16":
            path, result = self.world.export("heightmap", name, "--width", 1260)
            self.assertEqual([value for value, in struct.iter_unpack("<H", path.read_bytes())], list(self.image.getdata()))
            self.assertIn("--square", result["notes"][-1])
        self.assertIn(".raw or .r16", self.world.refusal("heightmap", "h.tif"))
        self.assertIn("--square", self.world.refusal("csv", "h.csv", "--square"))

    def test_a_square_on_every_grid(self):
        for world in worlds_on_every_grid("xy"):
            path, result = world.export("heightmap", "h.raw", "--square", "--width", 1025)
            facts, greys = result["facts"], struct.unpack("<1050625H", path.read_bytes())
            self.assertEqual(len(result["notes"]), 1)
            shape, errors = world.data["grid"]["shape"], []
            for x, y in world.tiles:
                column = int((x + 0.5 + (shape in ("hex", "iso")) * (y % 2) / 2) / world.width * 1025) % 1025
                row = int((y + 0.5 + (shape == "hex-flat") * (x % 2) / 2) / world.height * 1025) % 1025
                metres = (greys[row * 1025 + column] - facts["sea_level"]) * facts["metres_per_level"]
                errors.append(abs(metres - world.number("elevation", (x, y))))
            self.assertLess(sum(errors) / len(errors), 15)

    def test_smooth_even_across_the_seam(self):
        span = self.facts["white_metres"] - self.facts["black_metres"]
        for y in range(0, self.image.height, 23):
            row = [self.metres(x, y) for x in range(-2, self.image.width)]
            self.assertLess(max(abs(a - 2 * b + c) for a, b, c in zip(row, row[1:], row[2:])), 0.02 * span)


unittest.main()
