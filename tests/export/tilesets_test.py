"""Endless maps from Tiled's tilesets and painted maps: what is read, drawn and exported."""
import collections
import itertools
import json
import random
import shutil
import unittest

from support import Map, mapgen, need_module, save_json, scratch
from tiled_support import Image, as_tiled_reads, cells, layers_of, rasterize

ImageFilter = need_module("PIL.ImageFilter")
BARE = (0xD9, 0xD5, 0xC9)


def corner_tiles(colours):
    """Every tile of some colours, as its top right, bottom right, bottom left and top left."""
    return list(itertools.product(colours, repeat=4))


def wang_xml(tiles, names=("sand", "rock")):
    colours = "".join(f'<wangcolor name="{name}" color="#ff0000"/>' for name in names)
    items = "".join(f'<wangtile tileid="{index}" wangid="0,{a},0,{b},0,{c},0,{d}"/>'
                    for index, (a, b, c, d) in enumerate(tiles))
    return f'<wangsets><wangset name="Ground" type="corner">{colours}{items}</wangset></wangsets>'


PAIR = corner_tiles((1, 2))


def tileset(content, size=(8, 8), image='<image source="art/my sheet.png"/>', attributes="", name="set.tsx"):
    """A tileset with a sheet of 16 tiles in which no two pixels are alike."""
    path = scratch(name)
    (path.parent / "art").mkdir()
    sheet = Image.new("RGBA", (size[0] * 4, size[1] * 4))
    sheet.putdata([(x * 3, y * 3, 90, 255) for y in range(sheet.height) for x in range(sheet.width)])
    sheet.save(path.parent / "art/my sheet.png")
    path.write_text(f'<tileset name="set" tilewidth="{size[0]}" tileheight="{size[1]}" {attributes}>'
                    f"{image}{content}</tileset>")
    return path


def make(flag, path, *arguments, window="0,0,64x48", seed=1):
    folder = scratch("made")
    result = mapgen("--preset", "endless", flag, path, "--seed", seed, "--window", window, "--jobs", 1,
                    "--write", "map", "--out", folder, *arguments)
    made = Map((folder / "map.json").read_text(encoding="utf-8"))
    made.path, made.warnings = folder / "map.json", result.stderr
    made.picture = Image.open(folder / "map.png").convert("RGB")
    return made


def refusal(flag, path, *arguments, status=2):
    return mapgen("--preset", "endless", flag, path, "--write", "none", *arguments, status=(status,)).stderr


def ids_of(made):
    return [made.id("tile", tile) for tile in made.tiles]


def terrain_shares(made):
    counts = collections.Counter(made.entry("tile", tile).get("terrain") for tile in made.tiles)
    return {name: count / len(made.tiles) for name, count in counts.items()}


def pairs_of(rows):
    across = {("east", a, b) for row in rows for a, b in itertools.pairwise(row)}
    return across | {("south", a, b) for column in zip(*rows, strict=True) for a, b in itertools.pairwise(column)}


def art_part(picture):
    """The box around what has the sheet's blue, and that part of the picture."""
    mask = picture.getchannel("B").point(lambda blue: 255 * (blue == 90))
    # This rubs out the stray pixels of lettering.
    return picture.convert("RGB").crop(mask.filter(ImageFilter.MinFilter).filter(ImageFilter.MaxFilter).getbbox())


