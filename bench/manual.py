#!/usr/bin/env python3
"""Runs the mapgen commands in README.md and docs/, checks their example presets, and follows their links.

Each page runs from top to bottom in a temporary folder, which holds stand-ins for the files that a reader would bring.
Every command must exit 0. A JSON example is saved if the text before it ends in its name, as in "This is `a.json`:".
Commands of other programs are listed and not run. Needs Pillow, jq, GNU parallel and the examples of Debian's tiled.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

ROOT = Path(__file__).resolve().parents[1]
TILED_EXAMPLES = Path("/usr/share/doc/tiled/examples")
MOST_SEEDS = 8
FENCED = r"^```(?P<language>\w*)\n(?P<body>.*?)^```"
# A fenced block, an indented command, or a command within a sentence that has arguments and no PLACEHOLDER.
EXAMPLE = re.compile(
    FENCED + r"|^    (?P<indented>mapgen [^\n]*)|`(?P<inline>mapgen [^\s`A-Z[]+ [^`A-Z[]+)`", re.MULTILINE | re.DOTALL
)


def draw_pictures(folder: Path) -> None:
    def islands(mode: str, sea: str, land: str) -> Image.Image:
        picture = Image.new(mode, (420, 240), sea)
        for box in ((30, 45, 190, 200), (235, 40, 390, 195)):
            ImageDraw.Draw(picture).ellipse(box, fill=land)
        return picture

    islands("L", "white", "black").save(folder / "coast.png")
    islands("L", "black", "#303030").filter(ImageFilter.GaussianBlur(8)).save(folder / "alps.png")
    painting = islands("RGB", "blue", "green")
    ImageDraw.Draw(painting).line((90, 80, 110, 150), fill="saddlebrown", width=9)
    painting.save(folder / "painting.png")


def write_tiled_files(folder: Path) -> None:
    for name in ("desert.tsx", "desert.tmx", "tmw_desert_spacing.png"):
        shutil.copy(TILED_EXAMPLES / name, folder)
    shutil.copy(folder / "desert.tmx", folder / "village.tmx")
    for name, side in (("hut", 2), ("hall", 3)):
        size = f'width="{side}" height="{side}"'
        (folder / f"{name}.tmx").write_text(
            f'<map orientation="orthogonal" {size} tilewidth="32" tileheight="32">'
            f'<tileset firstgid="1" source="desert.tsx"/><layer name="Walls" {size}>'
            f'<data encoding="csv">{",".join(["10"] * side * side)}</data></layer></map>'
        )


def write_biome_files(folder: Path) -> None:
    sets = {kind: {"biome": {"terrain": "grass", "objectType": kind}, "templates": [kind]} for kind in ("tree", "rock")}
    files: dict[str, object] = {
        "extra.json": sets,
        "mod/biomes/grass.json": sets,
        "Mods/highlands/mod.json": {"name": "Highlands", "biomes": ["config/grass.json"]},
        "Mods/highlands/content/config/grass.json": sets,
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content))


def write_wesnoth_map(path: Path) -> None:
    hexes = {(5, 6): "1 Kh", (22, 13): "2 Kh", (8, 9): "Gg^Vh", (10, 4): "Gg^Vh", (19, 10): "Gg^Vh"}
    path.write_text("".join(", ".join(hexes.get((x, y), "Gg") for x in range(28)) + "\n" for y in range(20)))


def supply_readers_files(folder: Path) -> None:
    draw_pictures(folder)
    write_tiled_files(folder)
    write_biome_files(folder)
    shutil.copytree(ROOT / "examples", folder / "examples")
    shutil.copy(ROOT / "tests/import/fixtures/galaxy.txt", folder / "ours.txt")
    write_wesnoth_map(folder / "2p_Sablestone_Delta.map")


def commands_of(page: Path, folder: Path) -> Iterator[str]:
    """Yields the page's commands in order, and saves each JSON example in `folder` when it is reached."""
    text = page.read_text(encoding="utf-8")
    for example in EXAMPLE.finditer(text):
        body = example["body"]
        if body is None:
            yield " ".join((example["indented"] or example["inline"]).split())
        elif example["language"] == "sh":
            yield from re.sub(r"(\\|(?<=\|))\n\s*", " ", body).splitlines()
        elif example["language"] in ("json", "jsonc"):
            named = re.search(r"`([\w-]+\.json)`:\s*$", text[: example.start()])
            name = named[1] if named else "example.json"
            (folder / name).write_text(body, encoding="utf-8")
            if '"extends"' in body:
                yield f"mapgen --preset {name} --seed 1 --write none"


def with_few_seeds(command: str) -> str:
    def shortened(seeds: re.Match[str]) -> str:
        return f"--seeds {seeds[1]}..{min(int(seeds[2]), int(seeds[1]) + MOST_SEEDS - 1)}"

    return re.sub(r"--seeds (\d+)\.\.(\d+)", shortened, command)


def failed_commands(page: Path, options: argparse.Namespace) -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="mapgen-manual-") as scratch:
        folder = Path(scratch)
        supply_readers_files(folder)
        (folder / "bin").mkdir()
        (folder / "bin/mapgen").symlink_to(options.mapgen.resolve())
        environment = {**os.environ, "HOME": scratch, "PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        for written in commands_of(page, folder):
            command = re.sub(r"^scripts/run ", "mapgen ", written)
            if not re.search(r"(^|\| +|')mapgen ", command):
                print(f"{page.name}: not run: {command}")
                continue
            shell = ["bash", "-o", "pipefail", "-c", command if options.all_seeds else with_few_seeds(command)]
            done = subprocess.run(shell, cwd=folder, env=environment, capture_output=True, errors="replace")
            if options.verbose:
                print(f"{page.name}: $ {command}\n{done.stdout[:600]}{done.stderr}", flush=True)
            if done.returncode != 0:
                yield f"exit {done.returncode}: {command}\n{done.stderr}"


def prose_of(page: Path) -> str:
    return re.sub(FENCED, "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"broken link: {link}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="*", type=Path, help="every page by default")
    parser.add_argument("--mapgen", type=Path, default=ROOT / "build/mapgen")
    parser.add_argument("--links", action="store_true", help="only follow the links")
    parser.add_argument("--all-seeds", action="store_true", help=f"do not cut batches down to {MOST_SEEDS} seeds")
    parser.add_argument("--verbose", action="store_true", help="show what each command prints")
    options = parser.parse_args()
    failures = 0
    for page in options.pages or [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]:
        problems = list(broken_links(page))
        # The changelog's commands include those that no longer work.
        if not options.links and page.name != "CHANGELOG.md":
            problems += failed_commands(page, options)
        for problem in problems:
            print(f"{page.name}: FAILED: {problem}", flush=True)
        failures += len(problems)
    print(f"manual: {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
