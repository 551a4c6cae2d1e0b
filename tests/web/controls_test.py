"""Drives dist/web's index.html in Chromium, at the widths of a desktop and a phone."""

import json
import unittest
import zipfile

from site_case import SiteCase

# isort: split
from browser import RED, Keys, Select
from support import AWKWARD_NAME, mapgen, scratch

TERMINAL_WORDS = r"--[a-z]|recipe|\w_\w|`|:\d+:"


class EachScreen:
    def test_a_league_makes_a_pangaea_for_civilization_and_shares_it(self):
        self.open("#preset=board&seed=1")
        self.assertIn("makes fair maps", self.text("#intro"))
        self.assertTrue(self.in_sight("#status"))
        self.choose("#game", "Civilization V")
        self.choose("#land", "Pangaea")
        self.choose("#size", "Tiny")
        self.choose("#players", "4")
        self.choose("#teams", "2v2")
        self.unfold("#settings")
        self.changing_fields(lambda: self.tap("[id='landmasses.sea_level']", 0.3))
        self.type_seed("Zoë's-10")
        self.assertTrue(self.find("#unapplied")[0].is_displayed())
        self.assertFalse(self.find("#copy-link")[0].is_enabled() or self.find("#save-png")[0].is_enabled())
        self.generate()
        self.assertFalse(self.find("#unapplied")[0].is_displayed())
        preset = self.shown_map()
        self.assertEqual((preset["name"], preset["size"]), ("pangaea+civ5", "56x36"))
        self.assertEqual(preset["fairness"]["teams"], [2, 2])
        self.assertAlmostEqual(preset["landmasses"]["sea_level"], -0.4, delta=0.11)
        self.assertEqual(self.map.data["recipe"]["seed"], "Zoë's-10")
        self.assertTrue(
            self.script(
                "return [document.documentElement, ...document.querySelectorAll('#panels, #maker')]"
                ".every(box => box.scrollWidth <= box.clientWidth)"
            )
        )

        self.assertEqual(self.offered(), "civ5 png svg poster html tiled geojson csv heightmap map.json".split())
        self.assertEqual(self.download("civ5").suffix, ".Civ5Map")
        self.assertTrue(self.in_sight("#saved p"))
        self.assertRegex(self.text("#instructions"), r"(?s)Maps.*slots.*teams")

        tile = self.plain_tile()
        atlas = self.colour_at(tile)
        Select(self.find("#layer")[0]).select_by_visible_text("Tiles")
        self.assertNotIn(self.colour_at(tile), (atlas, "#1b232c"))
        self.point_at(self.pixel_of(self.map.starts[2]))
        self.assertIn("Start 3", self.text("#start h2"))
        self.assertRegex(self.text("#start"), r"(?s)rival in a straight line.*rival on foot")
        self.assertLess(self.find("#tile")[0].location["y"], 500)

        made, link = self.map.data, self.browser.current_url
        self.assertIn("#preset=pangaea+civ5&", link)
        self.open(link.removeprefix(self.address))
        self.shown_map()
        self.assertTrue(self.map.data == made)
        self.assertEqual(self.chosen("#game", "#land", "#teams"), ["Civilization V", "Pangaea", "2v2"])

    def test_a_group_copies_a_galaxy_s_tile_string(self):
        self.open("#preset=catan&seed=1&players=5")
        self.choose("#game", "Twilight Imperium + PoK")
        self.assertEqual(self.chosen("#players", "#layout"), ["5", "With hyperlanes"])
        self.choose("#layout", "Without hyperlanes")
        self.generate()
        self.assertEqual(self.shown_map()["shape"]["layout"], "five_plain")
        self.assertRegex(self.text("#box"), r"(?s)Take from the box.*Mecatol Rex.*Blue.*Red")
        self.assertEqual(
            [cell.text for cell in self.find("#figures tbody tr:first-child td")[1:]],
            [f"{figure:.1f}" for figure in self.map.data["starts"][0]["figures"].values()],
        )
        self.tap("#copy-tile-string")
        self.until(lambda: self.text("#copy-tile-string") == "Copied")
        self.type_seed(Keys.CONTROL + "v")
        self.assertEqual(self.find("#seed")[0].get_attribute("value"), self.map.data["tile_string"])

    def test_a_board_s_impossible_steps_are_struck_out_and_say_why(self):
        self.open("#preset=board&seed=7")
        self.unfold("#settings")
        self.choose("#players", "3")
        steps = [
            json.loads(line)
            for line in mapgen("--preset", "board", "--players", 3, "--list-modifiers", "--json").stdout.splitlines()
        ]
        impossible = [step for step in steps if not step["possible"]]
        struck = self.script(
            "return [...document.querySelectorAll('.steps button')]"
            ".filter(step => getComputedStyle(step).textDecorationLine === 'line-through').map(step => step.id)"
        )
        self.assertEqual(struck, [f"step-{step['modifier']}-{step['step']}" for step in impossible])
        self.tap(f"#{struck[0]}")
        self.assertIn(impossible[0]["cause"], self.text(f"#outcome-{impossible[0]['modifier']}"))
        self.tap("#modifier-capitals", 0.99)
        self.assertIn("+2 is impossible", self.text("#outcome-capitals"))
        self.assertEqual(self.find("#modifier-capitals")[0].get_attribute("value"), "0")

        self.choose("#holes", "Low")
        self.changing_fields(lambda: self.tap("#step-barrens-1"))
        self.changing_fields(lambda: self.tap("#modifier-research", 0.25))
        self.changing_fields(lambda: self.tap("#promos"))
        self.generate()
        preset = self.shown_map()
        self.assertEqual((preset["players"], preset["shape"]["form"], preset["shape"]["holes"]), (3, "freeform", "low"))
        self.assertEqual(
            {name: step for name, step in preset["tiles"]["modifiers"].items() if step}, {"barrens": 1, "research": -1}
        )
        self.assertTrue(preset["tiles"]["promos"])
        self.settle()
        self.point_at(self.pixel_of(self.map.starts[0]))
        self.assertIn("Capital 1", self.text("#start h2"))


