"""Drives the page in headless Chromium with real mouse, wheel and touch input."""
import io
import os
import unittest

from support import AWKWARD_NAME, generate, mapgen, need_module, need_program, rename_all, scratch, small_world

CHROMIUM = need_program("chromium", "chromium-browser", "google-chrome")
DRIVER = need_program("chromedriver")
webdriver = need_module("selenium.webdriver")
Image = need_module("PIL.Image")
Service = need_module("selenium.webdriver.chrome.service").Service
Select = need_module("selenium.webdriver.support.select").Select
RED = "rgb(196, 22, 28)"


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update",
                 "disable-sync", "disable-dev-shm-usage", "host-resolver-rules=MAP * ~NOTFOUND", f"user-data-dir={scratch('profile')}"):
        options.add_argument("--" + flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(DRIVER), options=options)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, game_map, *arguments, phone=False):
        self.map, self.path = game_map, scratch("map.html")
        mapgen("render", game_map.path, "--out", self.path, *arguments)
        width, height = (375, 667) if phone else (1280, 800)
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=phone)
        self.send("Emulation.setTouchEmulationEnabled", enabled=phone)
        self.browser.get(self.path.as_uri())
        self.settle()

    def send(self, command, **parameters):
        self.browser.execute_cdp_cmd(command, parameters)

    def settle(self):
        self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.find(selector)[0].text

    def pixel_of(self, tile):
        matrix = self.browser.execute_script("const {a, e, f} = document.getElementById('scene').getScreenCTM(); return {a, e, f}")
        x, y = self.map.centre(tile)
        return {"x": matrix["e"] + x * matrix["a"], "y": matrix["f"] + y * matrix["a"]}

    def drag(self, start, end):
        for event, point in ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end):
            self.send("Input.dispatchMouseEvent", type=event, button="left", clickCount=1, **point)

    def click(self, tile):
        self.drag(self.pixel_of(tile), self.pixel_of(tile))

    def touch(self, *moments):
        for index, points in enumerate(moments):
            self.send("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart", touchPoints=points)
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def colour_at(self, tile):
        self.settle()
        point = self.pixel_of(tile)
        picture = Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")
        return "#%02x%02x%02x" % picture.getpixel((int(point["x"]), int(point["y"])))

    def outlined(self, kind):
        return {self.map.tiles[index] for index in self.browser.execute_script(
            f"return [...document.querySelectorAll('#outlines .{kind}')].map(shape => Number(shape.dataset.tile))")}

    def plain_tile(self):
        """One near the middle, and clear of the starts' badges."""
        clear = set(self.map.tiles).difference(*(self.map.within(start, 2) for start in self.map.starts))
        return min(clear, key=lambda t: (abs(t[0] - self.map.width // 2) + abs(t[1] - self.map.height // 2), t))

    def test_a_start_opens_and_closes(self):
        def crowd(data):
            first = data["starts"][0]
            data["starts"][1].update(x=(first["x"] + 5) % data["grid"]["width"], y=first["y"])

        self.open(small_world().edited(crowd))
        world, (home, *rivals) = self.map, self.map.starts
        shared = world.within(home, 3) & set().union(*(world.within(rival, 3) for rival in rivals))
        self.click(home)
        self.assertTrue(shared)
        self.assertEqual(self.outlined("shared"), shared)
        self.assertEqual(self.outlined("full"), world.within(home, 2) - shared)
        self.assertEqual(self.outlined("half"), world.within(home, 3) - world.within(home, 2) - shared)
        self.assertRegex(self.text("#start"), "(?s)Counts in full.*Counts half.*Shared")
        self.assertEqual(len(self.find("#start tbody tr")), len(world.within(home, 3)))
        self.click(home)
        self.assertFalse(self.find("#start")[0].is_displayed() or self.find("#outlines *"))

    def test_a_board_shows_the_engine_s_figures_and_each_rule(self):
        self.open(generate("board"))
        for number, start in enumerate(self.map.data["starts"], 1):
            self.click((start["x"], start["y"]))
            self.assertIn(f"Capital {number}", self.text("#start h2"))
            shares = [float(cell.text) for cell in self.find("#start tbody td:last-child")]
            self.assertAlmostEqual(float(self.text("#start tfoot td:last-child")), start["value"], delta=0.00501)
            self.assertAlmostEqual(sum(shares), start["value"], delta=0.005 * len(shares))
        village = next(tile for tile in self.map.tiles if self.map.id("tile", tile) == "village")
        self.click(village)
        self.assertIn(self.map.entry("tile", village)["rule"], self.text("#tile"))

    def test_pan_zoom_and_layers(self):
        self.open(small_world())
        tile = self.plain_tile()
        before = self.pixel_of(tile)
        spacing = lambda: self.pixel_of((1, 0))["x"] - self.pixel_of((0, 0))["x"]
        fitted = spacing()
        self.send("Input.dispatchMouseEvent", type="mouseWheel", deltaX=0, deltaY=-400, **before)
        self.settle()
        self.assertGreater(spacing(), 2 * fitted)
        self.drag(before, {"x": before["x"] + 90, "y": before["y"] - 40})
        self.assertAlmostEqual(self.pixel_of(tile)["x"], before["x"] + 90, delta=3)
        self.assertFalse(self.find("#tile")[0].is_displayed())
        seen = {self.colour_at(tile)}
        for layer in "Plate", "Temperature", "Terrain":
            Select(self.find("#layer")[0]).select_by_visible_text(layer)
            seen.add(self.colour_at(tile))
        self.assertEqual(self.colour_at(tile), self.map.entry("terrain", tile)["colour"])
        self.assertEqual(len(seen), 4)
        self.click(tile)
        self.assertIn("Tile %d, %d" % tile, self.text("#tile"))
        self.assertIn(self.map.entry("terrain", tile)["name"], self.text("#tile"))
        self.assertIn(f"{self.map.number('temperature', tile):g} °C", self.text("#tile"))
        self.find("#zoom-fit")[0].click()
        self.assertAlmostEqual(spacing(), fitted, places=3)

    def test_names_stay_text_and_broken_rules_are_red(self):
        def damage(data):
            rename_all(data)
            data["report"]["rules"][0].update(ok=False, detail=AWKWARD_NAME)
            data["report"]["ok"] = False

        self.open(small_world().edited(damage), "--layer", "terrain")
        self.click(self.map.starts[0])
        self.click(self.plain_tile())
        for panel in "#key", "#tile", "#start", "#report":
            self.assertIn(AWKWARD_NAME, self.text(panel))
        self.assertIn(AWKWARD_NAME, self.browser.title)
        self.assertEqual(self.find("img"), [])
        self.assertNotRegex(self.path.read_text(encoding="utf-8"), "https?://")
        red = self.browser.execute_script("return [...document.querySelectorAll('.rule')].map(rule => getComputedStyle(rule).color)")
        self.assertEqual([colour == RED for colour in red].count(True), sum(not rule["ok"] for rule in self.map.data["report"]["rules"]))

    def test_on_a_phone(self):
        self.open(small_world(), phone=True)
        self.touch([self.pixel_of(self.map.starts[0])])
        self.assertIn("Start 1", self.text("#start"))
        self.assertGreater(self.pixel_of((1, 0))["x"] - self.pixel_of((0, 0))["x"], 20, "the outlines are too small to see")
        self.find("#zoom-fit")[0].click()
        self.assertTrue(self.browser.execute_script(
            "return [document.documentElement, document.getElementById('side')].every(box => box.scrollWidth <= 375)"))
        before = self.pixel_of((1, 0))["x"] - self.pixel_of((0, 0))["x"]
        fingers = lambda gap: [{"id": 0, "x": 187 - gap, "y": 200}, {"id": 1, "x": 187 + gap, "y": 200}]
        self.touch(fingers(30), fingers(60), fingers(90))
        self.assertAlmostEqual((self.pixel_of((1, 0))["x"] - self.pixel_of((0, 0))["x"]) / before, 3, delta=0.3)
        self.touch([self.pixel_of(self.plain_tile())])
        self.assertIn("Tile %d, %d" % self.plain_tile(), self.text("#tile"))

    def test_endless_maps_are_refused(self):
        source = generate("endless", "--window", "0,0,16x16").path
        self.assertIn("world or a board", mapgen("render", source, "--out", scratch("a.html"), status=(2,)).stderr)


if __name__ == "__main__":
    unittest.main()