class WangSets(unittest.TestCase):
    def test_older_formats_and_maps_give_the_same_tiles(self):
        wanted = ids_of(make("--tileset", tileset(wang_xml(PAIR))))
        terrains = '<terraintypes><terrain name="sand"/><terrain name="rock"/></terraintypes>' + "".join(
            f'<tile id="{index}" terrain="{d - 1},{a - 1},{c - 1},{b - 1}"/>'
            for index, (a, b, c, d) in enumerate(PAIR))
        packed = '<wangsets><wangset><wangcornercolor name="sand"/><wangcornercolor name="rock"/>' + "".join(
            f'<wangtile tileid="{index}" wangid="0x{d}0{c}0{b}0{a}0"/>' for index, (a, b, c, d) in enumerate(PAIR))
        old_json = {"tilewidth": 8, "tileheight": 8, "terrains": [{"name": "sand"}, {"name": "rock"}], "tiles": {
            str(index): {"terrain": [d - 1, a - 1, c - 1, b - 1]} for index, (a, b, c, d) in enumerate(PAIR)}}
        inside = {"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
                  "tilesets": [{"firstgid": 1, "tilecount": 1}, {"firstgid": 2, **old_json}]}
        packed += "</wangset></wangsets>"
        for path in tileset(terrains), tileset(packed), save_json(old_json), save_json(inside):
            self.assertEqual(ids_of(make("--tileset", path)), wanted, path.read_text())

    def test_a_small_window_has_regions_of_both_colours(self):
        path = tileset(wang_xml(PAIR))
        for seed in range(8):
            made = make("--tileset", path, "--width", 64, seed=seed)
            self.assertGreater(min(terrain_shares(made).get(name, 0) for name in ("sand", "rock")), 0.1)
            self.assertGreater(sum(name in ("0", "15") for name in ids_of(made)), 0.6 * len(made.tiles))

    def test_a_set_without_roads_or_water_reports_no_sites_routes_or_rivers(self):
        made = make("--tileset", tileset(wang_xml(PAIR)), "--width", 64, window="0,0,80x50")
        self.assertEqual([name for name in ("sites", "routes", "rivers") if made.data.get(name)], [])

    def test_colours_that_never_appear_are_named(self):
        path = tileset(wang_xml([*PAIR, (3, 3, 3, 3)], ("sand", "rock", "ice")), image="")
        self.assertRegex(make("--tileset", path).warnings, "never appear, since no tiles lead from sand or rock.*: ice")
        self.assertIn(": ice", mapgen("check", path).stderr)

    def test_colours_can_be_chosen_from_a_large_set(self):
        path = tileset(wang_xml(corner_tiles(range(1, 7)), "abcdef"), image="")
        self.assertRegex(refusal("--tileset", path), "more than 1024 tiles.*--colours.*a, b, c, d, e, f")
        self.assertEqual(terrain_shares(make("--tileset", path, "--colours", "B, f")).keys(), {"b", "f"})
        self.assertIn("each orientation: 81", mapgen("check", path, "--colours", "a,b,c").stdout)
        self.assertIn('no colour "g"', refusal("--tileset", path, "--colours", "g"))

    def test_a_large_set_that_cannot_fill_the_plane_is_diagnosed(self):
        tiles = random.Random(1).sample([tile for tile in corner_tiles(range(10)) if len(set(tile)) > 1], 260)
        path = save_json({"materials": [{"id": f"m{index}"} for index in range(10)], "tiles": [
            {"id": f"t{index}", "corners": [f"m{corner}" for corner in tile]} for index, tile in enumerate(tiles)]})
        self.assertRegex(refusal("--tileset", path, status=3), "covers the plane.*can never be placed")

    def test_shapes_and_properties_block(self):
        said = '<tile id="{}"><properties><property name="{}" {}/></properties>{}</tile>'.format
        shape = '<objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup>'
        tiles = (f'<tile id="15">{shape}</tile><tile id="1"><objectgroup/></tile>'
                 + said(2, "Solid", 'value="true"', "") + said(3, "walkable", 'type="bool" value="false"', "")
                 + said(4, "passable", 'type="bool" value="true"', shape))
        made = make("--tileset", tileset(tiles + wang_xml(PAIR)))
        self.assertEqual(made.data["layers"]["passable"], [int(name not in ("15", "2", "3")) for name in ids_of(made)])
        wet = '><properties><property name="blocks" type="bool" value="true"/></properties></wangcolor><wangtile'
        legend = make("--tileset", tileset(wang_xml(PAIR).replace("/><wangtile", wet, 1))).data["legend"]["tile"]
        self.assertEqual([entry["passable"] for entry in legend], [tile.count(2) < 2 for tile in PAIR])


