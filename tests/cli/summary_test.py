"""What a person reads in the terminal: the verdict, the table of starts, the next step and the progress."""
import os
import pathlib
import pty
import re
import select
import subprocess
import unittest

from support import BOARD, ENDLESS, MAPGEN, WORLD, Case

NO_GOALS = ["--set", "fairness.goals=null", "--set", "fairness.retries=0"]


class Summary(Case):
    def lines(self, *words, status=0):
        return self.mapgen(*words, "--seed", 1, "--write", "json", "--out", "m", status=status).stdout.splitlines()

    def test_the_verdict_comes_first_with_its_reasons(self):
        self.assertRegex(self.lines(*WORLD, *NO_GOALS, "--set", "fairness.goals.room_spread=1")[0], "^This map is fair")
        self.assertRegex(self.lines(*BOARD)[0], "^This board is fair")
        self.assertRegex(self.lines(*ENDLESS)[0], "every tile fits")
        self.assertRegex(self.lines("--size", "20x16", "--players", 0)[0], "no starts")

    def test_a_missed_goal_and_a_broken_rule_are_named(self):
        self.lines(*WORLD, *NO_GOALS)
        missed = self.mapgen("check", "m/map.json", "--set", "fairness.goals.food_beside=50").stdout.splitlines()
        self.assertRegex(missed[1], "not fair: it misses 1 of")
        self.assertRegex(missed[2], "missed goal food_beside: .*50")
        broken = self.mapgen("check", "m/map.json", "--set", "fairness.min_distance=99", status=3).stdout.splitlines()
        self.assertRegex(broken[1], "breaks 1 hard rule")
        self.assertRegex(broken[2], "broken rule start_distance")

    def test_the_table_gives_the_figures_of_the_map(self):
        lines = self.lines("--size", "40x30", "--teams", "2v2", *NO_GOALS)
        made = self.read("m/map.json")
        head = next(index for index, line in enumerate(lines) if line.startswith("Start"))
        for number, start in enumerate(made["starts"], 1):
            row = lines[head + number].split()
            self.assertEqual(row[:3], [str(number), str(start["team"] + 1), f"{start['x']},{start['y']}"])
            self.assertAlmostEqual(float(row[3]), start["value"], delta=0.006)
            self.assertAlmostEqual(float(row[5]), start["room"], delta=0.5)
        self.assertIn(f"room spread {100 * made['report']['metrics']['room_spread']:.1f}%", lines[head + 5])
        self.assertLessEqual(max(map(len, lines[head:head + 9])), 80)

    def test_the_next_step_can_be_pasted_into_a_shell(self):
        for folder in ("plain", "it's a $(map)"):
            shown = self.mapgen(*BOARD, "--seed", 1, "--write", "map", "--out", folder).stdout
            self.assertTrue((self.folder / re.search("Its picture is (.*)", shown)[1]).is_file())
            path = f"{pathlib.Path(MAPGEN).parent}{os.pathsep}{os.environ['PATH']}"
            subprocess.run(["sh", "-c", re.search(": (mapgen render .*)", shown)[1]], cwd=self.folder, check=True,
                           env={**os.environ, "PATH": path}, stdout=subprocess.DEVNULL)
            self.assertTrue((self.folder / folder / "map.html").is_file())

    def test_a_long_job_shows_its_stage_on_a_terminal(self):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        process = subprocess.Popen([MAPGEN, "--size", "2048x2048", "--seed", "1", "--write", "none"], cwd=self.folder,
                                   stdout=subprocess.DEVNULL, stderr=terminal)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.assertTrue(select.select([reader], [], [], 200)[0])
        shown = os.read(reader, 4096).decode()
        self.assertRegex(shown, r"^\r\[[#.]+\] Stage \d of 7: [a-z]+(, part \d+ of \d+)?  0:\d\d:\d\d")


if __name__ == "__main__":
    unittest.main()
