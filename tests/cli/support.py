"""Runs the executable that MAPGEN names, in a scratch folder for each test."""
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest

TESTS = pathlib.Path(__file__).resolve().parents[1]
MAPGEN = str(pathlib.Path(os.environ.get("MAPGEN", TESTS.parent / "build/mapgen")).resolve())
CHECKSUMS = ".mapgen_checksums"

# The quickest map of each kind.
WORLD = ["--size", "40x30", "--players", "2"]
BOARD = ["--preset", "board", "--players", "2"]
ENDLESS = ["--preset", "endless", "--window", "-8,-8,20x16"]


def need_programs(*names):
    for name in names:
        if not shutil.which(name):
            print(f"skipped: {name} is not installed")
            sys.exit(77)


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="mapgen-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def mapgen(self, *words, status=0, any_seed=False, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        result = subprocess.run([MAPGEN, *map(str, words)], cwd=self.folder, encoding="utf-8", timeout=300, **options)
        self.assertEqual(result.returncode, status, f"{words}: {result.stderr}")
        if not any_seed:
            self.assertNotIn("mapgen: random seed", result.stderr or "", f"{words} needs a seed to be repeatable")
        return result

    def start(self, *words, **options):
        process = subprocess.Popen([MAPGEN, *map(str, words)], cwd=self.folder, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, text=True, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def results(self, *words, **options):
        return [json.loads(line) for line in self.mapgen(*words, "--json", **options).stdout.splitlines()]

    def refused(self, words, *mentions):
        """Exit 2, with a message that holds each mention, and nothing printed or written."""
        before = self.files()
        result = self.mapgen(*words, status=2)
        for mention in mentions:
            self.assertIn(mention, result.stderr, words)
        self.assertEqual(result.stdout, "", words)
        self.assertEqual(self.files(), before, words)

    def files(self, under="."):
        """The content of every file by its relative name, hidden ones too but for the checksums; None for an empty folder."""
        root = self.folder / under
        return {str(path.relative_to(root)): path.read_bytes() if path.is_file() else None
                for path in root.rglob("*") if path.name != CHECKSUMS and (path.is_file() or not any(path.iterdir()))}

    def read(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return name
