"""Headless Chromium, with real mouse, wheel and touch input."""

import io
import math
import os
import unittest

from support import need_module, need_program, scratch

CHROMIUM = need_program("chromium", "chromium-browser", "google-chrome")
DRIVER = need_program("chromedriver")
webdriver = need_module("selenium.webdriver")
Image = need_module("PIL.Image")
Service = need_module("selenium.webdriver.chrome.service").Service
Select = need_module("selenium.webdriver.support.select").Select
Keys = webdriver.Keys
RED = "rgb(196, 22, 28)"


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in (
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-background-networking",
        "disable-component-update",
        "disable-sync",
        "disable-dev-shm-usage",
        "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        f"user-data-dir={scratch('profile')}",
    ):
        options.add_argument("--" + flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(DRIVER), options=options)


class PageCase(unittest.TestCase):
    """`self.map` is the map that the page shows."""

    open_browser = staticmethod(open_browser)

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.open_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def use_screen(self, phone):
        self.phone = phone
        width, height = (375, 667) if phone else (1280, 800)
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=phone)
        self.send("Emulation.setTouchEmulationEnabled", enabled=phone)

    def send(self, command, **parameters):
        self.browser.execute_cdp_cmd(command, parameters)

    def settle(self):
        self.browser.execute_async_script(
            "const wait = () => requestAnimationFrame(pending(state.view) ? wait : done);"
            "const pending = view => view && !view.layer &&"
            "  !(view.source && (!view.distant?.image || view.distant.source));"
            "const done = () => requestAnimationFrame(arguments[0]); wait()"
        )

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.find(selector)[0].text

    def centre(self, tile):
        if self.map.data["grid"]["shape"] == "hex-flat":
            return (tile[0] + 0.5) * math.sqrt(3) / 2, tile[1] + 0.5 + tile[0] % 2 / 2
        return self.map.centre(tile)

    def spacing(self):
        return self.browser.execute_script("return document.getElementById('scene').getScreenCTM().a")

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def pixel_of(self, tile):
        matrix = self.browser.execute_script(
            "const {a, e, f} = document.getElementById('scene').getScreenCTM(); return {a, e, f}"
        )
        x, y = self.centre(tile)
        if self.map.wrap != "none":
            period = self.centre((self.map.width, 0))[0] - self.centre((0, 0))[0]
            stage = self.find("#stage")[0].rect
            middle = (stage["x"] + stage["width"] / 2 - matrix["e"]) / matrix["a"]
            x += round((middle - x) / period) * period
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

    def place_of(self, selector, across=0.5):
        """Scrolls it into view first."""
        return self.browser.execute_script(
            """const part = document.querySelector(arguments[0]);
            part.scrollIntoView({block: 'nearest'});
            const {x, y, width, height} = part.getBoundingClientRect();
            return {x: x + width * arguments[1], y: y + height / 2};""",
            selector,
            across,
        )

    def tap(self, selector, across=0.5):
        """With a finger or the mouse, so it fails where something covers the control."""
        self.point_at(self.place_of(selector, across))

    def point_at(self, point):
        if self.phone:
            self.touch([point])
        else:
            self.drag(point, point)

    def in_sight(self, selector):
        """Whether its top left corner is on the screen, and nothing covers it."""
        return self.browser.execute_script(
            """const part = document.querySelector(arguments[0]);
            const {x, y} = part.getBoundingClientRect();
            return part.contains(document.elementFromPoint(x + 5, y + 5));""",
            selector,
        )

    def colour_at(self, tile):
        self.settle()
        point = self.pixel_of(tile)
        picture = Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")
        return "#{:02x}{:02x}{:02x}".format(*picture.getpixel(
            (int(point["x"]), int(point["y"] + self.spacing() / 4))
        ))  # below any number

    def outlined(self, kind):
        return {
            self.map.tiles[index]
            for index in self.browser.execute_script(
                f"return [...document.querySelectorAll('#outlines .{kind}')].map(shape => Number(shape.dataset.tile))"
            )
        }

    def plain_tile(self):
        """One near the middle, and clear of the starts' badges."""
        clear = set(self.map.tiles).difference(*(self.map.within(start, 2) for start in self.map.starts))
        return min(clear, key=lambda t: (abs(t[0] - self.map.width // 2) + abs(t[1] - self.map.height // 2), t))
