"""Elevation in the forms in which it is published: each must give the same island, in metres."""

import json
import math
import struct
import unittest

from PIL import Image, TiffImagePlugin
from support import TESTS, Case

WIDTH, HEIGHT = 64, 40
SMALL = ["--size", "32x24", "--players", "0", "--wrap", "none", "--latitudes", "30..45", "--seed", 1]
# GDAL made these from metres(), in tiles of 16x16. The first is Float32 with DEFLATE and PREDICTOR=3; it has no data
# at sea, in blocks that are not stored. The second is a big-endian BigTIFF of Int16 with LZW, in half feet above
# -100 feet.
FLOATS, FEET = TESTS / "cli/fixtures/sparse-floats.tif", TESTS / "cli/fixtures/scaled-feet.tif"


def metres(x, y):
    """A cone in the north-west, so that a flipped picture differs."""
    return max(-200, round(3000 - 170 * math.hypot(x - 24, y - 17)))


def picture(mode, pixel):
    result = Image.new(mode, (WIDTH, HEIGHT))
    result.putdata([pixel(metres(x, y)) for y in range(HEIGHT) for x in range(WIDTH)])
    return result


def grey(height):
    return round((height + 200) / 4200 * 65535)


def colour(number):
    return tuple(number.to_bytes(3, "big"))


def geo_tags(north, degrees_across, degrees_down):
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    for tag, kind, values in [
        (33550, 12, (degrees_across, degrees_down, 0.0)),
        (33922, 12, (0.0, 0.0, 0.0, 5.0, north, 0.0)),
        (34735, 3, (1, 1, 0, 1, 1024, 0, 1, 2)),
    ]:
        tags[tag], tags.tagtype[tag] = values, kind
    return tags


