"""Wesnoth itself draws an export. It is a large package, so CI leaves it out."""
import json
import os
import subprocess
import unittest

from support import generate, mapgen, need_module, need_program, scratch

WESNOTH = need_program("wesnoth-1.16", "wesnoth")
Image = need_module("PIL.Image")


def screenshot(path):
    picture = scratch("shot.png")
    # Wesnoth waits for ever on a map that it cannot read, hence the timeout.
    subprocess.run([WESNOTH, "--userdata-dir", picture.parent, "--userconfig-dir", picture.parent, "--nosound", "--screenshot", path, picture],
                   env=dict(os.environ, HOME=str(picture.parent), SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"),
                   capture_output=True, timeout=240, check=True)
    return Image.open(picture).convert("RGB")


class WesnothGame(unittest.TestCase):
    def test_it_knows_every_code_and_shows_the_sea_in_its_place(self):
        world = generate("continents", "--size", "40x26", "--players", 2, "--wrap", "none")
        path, _ = world.export("wesnoth", "a.map")
        mapping = json.loads(mapgen("export", "--to", "wesnoth", "--print-mapping").stdout)
        del mapping["import"]
        codes = {code for value in mapping.values() for code in (value.values() if isinstance(value, dict) else [value]) if code}
        samples = ["Gg" + code if code[0] == "^" else code for code in sorted(codes)]
        with open(path, "a", encoding="ascii") as file:
            while samples:
                file.write(", ".join((samples + ["Gg"] * 28)[:28]) + "\n")
                del samples[:28]
        picture = screenshot(path)
        for x, y in world.tiles:
            red, green, blue = picture.getpixel((54 * y + 72, 72 * x + 36 * (y % 2) + 72))
            if world.id("terrain", (x, y)) == "ocean" and world.id("feature", (x, y)) is None:
                self.assertGreater(blue, red, (x, y))
            if world.id("terrain", (x, y)) == "grassland" and world.id("relief", (x, y)) == "flat" and world.number("river", (x, y)) < 0 \
                    and not world.id("resource", (x, y)) and not world.id("feature", (x, y)) and not world.within((x, y), 2) & set(world.starts):
                self.assertGreater(green, blue, (x, y))


unittest.main()
