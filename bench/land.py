#!/usr/bin/env python3
"""Measures the land of stored worlds from their tiles: who shares it, its islands, and its ranges.

    mapgen --size 400x250 --players 0 --seeds 1..10 --write json --out maps
    bench/land.py maps/*/map.json

Prints the least, the median and the largest of each figure over the maps, and its mean.
"""

import json
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

LEAST_RANGE_TILES = 5
SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
CORNERS = [(1, 1), (-1, 1), (-1, -1), (1, -1)]


class World:
    """A map.json, with grid arithmetic of its own."""

    def __init__(self, path: Path) -> None:
        stored = json.loads(path.read_text(encoding="utf-8"))
        grid = stored["grid"]
        self.width: int = grid["width"]
        self.height: int = grid["height"]
        self.shape: str = grid["shape"]
        self.wrap: str = grid["wrap"]
        self.diagonals: bool = grid.get("neighbours") == 8
        self.tiles = range(self.width * self.height)
        self.around = [self.neighbours(tile) for tile in self.tiles]
        layers, legend = stored["layers"], stored["legend"]
        self.terrain: list[str] = [legend["terrain"][index]["id"] for index in layers["terrain"]]
        self.relief: list[str] = [legend["relief"][index]["id"] for index in layers["relief"]]
        self.land = [terrain not in ("ocean", "coast", "lake") for terrain in self.terrain]
        self.passable: list[int] = layers["passable"]
        self.region: list[int] = layers["region"]
        self.starts: list[int] = [start["y"] * self.width + start["x"] for start in stored["starts"]]
        self.teams: list[int] = [start["team"] for start in stored["starts"]]
        self.metrics: dict[str, float] = stored["report"]["metrics"]
        self.ok: bool = stored["report"]["ok"]

    def neighbours(self, tile: int) -> list[int]:
        y, x = divmod(tile, self.width)
        if self.shape == "square":
            steps = SIDES + (CORNERS if self.diagonals else [])
        elif self.shape == "hex":
            steps = SIDES + [(1 if y % 2 else -1, down) for down in (1, -1)]
        else:
            steps = SIDES + [(across, 1 if x % 2 else -1) for across in (1, -1)]
        found = []
        for across, down in steps:
            column = x + across if self.wrap == "none" else (x + across) % self.width
            row = (y + down) % self.height if self.wrap == "xy" else y + down
            if 0 <= column < self.width and 0 <= row < self.height:
                found.append(row * self.width + column)
        return found

    def groups(self, member: Callable[[int], object]) -> list[set[int]]:
        """The connected groups of the tiles that are members."""
        left = {tile for tile in self.tiles if member(tile)}
        found = []
        while left:
            group = [left.pop()]
            for tile in group:
                beside = left.intersection(self.around[tile])
                left -= beside
                group.extend(beside)
            found.append(set(group))
        return found

    def starts_in(self, group: set[int]) -> int:
        return sum(start in group for start in self.starts)


def range_figures(world: World) -> dict[str, float]:
    ranges = world.groups(lambda tile: world.relief[tile] in ("mountain", "volcano"))
    peaks = set().union(*ranges)
    edges = sum(any(beside not in peaks for beside in world.around[tile]) for tile in peaks)
    return {
        "ranges of 5 or more tiles": sum(len(tiles) >= LEAST_RANGE_TILES for tiles in ranges),
        "mountain tiles on a range's edge": edges / max(len(peaks), 1),
        "volcanoes": world.relief.count("volcano"),
    }


def sharing_figures(world: World) -> dict[str, float]:
    settled = [area for area in world.groups(lambda tile: world.passable[tile]) if world.starts_in(area)]
    counts = [world.starts_in(area) for area in settled]
    each = [len(area) / count for area, count in zip(settled, counts, strict=True)]
    team_regions = {(team, world.region[start]) for team, start in zip(world.teams, world.starts, strict=True)}
    terrains = [(Counter(world.terrain[tile] for tile in area), len(area)) for area in settled]
    return {
        "a start is alone while others share": min(counts) == 1 < max(counts),
        "spread of walkable tiles a player": (max(each) - min(each)) / statistics.mean(each),
        "teams in both regions": len(team_regions) - len(set(world.teams)),
        "most tundra and snow on settled land": max((has["tundra"] + has["snow"]) / size for has, size in terrains),
        "most desert on settled land": max(has["desert"] / size for has, size in terrains),
    }


def island_figures(world: World) -> dict[str, float]:
    empty = [tiles for tiles in world.groups(lambda tile: world.land[tile]) if not world.starts_in(tiles)]
    islands = set().union(*empty)
    figures: dict[str, float] = {"tiles of the largest empty island": max(map(len, empty), default=0)}
    reached = [group for group in world.groups(lambda tile: world.terrain[tile] != "ocean") if world.starts_in(group)]
    for region, name in enumerate(("Homelands", "Distant Lands")):
        own = set().union(*(group for group in reached if world.region[min(group)] == region))
        if own:
            figures[f"inshore island tiles a player, {name}"] = len(own & islands) / world.starts_in(own)
    figures["island tiles beyond deep ocean"] = len(islands.difference(*reached))
    return figures


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    columns: dict[str, list[float]] = defaultdict(list)
    for name in sys.argv[1:]:
        world = World(Path(name))
        figures = {"every hard rule holds": float(world.ok)} | range_figures(world)
        for metric in ("land_share", "coast_share", "coast_dimension", "landmasses", "mountain_share", "range_share"):
            figures[metric] = world.metrics[metric]
        if world.starts:
            figures |= sharing_figures(world) | island_figures(world)
        for figure, value in figures.items():
            columns[figure].append(value)
    print(f"{f'{len(sys.argv) - 1} maps':46}{'least':>9}{'median':>9}{'largest':>9}{'mean':>9}")
    for figure, values in columns.items():
        summary = (min(values), statistics.median(values), max(values), statistics.mean(values))
        print(f"{figure:46}" + "".join(f"{value:9.3f}" for value in summary))


if __name__ == "__main__":
    main()
