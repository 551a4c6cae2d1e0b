"""The zip of `scripts/package windows` under Wine, against the Linux build that MAPGEN names. CI runs it."""

import os
import pathlib
import re
import signal
import subprocess
import sys
import tempfile
import unittest
import zipfile

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "cli"))
from files_test import MASK
from support import BOARD, ENDLESS, TESTS, WORLD, Case

DIST = TESTS.parent / "dist/windows"
ACCENTS = "Größe é 地図 🗺"


class Windows(Case):
    @classmethod
    def setUpClass(cls):
        home = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="mapgen-wine-")))
        [archive] = DIST.glob("*.zip")
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(home / ACCENTS)
        [cls.program] = (home / ACCENTS).glob("*/mapgen.exe")
        (home / "prefix").mkdir()
        cls.environment = {
            **os.environ,
            "WINEPREFIX": str(home / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
        }
        # Wine's services start here, and would otherwise hold a test's pipes open.
        quietly = {"env": cls.environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent"], check=True, **quietly)
        cls.addClassCleanup(subprocess.run, ["wineserver", "--wait"], **quietly)
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"], **quietly)
        subprocess.run(["wine", "wineboot", "--init"], check=True, **quietly)

    def begin(self, *words):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = ["wine", self.program, *map(str, words)]
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder, env=self.environment, **pipes))
        self.addCleanup(process.kill)
        return process

    def exe(self, *words, status=0, stdin=b""):
        process = self.begin(*words)
        printed, errors = process.communicate(stdin, timeout=300)
        self.assertEqual(process.returncode, status, f"{words}: {errors}")
        return printed if status == 0 else errors.decode()

    def assert_same_files(self, first, second):
        first, second = self.files(first), self.files(second)
        self.assertEqual(sorted(first), sorted(second))
        self.assertEqual([name for name in first if first[name] != second[name]], [])

    def test_the_zip_holds_the_manual_and_a_program_that_needs_only_windows(self):
        self.assertEqual(self.program.read_bytes(), (DIST / "mapgen.exe").read_bytes())
        for name in ("README.md", "LICENSE", "docs/commands.md", "licences/mingw-w64.txt"):
            self.assertTrue((self.program.parent / name).is_file(), name)
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", self.program], text=True)
        self.assertEqual(
            set(re.findall(r"DLL Name: (\w+)", headers.replace("msvcrt", "MSVCRT"))), {"KERNEL32", "MSVCRT", "SHELL32"}
        )

    def test_every_preset_gives_the_same_map_in_a_file_and_on_stdout(self):
        for preset in self.results("presets"):
            recipe = ["--preset", preset["name"], "--seed", 42]
            expected = self.mapgen(*recipe, "--out", "-").stdout.encode()
            self.exe(*recipe, "--write", "json", "--out", "made")
            self.assertTrue(self.files("made")["map.json"] == expected, recipe)
            self.assertTrue(self.exe(*recipe, "--out", "-") == expected, recipe)

    def test_a_folder_with_accents_gets_the_same_stages_and_pictures(self):
        for kind in (WORLD, BOARD, ENDLESS):
            recipe = [*kind, "--seed", "fjörd", "--width", 400, "--jobs", 3]
            self.mapgen(*recipe, "--out", "linux")
            self.assertIn(ACCENTS.encode(), self.exe(*recipe, "--out", ACCENTS + "\\map"))
            self.assert_same_files(ACCENTS + "/map", "linux")
            self.exe("check", ACCENTS + "\\map\\map.json", "--reproduce")

    def test_a_batch_and_its_resumption(self):
        batch = [*WORLD, "--seeds", "1..6,été", "--sort", "value_spread", "--top", 4, "--write", "json", "--json"]
        expected = self.mapgen(*batch, "--out", "linux").stdout.replace('"linux/', '"windows\\\\')
        for extra in ([], ["--resume"]):
            self.assertEqual(self.exe(*batch, "--jobs", 3, "--out", "windows", *extra).decode(), expected)
            self.assert_same_files("windows", "linux")
        lines = self.exe(*BOARD, "--seeds", "-", "--write", "none", stdin=b"3\r\n4..5\r\n").splitlines()
        self.assertEqual([line.split()[0] for line in lines], [b"3", b"4", b"5"])

    def test_an_input_is_recorded_alike_and_never_replaced(self):
        self.write(ACCENTS + "/map.png", MASK)
        expected = self.mapgen(*WORLD, "--seed", 1, "--mask", ACCENTS + "/map.png", "--out", "-").stdout.encode()
        words = [*WORLD, "--seed", 1, "--mask", ACCENTS + "\\map.png"]
        self.assertTrue(self.exe(*words, "--out", "-") == expected)
        self.assertIn("overwrite the input", self.exe(*words, "--out", ACCENTS.replace("G", "g"), status=2))
        self.assertEqual(self.files(ACCENTS), {"map.png": MASK})

    def test_exports_imports_and_binary_streams(self):
        stored = self.mapgen(*WORLD, "--preset", "wesnoth", "--seed", 1, "--out", "-").stdout.encode()
        self.write("map.json", stored)
        for run, folder in [(self.mapgen, "linux"), (self.exe, "windows")]:
            for target, name in [("tiled", "é.tmx"), ("wesnoth", "é.map"), ("geojson", "é.geojson"), ("csv", "é.csv")]:
                run("export", "map.json", "--to", target, "--out", f"{folder}/{name}")
            run("import", f"{folder}/é.map", "--write", "json", "--out", f"{folder}/imported")
            run("render", "map.json", "--width", 300, "--out", f"{folder}/é.png")
        self.assert_same_files("windows", "linux")
        self.assertTrue(
            self.exe("render", "-", "--width", 300, "--out", "-", stdin=stored) == self.files("linux")["é.png"]
        )

    def test_runs_that_share_a_folder_take_turns(self):
        runs = [self.begin(*BOARD, "--seed", seed, "--width", 300, "--out", "shared") for seed in range(4)]
        self.assertEqual([run.wait(300) for run in runs], [0] * 4)
        self.mapgen(*BOARD, "--seed", self.read("shared/map.json")["recipe"]["seed"], "--width", 300, "--out", "linux")
        self.assert_same_files("shared", "linux")

    def test_ctrl_c_leaves_only_whole_folders(self):
        process = self.begin(*BOARD, "--seeds", "1..1000000", "--write", "map", "--width", 300)
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
        self.assertNotEqual(process.returncode, 0)
        for folder in (self.folder / "maps").iterdir():
            self.assertEqual(sorted(self.files(folder)), ["map.json", "map.png"])

    def test_a_closed_pipe_ends_it_quietly(self):
        process = self.begin(*BOARD, "--seeds", "1..1000000000", "--write", "none")
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual((process.wait(60), process.stderr.read()), (141, b""))


if __name__ == "__main__":
    unittest.main()