class Heights(Case):
    def save(self, name, image, **options):
        image.save(self.folder / name, **options)
        return name

    def world(self, *words):
        return json.loads(self.mapgen(*words, "--out", "-").stdout)

    def land(self, name, *words):
        return [max(0, each) for each in self.world(*SMALL, "--heightmap", name, *words)["layers"]["elevation"]]

    def assert_island(self, name, *words, within=2):
        if not hasattr(self, "island"):
            self.island = self.land(self.save("plain.png", picture("I", grey)))
            self.assertAlmostEqual(max(self.island), 2800, delta=150)
        errors = [abs(a - b) for a, b in zip(self.land(name, *words), self.island, strict=True)]
        self.assertLessEqual(max(errors), within, name)

    def need_tiff(self):
        result = self.start(*SMALL, "--heightmap", FLOATS, "--write", "none")
        if "lacks libtiff" in result.communicate()[1]:
            self.skipTest("this build reads no TIFF")

    def test_tiffs_of_metres(self):
        self.need_tiff()
        self.assert_island(self.save("float.tif", picture("F", float), compression="tiff_adobe_deflate"))
        self.assert_island(self.save("int.tif", picture("I", int), compression="tiff_lzw"))
        self.assert_island(self.save("upside down.tif", picture("F", float).rotate(180), tiffinfo={274: 3}))
        self.assert_island(
            self.save("undeclared.tif", picture("F", lambda height: height if height > -200 else -32768))
        )
        self.assert_island(self.save("editor.tif", picture("I", grey).convert("I;16")))
        self.assert_island(
            self.save("unit.tif", picture("F", lambda height: (height + 200) / 3200)), "--heights", "-200..3000"
        )
        self.assert_island(FLOATS)
        self.assert_island(FEET)

    def test_a_gap_on_a_mountain_is_no_lake(self):
        self.need_tiff()
        image = picture("F", float)
        image.paste(-1234.5, (28, 14, 33, 19))
        self.assert_island(self.save("gap.tif", image, tiffinfo={42113: "-1234.5"}), within=300)

    def test_colour_encodings_are_asked_for_and_read(self):
        for name, number in (
            ("terrain-rgb", lambda height: (height + 10000) * 10),
            ("terrarium", lambda height: (height + 32768) * 256),
        ):
            path = self.save("tile.png", picture("RGB", lambda height, number=number: colour(number(height))))
            for words in [], ["--heights", "0..3000"]:
                self.refused([*SMALL, "--heightmap", path, *words], f"--heights {name}")
            self.assert_island(path, "--heights", name)
        self.refused([*SMALL, "--heightmap", path, "--heights", "terrain-rgb"], "heights that the Earth does not have")
        tinted = self.save("tinted.png", picture("RGB", lambda height: (100 + height // 60, 40 + height // 30, 20)))
        self.assertIn("in colour", self.mapgen(*SMALL, "--heightmap", tinted, "--write", "none").stderr)

    def test_raw_values(self):
        values = list(picture("I", grey).getdata())
        for order in "<>":
            self.write("a.r16", struct.pack(f"{order}{len(values)}H", *values))
            self.assert_island("a.r16", "--set", f"landmasses.raw_width={WIDTH}")
        in_metres = list(picture("I", lambda height: max(0, height)).getdata())
        self.write("metres.raw", struct.pack(f"<{len(values)}H", *in_metres))
        self.assertEqual(max(self.land("metres.raw", "--set", f"landmasses.raw_width={WIDTH}")), max(self.island))
        self.refused([*SMALL, "--heightmap", "a.r16"], "not a square", "raw_width")

    def test_our_own_export_comes_back_and_needs_its_scale_file_only_once(self):
        self.mapgen(
            *SMALL,
            "--heightmap",
            self.save("a.png", picture("I", grey)),
            "--heights",
            "-900..2000",
            "--out",
            "a",
            "--write",
            "json",
        )
        top = max(self.read("a/map.json")["layers"]["elevation"])
        for name, *words in ["b.raw"], ["b.r16", "--square"], ["b.png"]:
            self.mapgen("export", "a/map.json", "--to", "heightmap", "--width", 129, "--out", name, *words)
            self.mapgen(*SMALL, "--heightmap", name, "--out", "b", "--write", "json")
            self.assertAlmostEqual(max(self.read("b/map.json")["layers"]["elevation"]), top, delta=top / 8)
            (self.folder / f"{name}.json").unlink()
            self.mapgen("check", "b/map.json", "--reproduce")

    def test_the_map_takes_the_shape_of_the_picture_unless_it_has_a_size(self):
        self.write("quick.json", {"extends": "continents", "players": 0})
        tall = self.save("tall.png", picture("I", grey).resize((40, 120)))
        for flag in "--heightmap", "--mask":
            self.mapgen("--preset", "quick.json", flag, tall, "--grid", "square", "--seed", 1,
                        "--until", "points", "--out", "a")
            width, height = map(int, self.read("a/stages/1-points.json")["recipe"]["preset"]["size"].split("x"))
            self.assertAlmostEqual(height / width, 3, delta=0.15)
            self.assertAlmostEqual(width * height, 84 * 54, delta=150)
        self.assertEqual(self.world(*SMALL, "--heightmap", tall)["grid"]["width"], 32)

    def test_a_geotiff_gives_its_latitudes_and_its_shape_on_the_ground(self):
        self.need_tiff()
        path = self.save("north.tif", picture("F", float), tiffinfo=geo_tags(62.0, 0.1, 0.1))
        self.mapgen("--heightmap", path, "--grid", "square", "--seed", 1, "--until", "points", "--out", "a")
        preset = self.read("a/stages/1-points.json")["recipe"]["preset"]
        width, height = map(int, preset["size"].split("x"))
        self.assertEqual(preset["latitudes"], [58, 62])
        self.assertAlmostEqual(width / height, WIDTH / HEIGHT * math.cos(math.radians(60)), delta=0.04)

    def test_nearly_all_land_or_sea_suggests_a_scale(self):
        for name, shade in (
            ("land.png", lambda height: 60 + height // 20),
            ("sea.png", lambda height: 30 if height > 2400 else 0),
        ):
            said = self.mapgen(*SMALL, "--heightmap", self.save(name, picture("L", shade)), "--write", "none").stderr
            self.assertIn("such as --heights", said)

    def test_refusals_name_the_cause(self):
        self.need_tiff()
        whole = FLOATS.read_bytes()
        self.refused(
            [*SMALL, "--heightmap", self.write("cut.tif", whole[: len(whole) * 2 // 3])], "cut.tif", "cut short"
        )
        self.refused([*SMALL, "--heightmap", self.save("wide.tif", Image.new("L", (16385, 1)))], "16384")
        self.refused([*SMALL, "--heightmap", self.save("empty.tif", picture("F", lambda _: math.nan))], "no data")
        self.refused([*SMALL, "--mask", FLOATS], "--heightmap")
        bmp = bytearray((self.folder / self.save("rle.bmp", picture("L", lambda _: 0))).read_bytes())
        bmp[30] = 1
        self.refused([*SMALL, "--mask", self.write("rle.bmp", bytes(bmp))], "run-length")


if __name__ == "__main__":
    unittest.main()
