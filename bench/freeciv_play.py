#!/usr/bin/env python3
"""Lets Freeciv's own AIs judge the `freeciv` preset.

In each game 8 hard AIs play 100 turns on 84x54 hexes, with no huts, animals or barbarians. The figure is the
standard deviation of their final scores over the mean, as a median of the games. A game takes about a minute.
"""
import argparse
import json
import shutil
import statistics
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "export"))
from freeciv import Ruleset, Save, play  # noqa: E402
from support import generate, need_program  # noqa: E402

PLAYERS = 8
SETTINGS = [f"set aifill {PLAYERS}", "hard", "set huts 0", "set animals 0", "set barbarians DISABLED"]
OWN_MAP = ['set topology "WRAPX|HEX"', "set mapsize XYSIZE", "set xsize 84", "set ysize 54"]
PRINT_SEATS = """
function on_turn(turn)
  if turn > 1 then return end
  for player in players_iterate() do
    for unit in player:units_iterate() do log.normal("seat %d %d", player.id, unit.tile.id) end
  end
end
signal.connect("turn_begin", "on_turn")
"""


def own_map(generator, seed):
    # Freeciv 3.0.6's FAIR generator crashes at this size unless the map wraps both ways.
    torus = ['set topology "WRAPX|WRAPY|HEX"'] if generator == "FAIR" else []
    return [*OWN_MAP, *torus, f"set generator {generator}", f"set mapseed {seed}"]


def yield_spread(world, scenario, rules):
    values = [sum(sum(rules.yields(scenario, tile)) for tile in world.within(start, 2)) for start in world.starts]
    return (max(values) - min(values)) / statistics.mean(values)


def run_game(server, seed, options):
    commands = [*SETTINGS, f"set gameseed {seed}"]
    result = {"seed": seed}
    path = None
    if options.generator:
        commands += own_map(options.generator, seed)
    else:
        world = generate(options.preset, seed=seed)
        path, _ = world.export("freeciv", "world.sav")
        scenario = Save(path.read_text(encoding="utf-8"))
        result["yield_spread"] = round(yield_spread(world, scenario, Ruleset(server)), 4)
    if options.turns == 0:
        return result
    save, log = play(server, path, options.turns, commands, PRINT_SEATS)
    assert not path or sorted(save.starts) == sorted(world.starts), "the server played another map"
    scores = [int(save.sections[f"score{player}"]["total"]) for player in range(PLAYERS)]
    seats = dict(map(int, line.split()[-2:]) for line in log.splitlines() if " seat " in line)
    result["players"] = [{"x": seats[player] % 84, "y": seats[player] // 84, "score": score,
                          "cities": int(save.sections[f"player{player}"]["ncities"])} for player, score in enumerate(scores)]
    result["score_variation"] = round(statistics.pstdev(scores) / statistics.mean(scores), 4)
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        (options.keep / f"{seed}.sav").write_text(save.text, encoding="utf-8")
        if path:
            shutil.copyfile(world.path, options.keep / f"{seed}.json")
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--turns", type=int, default=100, help="0 plays nothing, and measures only the yields")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each game's map and last save there")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--preset", default="freeciv")
    source.add_argument("--generator", choices=["FRACTAL", "FAIR"], help="play on Freeciv's own maps instead")
    options = parser.parse_args()
    server = need_program("freeciv-server")
    results = []
    for seed in range(options.first_seed, options.first_seed + options.games):
        results.append(run_game(server, seed, options))
        print(json.dumps(results[-1]), flush=True)
    print(json.dumps({f"median_{name}": round(statistics.median(result[name] for result in results), 4)
                      for name in ("yield_spread", "score_variation") if name in results[0]}))


if __name__ == "__main__":
    main()
