#!/usr/bin/env python3
"""Measures how fair worlds are over many seeds, and prints the tables of docs/fairness.md.

    bench/fairness.py spreads --presets continents,pangaea --sizes standard --seeds 1000
    bench/fairness.py measures --presets continents,pangaea --seeds 1000
    bench/fairness.py rates --presets all --sizes tiny,small,standard,large,huge --seeds 40
    bench/fairness.py tail --presets continents,pangaea --seeds 500
    bench/fairness.py seats --presets continents --seeds 1000

Anything after -- goes to mapgen. The exit status is 1 if any map breaks a hard rule.
"""

import argparse
import json
import pathlib
import resource
import statistics
import subprocess
import sys
import tempfile

NAMED_SIZES = "tiny,small,standard,large,huge"
RULE_BROKEN = 3
MEASURES = ["value_spread", "room_spread", "worth_spread", "early_room_ratio", "rival_ratio", "pressure_ratio",
            "food_gap", "resources_gap", "bonus_gap", "hills_gap", "rough_gap", "barren_gap", "peaks_gap",
            "wider_food_gap", "edits", "dealt", "retries"]


def run_mapgen(options, *arguments):
    done = subprocess.run([options.mapgen, *arguments], capture_output=True, text=True, check=False)
    if done.returncode not in (0, RULE_BROKEN):
        sys.exit(done.stderr.strip() or f"mapgen ended with status {done.returncode}")
    return done.stdout


def world_presets(options):
    if options.presets != "all":
        return options.presets.split(",")
    presets = map(json.loads, run_mapgen(options, "presets", "--json").splitlines())
    return [preset["name"] for preset in presets if preset["kind"] == "world"]


def sweep(options, preset, size, *arguments):
    seeds = f"{options.first_seed}..{options.first_seed + options.seeds - 1}"
    lines = run_mapgen(options, "--preset", preset, "--size", size, "--seeds", seeds, "--json", *arguments, *options.extra)
    return [json.loads(line) for line in lines.splitlines()]


def print_row(*cells):
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def print_head(*cells):
    print_row(*cells)
    print("|" + "---|" * len(cells))


def quantiles(values):
    ordered = sorted(values)
    return " / ".join(f"{figure:.3g}" for figure in (statistics.fmean(ordered), ordered[int(0.95 * len(ordered))], ordered[-1]))


def spreads(options):
    print_head("Preset", "Size", "Hard rules", "Every goal", "Value 0.05 and room 0.2", "Value spread (mean / 95% / worst)",
               "Room spread", "Edits", "Retries")
    all_ok = True
    for preset in world_presets(options):
        for size in options.sizes.split(","):
            results = sweep(options, preset, size, "--write", "none")
            metrics = [result["metrics"] for result in results if result.get("metrics")]
            ok = sum(result["ok"] for result in results)
            all_ok = all_ok and ok == options.seeds
            fair = [sum(result["ok"] and result["balanced"] for result in results),
                    sum(m["value_spread"] <= 0.05 and m["room_spread"] <= 0.2 for m in metrics)]
            print_row(preset, size, *(f"{count / options.seeds:.1%}" for count in (ok, *fair)),
                      *(quantiles(m[name] for m in metrics) for name in ("value_spread", "room_spread")),
                      *(f"{statistics.mean(m[name] for m in metrics):.1f}" for name in ("edits", "retries")))
    return all_ok


def rates(options):
    sizes = options.sizes.split(",")
    print_head("Preset", *(f"`{size}`" for size in sizes))
    all_ok = True
    for preset in world_presets(options):
        own = json.loads(run_mapgen(options, "presets", preset)).get("sizes")
        named = [size["id"] for size in own] if own else sizes
        runs = [sweep(options, preset, size, "--write", "none") if size in named else [] for size in sizes]
        all_ok = all_ok and all(result["ok"] for results in runs for result in results)
        print_row(f"`{preset}`", *(f"{statistics.fmean(r['ok'] and r['balanced'] for r in results):.0%}" if results else ""
                                   for results in runs))
    return all_ok


