"""The commands that read a stored map."""
import copy
import json
import unittest

from support import BOARD, ENDLESS, TESTS, WORLD, Case


class StoredMaps(Case):
    def make(self, kind):
        self.mapgen(*kind, "--seed", 5, "--write", "json", "--out", ".")
        return self.read("map.json")

    def test_a_fresh_map_checks_and_reproduces(self):
        for kind in (WORLD, BOARD, ENDLESS):
            self.make(kind)
            [verdict] = self.results("check", "map.json", "--reproduce")
            self.assertEqual((verdict["ok"], verdict["reproduced"], verdict["differences"]), (True, True, []))

    def test_an_impassable_terrain_stays_so_in_the_recipe(self):
        world = self.make([*WORLD, "--set", "tiles.terrains.tundra.passable=false"])
        blocked = {row["id"] for row in world["recipe"]["preset"]["tiles"]["terrains"] if row.get("passable") is False}
        self.assertEqual(blocked - {"ocean", "coast", "lake"}, {"tundra"})
        self.assertEqual(self.results("check", "map.json", "--reproduce")[0]["differences"], [])

    def test_check_trusts_no_stored_figure(self):
        world = self.make(WORLD)
        forged = copy.deepcopy(world)
        forged["layers"]["weight"] = [1] * len(world["layers"]["weight"])
        forged["starts"][0]["value"] = 999
        forged["report"]["metrics"]["value_spread"] = 0.777
        [verdict] = self.results("check", self.write("forged.json", forged))
        self.assertEqual(verdict["metrics"]["value_spread"], world["report"]["metrics"]["value_spread"])
        self.assertEqual([line.split(":")[0] for line in verdict["differences"]],
                         ["layer weight", "start 1 value", "metric value_spread"])
        self.assertIn("changed after", self.mapgen("check", "forged.json", "--reproduce", status=3).stderr)
        forged["generator"]["revision"] = 99
        self.assertIn("revision 99", self.mapgen("check", self.write("forged.json", forged), "--reproduce", status=3).stderr)

    def test_check_finds_a_rule_broken_by_hand(self):
        world = self.make(WORLD)
        world["starts"][1].update(x=world["starts"][0]["x"], y=world["starts"][0]["y"] + 1)
        self.assertIn("hard rule", self.mapgen("check", self.write("moved.json", world), status=3).stderr)

    def test_check_goes_through_every_file(self):
        self.write("good.json", b'\xef\xbb\xbf{"extends": "pangaea", // mine\r\n "players": 4,}')
        self.write("bad.json", b'{"extends": "pangaea",\n "playrs": 4}')
        bad, good = self.results("check", "bad.json", "good.json", status=2)
        self.assertRegex(bad["errors"][0], r'bad.json:2.*"players"')
        self.assertEqual((good["ok"], good["type"]), (True, "preset"))

    def test_the_lines_of_a_start_add_up_to_its_value(self):
        for kind in (WORLD, BOARD):
            for number, start in enumerate(self.make(kind)["starts"], 1):
                [lines] = self.results("explain", "map.json", "--start", number)
                self.assertAlmostEqual(sum(tile["share"] for tile in lines["tiles"]), start["value"], places=3)
                last = lines["tiles"][-1]
                [tile] = self.results("explain", "map.json", "--tile", f"{last['x']},{last['y']}")
                self.assertIn((number, last["share"]), [(gain["start"], gain["share"]) for gain in tile["gains"]])
        self.mapgen("explain", "map.json", "--start", 1, "--out", "start.png", "--width", 400)
        self.assertEqual(self.files()["start.png"][:4], b"\x89PNG")
        for words, mention in [("--start 3", "1 to 2"), ("--tile 99,0", "outside"), ("--tile 4", "column"), ("", "--start")]:
            self.refused(["explain", "map.json", *words.split()], mention)

    def test_endless_tiles_have_the_worlds_coordinates(self):
        window = self.make(ENDLESS)
        [tile] = self.results("explain", "map.json", "--tile", "-7,-6")
        self.assertEqual(tile["layers"]["tile"], window["legend"]["tile"][window["layers"]["tile"][2 * 20 + 1]]["id"])
        self.refused(["explain", "map.json", "--start", "1"], "no starts")

    def test_a_board_whose_layout_is_null_has_the_default(self):
        self.mapgen("--preset", "board", "--seed", 1, "--write", "json", "--out", "board")
        self.mapgen("check", "board/map.json", "--set", "shape.layout=null")

    def test_print_mapping_refuses_the_options_of_an_export(self):
        for words in (["--preset", "civ5"], ["--as-is"], ["--force"]):
            self.refused(["export", "--to", "civ5", "--print-mapping", *words], "only --to")

    def test_every_command_refuses_a_damaged_map(self):
        text = json.dumps(self.make(BOARD))
        damaged = [text[:len(text) // 2].encode(), b""]
        for harm in (lambda board: board["layers"]["tile"].pop(), lambda board: board["layers"]["tile"].__setitem__(0, 999),
                     lambda board: board["starts"][0].update(x=999), lambda board: board.update(format_version=2)):
            damaged.append(json.loads(text))
            harm(damaged[-1])
        for content in damaged:
            self.write("bad.json", content)
            for words in ("check bad.json", "explain bad.json --start 1", "render bad.json --out x.png",
                          "render map.json bad.json --out x.png", "export bad.json --to csv --out x.csv", "--from bad.json"):
                self.refused(words.split(), "bad.json")

    def test_files_of_format_version_1_still_open(self):
        stored = TESTS / "cli/version-1"
        for name in ("world", "board", "endless"):
            self.assertTrue(self.results("check", stored / f"{name}.json")[0]["ok"])
            self.mapgen("render", stored / f"{name}.json", "--width", 400, "--out", f"{name}.png")
            self.assertEqual(json.loads(self.mapgen("--from", stored / f"{name}-stage.json", "--out", "-").stdout)["kind"], name)
        self.assertTrue(self.results("--preset", stored / "preset.json", "--seed", 1, "--write", "none")[0]["ok"])


if __name__ == "__main__":
    unittest.main()