class Desktop(EachScreen, SiteCase):
    def test_each_export_that_is_offered_downloads(self):
        self.open("#seed=3&size=tiny")
        self.shown_map()
        offered = self.offered()
        self.assertNotIn("unciv", offered, "its hexes lie the other way")
        self.assertLess({"freeciv", "civ5", "tiled", "heightmap"}, set(offered))
        saved = {}
        for format_id in offered:
            saved[format_id] = self.download(format_id)
            for note in self.find("#saved > p, #saved details li"):
                self.assertNotRegex(note.get_attribute("textContent"), TERMINAL_WORDS)
        self.assertEqual(saved["png"].read_bytes()[1:4], b"PNG")
        for format_id in set(offered) - {"png", "svg", "poster", "html", "map.json"}:
            out = scratch(saved[format_id].name.removesuffix(".zip"))
            mapgen("export", self.map.path, "--to", format_id, "--out", out, status=(0, 3))
            expected = {str(path.relative_to(out.parent)): path for path in out.parent.rglob("[!.]*") if path.is_file()}
            if saved[format_id].suffix == ".zip":
                with zipfile.ZipFile(saved[format_id]) as archive:
                    files = {name: archive.read(name) for name in archive.namelist()}
            else:
                files = {out.name: saved[format_id].read_bytes()}
            self.assertEqual(files.keys(), expected.keys())
            for name, content in files.items():
                # The same pixels may be compressed otherwise by another build of libdeflate.
                self.assertTrue(name.endswith(".png") or content == expected[name].read_bytes(), name)

    def test_a_download_says_how_to_set_the_game_up(self):
        for game, steps in ("unciv", r"(?s)maps.*teams are"), ("freeciv", r"(?s)Unpack.*\.serv"):
            self.open(f"#preset={game}&seed=1&size=small&teams=2v2")
            self.download(game)
            self.assertRegex(self.text("#instructions"), steps)

    def test_players_teams_and_size_outlast_a_change_of_game(self):
        self.open("#preset=catan&seed=1")
        self.choose("#game", "Unciv")
        for menu, text in ("#land", "Terra"), ("#size", "Huge"), ("#players", "12"), ("#teams", "6v6"):
            self.choose(menu, text)
        self.choose("#game", "Catan")
        self.assertIn("“players 12” was left out", self.text("#status"))
        self.assertNotRegex(self.text("#status"), TERMINAL_WORDS)
        self.choose("#game", "Freeciv")
        self.assertEqual(self.chosen("#land", "#size", "#players", "#teams"), ["Terra", "Huge", "12", "6v6"])
        self.changing_fields(lambda: self.tap("#undo"))
        self.assertEqual(self.chosen("#game"), ["Catan"])
        self.assertTrue(self.find("#copy-link")[0].is_enabled())

    def test_generate_gives_another_map_and_back_the_last(self):
        self.open("#preset=board")
        link, title = self.browser.current_url, self.browser.title
        self.assertRegex(link, r"#preset=board&seed=\d+$")
        self.generate()
        self.assertNotEqual(self.browser.title, title)
        self.browser.back()
        self.until(lambda: self.browser.title == title)
        self.finish()
        self.choose("#players", "3")
        self.generate()
        self.assertEqual(self.browser.current_url, link + "&players=3")

    def test_a_damaged_link_says_why_and_leaves_the_form_whole(self):
        self.open("#preset=" + self.script("return encodeURIComponent(arguments[0])", AWKWARD_NAME[:30]))
        self.assertIn("</script><img src=x", self.text("#status"))
        self.assertEqual(self.find("img"), [])
        self.assertEqual(self.script("return getComputedStyle(document.getElementById('status')).color"), RED)
        self.assertTrue(self.find("#players") and self.find("#size"))
        for damage in "players=many", "teams=3v", "size=%E0%A4", "set=tiles.rain=2", "holes=low", "colour=red":
            self.browser.get(f"{self.address}#preset=civ5&size=small&seed=10&{damage}")
            self.until(lambda damage=damage: f"“{damage.split('=')[0]} " in self.text("#status"))
            self.assertNotRegex(self.text("#status"), TERMINAL_WORDS)
            self.assertEqual(self.chosen("#game", "#size"), ["Civilization V", "Small"])
        self.choose("#game", "Catan")
        self.type_seed("-5")
        self.generate()
        self.assertIn("eed", self.text("#status"))
        self.assertNotRegex(self.text("#status"), TERMINAL_WORDS)
        self.type_seed("10" + Keys.ENTER)
        self.finish()
        self.assertEqual((self.shown_map()["name"], self.map.data["recipe"]["seed"]), ("catan", "10"))

    def test_a_site_without_its_engine_says_so(self):
        self.open("../damaged/")
        self.assertRegex(self.text("#status"), "^The map generator could not start")
        self.browser.get_log("browser")

    def test_a_long_job_leaves_the_page_free_and_gives_way(self):
        self.open("#preset=board&seed=1")
        self.script("location.hash = 'seed=1&size=2000x1200'")
        self.until(lambda: self.text("#status") == "Generating…")
        fitted = self.spacing()
        self.tap("#zoom-in")
        self.assertGreater(self.spacing(), fitted)
        Select(self.find("#game")[0]).select_by_visible_text("Catan")
        self.generate()
        self.assertEqual(self.shown_map()["name"], "catan")


