"""Old spellings and old defaults mean what they meant, and only today's spellings are written."""
import json
import unittest

from released_test import unpack
from support import Case

OLD_KEYS = {"min_food", "min_production", "weights", "latitudes_by_size"}


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


class Upgrade(Case):
    def path_of(self, preset):
        return preset if isinstance(preset, str) else self.write("mine.json", preset)

    def resolved(self, preset):
        return {**json.loads(self.mapgen("presets", self.path_of(preset)).stdout), "name": ""}

    def recipe(self, preset, *settings):
        words = [word for setting in settings for word in ("--set", setting)]
        made = self.mapgen("--preset", self.path_of(preset), *words, "--size", "16x12", "--players", 0,
                           "--seed", 1, "--out", "-")
        return json.loads(made.stdout)["recipe"]["preset"]

    def test_an_old_setting_changes_what_its_new_spelling_does(self):
        plain = self.recipe("continents")
        for old, new in [
            ("fairness.min_food=9", "fairness.floors.food=9"),
            ("fairness.min_production=0", "fairness.floors.production=0"),
            ("fairness.room_spread=0.3", "fairness.goals.room_spread=0.3"),
            ("fairness.team_value_spread=0.3", "fairness.goals.team_value_spread=0.3"),
            ("tiles.weights.trade=2", "tiles.yields.trade.weight=2"),
            ("tiles.resources.wheat.food=5", "tiles.resources.wheat.yields.food=5"),
            ("tiles.terrains.plains.food=0", "tiles.terrains.plains.yields.food=null"),
            ("tiles.river_yields.yields.food=1", "tiles.river_yields.food=1"),
        ]:
            with self.subTest(old):
                self.assertEqual(self.recipe("continents", old), self.recipe("continents", new))
                self.assertNotEqual(self.recipe("continents", old), plain)

    def test_the_later_spelling_wins(self):
        old = {"extends": "civ5", "fairness": {"min_food": 3}}
        self.assertEqual(self.resolved(old)["fairness"]["floors"], {"food": 3, "production": 6})
        self.assertEqual(self.recipe(old, "fairness.floors.food=4")["fairness"]["floors"]["food"], 4)
        new = {"extends": "civ5", "fairness": {"floors": {"food": 3}}}
        self.assertEqual(self.recipe(new, "fairness.min_food=4")["fairness"]["floors"]["food"], 4)

    def test_null_under_an_old_name_gives_the_old_default(self):
        fairness = self.resolved({"extends": "wesnoth", "fairness": {"value_spread": None}})["fairness"]
        self.assertEqual(fairness["goals"]["value_spread"], 0.03)
        self.assertEqual(self.recipe("civ7", "fairness.min_food=null")["fairness"]["floors"]["food"], 16)

    def test_only_a_preset_of_the_first_format_has_the_old_defaults(self):
        alone = self.resolved("continents")
        for key in ("format_version", "fairness", "hexes", "latitudes"):
            del alone[key]
        alone["size"] = "24x16"
        for version, expected in [(None, (4, 0.15, [-90, 90])), (1, (4, 0.15, [-90, 90])), (2, (16, None, [12, 58]))]:
            now = self.resolved({**alone, "format_version": version})
            fairness = now["fairness"]
            found = (fairness["edits_per_start"], fairness["goals"].get("room_spread"), now["latitudes"])
            self.assertEqual(found, expected)
        self.assertEqual(self.resolved({"format_version": 1, "extends": "continents"}), self.resolved("continents"))

    def test_a_file_that_names_a_former_tally_of_freeciv_gets_it_back(self):
        def tallies(fairness, base="civ2civ3"):
            rows = self.resolved({"extends": base, "fairness": fairness})["fairness"]["tallies"]
            return {row["id"]: row for row in rows}

        def outlooks(rows):
            return {name: row["outlook"] for name, row in rows.items() if row.get("outlook")}

        plain = tallies({})
        self.assertEqual(outlooks(plain), {})
        self.assertEqual(tallies({"goals": {"richest_gap": 1, "outlook_gap": None}}), plain)
        one = tallies({"goals": {"rich_land_gap": 1}}, "freeciv")["rich_land"]
        self.assertEqual((one["steps"], one["at_least"], one["land_only"]), ([0, 4], {"food": 3}, True))
        changed = tallies({"tallies": {"rich_near": {"steps": [0, 2]}}})
        self.assertEqual(set(changed) - set(plain), {"rich_near"})
        self.assertEqual((changed["rich_near"]["steps"], changed["rich_near"]["at_least"]), ([0, 2], {"food": 3}))

        # These are the goals of the released freeciv.json, which users copied.
        goals = {"rich_near_gap": 1, "rich_land_gap": 1, "good_beside_gap": 0, "good_near_gap": 1,
                 "trade_beside_gap": 2, "outlook_gap": 0.05}
        weights = outlooks(tallies({"goals": goals, "tallies": {"food_far": None}}))
        self.assertEqual((len(weights), weights["rich_woods"], weights["richest"]), (11, -0.16, 0.06))
        [made] = self.results("--preset", "freeciv", "--size", "tiny", "--seed", 1,
                              "--set", "fairness.goals.outlook_gap=0.2", "--write", "none")
        self.assertLessEqual(made["metrics"]["outlook_gap"], 0.2)
        own = {"goals": {"outlook_gap": 1}, "tallies": {"mine": {"each": 1, "outlook": 2}}}
        self.assertEqual(outlooks(tallies(own)), {"mine": 2})
        self.refused(["--preset", "continents", "--set", "fairness.goals.rich_land_gap=1"], "rich_land_gap")

    def test_mistakes_are_refused_with_their_place(self):
        both = {"extends": "continents", "fairness": {"min_food": 3, "floors": {"food": 4}}}
        self.refused(["presets", self.write("both.json", both)], "both.json:1", "floors.food")
        self.refused(["presets", self.write("new.json", {"extends": "board", "format_version": 3})], "upgrade mapgen")
        self.refused(["--preset", "wesnoth", "--set", "tiles.weights.food=2"], "tiles.weights.food", "no yield")
        self.refused(["--preset", "continents", "--set", "latitudes_by_size=false"], "--latitudes")

    def test_each_released_preset_is_printed_in_one_spelling_that_reads_back_the_same(self):
        for archive in ("version-1/presets.tar.xz", "release-0.2.0/presets.tar.xz"):
            unpack(self, archive)
            for path in sorted(self.folder.glob("*.preset.json")):
                with self.subTest(archive=archive, name=path.name):
                    now = self.resolved(path.name)
                    self.assertEqual(now["format_version"], 2)
                    self.assertEqual(self.resolved(now), now)
                    if now["kind"] == "world":
                        self.assertEqual(keys_in(now) & OLD_KEYS, set())


if __name__ == "__main__":
    unittest.main()
