import json
import os
import subprocess
import unittest
from xml.etree import ElementTree

from support import AWKWARD_NAME, generate, need_module, need_program, rename_all, scratch, small_world

RASTERIZER = need_program("tmxrasterizer")
TILED = need_program("tiled")
Image = need_module("PIL.Image")
SMALL = {"tile_width": 32}


def run_qt(*command):
    home = scratch("home").parent
    subprocess.run(command, env=dict(os.environ, QT_QPA_PLATFORM="offscreen", HOME=str(home), XDG_RUNTIME_DIR=str(home)),
                   capture_output=True, timeout=120, check=True)


def rasterize(path, *arguments):
    picture = scratch("map.png")
    run_qt(RASTERIZER, "--no-smoothing", *arguments, path, picture)
    return Image.open(picture).convert("RGBA")


def as_tiled_reads(path):
    copy = path.with_name("copy.tmj")
    run_qt(TILED, "--export-map", "json", path, copy)
    return json.loads(copy.read_text(encoding="utf-8"))


def properties(holder):
    return {item["name"]: item["value"] for item in holder.get("properties", [])}


def cells(layer):
    return {(part.get("x", 0) + index % part["width"], part.get("y", 0) + index // part["width"]): gid
            for part in layer.get("chunks", [layer]) for index, gid in enumerate(part["data"]) if gid}


def centre(document, x, y):
    width, height = document["tilewidth"], document["tileheight"]
    if document["orientation"] == "orthogonal":
        return x * width + width // 2, y * height + height // 2
    return x * width + (1 + y % 2) * width // 2, y * (height + document["hexsidelength"]) // 2 + height // 2


def sample_maps():
    return small_world(), generate("board"), generate("endless", "--window", "-20,-7,40x30")


class Tiled(unittest.TestCase):
    def test_tiled_reads_both_formats_as_our_map(self):
        for game_map in sample_maps():
            game_map = game_map.edited(rename_all)
            document = as_tiled_reads(game_map.export("tiled", "my é map.tmx", mapping=SMALL)[0])
            self.assertEqual(document, as_tiled_reads(game_map.export("tiled", "my é map.tmj", mapping=SMALL)[0]))
            self.assertEqual(properties(document)["preset"], AWKWARD_NAME)
            self.assertEqual(document["infinite"], game_map.data["kind"] == "endless")
            left, top = game_map.data["grid"].get("origin", (0, 0))
            tiles = {tile["id"] + 1: properties(tile) for tile in document["tilesets"][0]["tiles"]}
            layers = {layer["name"]: layer for layer in document["layers"]}
            for name in game_map.data["legend"]:
                self.assertEqual({(x - left, y - top): tiles[gid]["id"] for (x, y), gid in cells(layers[name]).items()},
                                 {tile: game_map.id(name, tile) for tile in game_map.tiles if game_map.id(name, tile)})
            if "river" in game_map.data["layers"]:
                self.assertEqual({tile: tiles[gid]["downstream"] for tile, gid in cells(layers["river"]).items() if tiles[gid]["downstream"] >= 0},
                                 {tile: game_map.number("river", tile) for tile in game_map.tiles if game_map.number("river", tile) >= 0})
            objects = lambda name: layers.get(name, {}).get("objects", [])
            self.assertEqual([(item["x"], item["y"]) for item in objects("starts")], [centre(document, *start) for start in game_map.starts])
            self.assertEqual([(item["name"], properties(item)["tile_x"] - left, properties(item)["tile_y"] - top) for item in objects("obstacles")],
                             [(item["template"], item["x"], item["y"]) for item in game_map.data["obstacles"]])

    def test_each_tile_shows_its_own_art(self):
        """The rasterizer exits 0 on a bad tile id or a missing image, so its pixels are compared."""
        for game_map in sample_maps():
            path, _ = game_map.export("tiled", "map.tmj", mapping=SMALL)
            document = json.loads(path.read_text(encoding="utf-8"))
            tileset, ground = document["tilesets"][0], document["layers"][0]
            sheet = Image.open(path.with_name(tileset["image"])).convert("RGBA")
            picture = rasterize(path, *(word for layer in document["layers"][1:] for word in ("--hide-layer", layer["name"])))
            for (x, y), gid in cells(ground).items():
                row, column = divmod(gid - 1, tileset["columns"])
                art = sheet.getpixel(tuple(tileset["margin"] + index * (tileset[side] + tileset["spacing"]) + tileset[side] // 2
                                           for index, side in ((column, "tilewidth"), (row, "tileheight"))))
                self.assertEqual(art[3], 255)
                self.assertEqual(picture.getpixel(centre(document, x - ground.get("startx", 0), y - ground.get("starty", 0))), art)
                if game_map.data["kind"] == "world":
                    self.assertEqual("#%02x%02x%02x" % art[:3], game_map.entry("terrain", (x, y))["colour"])
            if game_map.data["kind"] == "world":
                inside = picture.crop((32, 32, picture.width - 32, picture.height - 32))
                self.assertEqual(inside.getchannel("A").getextrema(), (255, 255), "gaps show between the hexes")

    def test_own_names_and_own_tileset(self):
        world = small_world()
        mapping = {"tileset": "mine.tsx", "tile_width": 32, "terrain": {"grassland": "Meadow", "ocean": 1}}
        path, _ = world.export("tiled", "map.tmx", mapping=mapping)
        self.assertIn("Meadow", [tile.get("type") for tile in ElementTree.parse(path).iter("tile")])
        sheet = Image.new("RGB", (64, 36))
        sheet.paste((1, 2, 3), (32, 0, 64, 36))
        sheet.save(path.with_name("mine.png"))
        path.with_name("mine.tsx").write_text('<tileset name="mine" tilewidth="32" tileheight="36" tilecount="2" columns="2">'
                                              '<image source="mine.png" width="64" height="36"/></tileset>')
        document, picture = as_tiled_reads(path), rasterize(path, "--show-layer", "terrain")
        for tile in world.tiles:
            self.assertEqual(picture.getpixel(centre(document, *tile)) == (1, 2, 3, 255), world.id("terrain", tile) == "ocean")

    def test_a_far_window_is_moved_and_reported(self):
        path, result = generate("endless", "--window", "2147483600,-2147483648,20x20").export("tiled", "far.tmj")
        self.assertIn("starts at 0,0", result["notes"][0])
        document = as_tiled_reads(path)
        self.assertEqual(min(cells(document["layers"][0])), (0, 0))
        self.assertEqual(properties(document)["origin_y"], -2147483648)


unittest.main()
