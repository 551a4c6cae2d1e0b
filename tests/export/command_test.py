import json
import unittest

from support import generate, mapgen, save_json, scratch, small_world

FILES = {"tiled": "a.tmx", "freeciv": "a.sav", "wesnoth": "a.map", "geojson": "a.geojson", "csv": "a.csv", "heightmap": "a.png"}


class Command(unittest.TestCase):
    def test_bad_input_names_its_cause(self):
        world = small_world()
        self.assertIn('did you mean "tiled"', world.refusal("tilde", "a.tmj"))
        self.assertIn(".tmj or .tmx", world.refusal("tiled", "a.txt"))
        self.assertIn("--width", world.refusal("csv", "a.csv", "--width", 100))
        self.assertIn("no mapping", world.refusal("heightmap", "a.png", mapping={}))
        self.assertIn("only worlds", generate("board").refusal("freeciv", "a.sav"))
        self.assertIn("an object", world.refusal("csv", "a.csv", mapping=[1]))
        self.assertRegex(world.refusal("tiled", "a.tmj", mapping={"terain": {}}), 'mapping.json:1.*did you mean "terrain"')
        self.assertIn('"tileset"', world.refusal("tiled", "a.tmj", mapping={"terrain": {"ocean": 3}}))
        self.assertIn('did you mean "Hills"', world.refusal("freeciv", "a.sav", mapping={"relief": {"hills": "Hils"}}))
        self.assertIn("no terrain code", world.refusal("wesnoth", "a.map", mapping={"terrain": {"ocean": "Wo, Wo"}}))
        self.assertIn("below east", world.refusal("geojson", "a.geojson", mapping={"bounds": {"east": -180}}))

    def test_an_input_is_never_replaced(self):
        source = save_json(small_world().data, "a.png.json")
        for out in source, source.with_suffix(""):
            mapgen("export", source, "--to", "heightmap", "--out", out, "--width", 64, status=(2,))
        self.assertEqual(json.loads(source.read_text()), small_world().data)

    def test_a_printed_mapping_changes_nothing(self):
        for target in FILES.keys() - {"heightmap"}:
            mapping = json.loads(mapgen("export", "--to", target, "--print-mapping").stdout)
            plain = small_world().export(target, FILES[target])[0].read_bytes()
            self.assertEqual(small_world().export(target, FILES[target], mapping=mapping)[0].read_bytes(), plain)

    def test_unknown_ids_fall_back_and_are_reported(self):
        def rename(data):
            for layer in "terrain", "feature":
                for entry in data["legend"][layer]:
                    entry["id"] = "my_" + entry["id"]

        for target, land, water in ("freeciv", "Plains", "Ocean"), ("wesnoth", "Gg", "Ww"):
            notes = "\n".join(small_world().edited(rename).export(target, FILES[target])[1]["notes"])
            self.assertRegex(notes, f'written as {land},.*"my_grassland" \\(\\d+ tiles')
            self.assertRegex(notes, f'written as {water},.*"my_ocean"')
            self.assertRegex(notes, 'mapping lacks this feature.*"my_forest"')

    def test_every_built_in_id_has_a_row(self):
        """Each entry of each legend is put on some tile."""
        def use_all(data):
            for layer in "terrain", "relief", "feature", "resource":
                count = len(data["legend"][layer])
                data["layers"][layer][:count] = range(count)

        for preset in "continents", "adventure", "freeciv":
            world = generate(preset, "--size", "tiny").edited(use_all)
            for target in "freeciv", "wesnoth":
                self.assertNotRegex("\n".join(world.export(target, FILES[target])[1]["notes"]), "mapping lacks|unused")

    def test_a_row_that_names_nothing_is_reported(self):
        for target, name in ("freeciv", "Hills"), ("wesnoth", "Hh"):
            mapping = {"terrain": {"grasland": name}, "relief": {"hills on dessert": name, "hills on grassland": name}, "feature": {"wonder on desert": name}}
            unused = [note for note in small_world().export(target, FILES[target], mapping=mapping)[1]["notes"] if "unused" in note]
            self.assertRegex("\n".join(unused), '^.*mapping.json:1.*did you mean "desert".*\n.*did you mean "grassland".*$')

    def test_odd_but_readable_maps_are_exported(self):
        def scramble(data):
            count = len(data["layers"]["river"])
            data["layers"].update(river=[index * 7 % 6 for index in range(count)], elevation=[0] * count, relief=[-1] * count)
            data["starts"] += data["starts"] + [dict(data["starts"][0], x=0, y=0)]
            for obstacle in data["obstacles"][:3]:
                obstacle.update(footprint=[])

        def shrink(data):
            data["grid"].update(width=1, height=1, wrap="none")
            data["layers"] = {name: values[:1] for name, values in data["layers"].items()}
            data.update(starts=[], obstacles=[], places=[])

        for change in scramble, shrink:
            world = small_world().edited(change)
            for target, name in FILES.items():
                path, _ = world.export(target, name, *(["--width", 64] if target == "heightmap" else []))
                self.assertGreater(path.stat().st_size, 0)
            mapgen("render", world.path, "--out", scratch("a.html"), "--width", 400)


unittest.main()