class Phone(EachScreen, SiteCase):
    phone = True

    def test_a_scroll_that_begins_on_a_slider_leaves_it_alone(self):
        sliders = {"#preset=board&seed=7": "#modifier-barrens", "#seed=1&size=20x14&players=1": ".slider input"}
        for address, slider in sliders.items():
            self.open(address)
            self.unfold("#settings")
            finger = self.place_of(slider, 0.3)
            before = self.find(slider)[0].rect["y"], self.find(slider)[0].get_attribute("value")
            self.touch(*([{"x": finger["x"], "y": finger["y"] - rise}] for rise in range(0, 100, 20)))
            self.assertLess(self.find(slider)[0].rect["y"], before[0])
            self.assertEqual(self.find(slider)[0].get_attribute("value"), before[1])
            self.assertFalse(self.find("#unapplied")[0].is_displayed())

    def test_dragging_an_endless_map_loads_the_land_beyond(self):
        self.open("#preset=endless&seed=1&window=0,0,24x20")
        self.shown_map()
        self.point_at(self.pixel_of((20, 10)))
        self.assertIn("Tile 20, 10", self.text("#tile"))
        finger, scale = self.pixel_of((20, 10)), self.spacing()
        self.touch(*([{"x": finger["x"] - tiles * scale, "y": finger["y"]}] for tiles in (0, 4, 8, 12)))
        self.until(lambda: self.browser.current_url.endswith("window=12,0,24x20"))
        self.assertIn("Tile 20, 10", self.text("#tile"))
        self.assertAlmostEqual(self.spacing(), scale, places=3)
        self.point_at(finger)
        self.assertIn("Tile 32, 10", self.text("#tile"))
        self.shown_map()
        self.assertIn(self.map.entry("tile", (20, 10))["name"], self.text("#tile"))
        self.assertNotEqual(self.colour_at((20, 10)), "#1b232c")


if __name__ == "__main__":
    unittest.main()
