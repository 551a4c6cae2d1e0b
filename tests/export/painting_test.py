"""Importing a Tiled map that mapgen exported and someone painted on."""
import json
import unittest

from game_support import file_of, import_refusal, imported, with_site_and_road
from support import generate, save_json, small_world


def layer_named(document, name):
    return next(layer for layer in document["layers"] if layer["name"] == name)


def global_id(document, name):
    tileset = document["tilesets"][0]
    return tileset["firstgid"] + next(tile["id"] for tile in tileset["tiles"] if tile.get("type") == name)


class Painting(unittest.TestCase):
    def test_a_round_trip_keeps_everything(self):
        for world in (small_world(), generate("unciv", "--size", "small"), generate("adventure", "--size", "tiny"),
                      small_world("--grid", "square", "--rivers", "edges", "--teams", "2v2")):
            for name in "a.tmj", "a.tmx":
                back, notes = imported(world.export("tiled", name)[0])
                self.assertEqual(notes, "")
                for part in "grid", "legend", "layers", "starts", "obstacles", "recipe":
                    self.assertEqual(back.data.get(part), world.data.get(part), part)
                self.assertEqual(back.data.get("sites"), world.data.get("sites"))

    def test_an_imported_map_makes_the_trip_too(self):
        world = imported(generate("civ5", "--size", "duel", seed=5).export("civ5", "a")[0])[0]
        world, site, _ = with_site_and_road(world, "city_state")
        back, notes = imported(world.export("tiled", "a.tmj")[0])
        for layer in "terrain", "relief", "feature", "resource", "river_edges", "river_clockwise", "road", "elevation":
            self.assertEqual(back.data["layers"][layer], world.data["layers"][layer], layer)
        self.assertEqual([(each["x"], each["y"]) for each in back.data["sites"]], [site])
        self.assertIn("estimated: elevation", notes)

    def test_what_was_painted_is_read_and_judged(self):
        world = small_world()
        path, _ = world.export("tiled", "a.tmj")
        document = json.loads(path.read_text(encoding="utf-8"))
        wood, flooded = [tile for tile in world.tiles if world.id("feature", tile) == "forest"
                         and world.number("river", tile) < 0 and tile not in world.starts][:2]
        for tile, name in (wood, "mountain"), (flooded, "lake"):
            # On the topmost layer, whatever the tile is.
            layer_named(document, "resource")["data"][world.tiles.index(tile)] = global_id(document, name)
        first, second = layer_named(document, "starts")["objects"][:2]
        first["x"] = second["x"] + document["tilewidth"]
        first["y"] = second["y"]
        path.write_text(json.dumps(document), encoding="utf-8")
        back, notes = imported(path, status=(3,))
        self.assertEqual((back.id("relief", wood), back.number("passable", wood)), ("mountain", 0))
        self.assertEqual((back.id("terrain", flooded), back.id("feature", flooded)), ("lake", None))
        self.assertEqual(back.starts, [world.step(world.starts[1], 0), *world.starts[1:]])
        self.assertIn("on 2 changed tiles", notes)
        self.assertIn('"forest" (1 tile)', notes)
        moved = {tile for tile in world.tiles if back.number("elevation", tile) != world.number("elevation", tile)}
        self.assertEqual(moved, {wood, flooded})

    def test_a_map_with_a_pinned_start_comes_back(self):
        start = small_world().data["starts"][0]
        world = small_world("--start", f"2={start['x']},{start['y']}")
        back, _ = imported(world.export("tiled", "a.tmj")[0])
        self.assertEqual(back.starts, world.starts)

    def test_refusals(self):
        self.assertIn("only worlds", import_refusal(generate("board").export("tiled", "a.tmj")[0].read_bytes()))
        text = small_world().export("tiled", "a.tmx")[0].read_text(encoding="utf-8")
        self.assertIn("stagger index", import_refusal(text.replace('staggerindex="odd"', 'staggerindex="even"')))
        self.assertIn("cannot be changed", import_refusal(text, "--set", "wrap=none"))
        self.assertIn("another kind", import_refusal(text, "--preset", "board"))
        self.assertIn("takes none", import_refusal(text, "--mapping", save_json({})))
        self.assertIn("not a map that mapgen can import", import_refusal(small_world().path.read_bytes()))
        self.assertEqual(imported(file_of(text), "--set", "fairness.teams=[2,2]")[0].data["starts"][1]["team"], 0)


unittest.main()
