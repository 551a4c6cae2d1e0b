import json
import unittest
from xml.etree import ElementTree

from grids import worlds_on_every_grid
from support import AWKWARD_NAME, generate, rename_all, scratch, small_world
from tiled_support import Image, as_tiled_reads, cells, centre, layers_of, properties, rasterize

SMALL = {"tile_width": 32}


def sample_maps():
    return *worlds_on_every_grid(), generate("board"), generate("catan"), generate("ti4"), generate("endless", "--window", "-20,-7,40x30")


def own_tileset():
    """Twenty tiles, as a path from any scratch folder."""
    path = scratch("mine.tsx")
    sheet = Image.new("RGB", (640, 36))
    sheet.paste((1, 2, 3), (32, 0, 64, 36))
    sheet.save(path.with_name("mine.png"))
    path.write_text('<tileset name="mine" tilewidth="32" tileheight="36" tilecount="20" columns="20">'
                    '<image source="mine.png" width="640" height="36"/></tileset>')
    return f"../{path.parent.name}/mine.tsx"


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
            for name in game_map.data["legend"].keys() - {"sites"}:
                self.assertEqual({(x - left, y - top): tiles[gid]["id"] for (x, y), gid in cells(layers[name]).items()},
                                 {tile: game_map.id(name, tile) for tile in game_map.tiles if game_map.id(name, tile)})
            for name, key, source in (("river_edges", "edges", "river_edges"), ("river_edges", "clockwise", "river_clockwise"),
                                            ("number", "number", "number")):
                if source in game_map.data["layers"]:
                    found = {tile: tiles[gid][key] for tile, gid in cells(layers[name]).items()}
                    self.assertEqual([found.get(tile, 0) for tile in game_map.tiles], game_map.data["layers"][source])
            for name, marked in ("road", 1), ("passable", 0):
                if name in game_map.data["layers"] and (name == "road" or document["infinite"]):
                    self.assertEqual({(x - left, y - top) for x, y in cells(layers[name])},
                                     {tile for tile in game_map.tiles if game_map.number(name, tile) == marked})
            if "river" in game_map.data["layers"] and "river_edges" not in game_map.data["layers"]:
                self.assertEqual({tile: tiles[gid]["downstream"] for tile, gid in cells(layers["river"]).items() if tiles[gid]["downstream"] >= 0},
                                 {tile: game_map.number("river", tile) for tile in game_map.tiles if game_map.number("river", tile) >= 0})
            objects = lambda name: layers.get(name, {}).get("objects", [])
            self.assertEqual([(item["x"], item["y"]) for item in objects("starts")], [centre(document, *start) for start in game_map.starts])
            self.assertEqual([(item["type"], properties(item)["tile_x"] - left, properties(item)["tile_y"] - top) for item in objects("sites")],
                             [(site["type"], site["x"], site["y"]) for site in game_map.data.get("sites", [])])
            self.assertEqual([(item["name"], properties(item)["tile_x"] - left, properties(item)["tile_y"] - top) for item in objects("obstacles")],
                             [(item["template"], item["x"], item["y"]) for item in game_map.data.get("obstacles", [])])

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

    def test_squares_as_diamonds(self):
        world = worlds_on_every_grid()[2]
        path, _ = world.export("tiled", "map.tmx", mapping={"orientation": "isometric", "tile_width": 32})
        document, picture = as_tiled_reads(path), rasterize(path, "--show-layer", "terrain")
        self.assertEqual((document["orientation"], document["tileheight"]), ("isometric", 16))
        rise = picture.height - (world.width + world.height) * 8
        for tile in world.tiles:
            x, y = centre(document, *tile)
            self.assertEqual("#%02x%02x%02x" % picture.getpixel((x, y + rise))[:3], world.entry("terrain", tile)["colour"])
        self.assertEqual([(item["x"] // 16, item["y"] // 16) for item in layers_of(document)["starts"]["objects"]], world.starts)
        self.assertIn("made of hexes", small_world().refusal("tiled", "a.tmj", mapping={"orientation": "isometric"}))

    def test_road_pieces_meet(self):
        for world in worlds_on_every_grid():
            document = json.loads(world.export("tiled", "map.tmj", mapping=SMALL)[0].read_text(encoding="utf-8"))
            tiles = {tile["id"] + 1: properties(tile) for tile in document["tilesets"][0]["tiles"]}
            names = {"hex": "E SE SW W NW NE", "hex-flat": "SE S SW NW N NE", "square": "E S W N NE SE SW NW", "iso": "SE SW NW NE E S W N"}[world.data["grid"]["shape"]].split()
            steps = lambda tile: dict(zip(names, world.sides(tile) + ([(1, 0), (0, 2), (-1, 0), (0, -2)] if names[:2] == ["SE", "SW"] else [(1, -1), (1, 1), (-1, 1), (-1, -1)])))
            links = {(tile, world.offset(tile, *steps(tile)[side]))
                     for tile, gid in cells(layers_of(document)["road"]).items() for side in tiles[gid]["sides"].split()}
            self.assertGreater(len(links), 20)
            self.assertEqual(links, {(b, a) for a, b in links})
            self.assertTrue(all(b in world.neighbours(a) for a, b in links))

    def test_importers_that_ignore_spacing_or_the_hex_side_agree_with_tiled(self):
        window = generate("endless", "--window", "-20,-7,40x30")
        for game_map, widths in (window, (8, 16, 32)), *((world, (16, 32, 64)) for world in worlds_on_every_grid()[:2]), (generate("board"), (128,)):
            for width in widths:
                document = json.loads(game_map.export("tiled", "a.tmj", mapping={"tile_width": width})[0].read_text(encoding="utf-8"))
                sheet = document["tilesets"][0]
                self.assertEqual(sheet["imagewidth"] // sheet["tilewidth"], sheet["columns"])
                if "hexsidelength" in document:
                    tips = document["tilewidth" if document["staggeraxis"] == "x" else "tileheight"]
                    self.assertEqual((tips + document["hexsidelength"]) // 2, 0.75 * tips)
        self.assertIn("YATI", small_world().export("tiled", "a.tmj", mapping={"tile_height": 74})[1]["notes"][0])

    def test_own_names_and_own_tileset(self):
        world = small_world()
        mapping = {"tileset": own_tileset(), "terrain": {"grassland": "Meadow", "ocean": 1}}
        path, _ = world.export("tiled", "map.tmx", mapping=mapping)
        self.assertIn("Meadow", [tile.get("type") for tile in ElementTree.parse(path).iter("tile")])
        document, picture = as_tiled_reads(path), rasterize(path, "--show-layer", "terrain")
        self.assertEqual(document["tilewidth"], 32)
        self.assertEqual(json.loads(properties(document)["own_tiles"]), {"terrain": {"1": "ocean"}})
        for tile in world.tiles:
            self.assertEqual(picture.getpixel(centre(document, *tile)) == (1, 2, 3, 255), world.id("terrain", tile) == "ocean")

    def test_keys_variants_and_omissions(self):
        world = small_world()
        mapping = {"tileset": own_tileset(), "terrain": {"ocean": [2, 3, 4]}, "region": False,
                   "feature": {"forest": 5, "forest on hills": 6, "reef": "", "forrest on hils": 0}, "relief": {"hills on plains": "Downs"},
                   "resource": {"luxury": 7}, "river": {"river W E": 8, "river": 9}, "obstacles": {"tree": 10, "rock": ""}}
        path, result = world.export("tiled", "map.tmj", mapping=mapping)
        self.assertRegex(" ".join(result["notes"]), 'did you mean "forest".*did you mean "hills"')
        document = as_tiled_reads(path)
        first, layers = document["tilesets"][1]["firstgid"], layers_of(document)
        own = lambda name: {tile: gid - first for tile, gid in cells(layers[name]).items() if gid >= first}
        where = lambda layer, name: {tile for tile in world.tiles if world.id(layer, tile) == name}
        self.assertEqual((own("terrain").keys(), set(own("terrain").values())), (where("terrain", "ocean"), {2, 3, 4}))
        self.assertEqual(own("feature"), {tile: 6 if world.id("relief", tile) == "hills" else 5 for tile in where("feature", "forest")})
        self.assertEqual(set(own("feature").values()), {5, 6})
        self.assertFalse(where("feature", "reef") & cells(layers["feature"]).keys())
        types = {tile["id"] + 1: tile["type"] for tile in document["tilesets"][0]["tiles"]}
        self.assertEqual({tile for tile, gid in cells(layers["relief"]).items() if types[gid] == "Downs"},
                         where("relief", "hills") & where("terrain", "plains"))
        self.assertEqual(own("resource").keys(), {tile for tile in world.tiles if world.entry("resource", tile).get("class") == "luxury"})
        self.assertNotIn("region", layers)
        self.assertEqual(own("river").keys(), cells(layers["river"]).keys())
        for tile, piece in own("river").items():
            ways = {side for side in range(6) if world.number("river", tile) == side
                    or world.step(tile, side) and world.number("river", world.step(tile, side)) == (side + 3) % 6}
            self.assertEqual(piece, 8 if ways == {0, 3} else 9)
        self.assertEqual([(item["type"], item["gid"] == first + 10) for item in layers["obstacles"]["objects"]],
                         [(item["type"], item["type"] == "tree") for item in world.data["obstacles"] if item["type"] != "rock"])
        bare = layers_of(as_tiled_reads(world.export("tiled", "map.tmj", mapping={"river": False, "obstacles": ""})[0]))
        self.assertFalse(bare.keys() & {"river", "obstacles"})

    def test_a_mapping_is_checked_against_its_tileset(self):
        refusal = lambda **mapping: small_world().refusal("tiled", "a.tmj", mapping=mapping)
        for row in 999, 20, [1, 20]:
            self.assertRegex(refusal(tileset=own_tileset(), terrain={"ocean": row}), "mapping.json:1: terrain.ocean.*its tiles are 0 to 19")
        self.assertRegex(refusal(tileset="gone.tsx"), 'mapping.json:1: tileset.*"gone.tsx" is not there')
        self.assertIn('no side "N"', refusal(river={"river N S": ""}))

    def test_a_far_window_is_moved_and_reported(self):
        path, result = generate("endless", "--window", "2147483600,-2147483648,20x20").export("tiled", "far.tmj")
        self.assertIn("starts at 0,0", result["notes"][0])
        document = as_tiled_reads(path)
        self.assertEqual(min(cells(document["layers"][0])), (0, 0))
        self.assertEqual(properties(document)["origin_y"], -2147483648)


unittest.main()
