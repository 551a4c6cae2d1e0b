"""Finding a setting, a spelling or the best map."""

import re
import unittest

from support import BOARD, TESTS, WORLD, Case


class Guidance(Case):
    def test_a_misplaced_setting_is_given_its_full_path(self):
        self.refused(["--set", "sea_level=0.3"], '"landmasses.sea_level"')
        self.refused(["--set", "tiles.sea_level=0.3"], '"landmasses.sea_level"')
        self.write("mine.json", b'{"extends": "continents",\n"sea_level": 0.3}')
        self.refused(["--preset", "mine.json"], "mine.json:2", '"landmasses.sea_level"')
        self.refused(["--set", "landmasses.sea_levl=0.3"], '"sea_level"')

    def test_settings_are_found_by_a_word(self):
        found = self.results("settings", "sea", "level")[0]
        self.assertEqual((found["path"], found["range"], found["default"]), ("landmasses.sea_level", "-1 to 1", 0))
        self.write("mine.json", {"extends": "continents", "landmasses": {"sea_level": 0.25}})
        self.assertIn("sea_level = 0.25", self.mapgen("settings", "sea_level", "--preset", "mine.json").stdout)
        self.refused(["settings", "qqq"], "qqq")

    def test_every_listed_value_can_be_set_at_its_path(self):
        for preset in ("continents", "board", "endless"):
            resolved = self.results("presets", preset)[0]
            assignments = []
            for setting in self.results("settings", "--preset", preset):
                value = resolved
                for key in setting["path"].split("."):
                    value = value.get(key) if isinstance(value, dict) else None
                if type(value) in (int, float):
                    self.assertEqual(setting["default"], value)
                    assignments += ["--set", f"{setting['path']}={value}"]
            self.assertGreater(len(assignments), 10)
            self.mapgen("check", preset, *assignments)

    def test_a_whole_word_does_not_find_the_helps_that_only_begin_with_it(self):
        for setting in self.results("settings", "sea"):
            self.assertTrue("sea" in setting["path"] or "sea" in re.split(r"[^a-z]", setting["help"].lower()), setting)
        self.assertIn("tiles.climate.rainfall", [setting["path"] for setting in self.results("settings", "rain")])

    def test_a_maps_folder_stands_for_its_map(self):
        self.mapgen("--preset", "catan", "--seed", "1", "--write", "json", "--out", "isle")
        self.assertEqual(self.results("check", "isle")[0]["type"], "map")
        self.assertEqual(self.results("explain", "isle", "--tile", "2,2"),
                         self.results("explain", "isle/map.json", "--tile", "2,2"))

    def test_near_misses_are_given_their_spelling(self):
        self.refused(["--size", "84X54"], "write 84x54")
        self.refused([*BOARD, "--seeds", "1-10"], "1..10")
        self.refused([*BOARD, "--seed", "42 "], 'write "42"')
        self.refused([*BOARD, "--seed", " fjord"], 'write "fjord"')
        self.assertIn("warning", self.mapgen(*BOARD, "--seed", "fjord ", "--write", "none").stderr)

    def test_only_near_misses_are_suggested(self):
        for words, meant in [
            ("--preset pangea", "pangaea"), ("--preset Catna", "catan"), ("--preset arch", "archipelago"),
            ("--preset seafarers", None), ("--preset x", None), ("--palyers 2", "--players"),
            ("-seed 2", "--seed"), ("--verbose", None), ("rendre", "render"), ("frobnicate", None),
        ]:
            message = self.mapgen(*words.split(), status=2).stderr
            self.assertEqual(re.findall(r'did you mean "(.*?)"', message), [meant] if meant else [], message)
            self.assertNotIn("--heightmap", message)

    def test_limits_are_named(self):
        least = re.search(r"(\d+) to 16384", self.mapgen(*BOARD, "--width", 16385, status=2).stderr)[1]
        self.mapgen(*BOARD, "--seed", 1, "--width", least, "--write", "map")
        self.refused([*BOARD, "--width", int(least) - 1], least)
        rows = {f"row{number}": {} for number in range(4096)}
        self.write("many.json", {"extends": "continents", "tiles": {"resources": rows}})
        self.refused(["--preset", "many.json"], "4096")

    def test_the_thinnest_maps_can_be_written(self):
        for size in ("20x500", "500x20"):
            self.mapgen("--size", size, "--players", 0, "--seed", 1, "--out", size)
            self.assertEqual(len(self.files(size)), 16)

    def test_a_bad_line_of_seeds_spoils_no_other(self):
        for lines in ("-1\n2\n3\n", "2\n-1\n3\n"):
            results = self.results(*BOARD, "--seeds", "-", "--write", "none", input=lines, status=2)
            self.assertEqual([result["seed"] for result in results], ["2", "3"])

    def test_later_metrics_break_ties(self):
        batch = [*WORLD, "--seeds", "1..10", "--write", "none"]
        ranked = self.results(*batch, "--sort", "landmasses,-room_spread")
        order = sorted(self.results(*batch), key=lambda r: (r["metrics"]["landmasses"], -r["metrics"]["room_spread"]))
        self.assertEqual(ranked, order)
        self.assertLess(len({result["metrics"]["landmasses"] for result in ranked}), len(ranked))

    def test_a_result_can_hold_the_starts(self):
        for extra in ([], ["--resume"]):
            [result] = self.results(*BOARD, "--seeds", 3, "--write", "json", "--with-starts", *extra)
            self.assertEqual(result["starts"], self.read(result["path"] + "/map.json")["starts"])
        self.refused([*BOARD, "--with-starts"], "--json")

    def test_help_shows_the_common_jobs_on_one_screen(self):
        screen = self.mapgen("--help").stdout.splitlines()
        self.assertLess(len(screen), 24)
        self.assertLessEqual(max(map(len, screen)), 80)
        self.assertIn("--help-all", screen[-1])
        for job in ("--preset board", "--preset endless", "--seeds", "settings", "render", "export", "check"):
            self.assertTrue(any(line.startswith(f"  mapgen {job}") for line in screen), job)

    def test_the_manual_names_every_command_and_option(self):
        page = "".join(path.read_text(encoding="utf-8") for path in TESTS.parent.glob("docs/*.md"))
        listed = self.mapgen("--help-all").stdout.split("Other commands")[1].split("\n\n")[0]
        for command in ["", *re.findall(r"^  ([a-z]+)", listed, re.M)]:
            self.assertIn(f"mapgen {command}", page)
            shown = self.mapgen(*command.split(), "--help" if command else "--help-all").stdout
            flags = re.findall(r"^  (--[a-z-]+)", shown, re.M)
            self.assertEqual([flag for flag in flags if not re.search(flag + r"(?![a-z-])", page)], [], command)


if __name__ == "__main__":
    unittest.main()
