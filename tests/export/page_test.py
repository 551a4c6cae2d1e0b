"""Drives the page that `mapgen render` writes."""
import math
import unittest

from browser import RED, Keys, PageCase, Select
from support import AWKWARD_NAME, generate, mapgen, rename_all, scratch, small_world


class Page(PageCase):
    def open(self, game_map, *arguments, phone=False):
        self.map, self.path = game_map, scratch("map.html")
        mapgen("render", game_map.path, "--out", self.path, *arguments)
        self.use_screen(phone)
        self.browser.get(self.path.as_uri())
        self.settle()

    def test_a_start_opens_and_closes(self):
        def crowd(data):
            first = data["starts"][0]
            data["starts"][1].update(x=(first["x"] + 5) % data["grid"]["width"], y=first["y"])

        self.open(small_world().edited(crowd))
        world, (home, *rivals) = self.map, self.map.starts
        shared = world.within(home, 3) & set().union(*(world.within(rival, 3) for rival in rivals))
        self.click(home)
        self.assertTrue(shared)
        self.assertEqual(self.outlined("shared"), shared)
        self.assertEqual(self.outlined("full"), world.within(home, 2) - shared)
        self.assertEqual(self.outlined("half"), world.within(home, 3) - world.within(home, 2) - shared)
        self.assertRegex(self.text("#start"), "(?s)Counts in full.*Counts half.*Shared")
        self.assertEqual(len(self.find("#start tbody tr")), len(world.within(home, 3)))
        self.assertIn("Tile %d, %d" % home, self.text("#tile"))
        food = sum(world.number("food", tile) for tile in world.within(home, 2))
        self.assertRegex(self.text("#start"), rf"(?s)Food within 2 steps\s+{food}\s.*reaches first.*Nearest rival")
        rivers = [row for row in self.find("#start tbody tr") if "River" in row.text]
        self.assertEqual(len(rivers), sum(world.number("river", tile) >= 0 for tile in world.within(home, 3)))
        self.click(home)
        self.assertFalse(self.find("#start")[0].is_displayed() or self.find("#outlines *"))
        beside = world.step(home, 0)
        self.click(beside)
        self.assertIn("Tile %d, %d" % beside, self.text("#tile"))
        self.assertFalse(self.find("#start")[0].is_displayed())

    def test_a_board_shows_the_engine_s_figures_and_each_rule(self):
        self.open(generate("board"))
        for number, start in enumerate(self.map.data["starts"], 1):
            self.click((start["x"], start["y"]))
            self.assertIn(f"Capital {number}", self.text("#start h2"))
            shares = [float(cell.text) for cell in self.find("#start tbody td:last-child")]
            self.assertAlmostEqual(float(self.text("#start tfoot td:last-child")), start["value"], delta=0.00501)
            self.assertAlmostEqual(sum(shares), start["value"], delta=0.005 * len(shares))
        village = next(tile for tile in self.map.tiles if self.map.id("tile", tile) == "village")
        self.click(village)
        self.assertIn(self.map.entry("tile", village)["rule"], self.text("#tile"))
        self.press(Keys.ESCAPE, Keys.ESCAPE)
        self.assertTrue(self.find(".rule.score"))
        self.assertEqual(self.find(".rule.bad"), [])
        Select(self.find("#layer")[0]).select_by_visible_text("Weight")
        fields = [tile for tile in self.map.tiles if self.map.number("tile", tile) >= 0]
        self.assertEqual(self.colour_at(min(fields, key=lambda tile: self.map.number("weight", tile))), "#440154")

    def test_pan_zoom_and_layers(self):
        self.open(small_world())
        tile = self.plain_tile()
        before = self.pixel_of(tile)
        fitted = self.spacing()
        self.send("Input.dispatchMouseEvent", type="mouseWheel", deltaX=0, deltaY=-400, **before)
        self.settle()
        self.assertGreater(self.spacing(), 2 * fitted)
        self.drag(before, {"x": before["x"] + 90, "y": before["y"] - 40})
        self.assertAlmostEqual(self.pixel_of(tile)["x"], before["x"] + 90, delta=3)
        self.assertFalse(self.find("#tile")[0].is_displayed())
        seen = {self.colour_at(tile)}
        for layer in "Plate", "Temperature", "Terrain":
            Select(self.find("#layer")[0]).select_by_visible_text(layer)
            seen.add(self.colour_at(tile))
        self.assertEqual(self.colour_at(tile), self.map.entry("terrain", tile)["colour"])
        self.assertEqual(len(seen), 4)
        self.click(tile)
        self.assertIn("Tile %d, %d" % tile, self.text("#tile"))
        self.assertIn(self.map.entry("terrain", tile)["name"], self.text("#tile"))
        self.assertIn(f"{self.map.number('temperature', tile):g} °C", self.text("#tile"))
        self.find("#zoom-fit")[0].click()
        self.assertAlmostEqual(self.spacing(), fitted, places=3)

    def test_names_stay_text_and_broken_rules_are_red(self):
        def damage(data):
            rename_all(data)
            data["starts"][1].update(x=data["starts"][0]["x"], y=data["starts"][0]["y"] + 1)
            data["sites"] = [{"type": "inn", "x": 3, "y": 3, "note": AWKWARD_NAME}]
            data["legend"]["sites"] = [{"id": "inn", "name": AWKWARD_NAME, "colour": "#806040"}]

        self.open(small_world().edited(damage), "--layer", "terrain")
        self.click(self.map.starts[0])
        self.click(self.plain_tile())
        for panel in "#key", "#tile", "#start", "#sites":
            self.assertIn(AWKWARD_NAME, self.text(panel))
        self.assertIn(AWKWARD_NAME, self.browser.title)
        self.assertEqual(self.find("img"), [])
        self.assertNotRegex(self.path.read_text(encoding="utf-8"), "https?://")
        broken = self.find(".rule.bad")[0]
        self.assertEqual(broken.get_attribute("data-rule"), "start_distance")
        self.assertEqual(self.browser.execute_script("return getComputedStyle(arguments[0]).color", broken), RED)

    def test_the_report_leads_with_what_is_missed_and_names_the_weakest(self):
        self.open(small_world("--teams", "2v2", "--set", "fairness.goals.room_spread=0.001", "--set", "fairness.retries=0"))
        starts = self.map.data["starts"]
        mean = lambda figure: sum(start[figure] for start in starts) / len(starts)
        weakest = min(starts, key=lambda start: start["value"] / mean("value") + start["room"] / mean("room"))
        self.assertRegex(self.text("#weakest"), f"Start {starts.index(weakest) + 1} is the weakest: .*below the mean")
        missed = next(rule for rule in self.find(".rule.bad") if rule.get_attribute("data-rule") == "room_spread")
        self.assertLess(missed.location["y"], 400)
        self.assertIn(f"{round(min(start['room'] for start in starts), 1):g}", [cell.text for cell in self.find("td .bad")])
        total = sum(start["value"] for start in starts if start["team"] == 0)
        self.assertAlmostEqual(float(self.find("#teams tbody td")[2].text), total, delta=0.00501)
        self.assertRegex(self.text("#report"), "(?s)Weight.*What a tile is worth.*Value.*Room.*on foot")
        self.assertLess(self.path.stat().st_size, 3_000_000)

    def test_a_world_pans_across_its_seam_on_every_grid(self):
        for shape in "hex", "hex-flat", "square":
            self.open(small_world("--grid", shape), "--layer", "terrain")
            self.drag({"x": 100, "y": 400}, {"x": 500, "y": 400})
            west, east = (self.map.width - 1, 19), (0, 19)
            self.assertLess(abs(self.pixel_of(east)["x"] - self.pixel_of(west)["x"]), 1.1 * self.spacing())
            for tile in west, east:
                self.assertEqual(self.colour_at(tile), self.map.entry("terrain", tile)["colour"])
                self.click(tile)
                self.assertIn("Tile %d, %d" % tile, self.text("#tile"))
            self.click(self.map.starts[0])
            corners = self.find("#start .sample polygon")[0].get_attribute("points").split()
            self.assertEqual(len(corners), 4 if shape == "square" else 6)

    def test_keys_work_from_the_first(self):
        self.open(small_world())
        self.press(Keys.ARROW_RIGHT)
        cursor = lambda: self.map.tiles[int(self.find("#cursor .cursor")[0].get_attribute("data-tile"))]
        x, y = cursor()
        self.press(Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ENTER)
        self.assertEqual(cursor(), (x + 1, y + 1))
        self.assertIn("Tile %d, %d" % cursor(), self.text("#tile"))
        ring = "return getComputedStyle(document.getElementById('stage'), '::after').borderTopWidth"
        self.assertEqual(self.browser.execute_script(ring), "3px")
        self.press(Keys.ESCAPE)
        for _ in range(10):
            self.press(Keys.TAB)
            if self.browser.switch_to.active_element.tag_name == "tr":
                break
        self.press(Keys.ENTER)
        self.assertIn("Start 1", self.text("#start h2"))
        self.assertEqual(self.browser.switch_to.active_element, self.find("#start h2")[0])
        self.assertTrue(self.in_sight("#start h2"))
        for closing in [Keys.ESCAPE], [Keys.ENTER, Keys.TAB, Keys.TAB, Keys.ENTER]:
            self.press(*closing)
            self.assertFalse(self.find("#start")[0].is_displayed())
            self.assertEqual(self.browser.switch_to.active_element, self.find("#report tr[tabindex]")[0])
            self.assertTrue(self.in_sight("#report tr[tabindex]"))

    def test_the_cursor_stays_in_sight_while_zooming(self):
        self.open(small_world())
        self.press(*[Keys.ARROW_UP] * 15, *[Keys.ARROW_LEFT] * 20, *"+++++")
        cursor, stage = self.find("#cursor .cursor")[0].rect, self.find("#stage")[0].rect
        self.assertGreater(cursor["width"], 80)
        for axis, length in ("x", "width"), ("y", "height"):
            self.assertTrue(stage[axis] <= cursor[axis] <= stage[axis] + stage[length] - cursor[length])

    def test_it_speaks_a_player_s_language(self):
        for game_map in small_world(), generate("catan"), generate("board"), generate("endless", "--window", "0,0,48x32"):
            self.open(game_map)
            words = self.browser.execute_script("""return [
                ...map.layers.flatMap(layer => [layer.title, layer.help, ...Object.values(layer.looks).map(look => look.name)]),
                ...[...document.querySelectorAll('#side :is(li, dt, p)')].map(part => part.textContent)]""")
            for text in filter(None, words):
                self.assertNotRegex(text, r"\w_\w|--[a-z]|(or|;) -1\b|index|\bBit\b|\b[HS]\d\b| (ew|ns)$")

    def test_a_world_has_a_key_and_names(self):
        self.open(small_world(), "--style", "tiles")
        self.tap("#symbols summary")
        for layer in "feature", "resource":
            self.assertIn(next(filter(None, (self.map.entry(layer, tile) for tile in self.map.tiles)))["name"], self.text("#symbols"))
        place = max(self.map.data["places"], key=lambda place: place["tiles"] * (place["kind"] == "continent"))
        unnamed = self.browser.get_screenshot_as_png()
        self.tap("#names")
        self.settle()
        self.assertNotEqual(self.browser.get_screenshot_as_png(), unnamed)
        self.click((place["x"], place["y"]))
        self.assertIn(place["name"], self.text("#tile"))

    def test_a_board_that_cannot_be_judged_says_why(self):
        def edit(data):
            data["legend"]["tile"][2]["id"] = "moon"

        self.open(generate("board").edited(edit))
        self.assertRegex(self.text("#report"), 'could not be judged.*"moon"')

    def test_a_board_on_a_phone(self):
        self.open(generate("catan"), phone=True)
        self.assertRegex(self.text("#box"), r"(?s)4 Forest.*1 Desert.*4 General harbour.*6.×2")
        size = self.browser.execute_script("""const {url, frame} = state.view.distant;
            const picture = new DOMParser().parseFromString(atob(url.split(',')[1]), 'image/svg+xml').documentElement;
            const six = [...picture.querySelectorAll('text')].find(text => text.textContent === '6');
            return six.getAttribute('font-size') / picture.viewBox.baseVal.width * frame.width * camera.scale;""")
        self.assertGreater(size, 14)
        names = {entry["id"]: entry["name"] for entry in self.map.data["legend"]["sites"]}
        for harbour in self.map.data["sites"]:
            angle, field = math.radians(60 * harbour["side"]), self.pixel_of((harbour["x"], harbour["y"]))
            reach = 0.86 * self.spacing()
            self.touch([{"x": field["x"] + reach * math.cos(angle), "y": field["y"] + reach * math.sin(angle)}])
            self.assertIn(names[harbour["type"]], self.text("#tile"))
            self.tap("#tile .close")
        self.tap("#full-screen")
        self.assertEqual(self.find("#stage")[0].rect, {"x": 0, "y": 0, "width": 375, "height": 667})
        self.touch([self.pixel_of((2, 2))])
        self.assertIn(self.map.entry("tile", (2, 2))["name"], self.text("#readout"))
        self.tap("#full-screen")
        self.assertTrue(self.in_sight("#layer"))

    def test_a_row_of_a_capital_s_list_keeps_the_reader_s_place(self):
        self.open(generate("board"), phone=True)
        self.touch([self.pixel_of(self.map.starts[0])])
        row = "#start tbody tr:nth-child(9)"
        place = self.place_of(row)
        self.point_at(place)
        self.assertAlmostEqual(self.find(row)[0].rect["y"] + self.find(row)[0].rect["height"] / 2, place["y"], delta=1)
        tile = self.map.tiles[int(self.find("#cursor .cursor")[0].get_attribute("data-tile"))]
        self.assertIn("(%d, %d)" % tile, self.text(row))

    def test_a_town_can_be_tapped_on_its_icon(self):
        self.open(generate("endless", "--window", "0,0,96x64"), phone=True)
        site = self.map.data["sites"][0]
        middle = self.pixel_of((site["x"], site["y"]))
        self.assertLess(self.spacing(), 5)
        self.touch([{"x": middle["x"] + 7, "y": middle["y"] + 5}])
        self.assertRegex(self.text("#tile"), f"(?s)Tile {site['x']}, {site['y']}.*Site")

    def test_on_a_phone(self):
        self.open(small_world(), phone=True)
        finger = self.pixel_of(self.map.starts[0])
        for opened in True, False, True:
            self.touch([finger])
            self.assertEqual(self.find("#start")[0].is_displayed(), opened)
        self.find("#start h2 .plain")[0].click()
        self.assertGreater(self.spacing(), 20, "the outlines are too small to see")
        self.find("#zoom-fit")[0].click()
        self.assertTrue(self.browser.execute_script(
            "return [document.documentElement, document.getElementById('panels')].every(box => box.scrollWidth <= 375)"))
        before = self.spacing()
        fingers = lambda gap: [{"id": 0, "x": 187 - gap, "y": 200}, {"id": 1, "x": 187 + gap, "y": 200}]
        self.touch(fingers(30), fingers(60), fingers(90))
        self.assertAlmostEqual(self.spacing() / before, 3, delta=0.3)
        self.touch([self.pixel_of(self.plain_tile())])
        self.assertIn("Tile %d, %d" % self.plain_tile(), self.text("#tile"))

    def test_an_endless_window_is_explored_in_the_world_s_coordinates(self):
        self.open(generate("endless", "--window", "1000,-40,24x16"))
        art = self.colour_at((5, 7))
        self.send("Input.dispatchMouseEvent", type="mouseMoved", **self.pixel_of((5, 7)))
        self.assertIn("1005, -33", self.text("#readout"))
        self.assertIn(self.map.entry("tile", (5, 7))["name"], self.text("#readout"))
        Select(self.find("#layer")[0]).select_by_visible_text("Night")
        self.click((5, 7))
        self.assertIn("Tile 1005, -33", self.text("#tile"))
        self.assertNotEqual(self.colour_at((5, 7)), art)


if __name__ == "__main__":
    unittest.main()
