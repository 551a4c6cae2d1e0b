#!/usr/bin/env python3
"""Measures how even the starts of Freeciv's own maps are, with 8 players on 84x54 hexes that wrap east to west.

Yields are the food, shields and trade of the 19 hexes around a start, by the civ2civ3 ruleset. Room is the land that
a start reaches on foot before any other, with ties shared. A spread is (largest - smallest) / mean. It prints both
spreads for each map, and then their medians. A map takes a second or two.
"""

import argparse
import json
import statistics
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "export"))
from freeciv import Ruleset, play  # noqa: E402
from freeciv_play import OWN_MAP, PLAYERS, SETTINGS, yield_spread  # noqa: E402
from support import Map, need_program  # noqa: E402

Tile = tuple[int, int]
GRID = {"shape": "hex", "width": 84, "height": 54, "wrap": "x"}
WATER = {"Ocean", "Deep Ocean", "Lake", "Inaccessible"}


def steps_on_foot(world: Map, land: set[Tile], start: Tile) -> dict[Tile, int]:
    steps, queue = {start: 0}, [start]
    for tile in queue:
        for near in world.neighbours(tile) & land:
            if near not in steps:
                steps[near] = steps[tile] + 1
                queue.append(near)
    return steps


def room_spread(world: Map, land: set[Tile]) -> float:
    walks = [steps_on_foot(world, land, start) for start in world.starts]
    rooms = [0.0] * len(walks)
    for tile in land:
        least = min((walk[tile] for walk in walks if tile in walk), default=-1)
        first = [player for player, walk in enumerate(walks) if walk.get(tile) == least]
        for player in first:
            rooms[player] += 1 / len(first)
    return (max(rooms) - min(rooms)) / statistics.mean(rooms)


def measure(server: str, generator: str, seed: int) -> dict[str, float]:
    commands = [*SETTINGS, *OWN_MAP, f"set generator {generator}", f"set mapseed {seed}", f"set gameseed {seed}"]
    save, _ = play(server, None, 1, commands)
    if len(save.starts) != PLAYERS:
        sys.exit(f"seed {seed}: the server made {len(save.starts)} starts, not {PLAYERS}")
    world = Map(json.dumps({"grid": GRID, "starts": [{"x": x, "y": y} for x, y in save.starts]}))
    land = {tile for tile, terrain in save.terrain.items() if terrain not in WATER}
    return {"yield_spread": yield_spread(world, save, Ruleset(server)), "room_spread": room_spread(world, land)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--generator", choices=["FRACTAL", "RANDOM", "ISLAND", "FAIR"], default="FRACTAL")
    options = parser.parse_args()
    server = need_program("freeciv-server")
    results = []
    for seed in range(options.first_seed, options.first_seed + options.maps):
        results.append(measure(server, options.generator, seed))
        print(json.dumps({"seed": seed} | {name: round(value, 4) for name, value in results[-1].items()}), flush=True)
    print(json.dumps({f"median_{name}": round(statistics.median(r[name] for r in results), 4) for name in results[0]}))


if __name__ == "__main__":
    main()
