"""Requests that must not be refused or warned about, and mistakes that must be."""

import json
import unittest

from PIL import Image
from support import WORLD, Case


class OrdinaryRequests(Case):
    def test_the_default_number_of_players_suits_every_symmetry(self):
        for size, symmetry, order in [
            ("44x44", "mirror", 2),
            ("24x20", "rotate2", 2),
            ("standard", "rotate3", 3),
            ("tiny", "rotate6", 6),
            ("small", "rotate4", 4),
        ]:
            grid = "square" if order == 4 else "hex"
            self.mapgen(
                "--size", size, "--grid", grid, "--symmetry", symmetry, "--seed", 1, "--until", "points", "--out", "a"
            )
            players = self.read("a/stages/1-points.json")["recipe"]["preset"]["players"]
            self.assertTrue(players > 0 and players % order == 0, (size, symmetry, players))
        self.refused(
            ["--size", "44x44", "--symmetry", "mirror", "--players", 3], "3 players cannot have mirror symmetry"
        )

    def test_drawn_land_misses_no_rule_of_grown_land(self):
        picture = Image.new("RGB", (80, 60), "navy")
        picture.paste("lightgreen", (4, 4, 76, 56))
        picture.save(self.folder / "a.png")
        for flag in "--sketch", "--mask":
            result = self.mapgen(*WORLD, flag, "a.png", "--seed", 1, "--out", "-")
            report = json.loads(result.stdout)["report"]
            self.assertGreater(report["metrics"]["land_share"], 0.5)
            self.assertFalse({"land_share", "deep_ocean"} & {rule["id"] for rule in report["rules"]})
            self.assertNotRegex(result.stderr, "asks for 34|deep ocean")

    def test_a_balanced_map_misses_no_goal(self):
        gems = {
            "id": "rubies",
            "class": "bonus",
            "reliefs": ["hills"],
            "frequency": 0,
            "spacing": 1,
            "minimum_per_region": 5,
        }
        for temperature, found in ([-100, 100], True), ([90, 100], False):
            self.write(
                "a.json",
                {
                    "extends": "inland-sea",
                    "size": "tiny",
                    "players": 0,
                    "tiles": {"hill_share": 0.001, "resources": {"rubies": {**gems, "temperature": temperature}}},
                },
            )
            result = self.mapgen("--preset", "a.json", "--seed", 1, "--out", "-")
            world = json.loads(result.stdout)
            layers, row = world["layers"], [each["id"] for each in world["legend"]["resource"]].index("rubies")
            places = [
                (region, relief)
                for resource, region, relief in zip(layers["resource"], layers["region"], layers["relief"], strict=True)
                if resource == row
            ]
            self.assertEqual(sorted(places), [(0, 1)] * 5 + [(1, 1)] * 5 if found else [])
            self.assertEqual("too little habitat for" in result.stderr and "rubies" in result.stderr, not found)
            self.assertTrue(world["report"]["balanced"] and all(rule["ok"] for rule in world["report"]["rules"]))

    def test_a_misspelt_goal_is_blamed_on_its_file_under_any_name(self):
        for name in "preset 1.json", "preset continents", "mine.json":
            self.write(name, {"extends": "continents", "fairness": {"goals": {"value_sprad": 0.1}}})
            self.refused(["check", name], f"{name}:1", "value_sprad", "value_spread")


if __name__ == "__main__":
    unittest.main()