class Art(unittest.TestCase):
    def test_our_picture_is_what_tiled_draws_from_the_export(self):
        turning = '<transformations hflip="1" vflip="1" rotate="1"/>'
        diamonds = '<grid orientation="isometric" width="16" height="8"/><tileoffset x="0" y="4"/>'
        for size, content in ((8, 8), turning), ((16, 8), ""), ((16, 16), diamonds):
            path = tileset(content + wang_xml(PAIR), size)
            made = make("--tileset", path, "--set", "collapse.steered=false", window="0,0,16x16")
            ours = art_part(made.picture)
            theirs = art_part(rasterize(made.export("tiled", "map.tmx")[0]))
            if content == diamonds:
                # The rasterizer cuts off the 4 pixels by which these tiles overhang the map, above and below.
                overhang = round(4 * ours.width / theirs.width)
                ours = ours.crop((0, overhang, ours.width, ours.height - overhang))
            self.assertAlmostEqual(ours.width / ours.height, theirs.width / theirs.height, delta=0.03)
            ours = ours.resize(theirs.size, Image.Resampling.NEAREST)
            same = sum(a == b or b[2] != 90 for a, b in zip(ours.getdata(), theirs.getdata(), strict=True))
            self.assertGreater(same, 0.98 * ours.width * ours.height, size)

    def test_transparent_pixels_show_bare_ground(self):
        path = tileset(wang_xml(corner_tiles((0, 1))[1:], ["slab"]), image='<image source="a.png" trans="ff00ff"/>')
        sheet = Image.new("RGBA", (32, 32))
        sheet.putdata([(255, 0, 255, 255), (0, 0, 255, 0), (0, 200, 0, 255), (0, 200, 0, 255)] * 256)
        sheet.save(path.with_name("a.png"))
        made = make("--tileset", path, "--set", "base.moisture.wavelength=8", window="0,0,20x20")
        middle = made.picture.crop((200, 300, 1000, 1000))
        self.assertEqual({colour for _, colour in middle.getcolors()}, {BARE, (0, 200, 0)})
        made = make("--tileset", path, "--width", 64)
        painted = cells(layers_of(as_tiled_reads(made.export("tiled", "a.tmj")[0]))["tile"])
        self.assertEqual(painted.keys(), {tile for tile in made.tiles if made.id("tile", tile) != "empty"})
        self.assertLess(len(painted), 0.9 * len(made.tiles))

    def test_a_tile_is_its_part_of_an_atlas(self):
        tile = '<tile id="0" x="8" y="16" width="8" height="8"><image source="art/my sheet.png"/></tile>'
        picture = art_part(make("--tileset", tileset(tile + wang_xml(PAIR[:1]), image=""), window="0,0,4x4").picture)
        self.assertEqual(picture.getextrema(), ((24, 45), (48, 69), (90, 90)))

    def test_the_export_refers_to_the_tileset_or_brings_a_whole_copy(self):
        path = tileset(wang_xml(PAIR))
        made = make("--tileset", path, window="-5,3,20x20")
        out, _ = made.export("tiled", "a.tmj", "--tileset", path)
        reference = json.loads(out.read_text())["tilesets"][-1]
        self.assertEqual((out.parent / reference["source"]).resolve(), path.resolve())
        painted = cells(layers_of(as_tiled_reads(out))["tile"])
        self.assertEqual([str(painted[x - 5, y + 3] - reference["firstgid"]) for x, y in made.tiles], ids_of(made))
        wanted = rasterize(out)
        shutil.rmtree(path.parent)
        out, result = made.export("tiled", "a.tmj")
        self.assertIn("is a copy of your tileset", result["notes"][-1])
        self.assertEqual(out.with_name("a.tiles1.tsx").read_text().count("<wangtile"), 16)
        self.assertEqual(rasterize(out), wanted)


