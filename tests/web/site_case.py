"""Serves dist/web, and drives its page as a user does."""

import functools
import http.server
import shlex
import sys
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "export"))
from browser import PageCase, Select
from support import ROOT, Map, mapgen, scratch


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    """Under /damaged/ it serves the same site without its WebAssembly."""

    def translate_path(self, path):
        return super().translate_path(path if path.endswith(".wasm") else path.replace("/damaged/", "/web/"))

    def log_message(self, *_):
        pass


class SiteCase(PageCase):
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

    def unfold(self, section):
        if not self.find(f"{section}[open]"):
            self.tap(f"{section} summary")
        self.until(lambda: self.find(f"{section}[open]"))

    def changing_fields(self, action):
        self.script("document.querySelector('#fields > *').id = 'old-field'")
        action()
        self.until(lambda: not self.find("#old-field"))

    def choose(self, menu, text):
        if self.chosen(menu) != [text]:
            self.changing_fields(lambda: Select(self.find(menu)[0]).select_by_visible_text(text))

    def chosen(self, *menus):
        return [Select(self.find(menu)[0]).first_selected_option.get_attribute("textContent") for menu in menus]

    def type_seed(self, seed):
        self.find("#seed")[0].clear()
        self.find("#seed")[0].send_keys(seed)

    def generate(self):
        self.tap("#generate")
        self.finish()

    def download_folder(self):
        folder = scratch("download").parent
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        return folder

    def download(self, format_id):
        folder = self.download_folder()
        self.unfold("#share")
        self.tap(f"[id='save-{format_id}']")
        self.until(lambda: self.text("#saved") != "Working…")
        self.assertRegex(self.text("#saved"), "^Saved ")
        path = folder / self.text("#saved-name")
        self.until(lambda: list(folder.iterdir()) == [path] and path.stat().st_size)
        return path

    def offered(self):
        return [button.get_attribute("id").removeprefix("save-") for button in self.find("#downloads button")]

    def shown_map(self):
        """The download, which must be what the command on the page makes."""
        text = self.download("map.json").read_text(encoding="utf-8")
        program, *words = shlex.split(self.find("#command")[0].get_attribute("textContent"))
        self.assertEqual(program, "mapgen")
        self.assertTrue(text == mapgen(*words, "--out", "-").stdout)
        self.map = Map(text)
        return self.map.data["recipe"]["preset"]