def milliseconds(options, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run_mapgen(options, *arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def tail(options):
    """In processor time, less that of a process which only reads the preset."""
    print_head("Preset", "Median", "Mean", "99th percentile", "Worst", "99th percentile over median")
    for preset in world_presets(options):
        start = statistics.median(milliseconds(options, "presets", preset) for _ in range(21))
        times = sorted(milliseconds(options, "--preset", preset, "--seed", str(seed), "--write", "none", "--jobs", "1") - start
                       for seed in range(options.first_seed, options.first_seed + options.seeds))
        figures = statistics.median(times), statistics.fmean(times), times[int(0.99 * len(times))], times[-1]
        print_row(f"`{preset}`", *(f"{figure:.0f} ms" for figure in figures), f"{figures[2] / figures[0]:.1f}")
    return True


def measures(options):
    runs = {f"{preset}, {size}": sweep(options, preset, size, "--write", "none")
            for preset in world_presets(options) for size in options.sizes.split(",")}
    print_head("Mean / 95% / worst", *runs)
    for name in MEASURES:
        print_row(name, *(quantiles(result["metrics"][name] for result in results) for results in runs.values()))
    for title, key in (("Hard rules hold", "ok"), ("Every goal is met", "balanced")):
        print_row(title, *(f"{statistics.fmean(result[key] for result in results):.1%}" for results in runs.values()))
    return all(result["ok"] for results in runs.values() for result in results)


def mean_and_error(values, digits):
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):+.{digits}f} ± {error:.{digits}f}"


def latitude(grid, row):
    """0 on the equator and 1 at either pole."""
    return abs(2 * (row + 0.5) / grid["height"] - 1)


def longitude(grid, column):
    """0 in the middle and 1 at either side."""
    return abs(2 * (column + 0.5) / grid["width"] - 1)


def print_seats(maps):
    print_head("Seat", "Value against the mean, %", "Room against the mean, %")
    for seat in range(len(maps[0]["starts"])):
        leads = [[100 * (m["starts"][seat][figure] / statistics.mean(s[figure] for s in m["starts"]) - 1) for m in maps]
                 for figure in ("value", "room")]
        print_row(seat + 1, *(mean_and_error(lead, 2) for lead in leads))


def print_drift(maps):
    print_head("Mean position (0 in the middle, 1 at the edge)", "Starts", "Passable land")
    starts = [(m["grid"], start["x"], start["y"]) for m in maps for start in m["starts"]]
    land = [(m["grid"], *reversed(divmod(tile, m["grid"]["width"])))
            for m in maps for tile, passable in enumerate(m["layers"]["passable"]) if passable]
    print_row("Toward the poles", *(f"{statistics.fmean(latitude(g, y) for g, _, y in tiles):.3f}" for tiles in (starts, land)))
    print_row("Toward the sides", *(f"{statistics.fmean(longitude(g, x) for g, x, _ in tiles):.3f}" for tiles in (starts, land)))


def print_regions(maps):
    print_head("Mean of the starts in", "Starts", "Luxuries held", "Strategic resources held", "Worth", "Room")
    starts = [start for m in maps for start in m["starts"]]
    for region in sorted({start["region"] for start in starts}):
        own = [start["figures"] for start in starts if start["region"] == region]
        print_row(region, len(own), *(f"{statistics.fmean(figures[name] for figures in own):.2f}"
                                      for name in ("luxury", "strategic", "worth", "room")))


def read_map(path):
    whole = json.loads(path.read_text(encoding="utf-8"))
    for start in whole["starts"]:
        region = whole["layers"]["region"][start["y"] * whole["grid"]["width"] + start["x"]]
        start["region"] = whole["legend"]["region"][region]["id"]
    return {"grid": whole["grid"], "starts": whole["starts"], "layers": {"passable": whole["layers"]["passable"]}}


def seats(options):
    all_ok = True
    for preset in world_presets(options):
        for size in options.sizes.split(","):
            with tempfile.TemporaryDirectory() as folder:
                results = sweep(options, preset, size, "--write", "json", "--out", folder)
                maps = [read_map(path) for path in sorted(pathlib.Path(folder).glob("*/map.json"))]
            all_ok = all_ok and all(result["ok"] for result in results)
            print(f"{preset}, {size}, {len(maps)} seeds\n")
            print_seats(maps)
            print()
            print_drift(maps)
            print()
            print_regions(maps)
    return all_ok


def main():
    tables = {"spreads": spreads, "rates": rates, "tail": tail, "measures": measures, "seats": seats}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=list(tables))
    parser.add_argument("--mapgen", default="build/mapgen", help="the executable (default: %(default)s)")
    parser.add_argument("--presets", default="continents", help="names with commas between, or all")
    parser.add_argument("--sizes", default="standard", help=f"such as {NAMED_SIZES} or 256x160")
    parser.add_argument("--seeds", type=int, default=200, help="how many (default: %(default)s)")
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = sys.argv[1:]
    own = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:own])
    options.extra = arguments[own + 1:]
    if options.seeds < 2:
        parser.error("--seeds must be at least 2")
    return 0 if tables[options.table](options) else 1


if __name__ == "__main__":
    sys.exit(main())
