"""Importing a Tiled map that mapgen exported and someone painted on."""
import copy
import json
import unittest

from game_support import file_of, import_refusal, imported, with_site_and_road
from support import Map, generate, need_module, save_json, scratch, small_world
from tiled_support import centre


def layer_named(document, name):
    return next(layer for layer in document["layers"] if layer["name"] == name)


def global_id(document, name):
    tileset = document["tilesets"][0]
    return tileset["firstgid"] + next(tile["id"] for tile in tileset["tiles"] if tile.get("type") == name)


def opened(world):
    path, _ = world.export("tiled", "a.tmj")
    return path, json.loads(path.read_text(encoding="utf-8"))


def saved(path, document):
    path.write_text(json.dumps(document), encoding="utf-8")
    return imported(path, status=(0, 3))


def walls(world):
    return sorted(sorted(map(tuple, each["footprint"])) for each in world.data["obstacles"] if each["blocks"])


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

    def test_places_keep_their_names(self):
        data = copy.deepcopy(small_world().data)
        data["places"][0]["name"] = "Mine"
        back, _ = imported(Map(json.dumps(data)).export("tiled", "a.tmj")[0])
        self.assertEqual(back.data["places"], data["places"])

    def test_a_layout_keeps_its_rows_and_regions(self):
        lands = [{"id": name, "kind": "land", "at": [x, 0.5], "share": 0.07, "region": name}
                 for name, x in (("west", 0.17), ("middle", 0.5), ("east", 0.83))]
        world = generate(str(save_json({"extends": "continents", "size": "tiny", "players": 0, "layout": lands})))
        back, notes = imported(world.export("tiled", "a.tmj")[0])
        self.assertEqual(notes, "")
        self.assertGreaterEqual(len(set(world.data["layers"]["region"]) - {-1}), 3)
        for layer in "region", "layout_area":
            self.assertEqual(back.data["layers"][layer], world.data["layers"][layer], layer)

    def test_an_imported_map_makes_the_trip_too(self):
        world = imported(generate("civ5", "--size", "duel", seed=5).export("civ5", "a")[0])[0]
        world, site, _ = with_site_and_road(world, "city_state")
        back, notes = imported(world.export("tiled", "a.tmj")[0])
        for layer in "terrain", "relief", "feature", "resource", "river_edges", "river_clockwise", "road", "elevation":
            self.assertEqual(back.data["layers"][layer], world.data["layers"][layer], layer)
        self.assertEqual([(each["x"], each["y"]) for each in back.data["sites"]], [site])
        self.assertNotIn("estimated", notes)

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

    def test_a_map_comes_back_without_its_mask(self):
        mask = scratch("mask.png")
        picture = need_module("PIL.Image").new("L", (60, 40))
        picture.paste(255, (5, 5, 55, 35))
        picture.save(mask)
        world = generate("adventure", "--size", "40x30", "--players", "2", "--mask", str(mask))
        path, document = opened(world)
        mask.unlink()
        back, _ = saved(path, document)
        self.assertTrue(walls(world))
        for part in "layers", "obstacles", "zones":
            self.assertEqual(back.data[part], world.data[part], part)
        # An export of 0.2 lacks the property.
        document["properties"] = [each for each in document["properties"] if each["name"] != "map_json"]
        back, notes = saved(path, document)
        self.assertEqual(walls(back), walls(world))
        self.assertIn("estimated: elevation", notes)

    def test_obstacles_may_be_dragged_pasted_and_stamped(self):
        for grid in "hex", "hex-flat", "square":
            world = generate("adventure", "--size", "40x30", "--players", "2", "--grid", grid)
            path, document = opened(world)
            objects = layer_named(document, "obstacles")["objects"]
            direction = 1
            def moved(obstacle, world=world, direction=direction):
                return [world.step(tuple(tile), direction) for tile in obstacle["footprint"]]
            dragged, pasted = [index for index, each in enumerate(world.data["obstacles"])
                               if each["blocks"] and len(each["footprint"]) > 1
                               and all(tile and world.number("landmass", tile) >= 0 for tile in moved(each))][:2]
            start = world.starts[0]
            here, there = centre(document, *start), centre(document, *world.step(start, direction))
            def shifted(source, here=here, there=there):
                # Nobody drags to the exact pixel.
                return {**source, "x": source["x"] + there[0] - here[0] + 7, "y": source["y"] + there[1] - here[1] - 5}
            objects[dragged] = shifted(objects[dragged])
            width, height = document["tilewidth"], document["tileheight"]
            stamp = {"id": 9998, "gid": objects[pasted]["gid"], "x": there[0] - width / 2, "y": there[1] + height / 2,
                     "width": width, "height": height}
            layer_named(document, "starts")["objects"] += [{**shifted(objects[pasted]), "id": 9999}, stamp]
            back, _ = saved(path, document)
            expected = walls(world)
            expected.remove(sorted(map(tuple, world.data["obstacles"][dragged]["footprint"])))
            added = [sorted(moved(world.data["obstacles"][index])) for index in (dragged, pasted)]
            added.append([world.step(start, direction)])
            self.assertEqual(walls(back), sorted(expected + added), grid)
            self.assertEqual({back.number("passable", tile) for footprint in added for tile in footprint}, {0})

    def test_hidden_layers_override_nothing(self):
        world = small_world()
        path, document = opened(world)
        wood = next(index for index, tile in enumerate(world.tiles) if world.id("feature", tile) == "forest")
        draft = {**layer_named(document, "terrain"), "name": "draft", "visible": False,
                 "data": [global_id(document, "lake")] * len(world.tiles)}
        cleared = {**copy.deepcopy(layer_named(document, "feature")), "name": "second try"}
        cleared["data"][wood] = 0
        old_starts = {**copy.deepcopy(layer_named(document, "starts")), "name": "old starts", "visible": False}
        old_starts["objects"][0]["x"] += document["tilewidth"]
        for name in "feature", "resource", "starts":
            layer_named(document, name)["visible"] = False
        document["layers"] += [cleared, draft, old_starts]
        back, notes = saved(path, document)
        expected = copy.deepcopy(world.data["layers"])
        expected["feature"][wood] = -1
        for name in "terrain", "feature", "resource", "region":
            self.assertEqual(back.data["layers"][name], expected[name], name)
        self.assertEqual(back.starts, world.starts)
        for name in "draft", "feature", "old starts":
            self.assertIn(f'"{name}"', notes)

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
