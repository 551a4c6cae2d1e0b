"""A preset's own icons reach the pictures of every kind of map."""

import json
import re
import unittest

from support import TESTS, WORLD, Case

MARK = "#123456"
BLOT = [{"circle": [0, 0, 30], "fill": MARK}]


class OwnIcons(Case):
    def test_the_example_in_the_docs_is_drawn_and_reproduced(self):
        page = (TESTS.parent / "docs/icons.md").read_text(encoding="utf-8")
        self.write("mana.json", re.findall(r"```json\n(.*?)```", page, re.DOTALL)[0].encode())
        self.mapgen("--preset", "mana.json", *WORLD, "--seed", 1, "--write", "json", "--out", ".")
        self.mapgen("render", "map.json", "--style", "tiles", "--out", "map.svg")
        self.assertRegex((self.folder / "map.svg").read_text(encoding="utf-8"), r'<polygon [^>]*fill="#adb6f8"')
        self.assertTrue(self.results("check", "map.json", "--reproduce")[0]["reproduced"])

    def test_each_kind_of_map_takes_icons_and_keeps_its_tiles(self):
        for preset, symbol, words in [
            ("adventure", "sites/castle", ["--size", "small", "--players", 2]),
            ("catan", "wheat", []),
            ("endless", "growth/forest", ["--window", "0,0,48x48"]),
        ]:
            with self.subTest(preset=preset):
                made = []
                for name, icons in [("plain", None), ("own", {symbol: BLOT})]:
                    self.write(f"{name}.json", json.dumps({"extends": preset, "name": "x", "icons": icons}).encode())
                    self.mapgen("--preset", f"{name}.json", *words, "--seed", 1, "--write", "json", "--out", name)
                    self.mapgen("render", f"{name}/map.json", "--width", 500, "--out", f"{name}.png")
                    made.append((self.read(f"{name}/map.json")["layers"], (self.folder / f"{name}.png").read_bytes()))
                self.assertTrue(made[0][0] == made[1][0], "the tiles differ")
                self.assertTrue(made[0][1] != made[1][1], "the picture is the same")

    def test_a_mistake_is_refused_before_anything_is_written(self):
        self.write("bad.json", b'{"extends": "catan",\n"icons": {"a": [{"circle": [1, 2]}]}}')
        self.refused(["--preset", "bad.json"], "bad.json:2", "icons.a[0].circle", "[x, y, radius]")


if __name__ == "__main__":
    unittest.main()
