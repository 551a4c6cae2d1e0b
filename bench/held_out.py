#!/usr/bin/env python3
"""Measures, from the tiles of hex worlds, how the starts differ in things that no goal names.

A search that met its goals by spoiling something else would show here. Give several executables to compare them:

    bench/held_out.py build/mapgen other/mapgen --preset pangaea
"""

import argparse
import json
import statistics
import subprocess
from collections.abc import Callable
from typing import Any

World = dict[str, Any]
Amount = Callable[[World, int], float]


def layer(name: str) -> Amount:
    return lambda world, tile: float(world["layers"][name][tile])


def present(name: str) -> Amount:
    return lambda world, tile: float(world["layers"][name][tile] >= 0)


def is_water(world: World, tile: int) -> float:
    return float(world["legend"]["terrain"][world["layers"]["terrain"][tile]]["water"])


MEASURES: dict[str, tuple[Amount, int]] = {
    "River tiles within 3 steps": (present("river"), 3),
    "Water within 3 steps": (is_water, 3),
    "Food within 8 steps": (layer("food"), 8),
    "Production within 5 steps": (layer("production"), 5),
    "Trade within 5 steps": (layer("trade"), 5),
    "Resources within 6 steps": (present("resource"), 6),
}


def tiles_within(world: World, start: dict[str, int], steps: int) -> list[int]:
    width, height = world["grid"]["width"], world["grid"]["height"]
    tiles = []
    for down in range(-steps, steps + 1):
        y = start["y"] + down
        for across in range(max(-steps, -steps - down), min(steps, steps - down) + 1):
            x = start["x"] - start["y"] // 2 + across + y // 2
            if 0 <= y < height and (world["grid"]["wrap"] != "none" or 0 <= x < width):
                tiles.append(y * width + x % width)
    return tiles


def gaps_of(world: World) -> list[float]:
    gaps = []
    for amount, steps in MEASURES.values():
        sums = [sum(amount(world, tile) for tile in tiles_within(world, start, steps)) for start in world["starts"]]
        gaps.append(max(sums) - min(sums))
    return gaps


def summary(gaps: list[float]) -> str:
    return f"{statistics.fmean(gaps):.1f} ± {statistics.stdev(gaps) / len(gaps) ** 0.5:.1f} / {max(gaps):g}"


def generate(mapgen: str, preset: str, seed: int) -> World:
    command = [mapgen, "--preset", preset, "--seed", str(seed), "--out", "-"]
    world: World = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return world


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mapgen", nargs="+", help="the executables")
    parser.add_argument("--preset", default="continents")
    parser.add_argument("--first-seed", type=int, default=2001)
    parser.add_argument("--seeds", type=int, default=100, help="how many (default: %(default)s)")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    runs = [[gaps_of(generate(mapgen, options.preset, seed)) for seed in seeds] for mapgen in options.mapgen]
    print("| Gap, mean ± standard error / worst | " + " | ".join(options.mapgen) + " |")
    print("|---" * (1 + len(runs)) + "|")
    for index, name in enumerate(MEASURES):
        columns = [[gaps[index] for gaps in run] for run in runs]
        print(f"| {name} | " + " | ".join(summary(gaps) for gaps in columns) + " |")


if __name__ == "__main__":
    main()
