"""What the export tests share. MAPGEN names the program; build/mapgen by default."""
import atexit
import functools
import importlib
import itertools
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("MAPGEN", str(ROOT / "build" / "mapgen"))
SCRATCH = Path(tempfile.mkdtemp(prefix="mapgen-export-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
ROW_HEIGHT = math.sqrt(3) / 2
AWKWARD_NAME = '</script><img src=x onerror="document.title=1"> & "é" {{data}} ]]> <!--'
_numbers = itertools.count()


def skip(missing):
    print(f"skipped: {missing} is not installed")
    sys.exit(77)


def need_program(*names):
    path = os.environ.get("PATH", "") + os.pathsep + "/usr/games"
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None) or skip(names[0])


def need_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return skip(f"the Python module {name}")


def scratch(name):
    folder = SCRATCH / str(next(_numbers))
    folder.mkdir()
    return folder / name


def save_json(content, name="file.json"):
    path = scratch(name)
    path.write_text(json.dumps(content))
    return path


def mapgen(*arguments, status=(0,)):
    result = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False)
    assert result.returncode in status, f"mapgen {arguments} exited {result.returncode}: {result.stderr}"
    return result


class Map:
    """A map.json, with geometry of its own so that no test leans on mapgen's."""

    def __init__(self, text):
        self.data = json.loads(text)
        self.path = scratch("map.json")
        self.path.write_text(text, encoding="utf-8")
        grid = self.data["grid"]
        self.width, self.height, self.wrap = grid["width"], grid["height"], grid["wrap"]
        self.tiles = [(x, y) for y in range(self.height) for x in range(self.width)]
        self.starts = [(start["x"], start["y"]) for start in self.data["starts"]]

    def number(self, layer, tile):
        return self.data["layers"][layer][tile[1] * self.width + tile[0]]

    def entry(self, layer, tile):
        index = self.number(layer, tile)
        return self.data["legend"][layer][index] if index >= 0 else {}

    def id(self, layer, tile):
        return self.entry(layer, tile).get("id")

    def offset(self, tile, dx, dy):
        x, y = tile
        x = (x + dx) % self.width if self.wrap != "none" else x + dx
        y = (y + dy) % self.height if self.wrap == "xy" else y + dy
        return (x, y) if 0 <= x < self.width and 0 <= y < self.height else None

    def sides(self, tile):
        x, y = tile
        return {"hex": [(1, 0), (y % 2, 1), (y % 2 - 1, 1), (-1, 0), (y % 2 - 1, -1), (y % 2, -1)],
                "hex-flat": [(1, x % 2), (0, 1), (-1, x % 2), (-1, x % 2 - 1), (0, -1), (1, x % 2 - 1)],
                "iso": [(y % 2, 1), (y % 2 - 1, 1), (y % 2 - 1, -1), (y % 2, -1)],
                "square": [(1, 0), (0, 1), (-1, 0), (0, -1)]}[self.data["grid"]["shape"]]

    def step(self, tile, direction):
        return self.offset(tile, *self.sides(tile)[direction])

    def neighbours(self, tile):
        corners = {"square": [(1, 1), (-1, 1), (-1, -1), (1, -1)], "iso": [(1, 0), (0, 2), (-1, 0), (0, -2)]}
        diagonals = corners[self.data["grid"]["shape"]] if self.data["grid"].get("neighbours") == 8 else []
        return {self.offset(tile, *step) for step in self.sides(tile) + diagonals} - {None}

    def within(self, tile, steps):
        found = {tile}
        for _ in range(steps):
            found = found.union(*map(self.neighbours, found))
        return found

    def centre(self, tile):
        if self.data["grid"]["shape"] == "square":
            return tile[0] + 0.5, tile[1] + 0.5
        return tile[0] + 0.5 + tile[1] % 2 / 2, (tile[1] + 0.5) * ROW_HEIGHT

    def edited(self, change):
        data = json.loads(json.dumps(self.data))
        change(data)
        return Map(json.dumps(data))

    def export(self, target, name, *arguments, mapping=None):
        """The path of the main file, and what --json printed. Nothing is evened out for a game."""
        out = scratch(name)
        arguments += ("--as-is",)
        if mapping is not None:
            arguments += ("--mapping", save_json(mapping, "mapping.json"))
        return out, json.loads(mapgen("export", self.path, "--to", target, "--out", out, "--json", *arguments).stdout)

    def refusal(self, target, name, *arguments, mapping=None):
        """The message of an export that must exit 2 and write nothing."""
        out = scratch(name)
        if mapping is not None:
            arguments += ("--mapping", save_json(mapping, "mapping.json"))
        message = mapgen("export", self.path, "--to", target, "--out", out, *arguments, status=(2,)).stderr
        assert not list(out.parent.iterdir())
        return message


@functools.cache
def generate(preset, *arguments, seed=1):
    return Map(mapgen("--preset", preset, "--seed", seed, "--out", "-", "--jobs", 1, *arguments, status=(0, 3)).stdout)


def small_world(*arguments, seed=1):
    return generate("continents", "--size", "tiny", *arguments, seed=seed)


def rename_all(data, name=AWKWARD_NAME):
    data["recipe"]["preset"]["name"] = name
    for entry in itertools.chain(*data["legend"].values()):
        entry.update(name=name, rule=name)
