"""The flags for the user's own pictures and for latitudes."""
import json
import unittest

from PIL import Image, ImageDraw
from support import WORLD, Case


def island(land, sea, mode="RGB"):
    picture = Image.new(mode, (160, 120), sea)
    ImageDraw.Draw(picture).polygon([(16, 24), (112, 16), (96, 104), (48, 72)], land)
    return picture


class OwnPictures(Case):
    def layers(self, *words):
        return json.loads(self.mapgen(*WORLD, "--seed", 1, "--out", "-", *words).stdout)["layers"]

    def test_a_mask_is_read_upright_and_by_either_shade(self):
        island("white", "black").save(self.folder / "plain.png")
        island("black", "white").save(self.folder / "dark.png")
        tag = Image.Exif()
        tag[0x112] = 6
        turned = island("white", "black").transpose(Image.Transpose.ROTATE_90)
        turned.save(self.folder / "phone.jpg", exif=tag, quality=98)
        plain = self.layers("--mask", "plain.png")
        self.assertEqual(self.layers("--mask", "phone.jpg"), plain)
        self.assertEqual(self.layers("--mask", "dark.png", "--land", "dark"), plain)
        summary = self.mapgen(*WORLD, "--seed", 1, "--mask", "dark.png", "--write", "none").stdout
        self.assertIn("the light pixels are land", summary)

    def test_a_stage_goes_on_to_the_same_map(self):
        sketch = island("green", (0, 0, 0, 0), "RGBA")
        ImageDraw.Draw(sketch).line([(40, 30), (90, 80)], "saddlebrown", 6)
        sketch.save(self.folder / "sketch.png")
        island(200, 0, "L").save(self.folder / "heights.png")
        for flags in (["--sketch", "sketch.png"], ["--heightmap", "heights.png", "--heights", "-500..900.5"]):
            self.mapgen(*WORLD, "--seed", 3, "--out", "made", *flags)
            whole = (self.folder / "made/map.json").read_text(encoding="utf-8")
            for stage in sorted((self.folder / "made/stages").glob("[2-7]*.json")):
                self.assertEqual(self.mapgen("--from", stage, "--out", "-").stdout, whole, stage.name)
            self.mapgen("check", "made/map.json", "--reproduce")

    def test_latitudes_are_shown_and_checked(self):
        summary = self.mapgen(*WORLD, "--seed", 1, "--latitudes", "-45..-30", "--write", "none").stdout
        self.assertIn("latitudes -45..-30", summary)
        for text in ("45..30", "30", "30N..45N", "30..45..60"):
            self.refused(["--latitudes", text], "--latitudes", "30..45")
        self.refused(["--latitudes", "0..100"], "--latitudes", "90")
        self.refused(["--preset", "board", "--latitudes", "30..45"], "does not apply")
        self.refused(["--heights", "0..900"], "--heightmap")


if __name__ == "__main__":
    unittest.main()
