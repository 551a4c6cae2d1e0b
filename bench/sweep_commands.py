"""What bench/sweep does with each map: export, import, balance, explain, render, reroll and draw from it."""

import json
import pathlib
import random
import shlex
import subprocess
from collections.abc import Callable
from functools import partial
from typing import Any

from sweep_designs import picture_options

MAP = "made/map.json"
# A format, a name for its file, and whether `import` reads that back.
WORLD_EXPORTS = [
    ("tiled", "m.tmj", True),
    ("tiled", "m.tmx", True),
    ("freeciv", "m.sav", True),
    ("wesnoth", "m.map", True),
    ("civ5", "m.Civ5Map", True),
    ("unciv", "m", True),
    ("civ7", "mod", False),
    ("geojson", "m.geojson", False),
    ("csv", "m.csv", False),
    ("heightmap", "m.raw", False),
]
GAMES = ("freeciv", "wesnoth", "civ5", "unciv", "civ7")
OTHER_EXPORTS = [("tiled", "m.tmj", False), ("tiled", "m.tmx", False), ("csv", "m.csv", False)]


class Fault(Exception):
    pass


class Shell:
    """Runs mapgen in one folder, and holds every command to the promises of its exit status."""

    def __init__(self, program: str, folder: pathlib.Path, timeout: float) -> None:
        self.program, self.folder, self.timeout = program, folder, timeout
        self.history: list[str] = []
        self.statuses: list[tuple[str, int]] = []

    def run(self, *words: str, allowed: tuple[int, ...] = (0, 2, 3)) -> subprocess.CompletedProcess[str]:
        self.history.append("mapgen " + shlex.join(words))
        before = set(self.folder.rglob("*"))
        try:
            done = subprocess.run(
                [self.program, *words], cwd=self.folder, capture_output=True, errors="replace", timeout=self.timeout
            )
        except subprocess.TimeoutExpired:
            raise Fault(f"no end within {self.timeout} s") from None
        self.statuses.append(("generate" if words[0].startswith("-") else words[0], done.returncode))
        if done.returncode not in allowed:
            raise Fault(f"exit {done.returncode}: {done.stderr.strip()}")
        if done.returncode != 0 and "error: " not in done.stderr:
            raise Fault("it failed and gave no reason")
        if done.returncode == 2 and set(self.folder.rglob("*")) != before:
            raise Fault("exit 2 left files")
        return done

    def make(self, out: str, *words: str, reproduce: bool, allowed: tuple[int, ...] = (0, 2, 3)) -> bool:
        """Runs a command that writes a map, which `check` must judge alike. Says whether there is a map."""
        made = self.run(*words, "--out", out, allowed=allowed)
        if made.returncode != 0 and not (self.folder / out).exists():
            return False
        options = ["--reproduce"] if reproduce else []
        checked = self.run("check", f"{out}/map.json", *options, "--json", allowed=(made.returncode,))
        verdict = json.loads(checked.stdout)
        if verdict.get("differences") or (reproduce and not verdict.get("reproduced")):
            raise Fault(f"check differs: {verdict.get('differences')} {checked.stderr.strip()}")
        return True


def tile_of(grid: dict[str, Any], dice: random.Random) -> str:
    left, top = grid.get("origin", [0, 0])
    return f"{left + dice.randrange(grid['width'])},{top + dice.randrange(grid['height'])}"


def export(shell: Shell, made: dict[str, Any], dice: random.Random) -> None:
    formats = WORLD_EXPORTS if made["kind"] == "world" else OTHER_EXPORTS
    its_own = [row for row in formats if row[0] in made["recipe"]["preset"]["name"]]
    target, name, readable = dice.choice(its_own if its_own and dice.random() < 0.7 else formats)
    options = ["--width", "257", *dice.choice([[], ["--square"]])] if target == "heightmap" else []
    if target in GAMES and dice.random() < 0.2:
        options = ["--as-is"]
    if shell.run("export", MAP, "--to", target, "--out", name, *options).returncode == 2:
        return
    if readable and shell.make("imported", "import", name, "--write", "json", reproduce=False, allowed=(0, 3)):
        if dice.random() < 0.4:
            balance(shell, made, dice, "imported/map.json")


