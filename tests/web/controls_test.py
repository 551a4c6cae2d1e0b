"""Drives dist/web's index.html, from a web server of its own, at the widths of a desktop and a phone."""

import functools
import http.server
import json
import shlex
import sys
import threading
import time
import unittest
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "export"))
from browser import RED, Keys, PageCase, Select
from support import AWKWARD_NAME, ROOT, Map, mapgen, scratch


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Desktop(PageCase):
    phone = False

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(QuietHandler, directory=ROOT / "dist")
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        cls.address = f"http://127.0.0.1:{server.server_port}/web/"

    def until(self, condition):
        deadline = time.monotonic() + 90
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, self.text("#status"))
            time.sleep(0.05)
        return result

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def finish(self):
        self.until(lambda: not self.find("#stage[aria-busy]"))

    def open(self, address):
        self.use_screen(self.phone)
        self.browser.get("about:blank")
        self.browser.get(self.address + address)
        self.finish()

    def tap(self, selector, across=0.5):
        """With a finger or the mouse, so it fails where something covers the control."""
        point = self.script(
            """const part = document.querySelector(arguments[0]);
            part.scrollIntoView({block: 'nearest'});
            const {x, y, width, height} = part.getBoundingClientRect();
            return {x: x + width * arguments[1], y: y + height / 2};""",
            selector,
            across,
        )
        self.point_at(point)

    def point_at(self, point):
        if self.phone:
            self.touch([point])
        else:
            self.drag(point, point)

    def unfold(self, section):
        if not self.find(f"{section}[open]"):
            self.tap(f"{section} summary")
        self.until(lambda: self.find(f"{section}[open]"))

    def changing_fields(self, action):
        self.script("document.querySelector('#fields > *').id = 'old-field'")
        action()
        self.until(lambda: not self.find("#old-field"))

    def choose(self, menu, value):
        choice = Select(self.find(menu)[0])
        self.changing_fields(
            lambda: (choice.select_by_visible_text if menu == "#preset" else choice.select_by_value)(value)
        )

    def type_seed(self, seed):
        self.find("#seed")[0].clear()
        self.find("#seed")[0].send_keys(seed)

    def generate(self):
        self.tap("#generate")
        self.finish()

    def download(self, format_id):
        folder = scratch("download").parent
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.unfold("#share")
        self.tap(f"[id='save-{format_id}']")
        self.until(lambda: self.text("#saved") != "Working…")
        self.assertRegex(self.text("#saved"), "^Saved ")
        path = folder / self.text("#saved").splitlines()[0].removeprefix("Saved ").removesuffix(".")
        self.until(lambda: list(folder.iterdir()) == [path] and path.stat().st_size)
        return path

    def shown_map(self):
        """The download, which must be what the command on the page makes."""
        text = self.download("map.json").read_text(encoding="utf-8")
        program, *words = shlex.split(self.text("#command"))
        self.assertEqual(program, "mapgen")
        self.assertTrue(text == mapgen(*words, "--out", "-").stdout)
        self.map = Map(text)
        return self.map.data["recipe"]["preset"]

    def test_a_world_is_made_explored_and_shared(self):
        self.open("")
        self.assertRegex(self.browser.current_url, r"#preset=continents&seed=\d+$")
        self.choose("#preset", "pangaea")
        self.unfold("#settings")
        self.choose("#size", "tiny")
        self.assertEqual(self.find("#players")[0].get_attribute("value"), "4")
        self.choose("#teams", "2v2")
        self.tap("[id='landmasses.sea_level']", 0.3)
        self.type_seed("Zoë's-10")
        self.generate()
        preset = self.shown_map()
        self.assertEqual((preset["name"], preset["size"], preset["fairness"]["teams"]), ("pangaea", "60x38", [2, 2]))
        self.assertAlmostEqual(preset["landmasses"]["sea_level"], -0.4, delta=0.11)
        self.assertEqual(self.map.data["recipe"]["seed"], "Zoë's-10")
        self.assertTrue(
            self.script(
                "return [document.documentElement, ...document.querySelectorAll('#panels, #maker')]"
                ".every(box => box.scrollWidth <= box.clientWidth)"
            )
        )

        tile = self.plain_tile()
        atlas = self.colour_at(tile)
        Select(self.find("#layer")[0]).select_by_visible_text("Tiles")
        self.assertNotIn(self.colour_at(tile), (atlas, "#1b232c"))
        self.point_at(self.pixel_of(self.map.starts[2]))
        self.assertIn("Start 3", self.text("#start h2"))
        self.assertLess(self.find("#tile")[0].location["y"], 500)

        made, link = self.map.data, self.browser.current_url
        self.tap("#new-seed")
        self.finish()
        self.assertNotEqual(self.browser.current_url, link)
        self.assertFalse(self.find("#start")[0].is_displayed() or self.find("#outlines *"))
        self.browser.back()
        self.until(lambda: "Zoë" in self.browser.title)
        self.open(link.removeprefix(self.address))
        self.assertEqual(self.shown_map(), made["recipe"]["preset"])
        self.assertTrue(self.map.data == made)
        self.assertEqual(self.find("#teams")[0].get_attribute("value"), "2v2")

    def test_a_board_s_impossible_steps_are_struck_out_and_say_why(self):
        self.open("#preset=board&seed=7")
        self.unfold("#settings")
        self.choose("#players", "3")
        steps = [
            json.loads(line)
            for line in mapgen("--preset", "board", "--players", 3, "--list-modifiers", "--json").stdout.splitlines()
        ]
        impossible = [step for step in steps if not step["possible"]]
        struck = self.script(
            "return [...document.querySelectorAll('.steps button')]"
            ".filter(step => getComputedStyle(step).textDecorationLine === 'line-through').map(step => step.id)"
        )
        self.assertEqual(struck, [f"step-{step['modifier']}-{step['step']}" for step in impossible])
        self.tap(f"#{struck[0]}")
        self.assertIn(impossible[0]["cause"], self.text(f"#outcome-{impossible[0]['modifier']}"))
        self.tap("#modifier-capitals", 0.99)
        self.assertIn("+2 is impossible", self.text("#outcome-capitals"))
        self.assertEqual(self.find("#modifier-capitals")[0].get_attribute("value"), "0")

        self.choose("#holes", "low")
        self.changing_fields(lambda: self.tap("#step-barrens-1"))
        self.changing_fields(lambda: self.tap("#modifier-research", 0.25))
        self.changing_fields(lambda: self.tap("#promos"))
        self.generate()
        preset = self.shown_map()
        self.assertEqual((preset["players"], preset["shape"]["form"], preset["shape"]["holes"]), (3, "freeform", "low"))
        self.assertEqual(
            {name: step for name, step in preset["tiles"]["modifiers"].items() if step}, {"barrens": 1, "research": -1}
        )
        self.assertTrue(preset["tiles"]["promos"])
        self.settle()
        self.point_at(self.pixel_of(self.map.starts[0]))
        self.assertIn("Capital 1", self.text("#start h2"))