class Samples(unittest.TestCase):
    @staticmethod
    def painted(extra=""):
        """Ponds of nine tiles on grass, with a post on a second layer; and its rows as our ids."""
        ground = [[0] * 20 for _ in range(16)]
        for left, top, side in (1, 1, 7), (11, 2, 4), (10, 8, 7):
            for x, y in itertools.product(range(side), repeat=2):
                ground[top + y][left + x] = 1 + (x > 0) + (x == side - 1) + 3 * ((y > 0) + (y == side - 1))
        posts = {(3, 11), (6, 13)}
        layer = '<layer name="{}" {}><data encoding="csv">{}</data></layer>'.format
        path = tileset('<tile id="5"><objectgroup><object/></objectgroup></tile>').with_name("sample.tmx")
        path.write_text(
            f'<map width="20" height="16" tilewidth="8" tileheight="8" {extra}><tileset firstgid="1" source="set.tsx"/>'
            + layer("Ground", "", ",".join(str(tile + 1) for row in ground for tile in row))
            + layer("Things", "", ",".join(str(13 * ((x, y) in posts)) for y in range(16) for x in range(20)))
            + layer("Notes", 'visible="0"', ",".join(["16"] * 320)) + "</map>")
        return path, [[f"{tile}+12" if (x, y) in posts else str(tile) for x, tile in enumerate(row)]
                      for y, row in enumerate(ground)]

    def test_maps_have_only_painted_pairs_in_about_the_painted_shares(self):
        path, rows = self.painted()
        wanted = collections.Counter(itertools.chain(*rows))
        for seed in range(3):
            made = make("--sample", path, "--width", 64, window="-900,40,96x96", seed=seed)
            names = ids_of(made)
            self.assertLessEqual(pairs_of([names[start:start + 96] for start in range(0, 96 * 96, 96)]), pairs_of(rows))
            self.assertEqual(set(names), wanted.keys())
            misses = [abs(names.count(name) / 96**2 - count / 320) for name, count in wanted.items()]
            self.assertLess(sum(misses) / 2, 0.2)
            self.assertEqual(made.data["layers"]["passable"], [int(name != "5") for name in names])
        mapgen("check", made.path, "--reproduce")

    def test_the_export_has_the_layers_of_the_sample_and_serves_as_a_stamp(self):
        path, _ = self.painted()
        made = make("--sample", path, window="0,0,32x32")
        out, _ = made.export("tiled", "a.tmx", "--sample", path)
        layers = layers_of(as_tiled_reads(out))
        posts = {tile for tile in made.tiles if made.id("tile", tile) == "0+12"}
        self.assertEqual((len(cells(layers["Ground"])), cells(layers["Things"]).keys()), (1024, posts))
        self.assertTrue(posts)
        stamped = make("--sample", path, "--stamp", f"{path}@0,0", window="0,0,20x16", seed=2)
        self.assertEqual(ids_of(stamped), list(itertools.chain(*self.painted()[1])))

    def test_layers_can_be_chosen_and_misuse_is_explained(self):
        path, _ = self.painted()
        self.assertNotIn("0+12", ids_of(make("--sample", path, "--subset", "Ground")))
        self.assertIn('did you mean "Ground"', refusal("--sample", path, "--subset", "ground"))
        self.assertIn("--sample", refusal("--tileset", path))
        self.assertIn("--tileset", refusal("--sample", path.with_name("set.tsx")))
        self.assertIn("leave one out", refusal("--sample", path, "--tileset", path))
        self.assertIn("made of squares", refusal("--sample", self.painted('orientation="hexagonal"')[0]))
        self.assertIn("each orientation: 11", mapgen("check", path).stdout)


unittest.main()