def balance(shell: Shell, made: dict[str, Any], dice: random.Random, path: str = MAP) -> None:
    options = dice.choice(
        [
            [],
            ["--keep-starts"],
            ["--keep-starts", "--goals", "continents"],
            ["--players", str(dice.randint(0, 7))],
            ["--teams", dice.choice(["2v2", "1v2", "2v2v2"])],
            ["--start", f"1={tile_of(made['grid'], dice)}"],
            ["--seed", "7", "--bias", f"1={dice.choice(['coast', 'river', 'hills'])}"],
        ]
    )
    shell.make("balanced", "balance", path, *options, "--write", "json", "--jobs", "1", reproduce=False)


def explain(shell: Shell, made: dict[str, Any], dice: random.Random) -> None:
    shell.run("explain", MAP, "--tile", tile_of(made["grid"], dice), allowed=(0,))
    if made.get("starts"):
        start = str(dice.randint(1, len(made["starts"])))
        shell.run("explain", MAP, "--start", start, *dice.choice([["--json"], ["--out", "start.svg"]]), allowed=(0,))


def render(shell: Shell, made: dict[str, Any], dice: random.Random) -> None:
    options = picture_options(made, dice)
    name = "m." + dice.choice(["png", "png", "png", "svg", "html"])
    shell.run("render", MAP, *options, "--width", "400", "--jobs", "1", "--out", name, allowed=(0, 2))


def draw_from(shell: Shell, made: dict[str, Any], dice: random.Random) -> None:
    """The world's own pictures serve as a user's."""
    role = dice.choice(["mask", "heightmap", "sketch"])
    draw = ["render", MAP, "--no-starts"] if role == "sketch" else ["export", MAP, "--to", "heightmap"]
    name = "own.raw" if role == "heightmap" and dice.random() < 0.4 else "own.png"
    if shell.run(*draw, "--width", "300", "--out", name, allowed=(0, 2)).returncode != 0:
        return
    heights = dice.choice(["-3000..5000", "-100000..100000", "0..1", "metres", "terrain-rgb", "terrarium"])
    extras = {
        "mask": ["--land", "dark"],
        "heightmap": ["--heights", heights],
        "sketch": dice.choice([["--looseness", "0"], ["--looseness", "1"], ["--symmetry", "mirror"]]),
    }[role]
    options = [f"--{role}", name, *dice.choice([[], extras, extras]), "--grid", made["grid"]["shape"]]
    options += dice.choice([[], ["--size", "tiny"], ["--size", "30x20"], ["--size", "24x48"]])
    options += ["--players", str(dice.choice([0, 2, 4]))]
    shell.make("drawn", "--seed", "1", *options, "--write", "json", "--jobs", "1", reproduce=True)


def reroll(shell: Shell, made: dict[str, Any], dice: random.Random, options: list[str]) -> None:
    """Makes the world again from its `options`, with one or two of its landmasses grown anew."""
    land = [tile for tile, landmass in enumerate(made["layers"]["landmass"]) if landmass >= 0] or [0]
    for tile in dice.choices(land, k=dice.randint(1, 2)):
        y, x = divmod(tile, made["grid"]["width"])
        options = [*options, "--reroll", f"{x},{y}"]
    shell.make("rerolled", *options, reproduce=True)


def use_map(shell: Shell, dice: random.Random, options: list[str]) -> None:
    made = json.loads((shell.folder / MAP).read_text(encoding="utf-8"))
    uses: list[Callable[[Shell, dict[str, Any], random.Random], None]] = [export, export, explain, render, render]
    if made["kind"] == "world":
        uses += [export, export, balance, balance, draw_from, draw_from, partial(reroll, options=options)]
    dice.choice(uses)(shell, made, dice)
