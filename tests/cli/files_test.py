"""No command loses a file: links, FIFOs, modes, inputs, stdin and stdout. All of them lie in the test's folder."""

import json
import os
import shutil
import signal
import stat
import struct
import subprocess
import time
import unittest
import zlib
from xml.etree import ElementTree

from support import BOARD, ENDLESS, WORLD, Case

TILESET = """<tileset name="two" tilewidth="8" tileheight="8" tilecount="2" columns="2">
 <image source="../pictures/sheet.png" width="16" height="8"/>
 <wangsets><wangset name="ground" type="corner" tile="-1">
  <wangcolor name="sand" color="#ffff00" tile="-1" probability="1"/>
  <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
 </wangset></wangsets>
</tileset>"""


def grey_png(width, height, shade):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    rows = b"".join(b"\0" + bytes(shade(x, y) for x in range(width)) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


MASK = grey_png(40, 30, lambda x, y: 255 * (5 < x < 34 and 5 < y < 24))
# Each writes the file that follows it, from board/map.json or from nothing.
WRITERS = (
    (["render", "board/map.json", "--width", 300, "--out", "out/map.png"], "out/map.png"),
    (["explain", "board/map.json", "--start", 1, "--width", 300, "--out", "out/map.png"], "out/map.png"),
    (["export", "board/map.json", "--to", "csv", "--out", "out/map.csv"], "out/map.csv"),
    ([*BOARD, "--seed", 1, "--write", "json", "--out", "out"], "out/map.json"),
)


class Outputs(Case):
    def setUp(self):
        super().setUp()
        self.mapgen(*BOARD, "--seed", 1, "--write", "json", "--out", "board")

    def writers(self):
        """Each command, the path that it writes, which does not exist yet, and the bytes that belong there."""
        for words, name in WRITERS:
            self.mapgen(*words)
            path = self.folder / name
            content = path.read_bytes()
            path.unlink()
            yield words, path, content
            shutil.rmtree(self.folder / "out")

    def test_a_link_is_followed_and_the_mode_is_kept(self):
        for words, path, content in self.writers():
            target = self.folder / self.write("elsewhere/target", b"old")
            target.chmod(0o600)
            path.symlink_to("../elsewhere/target")
            self.mapgen(*words)
            self.assertTrue(path.is_symlink())
            self.assertEqual(self.files("elsewhere")["target"], content)
            self.assertEqual(stat.S_IMODE(target.stat().st_mode), 0o600)
            target.unlink()
            self.mapgen(*words)
            self.assertEqual(target.read_bytes(), content)

    def test_a_loop_of_links_is_an_error(self):
        for words, path, _ in self.writers():
            path.symlink_to(path.name)
            self.assertIn("symbolic links", self.mapgen(*words, status=1).stderr)

    def test_a_fifo_is_written_to(self):
        for words, path, content in self.writers():
            os.mkfifo(path)
            process = self.start(*words)
            read = subprocess.run(["cat", path], stdout=subprocess.PIPE, timeout=60, check=True)
            self.assertEqual((process.wait(60), read.stdout), (0, content))
            self.assertTrue(path.is_fifo())

    def test_waiting_for_a_reader_can_be_interrupted(self):
        os.mkfifo(self.folder / "pipe.csv")
        process = self.start("export", "board/map.json", "--to", "csv", "--out", "pipe.csv")
        time.sleep(1)
        process.terminate()
        self.assertEqual(process.wait(60), -signal.SIGTERM)

    def test_an_export_writes_all_of_its_files_or_none(self):
        [result] = self.results("export", "board/map.json", "--to", "tiled", "--out", "out/b.tmj")
        self.assertGreater(len(result["files"]), 1)
        for blocked in result["files"]:
            shutil.rmtree(self.folder / "out")
            for name in result["files"]:
                self.write(name + "/in the way" if name == blocked else name, b"old")
            before = self.files()
            self.mapgen("export", "board/map.json", "--to", "tiled", "--out", "out/b.tmj", status=1)
            self.assertEqual(self.files(), before)

    def test_another_name_of_stdout_keeps_what_is_there(self):
        log = self.folder / self.write("log", b"before\n")
        (self.folder / "link").symlink_to("log")
        with open(log, "ab") as appended:
            self.mapgen("export", "board/map.json", "--to", "csv", "--out", "link", stdout=appended)
        self.mapgen("export", "board/map.json", "--to", "csv", "--out", "b.csv")
        self.assertEqual(log.read_bytes(), b"before\n" + self.files()["b.csv"])

    def test_a_dash_is_stdin_and_stdout(self):
        stored = (self.folder / "board/map.json").read_text(encoding="utf-8")
        for command, options, name in [("export", ["--to", "csv"], "b.csv"), ("render", ["--format", "svg"], "b.svg")]:
            self.mapgen(command, "board/map.json", *options, "--out", name)
            printed = self.mapgen(command, "-", *options, "--out", "-", input=stored).stdout
            self.assertEqual(printed, (self.folder / name).read_text(encoding="utf-8"))
        with open(self.folder / "printed.png", "wb") as printed:
            self.mapgen("render", "-", "--width", 300, "--out", "-", input=stored, stdout=printed)
        self.assertEqual(self.files()["printed.png"][:4], b"\x89PNG")
        self.assertTrue(self.results("check", "-", input=stored)[0]["ok"])
        self.assertEqual(self.results("explain", "-", "--start", 1, input=stored)[0]["start"], 1)
        self.assertIn("stdin", self.mapgen("render", "-", "--out", "x.png", input="{", status=2).stderr)
        self.refused(["export", "board/map.json", "--to", "tiled", "--out", "-"], "stdout holds one")
        self.refused(["render", "board/map.json", "--out", "-", "--json"], "--json")
        self.assertNotIn("-", self.files())


class Inputs(Case):
    def test_a_map_never_replaces_what_it_is_made_from(self):
        self.write("map.png", MASK)
        self.write("d/map.json", {"extends": "board"})
        self.write("child.json", {"extends": "d/map.json"})
        (self.folder / "link").symlink_to("d")
        self.refused([*WORLD, "--seed", 1, "--mask", "map.png", "--out", "."], "map.png")
        for preset, out in [("d/map.json", "d"), ("child.json", "d"), ("d/map.json", "link")]:
            self.refused(["--preset", preset, "--seed", 1, "--out", out], "overwrite the input")

    def test_an_input_is_not_cleared_away_as_an_old_file(self):
        self.mapgen(*WORLD, "--seed", 1, "--write", "map", "--width", 200, "--out", ".")
        picture = self.files()["map.png"]
        self.mapgen(*WORLD[:2], "--players", 0, "--seed", 1, "--mask", "map.png", "--write", "json", "--out", ".")
        self.assertEqual(self.files()["map.png"], picture)

    def test_a_recorded_file_is_never_replaced(self):
        mask = self.folder / self.write("art/coast.png", MASK)
        self.mapgen(*WORLD, "--seed", 1, "--mask", mask, "--write", "json", "--out", "m")
        for words in (["render"], ["explain", "--start", 1], ["export", "--to", "heightmap"]):
            self.refused([words[0], "m/map.json", *words[1:], "--width", 200, "--out", mask], "coast.png")

    def test_the_stage_file_stays_when_its_own_folder_is_written(self):
        self.mapgen(*BOARD, "--seed", 1, "--until", "shape", "--out", "b")
        stage = json.dumps(self.read("b/stages/1-shape.json")).encode()
        self.write("b/stages/1-shape.json", stage)
        for level in ("all", "json"):
            self.mapgen("--from", "b/stages/1-shape.json", "--write", level, "--out", "b")
            self.assertEqual(self.files("b")["stages/1-shape.json"], stage)
        self.assertEqual(set(self.files("b")), {"map.json", "stages/1-shape.json"})

    def test_a_folder_is_enough_to_render_and_export_its_map(self):
        tileset = self.folder / self.write("art/sets/two.tsx", TILESET.encode())
        self.write("art/pictures/sheet.png", grey_png(16, 8, lambda x, y: 15 * x + y))
        self.mapgen(*ENDLESS, "--seed", 1, "--tileset", tileset, "--width", 300, "--out", "made")
        self.mapgen("export", "made/map.json", "--tileset", tileset, "--to", "tiled", "--out", "before/m.tmj")
        sheet = self.files()["art/pictures/sheet.png"]
        shutil.rmtree(self.folder / "art")
        (self.folder / "made").rename(self.folder / "moved")
        self.assertEqual(self.mapgen("render", "moved/map.json", "--width", 300, "--out", "again.png").stderr, "")
        self.assertEqual(self.files()["again.png"], self.files()["moved/map.png"])
        self.mapgen("export", "moved/map.json", "--to", "tiled", "--out", "after/m.tmj")
        before, after = self.read("before/m.tmj"), self.read("after/m.tmj")
        self.assertEqual(after["layers"], before["layers"])
        [copy] = [entry["source"] for entry in after["tilesets"] if "source" in entry]
        image = ElementTree.parse(self.folder / "after" / copy).find("image").get("source")
        self.assertEqual(self.files("after")[image], sheet)
        self.assertTrue(self.results("check", "moved/map.json", "--reproduce")[0]["reproduced"])
        for out in ("next", "moved"):
            self.mapgen("--from", "moved/stages/1-base.json", "--width", 300, "--out", out)
        self.assertEqual(self.files("next"), self.files("moved"))
        self.mapgen(*BOARD, "--seed", 1, "--write", "json", "--out", "moved")
        self.assertEqual(set(self.files("moved")), {"map.json"})

    def test_a_picture_too_large_is_refused_before_the_work(self):
        for kind in (["--size", "2000x8000"], ["--preset", "endless", "--window", "0,0,2000x8000"]):
            self.refused([*kind, "--seed", 1, "--width", 16000], "--width")


if __name__ == "__main__":
    unittest.main()
