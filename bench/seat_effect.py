#!/usr/bin/env python3
"""Measures how much a start decides a game of Freeciv, apart from luck.

Eight hard AIs replay each map with other game seeds, with no huts, animals or barbarians. With each score divided
by its game's mean, the seat effect is the square root of: the mean squared deviation of each start's mean from 1,
less the variance between its replays divided by their number. A game takes about 15 s.
"""
import argparse
import json
import math
import shutil
import statistics
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "export"))
from freeciv import play  # noqa: E402
from freeciv_play import PLAYERS, PRINT_SEATS, SETTINGS, own_map  # noqa: E402
from game_support import file_of, imported  # noqa: E402
from support import generate, need_program  # noqa: E402

Shares = dict[int, float]
"""One game's scores over their mean, by the index of the start's tile."""


def play_once(server: str, scenario: Path, turns: int, commands: list[str]) -> Shares:
    save, log = play(server, scenario, turns, [*SETTINGS, *commands], PRINT_SEATS)
    tiles = {int(line.split()[-2]): int(line.split()[-1]) for line in log.splitlines() if " seat " in line}
    scores = [int(save.sections[f"score{player}"]["total"]) for player in range(PLAYERS)]
    return {tiles[player]: score / statistics.mean(scores) for player, score in enumerate(scores)}


def replay_map(server: str, seed: int, options: argparse.Namespace) -> list[Shares]:
    if options.generator:
        # The game seed would move Freeciv's own starts too, so its map is made once and replayed as a scenario.
        theirs, _ = play(server, None, 1, [*SETTINGS, *own_map(options.generator, seed), f"set gameseed {seed}"])
        world, _ = imported(file_of(theirs.text))
    else:
        world = generate(options.preset, seed=seed)
    scenario, _ = world.export("freeciv", "world.sav")
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(world.path, options.keep / f"{seed}.json")
    return [play_once(server, scenario, options.turns, [f"set gameseed {1000 * seed + replay + 1}"])
            for replay in range(options.replays)]


def seat_variance(games: list[Shares]) -> float:
    """An unbiased estimate for one map, which can be negative."""
    starts = [[game[tile] for game in games] for tile in games[0]]
    return statistics.mean((statistics.mean(shares) - 1) ** 2 - statistics.variance(shares) / len(shares)
                           for shares in starts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=int, default=12)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--replays", type=int, default=3, help="1 only gathers games, to fit a measure on")
    parser.add_argument("--turns", type=int, default=70)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each map.json there")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--preset", default="freeciv")
    source.add_argument("--generator", choices=["FRACTAL", "FAIR"], help="play on Freeciv's own maps instead")
    options = parser.parse_args()
    server = need_program("freeciv-server")
    variances: list[float] = []
    variations: list[float] = []
    for seed in range(options.first_seed, options.first_seed + options.maps):
        games = replay_map(server, seed, options)
        print(json.dumps({"seed": seed, "games": games}), flush=True)
        variations += [statistics.pstdev(game.values()) for game in games]
        if len(games) > 1:
            variances.append(seat_variance(games))
    summary = {"one_game_variation": statistics.median(variations)}
    if len(variances) > 1:
        mean, error = statistics.mean(variances), statistics.stdev(variances) / math.sqrt(len(variances))
        summary |= {"seat_effect": math.sqrt(max(mean, 0)), "one_error_below": math.sqrt(max(mean - error, 0)),
                    "one_error_above": math.sqrt(max(mean + error, 0))}
    print(json.dumps({name: round(value, 3) for name, value in summary.items()}))


if __name__ == "__main__":
    main()
