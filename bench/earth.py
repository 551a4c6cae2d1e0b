#!/usr/bin/env python3
"""Scores the climate that mapgen derives from Earth's heights against Earth's observed Köppen classes.

    bench/earth.py DATA [--mapgen build/mapgen] [--seeds 20] [--picture classes.png] [-- more mapgen options]

DATA is a folder with two equirectangular files that start at 90°N 180°W; docs/climate.md names their sources:
heights.png, whose 16-bit grey is metres + 10000, and koppen.csv, with a code in each cell of land.

Tiles count where both have land, by their area on the globe. Earth is also tried rolled sideways and upside down.
Exits 1 if a target is missed.
"""

import argparse
import csv
import json
import math
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

WIDTH, HEIGHT = 360, 208
LEAST_AGREEMENT, LEAST_DRY_OVERLAP, MOST_CHANGE = 0.76, 0.60, 0.03


@dataclass(frozen=True)
class Pose:
    name: str
    roll: float = 0  # eastwards, in turns
    flipped: bool = False  # north for south; the planet still spins eastwards


POSES = [Pose("as it is"), Pose("rolled", 0.375), Pose("upside down", 0, True), Pose("rolled, upside down", 0.7, True)]


@dataclass(frozen=True)
class Tile:
    x: int
    y: int
    area: float
    observed: str
    made: str


def generate(options: argparse.Namespace, pose: Pose, seed: int) -> tuple[list[str], dict[str, str]]:
    """The class of each tile, empty on water, and the colour of each class."""
    heights: Image.Image = Image.open(options.data / "heights.png")
    heights = ImageChops.offset(heights, round(pose.roll * heights.width), 0)
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "heights.png"
        (ImageOps.flip(heights) if pose.flipped else heights).save(picture, compress_level=1)
        command = [options.mapgen, "--heightmap", str(picture), "--heights=-10000..55535", "--players", "0"]
        command += ["--size", f"{WIDTH}x{HEIGHT}", "--seed", str(seed), "--out", "-", *options.more]
        run = subprocess.run(command, capture_output=True, check=False)
    if run.returncode != 0:
        sys.exit(run.stderr.decode())
    stored = json.loads(run.stdout)
    legend = stored["legend"]["climate"]
    codes = [legend[index]["id"] if index >= 0 else "" for index in stored["layers"]["climate"]]
    return codes, {entry["id"]: entry["colour"] for entry in legend}


def compare(codes: list[str], observed: list[list[str]], pose: Pose) -> list[Tile]:
    tiles = []
    for index, made in enumerate(codes):
        y, x = divmod(index, WIDTH)
        down = (y + 0.5) / HEIGHT
        row = observed[int((1 - down if pose.flipped else down) * len(observed))]
        seen = row[int(((x + 0.5 + y % 2 / 2) / WIDTH - pose.roll) % 1 * len(row)) % len(row)]
        if made and seen:
            # mapgen's legend, like many, counts the rare As as Aw.
            tiles.append(Tile(x, y, math.sin(math.pi * down), "Aw" if seen == "As" else seen, made))
    return tiles


def score(tiles: list[Tile]) -> tuple[float, float, float]:
    """The share whose main group agrees, the overlap over union of the dry climates, and the share of equal codes."""
    land = sum(tile.area for tile in tiles)
    both = sum(tile.area for tile in tiles if tile.observed[0] == tile.made[0] == "B")
    either = sum(tile.area for tile in tiles if "B" in (tile.observed[0], tile.made[0]))
    groups = sum(tile.area for tile in tiles if tile.observed[0] == tile.made[0])
    return groups / land, both / either, sum(tile.area for tile in tiles if tile.observed == tile.made) / land


def by_latitude_alone(tiles: list[Tile]) -> float:
    """The agreement of the best table from the row to a main group."""
    rows: dict[int, Counter[str]] = {}
    for tile in tiles:
        rows.setdefault(tile.y, Counter())[tile.observed[0]] += round(1000 * tile.area)
    return sum(max(row.values()) for row in rows.values()) / sum(row.total() for row in rows.values())


def draw(tiles: list[Tile], colours: dict[str, str], path: Path) -> None:
    """mapgen's classes above the observed ones."""
    picture = Image.new("RGB", (WIDTH, 2 * HEIGHT), "white")
    for tile in tiles:
        for top, code in ((0, tile.made), (HEIGHT, tile.observed)):
            picture.paste(colours[code], (tile.x, top + tile.y, tile.x + 1, top + tile.y + 1))
    picture.resize((3 * WIDTH, 3 * WIDTH), Image.Resampling.NEAREST).save(path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("more", nargs="*", help="further options for mapgen, after --")
    parser.add_argument("--mapgen", default="build/mapgen")
    parser.add_argument("--seeds", type=int, default=20, help="how many to average")
    parser.add_argument("--picture", type=Path)
    options = parser.parse_intermixed_args()
    with (options.data / "koppen.csv").open(encoding="utf-8", newline="") as file:
        observed = list(csv.reader(file))

    print(f"{'Earth':22}{'main group':22}{'dry overlap':22}whole code")
    means = []
    for pose in POSES:
        scores = []
        for seed in range(1, options.seeds + 1):
            codes, colours = generate(options, pose, seed)
            tiles = compare(codes, observed, pose)
            scores.append(score(tiles))
            if options.picture and pose == POSES[0] and seed == 1:
                draw(tiles, colours, options.picture)
        columns = list(zip(*scores, strict=True))
        means.append([statistics.mean(column) for column in columns])
        cells = [f"{statistics.mean(column):.3f} ({min(column):.3f}-{max(column):.3f})" for column in columns]
        print(f"{pose.name:22}" + "   ".join(cells), flush=True)
    print(f"{'by latitude alone':22}{by_latitude_alone(tiles):.3f}")
    change = max(abs(mean[column] - means[0][column]) for mean in means for column in (0, 1))
    print(f"largest change with the pose: {change:.3f}")
    return 0 if means[0][0] >= LEAST_AGREEMENT and means[0][1] >= LEAST_DRY_OVERLAP and change <= MOST_CHANGE else 1


if __name__ == "__main__":
    sys.exit(main())
