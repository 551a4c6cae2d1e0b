"""An export to a game is judged by that game's tables, and evened out if they make it unfair."""
import json
import unittest

from game_support import default_export, file_of, imported, sites_of, teams_of
from support import generate, mapgen, save_json, scratch, small_world

GAMES = {"civ5": (), "unciv": ("--grid", "hex-flat"), "freeciv": (), "civ7": (), "wesnoth": ("--grid", "hex-flat")}


def read_back(path, *arguments):
    return imported(path / "maps" / "mapgen.js" if path.is_dir() else path, *arguments)[0]


def is_fair(world):
    return world.data["report"]["ok"] and world.data["report"]["balanced"]


def differences(before, after):
    """The changes between two maps, in the words of the export."""
    found = ["start {}: {},{} -> {},{}".format(number, *old, *new)
             for number, (old, new) in enumerate(zip(before.starts, after.starts, strict=True), 1) if old != new]
    found += [
        "{},{} {}: {} -> {}".format(
            *tile,
            layer,
            before.id(layer, tile) or "none",
            after.id(layer, tile) or "none",
        )
        for layer in ("feature", "resource")
        for tile in before.tiles
        if before.id(layer, tile) != after.id(layer, tile)
    ]
    return found


class FairExport(unittest.TestCase):
    def test_a_fair_world_is_fair_in_each_game_or_else_the_export_says_so(self):
        fair = 0
        for game, flags in GAMES.items():
            world = small_world(*flags)
            self.assertTrue(is_fair(world))
            raw = read_back(world.export(game, "raw")[0])
            self.assertFalse(is_fair(raw), f"{game} has other tables")
            path, result, status = default_export(world, game)
            written = read_back(path)
            self.assertEqual((status, result["ok"]), (0, True) if is_fair(written) else (3, False), game)
            self.assertEqual(result["fairness"]["missed"],
                             [rule["id"] for rule in written.data["report"]["rules"] if not rule["ok"]])
            castles = {tile for each in (raw, written) for tile in raw.tiles if each.id("feature", tile) == "castle"}
            self.assertEqual(*({tile for tile in raw.tiles if each.entry("terrain", tile)["water"]} - castles
                               for each in (raw, written)), game)
            if game == "civ5":
                self.assertCountEqual(
                    differences(raw, written),
                    [
                        change
                        for change in result["fairness"]["changes"]
                        if " site: " not in change and " relief: " not in change
                    ],
                )
            if game == "freeciv":
                labels = [[line for line in each.read_text(encoding="utf-8").splitlines() if line.startswith("label_")]
                          for each in (path, world.export(game, "raw")[0], default_export(written, game)[0])]
                self.assertTrue(labels[0])
                self.assertEqual(labels, [labels[1], labels[1], []], "balancing keeps the names; an import adds none")
            fair += is_fair(written)
        self.assertGreaterEqual(fair, 4)

    def test_a_world_that_was_made_for_the_game_goes_as_it_is(self):
        for game, preset, size in (
            ("unciv", "unciv", "medium"),
            ("freeciv", "pangaea+civ2civ3", "tiny"),
            ("civ7", "civ7", "tiny"),
        ):
            world = generate(preset, "--size", size)
            path, result, _ = default_export(world, game)
            self.assertEqual((result["fairness"]["preset"], result["fairness"]["changes"]), (preset, []))
            back = read_back(path)
            self.assertEqual(
                (back.starts, back.data["layers"]["weight"]),
                (world.starts, world.data["layers"]["weight"]),
            )
            self.assertEqual(is_fair(back), is_fair(world), "the import applies the goals that it was made with")

    def test_brave_new_world_has_no_gold_on_water_or_rivers(self):
        world = generate("civ5-bnw", "--size", "duel")
        bare = [tile for tile in world.tiles if not world.id("feature", tile) and not world.id("resource", tile)]
        self.assertEqual({world.number("gold", tile) for tile in bare}, {0})
        path, result, _ = default_export(world, "civ5")
        self.assertEqual(result["fairness"]["preset"], "civ5-bnw")
        self.assertEqual(read_back(path).data["recipe"]["preset"]["name"], "civ5-bnw")
        self.assertEqual(
            default_export(small_world(), "civ5", "--preset", "civ5-bnw")[1][
                "fairness"
            ]["preset"],
            "civ5-bnw",
        )

    def test_a_broken_hard_rule_exits_3_unless_the_map_is_to_go_as_it_is(self):
        world = generate("civ5", "--size", "duel")
        beside = min(tile for tile in world.neighbours(world.starts[0]) if world.number("passable", tile))
        crowded = world.edited(lambda data: data["starts"][1].update(x=beside[0], y=beside[1]))
        path, result, status = default_export(crowded, "civ5")
        self.assertEqual(status, 3)
        self.assertIn("start_distance", result["errors"][0])
        self.assertEqual(path.read_bytes(), crowded.export("civ5", "a")[0].read_bytes())
        # Someone else's map goes back as it came, however unfair.
        theirs = read_back(path)
        again, _, status = default_export(theirs, "civ5")
        self.assertEqual((status, read_back(again).data["layers"]), (0, theirs.data["layers"]))
        _, result, status = default_export(theirs, "freeciv")
        self.assertEqual((status, result["fairness"]["ok"], result["fairness"]["changes"]), (0, False, []))

    def test_goals_that_no_change_can_meet_exit_3(self):
        world = generate("civ5", "--size", "duel")
        barren = save_json({"extends": "civ5", "fairness": {"retries": 0, "floors": {"food": 500}}})
        path, result, status = default_export(world, "civ5", "--preset", barren)
        self.assertEqual(status, 3)
        self.assertIn("food", "".join(result["errors"]))
        self.assertEqual(len(read_back(path).starts), 2)

    def test_teams_and_start_numbers_come_back_from_every_game(self):
        def interleave(data):
            for start, team in zip(data["starts"], (0, 1, 1, 0), strict=True):
                start["team"] = team

        for game, flags in GAMES.items():
            world = small_world(*flags, "--teams", "2v2").edited(interleave)
            back = read_back(world.export(game, "a")[0])
            self.assertEqual((back.starts, teams_of(back)), (world.starts, [0, 1, 1, 0]), game)

    def test_the_user_can_give_each_start_its_team(self):
        path = small_world().export("civ5", "a")[0]
        self.assertEqual(teams_of(read_back(path, "--teams", "1,2,2,1")), [0, 1, 1, 0])
        self.assertEqual(teams_of(read_back(path, "--teams", "3v1")), [0, 0, 0, 1])
        for teams, cause in ("1,2,1", "has 4 starts"), ("1,1,1,1", "nobody to play"), ("1,x", "cannot read"):
            self.assertIn(cause, mapgen("import", path, "--teams", teams, "--out", scratch("a"), status=(2,)).stderr)

    def test_a_description_leaves_out_goals_about_sites_that_it_cannot_define(self):
        world = generate("highlands+unciv", "--grid", "hex", "--size", "small")
        self.assertIn("ruins_gap", world.data["recipe"]["preset"]["fairness"]["goals"])
        back = read_back(world.export("civ5", "a")[0])
        self.assertNotIn("ruins_gap", back.data["recipe"]["preset"]["fairness"]["goals"])

    def test_a_description_cannot_name_files_or_change_more_than_goals(self):
        text = generate("unciv", "--size", "small").export("unciv", "a")[0].read_text(encoding="utf-8")
        other = save_json({"extends": "unciv", "name": "stolen"})
        back = read_back(file_of(text.replace("(preset unciv;", f"(preset {other}; set tiles.wonders=9;")))
        self.assertEqual(
            (
                back.data["recipe"]["preset"]["name"],
                back.data["recipe"]["preset"]["tiles"]["wonders"],
            ),
            ("unciv", 5),
        )

    def test_the_host_is_told_how_many_city_states_to_set(self):
        for game, size in ("civ5", "duel"), ("unciv", "small"):
            world = generate(game, "--size", size)
            printed = mapgen("export", world.path, "--to", game, "--out", scratch("a"), "--as-is").stdout
            self.assertIn(f"Set the number of city-states to {len(sites_of(world, 'city_state'))}", printed)

    def test_adventure_combines_with_the_games_and_keeps_its_walls(self):
        for game, size in ("civ5", "duel"), ("unciv", "small"), ("wesnoth", "small"), ("civ2civ3", "44x30"):
            self.assertTrue(json.loads(mapgen("presets", f"{game}+adventure").stdout)["tiles"]["scenery"]["block"])
            world = generate(f"adventure+{game}", "--size", size)
            walls = {
                tuple(tile)
                for obstacle in world.data["obstacles"]
                if obstacle["blocks"]
                for tile in obstacle["footprint"]
            }
            self.assertGreater(len(walls), 20)
            back = read_back(world.export("freeciv" if game == "civ2civ3" else game, "a")[0])
            castles = set().union(*(world.within(start, 1) for start in world.starts))
            self.assertFalse([tile for tile in walls - castles if back.number("passable", tile)], game)


unittest.main()
