"""No command repeats a stored figure that the tiles do not bear out."""

import copy
import json
import re
import unittest

from support import BOARD, ENDLESS, WORLD, Case


def drown_a_start(world, layers, terrains):
    start = world["starts"][0]
    tile = layers["terrain"].index(terrains.index("ocean"))
    start.update(x=tile % 40, y=tile // 40)


class Reports(Case):
    def make(self, kind, *options):
        self.mapgen(*kind, "--seed", 5, "--write", "json", "--out", "good", *options)
        return self.read("good/map.json")

    def broken_maps(self):
        """A world and a board that break a hard rule, though their reports say otherwise."""
        world = self.make(WORLD)
        drown_a_start(world, world["layers"], [entry["id"] for entry in world["legend"]["terrain"]])
        yield world
        board = self.make(BOARD)
        tiles, ids = board["layers"]["tile"], [entry["id"] for entry in board["legend"]["tile"]]
        commonest = max(set(tiles) - {-1}, key=tiles.count)
        board["layers"]["tile"] = [tile if tile in (-1, ids.index("capital")) else commonest for tile in tiles]
        yield board

    def test_every_command_judges_the_map_that_it_opens(self):
        for broken in self.broken_maps():
            self.assertTrue(broken["report"]["ok"])
            self.write("broken.json", broken)
            for words in (
                "render broken.json --width 300 --out x.png",
                "render broken.json --out x.svg",
                "render good/map.json broken.json --width 600 --out x.png",
                "explain broken.json --tile 3,3",
                "export broken.json --to csv --out x.csv",
            ):
                warnings = self.mapgen(*words.split()).stderr
                self.assertIn("broken.json: stored figures differ", warnings, words)
                self.assertNotIn("good/map.json", warnings)
            page = self.mapgen("render", "broken.json", "--width", 300, "--format", "html", "--out", "-").stdout
            self.assertRegex(page, r'"report": ?\{"ok": ?false')

    def test_a_picture_does_not_depend_on_the_stored_report(self):
        for kind in (WORLD, BOARD):
            forged = self.make(kind)
            forged["report"].update(ok=False, balanced=False)
            forged["starts"][0]["value"] = 999
            self.write("forged.json", forged)
            for options in (["--format", "svg"], ["--format", "html", "--width", 300]):
                honest, other = (
                    self.mapgen("render", name, *options, "--out", "-").stdout
                    for name in ("good/map.json", "forged.json")
                )
                self.assertTrue(honest == other)

    def test_the_key_lists_only_the_rivers_that_the_map_has(self):
        for share, keys in [("river_share=0", []), ("navigable_share=0", ["River"]),
                            ("navigable_share=1", ["River", "Navigable"])]:
            with self.subTest(share):
                self.mapgen(*WORLD, "--seed", 1, "--set", "tiles.water." + share, "--write", "json", "--out", "wet")
                self.mapgen("render", "wet", "--style", "tiles", "--out", "wet.svg")
                svg = (self.folder / "wet.svg").read_text(encoding="utf-8")
                self.assertEqual(re.findall(r">(River|Navigable)<", svg), keys)

    def test_a_map_that_cannot_be_judged_is_not_certified(self):
        world = self.make(WORLD)
        world["recipe"]["preset"]["size"] = "50x50"
        self.write("odd.json", world)
        page = self.mapgen("render", "odd.json", "--width", 300, "--format", "html", "--out", "-")
        self.assertIn("not judged", page.stderr)
        self.assertRegex(page.stdout, r'"report": ?\{"ok": ?false')
        self.refused(["explain", "odd.json", "--start", 1], "size")

    def test_the_last_stage_file_is_judged(self):
        self.mapgen(*WORLD, "--seed", 5, "--width", 200, "--out", "w")
        again = self.mapgen("--from", "w/stages/7-fairness.json", "--out", "-").stdout
        self.assertTrue(json.loads(again) == self.read("w/map.json"))
        stage = self.read("w/stages/7-fairness.json")
        fairness = stage["data"]["fairness"]
        drown_a_start(fairness, fairness["layers"], fairness["legend"]["terrain"])
        self.write("drowned.json", stage)
        [result] = self.results("--from", "drowned.json", "--strict", "--write", "json", "--out", "d", status=3)
        self.assertEqual((result["ok"], self.read("d/map.json")["report"]["ok"]), (False, False))
        self.assertIn("hard rule", self.mapgen("check", "drowned.json", status=3).stderr)

    def test_resuming_judges_the_maps_that_it_skips(self):
        for kind, broken in zip((WORLD, BOARD), self.broken_maps(), strict=True):
            self.write("b/map.json", broken)
            [result] = self.results(*kind, "--seed", 5, "--write", "json", "--out", "b", "--resume", status=3)
            self.assertFalse(result["ok"])

    def test_reproducing_compares_the_scenery(self):
        window = self.make(ENDLESS)
        obstacle = window["obstacles"][0]
        for change, mention in [
            (lambda edited: edited["zones"][0].update(faction="other"), "zones"),
            (lambda edited: edited["zones"][0]["sets"][0].update(colour="#010203"), "zones"),
            (lambda edited: edited["obstacles"][0].update(blocks=not obstacle.get("blocks", False)), "obstacles"),
        ]:
            edited = copy.deepcopy(window)
            change(edited)
            verdict = self.mapgen("check", self.write("edited.json", edited), "--reproduce", status=3)
            self.assertIn(f"{mention}: they differ", verdict.stderr)

    def test_a_count_of_wonders_is_met_or_reported(self):
        missed = 0
        for wanted, symmetry in [(12, "none"), (40, "none"), (3, "rotate2"), (1, "mirror")]:
            world = self.make(["--players", 0, "--set", f"tiles.wonders={wanted}", "--set", f"symmetry={symmetry}"])
            wonders = {row["id"] for row in world["recipe"]["preset"]["tiles"]["features"] if row.get("wonder")}
            features = [entry["id"] for entry in world["legend"]["feature"]]
            found = sum(row >= 0 and features[row] in wonders for row in world["layers"]["feature"])
            if found != wanted:
                missed += 1
                self.assertRegex(
                    "".join(world["report"]["warnings"]), f"tiles.wonders asks for {wanted} .* has {found}:"
                )
        self.assertGreater(missed, 0)

    def test_starts_that_share_a_continent_against_the_preset_are_reported(self):
        process = self.start("--preset", "freeciv", "--players", 32, "--seed", 1, "--out", "-")
        printed, warnings = process.communicate()
        world = json.loads(printed)
        homes = [
            world["layers"]["landmass"][start["y"] * world["grid"]["width"] + start["x"]] for start in world["starts"]
        ]
        self.assertEqual("most_players_per_continent" in warnings, len(set(homes)) < 32)

    def test_only_the_layers_that_the_schema_requires_are_needed(self):
        world = self.make(WORLD)
        [required] = re.findall(
            r'"required": ?(\[[^]]*"terrain"[^]]*"elevation"[^]]*])', self.mapgen("schema", "map").stdout
        )
        for part in ("layers", "legend"):
            world[part] = {name: content for name, content in world[part].items() if name in json.loads(required)}
        self.assertNotIn("navigable", world["layers"])
        world["layers"]["mine"] = [index / 4 for index in range(40 * 30)]
        self.mapgen("check", self.write("least.json", world))
        again = json.loads(self.mapgen("balance", "least.json", "--keep-starts", "--out", "-").stdout)
        self.assertEqual(again["layers"]["mine"], world["layers"]["mine"])

    def test_check_judges_by_other_goals(self):
        world = self.make(["--size", "tiny", "--players", 7, "--set", "fairness.edits_per_start=0"])
        spread = world["report"]["metrics"]["value_spread"]
        for goal, met in [(spread * 0.9, False), (spread * 1.1, True)]:
            [verdict] = self.results("check", "good/map.json", "--set", f"fairness.goals.value_spread={goal:.6f}")
            self.assertEqual([rule["ok"] for rule in verdict["rules"] if rule["id"] == "value_spread"], [met])
            self.assertEqual(verdict["differences"], [])
        self.assertIn("changes nothing", self.mapgen("check", "good/map.json", "--set", "points.evenness=0").stderr)
        self.refused(["check", "good/map.json", "--set", "min_distance=3"], "fairness.min_distance")
        self.refused(["check", "good/map.json", "--set", "players=2", "--reproduce"], "leave one out")


if __name__ == "__main__":
    unittest.main()
