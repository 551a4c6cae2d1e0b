#!/usr/bin/env python3
"""Measures `mapgen import` on other people's maps.

fractal   Freeciv makes FRACTAL maps. Each is imported, balanced and exported, and the server plays it. The figure is
          the spread of the ruleset's own yields on the 19 hexes round each start, in the server's saved game.
wesnoth   Audits the duel maps in a folder, and checks that an export gives every hex back.
"""
import argparse
import json
import statistics
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "export"))
from freeciv import Ruleset, Save, play  # noqa: E402
from freeciv_play import OWN_MAP, SETTINGS  # noqa: E402
from game_support import file_of, imported  # noqa: E402
from support import Map, mapgen, need_program, scratch  # noqa: E402

Row = dict[str, object]


def yield_spread(world: Map, save: Save, rules: Ruleset) -> float:
    values = [sum(sum(rules.yields(save, tile)) for tile in world.within(start, 2)) for start in save.starts]
    return round(float((max(values) - min(values)) / statistics.mean(values)), 4)


def fractal(seed: int, flags: list[str]) -> Row:
    server = need_program("freeciv-server")
    rules = Ruleset(server)
    commands = [*SETTINGS, f"set gameseed {seed}"]
    theirs, _ = play(server, None, 1, [*commands, *OWN_MAP, "set generator FRACTAL", f"set mapseed {seed}"])
    world, _ = imported(file_of(theirs.text))
    balanced = Map(mapgen("balance", world.path, "--out", "-", *flags, status=(0, 3)).stdout)
    played, _ = play(server, balanced.export("freeciv", "world.sav")[0], 1, commands)
    assert sorted(played.starts) == sorted(balanced.starts), "the server played another map"
    natural = {"River", *rules.resources}
    changed = sum((theirs.terrain[tile], theirs.extras[tile] & natural)
                  != (played.terrain[tile], played.extras[tile] & natural) for tile in world.tiles)
    return {"seed": seed, "before": yield_spread(world, theirs, rules), "after": yield_spread(world, played, rules),
            "changed_tiles": changed, "ok": balanced.data["report"]["ok"],
            "balanced": balanced.data["report"]["balanced"]}


def playable_hexes(path: Path) -> list[list[str]]:
    rows = [line for line in path.read_text(encoding="utf-8").splitlines() if "," in line]
    return [[code.strip() for code in row.split(",")[1:-1]] for row in rows[1:-1]]


def wesnoth(path: Path) -> Row:
    world, notes = imported(path)
    again = scratch("again.map")
    mapgen("export", world.path, "--to", "wesnoth", "--out", again)
    report = world.data["report"]
    return {"map": path.stem, "starts": len(world.starts), "same_hexes": playable_hexes(again) == playable_hexes(path),
            "unknown_codes": "unknown" in notes, "missed": [rule["id"] for rule in report["rules"] if not rule["ok"]],
            **{name: report["metrics"].get(name, 0)
               for name in ("value_spread", "room_spread", "village_gap", "village_walk_gap")}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", choices=["fractal", "wesnoth"])
    parser.add_argument("--maps", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--keep-starts", action="store_true")
    parser.add_argument("--folder", type=Path, default=Path("/usr/share/games/wesnoth/1.16/data/multiplayer/maps"))
    parser.add_argument("--glob", default="2p_*.map")
    options = parser.parse_args()
    if options.source == "fractal":
        seeds = range(options.first_seed, options.first_seed + options.maps)
        rows = (fractal(seed, ["--keep-starts"] if options.keep_starts else []) for seed in seeds)
    else:
        rows = (wesnoth(path) for path in sorted(options.folder.glob(options.glob)))
    figures: dict[str, list[float]] = {}
    for row in rows:
        print(json.dumps(row), flush=True)
        for name, value in row.items():
            if isinstance(value, int | float) and name != "seed":
                figures.setdefault(name, []).append(value)
    print(json.dumps({name: f"{sum(values)} of {len(values)}" if isinstance(values[0], bool)
                      else {"median": statistics.median(values), "worst": max(values)}
                      for name, values in figures.items()}))


if __name__ == "__main__":
    main()
