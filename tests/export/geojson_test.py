import collections
import json
import random
import re
import subprocess
import unittest

from grids import worlds_on_every_grid
from support import need_program, small_world

OGRINFO = need_program("ogrinfo")


def ask_gdal(path, column, where="1"):
    query = f"SELECT {column} AS answer FROM map WHERE {where}"
    output = subprocess.run([OGRINFO, "-ro", "-q", "-dialect", "SQLite", "-sql", query, path],
                            capture_output=True, text=True, check=True).stdout
    return [float(value) for value in re.findall(r"answer \(\w+\) = (\S+)", output)]


def features_of(world, **options):
    path, _ = world.export("geojson", "map.geojson", **options)
    kinds = collections.defaultdict(list)
    for feature in json.loads(path.read_text())["features"]:
        kinds[feature["properties"]["kind"]].append((feature["properties"], feature["geometry"]["coordinates"]))
    return path, kinds


def area_of(ring):
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(ring, ring[1:])) / 2


def speckle(data):
    """Holes, islands in holes, and pieces on every edge."""
    dice = random.Random(1)
    count = len(data["layers"]["plate"])
    data["layers"]["plate"] = dice.choices([0, 1, 2], [6, 3, 1], k=count)
    data["layers"]["river"] = dice.choices(range(-1, 6 if "hex" in data["grid"]["shape"] else 4), k=count)


class GeoJson(unittest.TestCase):
    def test_valid_and_cut_at_the_antimeridian(self):
        for wrap in "x", "xy", "none":
            for world in *worlds_on_every_grid(wrap), *(each.edited(speckle) for each in worlds_on_every_grid(wrap)):
                path, kinds = features_of(world)
                self.assertEqual(ask_gdal(path, "ST_IsValid(geometry)"), [1] * sum(map(len, kinds.values())))
                polygons = [p for kind in ("plate", "landmass", "lake", "territory", "climate") for _, shape in kinds[kind] for p in shape]
                for outside, *holes in polygons:
                    self.assertGreater(area_of(outside), 0)
                    self.assertTrue(all(area_of(hole) < 0 for hole in holes))
                for line in [ring for polygon in polygons for ring in polygon] + [part for _, shape in kinds["river"] + kinds["road"] for part in shape]:
                    self.assertTrue(all(abs(x) <= 180 and abs(y) <= 90 for x, y in line))
                    self.assertLess(max(abs(a[0] - b[0]) for a, b in zip(line, line[1:])), 90)

    def test_areas_are_those_of_the_tiles(self):
        for world in worlds_on_every_grid("xy")[:4]:  # the outer rows of iso squares lose their tips at the poles
            world = world.edited(speckle)
            path, kinds = features_of(world, mapping={"bounds": {"south": -90, "north": 90}})
            tile_area = 360 * 180 / len(world.tiles)
            for kind in "plate", "landmass", "climate":
                counts = collections.Counter(value for value in world.data["layers"][kind] if value >= 0)
                self.assertEqual({properties["index"]: properties["tiles"] for properties, _ in kinds[kind]}, counts)
                for area, (_, count) in zip(ask_gdal(path, "ST_Area(geometry)", f"kind = '{kind}'"), sorted(counts.items()), strict=True):
                    self.assertAlmostEqual(area / tile_area, count, places=4)
            self.assertAlmostEqual(ask_gdal(path, "ST_Area(ST_Union(geometry))", "kind = 'plate'")[0], 360 * 180, places=3)

    def test_edge_rivers_roads_and_sites(self):
        for world in worlds_on_every_grid():
            path, kinds = features_of(world)
            self.assertEqual([(p["type"], p["x"], p["y"]) for p, _ in kinds["site"]], [(s["type"], s["x"], s["y"]) for s in world.data["sites"]])
            self.assertEqual({p["code"] for p, _ in kinds["climate"]}, {world.id("climate", tile) for tile in world.tiles} - {None})
            on_road = "(SELECT ST_Distance(ST_Collect(r.geometry), map.geometry) < 1e-6 FROM map r WHERE r.kind = 'road')"
            self.assertEqual(ask_gdal(path, on_road, "kind = 'site'"), [world.number("road", (s["x"], s["y"])) for s in world.data["sites"]])
            if "river_edges" in world.data["layers"]:
                self.assertEqual(sum(p["tiles"] for p, _ in kinds["river"]), sum(bits.bit_count() for bits in world.data["layers"]["river_clockwise"]))
                self.assertLess(len(kinds["river"]), sum(p["tiles"] for p, _ in kinds["river"]))

    def test_a_part_of_the_globe(self):
        world = small_world("--latitudes", "20..50", "--players", 0)
        for mapping, span in (None, (20, 50)), ({"bounds": {"north": 90}}, (20, 90)):
            latitudes = [y for _, shape in features_of(world, mapping=mapping)[1]["plate"] for polygon in shape for _, y in polygon[0]]
            self.assertEqual((min(latitudes), max(latitudes)), span)

    def test_lakes_rivers_and_starts(self):
        for seed in 1, 2, 3:
            world = small_world(seed=seed)
            path, kinds = features_of(world)
            tiles = lambda kind: sum(properties["tiles"] for properties, _ in kinds[kind])
            self.assertEqual(tiles("lake"), sum(world.id("terrain", tile) == "lake" for tile in world.tiles))
            self.assertEqual(tiles("river"), sum(value >= 0 for value in world.data["layers"]["river"]))
            self.assertEqual([(p["x"], p["y"]) for p, _ in kinds["start"]], world.starts)
            for (_, y), (_, point) in zip(world.starts, kinds["start"]):
                self.assertAlmostEqual(point[1], 90 - 180 * (y + 0.5) / world.height)
            own_land = "(SELECT ST_Covers(t.geometry, map.geometry) FROM map t WHERE t.kind = 'territory' AND t.\"index\" = map.\"index\")"
            self.assertEqual(ask_gdal(path, own_land, "kind = 'start'"), [1] * len(world.starts))

    def test_mapping(self):
        _, kinds = features_of(small_world(), mapping={"bounds": {"west": 10, "east": 20}, "kinds": {"plate": "Platte"}})
        longitudes = [x for _, shape in kinds["Platte"] for polygon in shape for x, _ in polygon[0]]
        self.assertEqual((min(longitudes), max(longitudes)), (10, 20))


unittest.main()
