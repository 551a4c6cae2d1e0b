#!/usr/bin/env python3
"""Measures tabletop boards over many seeds, and prints the tables of docs/boards.md.

    bench/boards.py shapes --seeds 1000      each player count and shape, at standard modifiers
    bench/boards.py modifiers --seeds 20     every step of every modifier, one at a time
    bench/boards.py games --seeds 1000       catan and ti4 for each player count, and each layout of ti4-pok

Anything after -- goes to mapgen. The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys

PLAYERS = (2, 3, 4, 5)
SHAPES = {"symmetric": ["--shape", "symmetric"], "freeform": ["--shape", "freeform"]}
SHAPES.update({f"freeform, {holes} holes": ["--shape", "freeform", "--holes", holes]
               for holes in ("low", "medium", "many")})
GAMES = {"catan": (3, 4, 5, 6), "ti4": (3, 4, 5, 6),
         "ti4-pok": ("three", "four", "five_hyperlanes", "five_plain", "six", "six_large", "seven", "seven_alternate",
                     "eight", "eight_alternate")}
BAD_INPUT = 2
RULE_BROKEN = 3


def run_board(options, *arguments, allowed=(0, RULE_BROKEN), preset="board"):
    command = [options.mapgen, "--preset", preset, "--json", *arguments, *options.extra]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in allowed:
        sys.exit(f"{' '.join(command)} ended with status {done.returncode}\n{done.stderr}")
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def make_boards(options, *arguments, preset="board"):
    return json_lines(run_board(options, "--seeds", f"1..{options.seeds}", "--write", "none", "--jobs", "1",
                                "--timings", *arguments, preset=preset))


def percentages(boards):
    """The shares of boards that keep the hard rules, are balanced, and have no twins."""
    marks = [(board["ok"], board["balanced"], board["metrics"].get("s7") == 0) for board in boards]
    return [100 * sum(column) / len(boards) for column in zip(*marks)]


def children_cpu_ms():
    """Unlike mapgen's own timings, this does not grow when other programs compete for the processor."""
    times = os.times()
    return 1000 * (times.children_user + times.children_system)


def measure_shapes(options):
    print("| Players | Shape | Hard rules | Within ±0.2 | S7 is 0 | Mean S1 | Median ms | Mean CPU ms |")
    print("|---" * 8 + "|")
    met = True
    for players in PLAYERS:
        for shape, flags in SHAPES.items():
            before = children_cpu_ms()
            boards = make_boards(options, "--players", str(players), *flags)
            cpu = (children_cpu_ms() - before) / len(boards)
            legal, balanced, twinless = percentages(boards)
            spread = statistics.mean(board["metrics"]["s1"] for board in boards if board["metrics"])
            median = statistics.median(sum(board["timings"].values()) for board in boards)
            print(f"| {players} | {shape} | {legal:g}% | {balanced:g}% | {twinless:g}% | {spread:.1f} | {median:.1f} |"
                  f" {cpu:.1f} |", flush=True)
            met = met and legal == 100 and balanced >= 99 and twinless >= 95 and median <= 30
    return met


def try_step(options, settings, step):
    """The boards of a step that is listed as possible. Any other must be refused with the listed cause."""
    arguments = [*settings, "--modifier", f"{step['modifier']}={step['step']}"]
    if not step["possible"]:
        done = run_board(options, *arguments, "--seed", "1", "--write", "none", allowed=(BAD_INPUT,))
        if step["cause"] not in done.stderr:
            sys.exit(f"{' '.join(arguments)} was refused without its cause:\n{done.stderr}")
        return []
    boards = make_boards(options, *arguments)
    for board in boards:
        if not board["ok"] or not board["balanced"]:
            print(*arguments, "--seed", board["seed"], board.get("error", "is not balanced"), file=sys.stderr)
    return boards


def measure_modifiers(options):
    print("| Players | Steps that work | Steps refused | Boards | Hard rules | Within ±0.2 | S7 is 0 |\n" + "|---" * 7 + "|")
    met = True
    for players in PLAYERS:
        results = []
        for flags in SHAPES.values():
            settings = ["--players", str(players), *flags]
            steps = json_lines(run_board(options, *settings, "--list-modifiers"))
            results += [try_step(options, settings, step) for step in steps if step["step"] != 0]
        boards = [board for result in results for board in result]
        refused = results.count([])
        legal, balanced, twinless = percentages(boards)
        print(f"| {players} | {len(results) - refused} | {refused} | {len(boards)} | {legal:.5g}% | {balanced:.4g}% |"
              f" {twinless:.4g}% |", flush=True)
        met = met and legal == 100
    return met


def measure_games(options: argparse.Namespace) -> bool:
    print("| Preset | Players | Hard rules | All goals | Median ms | Mean CPU ms |\n" + "|---" * 6 + "|")
    met = True
    for preset, choices in GAMES.items():
        for players in choices:
            before = children_cpu_ms()
            boards = make_boards(options, "--layout" if isinstance(players, str) else "--players", str(players),
                                 preset=preset)
            cpu = (children_cpu_ms() - before) / len(boards)
            legal, balanced, _ = percentages(boards)
            median = statistics.median(sum(board["timings"].values()) for board in boards)
            print(f"| `{preset}` | {players} | {legal:g}% | {balanced:g}% | {median:.1f} | {cpu:.1f} |", flush=True)
            met = met and legal == 100 and balanced >= 98 and (median <= 30 or preset == "ti4-pok")
    return met


def main():
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=["shapes", "modifiers", "games"])
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--mapgen", default="build/mapgen")
    options = parser.parse_args(words[:split])
    options.extra = words[split + 1:]
    measure = {"shapes": measure_shapes, "modifiers": measure_modifiers, "games": measure_games}[options.table]
    return 0 if measure(options) else 1


if __name__ == "__main__":
    sys.exit(main())
