import json
import re
import unittest

from support import BOARD, ENDLESS, WORLD, Case

STAGES = ["1-points", "2-plates", "3-landmasses", "4-islands", "5-hexes", "6-tiles", "7-fairness"]


class Generate(Case):
    def test_a_world_has_sixteen_files_and_goes_on_from_each_stage(self):
        [result] = self.results(*WORLD, "--seed", "010")
        self.assertEqual((result["seed"], result["ok"], result["path"]), ("10", True, "maps/continents-10"))
        files = self.files(result["path"])
        stems = ["map"] + [f"stages/{stage}" for stage in STAGES]
        self.assertEqual(set(files), {stem + ending for stem in stems for ending in (".json", ".png")})
        self.assertEqual(result["metrics"], json.loads(files["map.json"])["report"]["metrics"])
        for stage in STAGES:
            again = self.mapgen("--from", f"{result['path']}/stages/{stage}.json", "--out", "-")
            self.assertEqual(again.stdout.encode(), files["map.json"], stage)

    def test_a_run_that_frees_its_stages_gives_the_same_map(self):
        self.mapgen(*WORLD, "--seed", 4, "--out", "whole")
        sources = [[*WORLD, "--seed", 4]] + [["--from", f"whole/stages/{stage}.json"] for stage in STAGES]
        for source in sources:
            self.mapgen(*source, "--write", "json", "--out", "lean")
            self.assertEqual(self.files("lean"), {"map.json": self.files("whole")["map.json"]}, source)

    def test_going_on_rewrites_the_whole_folder(self):
        for kind in (BOARD, ENDLESS):
            self.mapgen(*kind, "--seed", 3, "--out", "whole")
            whole = self.files("whole")
            first = min(name for name in whole if name.startswith("stages/"))
            self.mapgen("--from", f"whole/{first}", "--out", "again")
            self.assertEqual(self.files("again"), whole)

    def test_from_changes_only_later_stages(self):
        self.mapgen(*WORLD, "--seed", 1, "--until", "plates", "--out", "part")
        self.assertEqual(len(self.files("part")), 4)
        stage = ["--from", "part/stages/2-plates.json"]
        rerolled = self.mapgen(*stage, "--set", "tiles.seed=9", "--out", "-").stdout
        self.assertEqual(rerolled, self.mapgen(*WORLD, "--seed", 1, "--set", "tiles.seed=9", "--out", "-").stdout)
        self.refused(stage + ["--set", "plates.seed=9"], "plates", "1-points.json")
        self.refused(stage + ["--size", "small"], "size")
        self.refused(stage + ["--seed", "2"], "supplies the seed")
        self.refused(stage + ["--until", "points"], "already past")

    def test_a_random_seed_is_printed_and_repeats(self):
        first = self.mapgen(*ENDLESS, "--out", "-", any_seed=True)
        seed = re.search(r"--seed (\d+)", first.stderr)[1]
        self.assertEqual(self.mapgen(*ENDLESS, "--seed", seed, "--out", "-").stdout, first.stdout)
        self.assertEqual(self.files(), {})

    def test_bad_options_are_refused_with_their_cause(self):
        for words, mention in [
            ("--seed -1", "not a seed"), ("--seed 18446744073709551616", "not a seed"), ("--seed 1.5", "not a seed"),
            ("--sed 1", '"--seed"'), ("--seed 1 --seed 2", "more than once"), ("--out", "needs a value"),
            ("--out --json", "needs a value"), ("--preset continent", '"continents"'), ("rendr", '"render"'),
            ("--jobs 0", "--jobs"), ("--write some", "json"), ("--until tile", '"tiles"'),
            ("--size 30x31 --wrap xy", "odd"), ("--size 99999x99999", "size"), ("--set plates.cuont=3", '"count"'),
            ("--set kind=board", "kind"), ("--holes low", "boards"), ("--preset board --wrap x", "worlds"),
            ("--preset endless --players 2", "does not apply"), ("--out - --json", "--out -"),
            ("--out - --seeds 1..2", "--out -"), ("--until plates --write json", "finished map"),
            ("--seed 1 --top 3", "--seeds"), ("--seed 1 --style nothing", "nothing"),
            ("--preset board --seed 1 --layer nothing", "nothing"), ("--from nowhere.json", "nowhere.json"),
        ]:
            self.refused(words.split(), mention)

    def test_an_impossible_world_ends_with_a_reason(self):
        process = self.start("--size", "12x10", "--players", 40, "--seed", 1)
        self.assertIn("error", process.communicate(timeout=120)[1])
        self.assertIn(process.returncode, (2, 3))

    def test_strict_makes_a_missed_goal_an_error(self):
        exact = ["--size", "tiny", "--players", 7, "--set", "fairness.edits_per_start=0", "--seed", 1, "--set", "fairness.goals.value_spread=0", "--set", "fairness.goals.room_spread=0", "--write", "json"]
        self.assertIn("warning", self.mapgen(*exact, "--out", "mild").stderr)
        [result] = self.results(*exact, "--strict", "--out", "strict", status=3)
        self.assertEqual((result["ok"], result["balanced"]), (False, False))
        self.assertEqual(self.files("strict"), self.files("mild"))

    def test_every_preset_prints_in_full_and_reads_back(self):
        for preset in self.results("presets"):
            text = self.mapgen("presets", preset["name"]).stdout
            self.assertEqual(self.mapgen("presets", self.write("copy.json", text.encode())).stdout, text)
            self.assertEqual(list(self.results("schema", preset["kind"])[0]["definitions"]), [preset["kind"]])

    def test_timings_name_every_stage(self):
        [result] = self.results(*WORLD, "--seed", 1, "--write", "none", "--timings")
        self.assertEqual(list(result["timings"]), [stage[2:] for stage in STAGES])
        self.assertIsNone(result["path"])


if __name__ == "__main__":
    unittest.main()
