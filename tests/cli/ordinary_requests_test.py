"""Requests that must not be refused or warned about, and mistakes that must be."""
import unittest

from support import Case


class OrdinaryRequests(Case):
    def test_the_default_number_of_players_suits_every_symmetry(self):
        for size, symmetry, order in [("44x44", "mirror", 2), ("24x20", "rotate2", 2), ("standard", "rotate3", 3),
                                      ("tiny", "rotate6", 6), ("small", "rotate4", 4)]:
            grid = "square" if order == 4 else "hex"
            self.mapgen("--size", size, "--grid", grid, "--symmetry", symmetry, "--seed", 1, "--until", "points", "--out", "a")
            players = self.read("a/stages/1-points.json")["recipe"]["preset"]["players"]
            self.assertTrue(players > 0 and players % order == 0, (size, symmetry, players))
        self.refused(["--size", "44x44", "--symmetry", "mirror", "--players", 3], "3 players cannot have mirror symmetry")

    def test_a_misspelt_goal_is_blamed_on_its_file_under_any_name(self):
        for name in "preset 1.json", "preset continents", "mine.json":
            self.write(name, {"extends": "continents", "fairness": {"goals": {"value_sprad": 0.1}}})
            self.refused(["check", name], f"{name}:1", "value_sprad", "value_spread")


if __name__ == "__main__":
    unittest.main()