class Phone(Desktop):
    phone = True


class Once(Desktop):
    """What does not depend on the screen."""

    test_a_world_is_made_explored_and_shared = test_a_board_s_impossible_steps_are_struck_out_and_say_why = None

    def test_every_export_downloads(self):
        self.open("#seed=3&size=tiny")
        self.shown_map()
        offered = [button.get_attribute("id").removeprefix("save-") for button in self.find("#downloads button")]
        formats = "map.json png svg html tiled freeciv wesnoth civ5 unciv civ7 geojson csv heightmap"
        self.assertEqual(offered, formats.split())
        self.tap("#save-unciv")
        self.until(lambda: "--grid hex-flat" in self.text("#saved"))
        offered.remove("unciv")
        saved = {format_id: self.download(format_id) for format_id in offered}
        self.assertEqual(saved["png"].read_bytes()[1:4], b"PNG")
        for format_id in offered[4:]:
            out = scratch(saved[format_id].name.removesuffix(".zip"))
            mapgen("export", self.map.path, "--to", format_id, "--out", out)
            expected = {str(path.relative_to(out.parent)): path for path in out.parent.rglob("[!.]*") if path.is_file()}
            if saved[format_id].suffix == ".zip":
                with zipfile.ZipFile(saved[format_id]) as archive:
                    files = {name: archive.read(name) for name in archive.namelist()}
            else:
                files = {out.name: saved[format_id].read_bytes()}
            self.assertEqual(files.keys(), expected.keys())
            for name, content in files.items():
                # The same pixels may be compressed otherwise by another build of libdeflate.
                self.assertTrue(name.endswith(".png") or content == expected[name].read_bytes(), name)

    def test_a_bad_link_says_why_and_the_form_goes_on(self):
        self.open("#preset=" + self.script("return encodeURIComponent(arguments[0])", AWKWARD_NAME[:30]))
        self.assertIn("</script><img src=x", self.text("#status"))
        self.assertEqual(self.find("img"), [])
        self.assertEqual(self.script("return getComputedStyle(document.getElementById('status')).color"), RED)
        Select(self.find("#preset")[0]).select_by_visible_text("catan")
        self.type_seed("-5")
        self.generate()
        self.assertIn("seed", self.text("#status"))
        self.type_seed("10" + Keys.ENTER)
        self.finish()
        self.assertEqual((self.shown_map()["name"], self.map.data["recipe"]["seed"]), ("catan", "10"))

    def test_a_long_job_leaves_the_page_free_and_gives_way(self):
        self.open("#preset=board&seed=1")
        self.script("location.hash = 'seed=1&size=2000x1200'")
        self.until(
            lambda: self.find("#stage[aria-busy]") and self.find("#preset")[0].get_attribute("value") == "continents"
        )
        fitted = self.spacing()
        self.tap("#zoom-in")
        self.assertGreater(self.spacing(), fitted)
        Select(self.find("#preset")[0]).select_by_visible_text("caves")
        self.generate()
        self.assertEqual(self.shown_map()["name"], "caves")


if __name__ == "__main__":
    unittest.main()
