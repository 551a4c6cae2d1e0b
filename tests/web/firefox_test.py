"""The main path through dist/web's index.html, in Firefox."""

import unittest

from site_case import SiteCase

# isort: split
from browser import webdriver
from support import need_module, need_program, scratch

FIREFOX = need_program("firefox-esr", "firefox")
DRIVER = need_program("geckodriver")
DOWNLOADS = scratch("download").parent


def open_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    for argument in "--headless", "--width=1280", "--height=900":
        options.add_argument(argument)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(DOWNLOADS))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    # The test needs no host but its own server, so every name leads to this machine.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    service = need_module("selenium.webdriver.firefox.service").Service(DRIVER, log_path=str(scratch("driver.log")))
    return webdriver.Firefox(service=service, options=options)


class Firefox(SiteCase):
    open_browser = staticmethod(open_firefox)

    def tearDown(self):
        """Its driver keeps no log of the console."""

    def use_screen(self, _phone):
        pass

    def settle(self):
        """Its driver cannot see the page's variables, so the test waits for what it expects."""

    def point_at(self, point):
        actions = webdriver.ActionChains(self.browser)
        actions.w3c_actions.pointer_action.move_to_location(round(point["x"]), round(point["y"])).click()
        actions.perform()

    def download_folder(self):
        for path in DOWNLOADS.iterdir():
            path.unlink()
        return DOWNLOADS

    def test_a_map_is_made_explored_and_downloaded(self):
        self.open("#preset=ti4&seed=1")
        self.tap("#copy-tile-string")
        self.until(lambda: self.text("#copy-tile-string") == "Copied")
        self.choose("#game", "Civilization V")
        self.choose("#land", "Pangaea")
        self.choose("#size", "Tiny")
        self.generate()
        self.assertEqual(self.shown_map()["name"], "pangaea+civ5")
        self.until(lambda: self.colour_at(self.plain_tile()) != "#1b232c")
        self.point_at(self.pixel_of(self.map.starts[1]))
        self.assertIn("Start 2", self.text("#start h2"))
        self.assertEqual(self.download("civ5").suffix, ".Civ5Map")
        self.assertIn("Maps", self.text("#instructions"))


if __name__ == "__main__":
    unittest.main()
