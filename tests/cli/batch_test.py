import os
import pty
import signal
import unittest

from support import BOARD, WORLD, Case

DRY = [*BOARD, "--write", "none"]


def seeds(results):
    return [result["seed"] for result in results]


def spread(result):
    return result["metrics"]["value_spread"]


class Batches(Case):
    def test_lists_ranges_and_stdin(self):
        top = 2**64 - 1
        expected = ["7", "2", "3", "fjord", str(top - 1), str(top)]
        self.assertEqual(seeds(self.results(*DRY, "--seeds", f"7,2..3, fjord,{top - 1}..{top}")), expected)
        lines = f"\ufeff7\r\n\r\n2..3\n fjord \n{top - 1}..{top}"
        self.assertEqual(seeds(self.results(*DRY, "--seeds", "-", input=lines)), expected)
        for text, mention in [("5..1", "backwards"), ("1..", "range"), ("1,,2", "not a seed"), ("1-5", "not a seed")]:
            self.refused([*BOARD, "--seeds", text], mention)

    def test_a_failed_seed_does_not_stop_the_rest(self):
        self.write("maps/board-2", b"a file in the way")
        results = self.results(*BOARD, "--seeds", "1..3", "--write", "json", status=1)
        self.assertEqual([result["ok"] for result in results], [True, False, True])
        result = self.mapgen(*DRY, "--seeds", "-", input="1\n-5\n3\n", status=2)
        self.assertEqual([line.split()[0] for line in result.stdout.splitlines()], ["1", "3"])
        self.assertIn("line 2", result.stderr)

    def test_where_keeps_and_writes_only_matches(self):
        every = self.results(*DRY, "--seeds", "1..9")
        low, middle = sorted(map(spread, every))[1:5:3]
        for condition, holds in [
            (f"value_spread<{middle}", lambda value: value < middle),
            (f"value_spread >= {low} AND not ({middle}<value_spread)", lambda value: low <= value <= middle),
            (f"value_spread=={low} or value_spread>{middle} and ok", lambda value: value == low or value > middle),
        ]:
            kept = self.results(*BOARD, "--seeds", "1..9", "--where", condition, "--write", "json", "--out", condition)
            self.assertEqual(seeds(kept), seeds(result for result in every if holds(spread(result))))
            self.assertEqual(set(self.files(condition)), {f"board-{seed}/map.json" for seed in seeds(kept)})
        for condition, mention in [("value_sprad<1", "value_spread"), ("value_spread", "expected <"),
                                   ("value_spread<1 1", "the end"), ("(ok", '")"'), ("(" * 5000, "limit")]:
            self.refused([*BOARD, "--seeds", "1..9", "--where", condition], mention)

    def test_a_map_that_fails_on_its_land_is_not_finished(self):
        batch = [*WORLD, "--seeds", "1..6", "--write", "none"]
        every = self.results(*batch)
        share = sorted(result["metrics"]["coast_share"] for result in every)[3]
        for condition, holds in [
            (f"coast_share>={share} and value_spread>=0", lambda metrics: metrics["coast_share"] >= share),
            (f"not (coast_share>={share} and ok)", lambda metrics: metrics["coast_share"] < share),
            ("landmasses<0 or not value_spread<0", lambda metrics: True),
        ]:
            self.assertEqual(self.results(*batch, "--where", condition), [one for one in every if holds(one["metrics"])])
        stages = self.mapgen(*batch, "--where", "landmasses<0 and balanced", "--timings").stderr
        self.assertEqual(("tiles" in stages, "fairness" in stages), (True, False))

    def test_stopping_early_loses_no_map(self):
        for preset in ("continents", "adventure", "wesnoth", "civ5"):
            batch = ["--preset", preset, "--size", "48x36", "--players", 2, "--seeds", 1, "--write", "none"]
            [whole] = self.results(*batch)
            itself = " and ".join(f"{name}=={value}" for name, value in whole["metrics"].items())
            self.assertEqual(self.results(*batch, "--where", itself), [whole])

    def test_sort_and_top(self):
        every = self.results(*DRY, "--seeds", "1..9")
        best = self.results(*BOARD, "--seeds", "1..9", "--sort", "value_spread", "--top", 3, "--write", "json")
        self.assertEqual(seeds(best), seeds(sorted(every, key=spread)[:3]))
        self.assertEqual(set(self.files()), {f"maps/board-{seed}/map.json" for seed in seeds(best)})
        worst = self.results(*DRY, "--seeds", "1..9", "--sort", "-value_spread")
        self.assertEqual(worst, sorted(every, key=lambda result: -spread(result)))
        self.assertEqual(self.results(*DRY, "--seeds", f"1..{2**64 - 1}", "--top", 2), every[:2])
        self.refused([*BOARD, "--seeds", "1..9", "--sort", "beauty"], "value_spread")

    def test_shards_divide_any_list(self):
        every = ["1", "2", "3", "4", "fjord", "8", "9"]
        for index in (1, 2, 3):
            self.assertEqual(seeds(self.results(*DRY, "--seeds", "1..4,fjord,8..9", "--shard", f"{index}/3")), every[index - 1::3])
        for shard in ("0/3", "4/3", "3"):
            self.refused([*BOARD, "--seeds", "1..9", "--shard", shard], "I/N")

    def test_resume_remakes_only_what_is_not_complete(self):
        batch = [*BOARD, "--seeds", "1..4", "--write", "json"]
        results, whole = self.results(*batch), self.files()
        self.write("maps/board-2/map.json", whole["maps/board-2/map.json"][:500])
        self.mapgen("--preset", "board", "--players", 3, "--seed", 3, "--write", "json")
        (self.folder / "maps/board-4/map.json").unlink()
        untouched = self.folder / "maps/board-1/map.json"
        os.utime(untouched, (0, 0))
        self.assertEqual(self.results(*batch, "--resume"), results)
        backup = {"maps/board-2/map.json.backup-1": whole["maps/board-2/map.json"][:500]}
        self.assertEqual((self.files(), untouched.stat().st_mtime), ({**whole, **backup}, 0))

    def test_a_closed_pipe_ends_it_quietly(self):
        process = self.start(*DRY, "--seeds", "1..1000000000")
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual((process.wait(60), process.stderr.read()), (-signal.SIGPIPE, ""))

    def test_progress_shows_on_a_terminal_only(self):
        self.assertNotIn("maps/s", self.mapgen(*DRY, "--seeds", "1..3").stderr)
        reader, terminal = pty.openpty()
        self.mapgen(*DRY, "--seeds", "1..3", stderr=terminal)
        self.assertRegex(os.read(reader, 4096).decode(), r"1/3 .* maps/s .* left")
        os.close(reader)
        os.close(terminal)


if __name__ == "__main__":
    unittest.main()
