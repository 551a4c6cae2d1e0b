"""Places, names and provinces, checked from map.json with a grid of the test's own."""
import collections
import json
import re
import statistics
import unittest

from support import BOARD, ENDLESS, WORLD, Case

LAYER_OF_KIND = {kind: layer for layer, kinds in {
    "place_body": "continent island ocean sea gulf strait lake", "place_landscape": "range desert forest region",
    "place_river": "river", "province": "province"}.items() for kind in kinds.split()}

SMALL = ["--size", "48x32", "--players", "2"]
VARIETY = [
    [], ["--preset", "pangaea", "--rivers", "edges"], ["--preset", "archipelago", "--wrap", "xy"],
    ["--preset", "inland-sea"], ["--preset", "fractal", "--grid", "hex-flat"], ["--grid", "square", "--wrap", "none"],
    ["--preset", "freeciv"], ["--grid", "square", "--rivers", "edges"], ["--grid", "iso"]]


class World:
    def __init__(self, document):
        self.document, self.layers, self.places = document, document["layers"], document["places"]
        self.grid = document["grid"]
        self.width, self.height = self.grid["width"], self.grid["height"]
        self.provinces = [place for place in self.places if place["kind"] == "province"]
        self.land = {tile for tile in range(self.width * self.height) if not self.entry("terrain", tile).get("water")}
        self.extents = collections.defaultdict(set)
        for name in set(LAYER_OF_KIND.values()) & set(self.layers):
            for tile, index in enumerate(self.layers[name]):
                if index >= 0:
                    self.extents[(self.provinces if name == "province" else self.places)[index]["id"]].add(tile)

    def entry(self, layer, tile):
        index = self.layers[layer][tile]
        return self.document["legend"][layer][index] if index >= 0 else {}

    def tile(self, x, y):
        return y * self.width + x

    def tiles_of(self, place):
        return self.extents[place["id"]] if place["kind"] in LAYER_OF_KIND else {self.tile(place["x"], place["y"])}

    def neighbours(self, tile):
        y, x = divmod(tile, self.width)
        if self.grid["shape"] == "hex":
            steps = [(1, 0), (y % 2, 1), (y % 2 - 1, 1), (-1, 0), (y % 2 - 1, -1), (y % 2, -1)]
        elif self.grid["shape"] == "hex-flat":
            steps = [(1, x % 2), (0, 1), (-1, x % 2), (-1, x % 2 - 1), (0, -1), (1, x % 2 - 1)]
        elif self.grid["shape"] == "iso":
            steps = [(y % 2, 1), (y % 2 - 1, 1), (y % 2 - 1, -1), (y % 2, -1), (1, 0), (-1, 0), (0, 2), (0, -2)]
        else:
            steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
        steps = steps if "hex" in self.grid["shape"] else steps[:self.grid.get("neighbours", 4)]
        wrap = self.grid["wrap"]
        return [self.tile((x + a) % self.width, (y + b) % self.height) for a, b in steps
                if ("x" in wrap or 0 <= x + a < self.width) and ("y" in wrap or 0 <= y + b < self.height)]

    def pieces(self, tiles):
        left, found = set(tiles), []
        while left:
            piece = [left.pop()]
            for tile in piece:
                near = left.intersection(self.neighbours(tile))
                left -= near
                piece += near
            found.append(set(piece))
        return found


class WorldCase(Case):
    def world(self, *words):
        return World(json.loads(self.mapgen(*words, "--out", "-").stdout))

    def variety(self, seeds, *more):
        for seed in seeds:
            words = [*VARIETY[seed % len(VARIETY)], *SMALL, "--seed", seed, *more]
            yield words, self.world(*words)

    def stored(self, *words):
        self.mapgen(*SMALL, "--seed", 1, *words, "--write", "json", "--out", "stored")
        return World(self.read("stored/map.json"))


class Places(WorldCase):
    def test_every_place_is_connected_holds_its_label_and_is_what_it_says(self):
        kinds = set()
        banned = re.compile("fuck|shit|cunt|nig|fag|anus|piss|dick|cock|rape|slut")
        for words, world in self.variety(range(18)):
            with self.subTest(words):
                self.assertTrue(all(index >= 0 for index in world.layers["place_body"]))
                for member in ("id", "name"):
                    self.assertEqual(len({place[member] for place in world.places}), len(world.places))
                for place in world.places:
                    kinds.add(place["kind"])
                    tiles = world.tiles_of(place)
                    self.assertEqual(len(world.pieces(tiles)), 1, place)
                    self.assertEqual(len(tiles), place["tiles"], place)
                    self.assertIn(world.tile(place["x"], place["y"]), tiles, place)
                    self.assertIsNone(banned.search(place["name"].lower()))
                    self.check_kind(world, place, tiles)
        self.assertEqual(kinds, set(LAYER_OF_KIND) - {"province", "region"} | {"wonder", "peak", "cape"})

    def check_kind(self, world, place, tiles):
        ids = {layer: {world.entry(layer, tile).get("id") for tile in tiles} for layer in ("terrain", "relief")}
        if place["kind"] in ("continent", "island"):
            self.assertIn(tiles, world.pieces(world.land), place)
        elif place["kind"] in ("ocean", "sea", "gulf", "strait"):
            self.assertFalse(tiles & world.land or "lake" in ids["terrain"], place)
        elif place["kind"] in ("lake", "desert"):
            self.assertEqual(ids["terrain"], {place["kind"]}, place)
        elif place["kind"] == "range":
            self.assertTrue("flat" not in ids["relief"] and ids["relief"] != {"hills"}, place)
        elif place["kind"] == "river" and "river_edges" in world.layers:
            self.assertTrue(all(world.layers["river_edges"][tile] for tile in tiles), place)
        elif place["kind"] == "river":
            self.check_main_stem(world, place, tiles)

    def check_main_stem(self, world, place, tiles):
        def downstream(tile):
            """Sides come first among the neighbours, so away from the map's edge a direction is an index."""
            around = world.neighbours(tile)
            whole = len(around) == len(world.neighbours(world.tile(3, 3)))
            return around[world.layers["river"][tile]] if whole and world.layers["river"][tile] >= 0 else None

        course = [world.tile(*place["source"])]
        while course[-1] != world.tile(*place["mouth"]):
            if downstream(course[-1]) is None:
                return
            course.append(downstream(course[-1]))
        self.assertEqual(set(course), tiles, place)
        flow = world.layers["flow"]
        for above, tile in zip([None, *course], course, strict=False):
            feeders = [flow[other] for other in world.neighbours(tile) if downstream(other) == tile]
            self.assertEqual(max(feeders, default=None), None if above is None else flow[above], place)

    def test_explain_and_the_exports_carry_the_names(self):
        world = self.stored("--provinces", 9, "--set", 'names.words=["Tom \\"&\\" <Jerry>", "Åland"]')
        names = sorted(place["name"] for place in world.places)
        river = next(place for place in world.places if place["kind"] == "river")
        here = [place["name"] for place in world.places if world.tile(river["x"], river["y"]) in world.tiles_of(place)]
        told = self.results("explain", "stored/map.json", "--tile", f"{river['x']},{river['y']}")[0]["places"]
        self.assertEqual([place["name"] for place in told], here)

        for name, file in (("geojson", "a.geojson"), ("tiled", "a.tmj"), ("freeciv", "a.sav")):
            self.mapgen("export", "stored/map.json", "--to", name, "--out", file, "--as-is")
        features = [one for one in self.read("a.geojson")["features"]
                    if one["properties"]["kind"] in ("place", "province")]
        self.assertEqual(sorted(one["properties"]["name"] for one in features), names)
        shapes = {one["properties"]["type"]: one["geometry"]["type"] for one in features}
        self.assertEqual([shapes[kind] for kind in ("province", "continent", "river", "peak")],
                         ["MultiPolygon", "MultiPolygon", "MultiLineString", "Point"])
        objects = next(layer for layer in self.read("a.tmj")["layers"] if layer["name"] == "places")["objects"]
        self.assertEqual(sorted(one["name"] for one in objects), names)
        labels = [json.loads(text) for text in re.findall(r"(?m)^label_\d+_\d+=(.*)$",
                                                          (self.folder / "a.sav").read_text())]
        self.assertLessEqual(set(labels), set(names))
        self.assertGreater(len(set(labels)), 0.9 * len(names))

    def test_an_imported_map_has_places(self):
        made = self.stored("--preset", "continents+civ5")
        self.mapgen("export", "stored/map.json", "--to", "civ5", "--as-is", "--out", "a.Civ5Map")
        self.mapgen("import", "a.Civ5Map", "--write", "json", "--out", "back")
        back = World(self.read("back/map.json"))
        for kind in ("continent", "island", "range"):
            self.assertEqual(*([world.tiles_of(place) for place in world.places if place["kind"] == kind]
                               for world in (made, back)))
        self.assertIn("river", {place["kind"] for place in back.places})

    def test_an_edited_name_is_kept_and_edited_land_is_found_again(self):
        world = self.stored()
        first = world.places[0]
        first["name"] = "Mine"
        at = f"{first['x']},{first['y']}"

        def places_at(where):
            told = self.results("explain", self.write("edited.json", world.document), "--tile", where)[0]
            return {place["kind"]: place["name"] for place in told["places"]}

        self.assertEqual(places_at(at)["continent"], "Mine")
        ocean = next(place for place in world.places if place["kind"] == "ocean")
        world.layers["terrain"][world.tile(ocean["x"], ocean["y"])] = world.layers["terrain"][min(world.land)]
        self.assertIn("island", places_at(f"{ocean['x']},{ocean['y']}"))
        self.assertEqual(places_at(at)["continent"], "Mine")

    def test_damaged_places_are_refused(self):
        document = self.stored().document
        document["places"][0]["x"] = "west"
        self.refused(["explain", self.write("bad.json", document), "--tile", "1,1"], "places[0].x")


class Names(WorldCase):
    def test_names_and_provinces_change_no_tile(self):
        plain = self.world(*SMALL, "--seed", 2)
        other = self.world(*SMALL, "--seed", 2, "--set", "names.seed=7")
        divided = self.world(*SMALL, "--seed", 2, "--provinces", 12)
        self.assertEqual(other.layers, plain.layers)
        self.assertLess(sum(one["name"] == two["name"] for one, two in zip(plain.places, other.places, strict=True)), 3)
        self.assertEqual(divided.layers, plain.layers | {"province": divided.layers["province"]})
        self.assertEqual(divided.places[:-12], plain.places)

    def test_they_can_be_changed_from_the_last_stage(self):
        self.mapgen(*WORLD, "--seed", 2, "--out", "first")
        world = self.world("--from", "first/stages/7-fairness.json", "--provinces", 5, "--set", 'names.world="Erde"')
        self.assertEqual((len(world.provinces), world.document["world_name"]), (5, "Erde"))

    def test_a_land_shares_a_language_and_continents_differ(self):
        languages = [{"id": letter, "first": [letter + vowel for vowel in "aeiou"], "middle": ["la", "ri", "mo"],
                      "last": ["n", "l", "m"]} for letter in "BDGJLMRVZ"]
        preset = self.write("own.json", {"extends": "continents", "names": {"languages": languages}})
        alike = []
        for seed in range(3):
            world = self.world("--preset", preset, *SMALL, "--seed", seed, "--provinces", 40)
            initials = [place["name"][0] for place in world.places if place["kind"] == "continent"]
            self.assertEqual(len(set(initials)), len(initials))
            by_id = {place["id"]: place["name"][0] for place in world.provinces}
            alike += [by_id[other] == place["name"][0] for place in world.provinces
                      for other in place["neighbours"]["land"]]
        self.assertGreater(statistics.mean(alike), 0.7)

    def test_a_list_of_words_names_the_largest_first_and_never_twice(self):
        names = {"world": "Erde", "words": ["Ash", "Birch", "Cedar"],
                 "patterns": {"ocean": ["The {name} Deep"], "continent": ["Great {name}"]}}
        world = self.world("--preset", self.write("own.json", {"extends": "continents", "names": names}), *SMALL,
                           "--seed", 1)
        largest = max(world.places, key=lambda place: place["tiles"])
        self.assertEqual(largest["name"], {"ocean": "The Ash Deep", "continent": "Great Ash"}[largest["kind"]])
        self.assertEqual(len({place["name"] for place in world.places}), len(world.places))
        self.assertTrue(all(re.search("Ash|Birch|Cedar", place["name"]) for place in world.places))

    def test_a_layouts_rows_give_their_names(self):
        rows = [{"id": "west", "kind": "land", "name": "Westmark", "at": [0.3, 0.5], "share": 0.18},
                {"id": "east", "kind": "land", "name": "Estland", "at": [0.7, 0.5], "share": 0.18,
                 "joins": {"west": "isthmus"}},
                {"id": "wall", "kind": "range", "name": "The Wall", "path": [[0.22, 0.35], [0.25, 0.65]]},
                {"id": "inner", "kind": "sea", "name": "Mere", "at": [0.72, 0.42], "share": 0.015},
                {"id": "waste", "kind": "terrain", "name": "The Anvil", "terrain": "desert", "at": [0.74, 0.64],
                 "share": 0.02}]
        preset = self.write("own.json", {"extends": "continents", "wrap": "none", "layout": rows})
        for seed in range(3):
            world = self.world("--preset", preset, "--size", "64x42", "--players", 2, "--seed", seed)
            by_name = {place["name"]: place for place in world.places}
            for row in rows:
                x, y = row.get("at") or row["path"][0]
                tiles = world.tiles_of(by_name[row["name"]])
                nearest = min(abs(tile % 64 - x * 64) + abs(tile // 64 - y * 42) for tile in tiles)
                self.assertLess(nearest, 5, (seed, row))
            self.assertEqual([by_name[name]["kind"] for name in ("Westmark", "Estland", "The Wall", "The Anvil")],
                             ["continent", "continent", "range", "desert"])

    def test_bad_settings_are_refused(self):
        for setting, mention in (('names.words=["a\\nb"]', "one line"), ('names.patterns.sea=["Sea"]', "{name}"),
                                 ('names.languages=[{"id":"x","first":["Shit"]}]', "banned"),
                                 ("provinces.count=-1", "provinces.count"), ("provinces.count=900", "tiles of land")):
            self.refused([*WORLD, "--seed", 1, "--set", setting, "--out", "-"], mention)

    def test_a_map_stored_without_places_gets_the_same_names(self):
        document = self.stored().document
        del document["places"], document["world_name"]
        document["layers"] = {name: values for name, values in document["layers"].items()
                              if not name.startswith("place_")}
        told = [self.results("explain", name, "--tile", "5,5")[0]["places"]
                for name in ("stored/map.json", self.write("old.json", document))]
        self.assertEqual(*told)


class Pictures(Case):
    def test_a_crop_is_drawn_or_refused_for_each_kind_of_map(self):
        self.mapgen(*WORLD, "--seed", 1, "--style", "political", "--crop", "30,5,20x10", "--width", 300, "--write",
                    "map", "--out", "a")
        self.refused([*WORLD, "--seed", 1, "--crop", "30,25,20x10"], "--crop", "1 to 5 rows")
        self.refused([*WORLD, "--crop", "0,0,5x5", "--out", "-"], "--crop")
        self.refused(["render", "a/map.json", "--crop", "0,0,5x5", "--out", "a.html"], "--crop")
        self.refused([*BOARD, "--crop", "0,0,2x2"], "--crop")
        self.mapgen(*ENDLESS, "--seed", 1, "--crop", "-3,-2,8x6", "--width", 300, "--write", "map", "--out", "part")
        self.refused(["render", "part/map.json", "--crop", "-9,0,2x2", "--out", "a.png"], "-8 to 11")
        self.mapgen(*ENDLESS[:-1], "-3,-2,8x6", "--seed", 1, "--width", 300, "--write", "map", "--out", "whole")
        self.assertEqual(self.files("part")["map.png"], self.files("whole")["map.png"])


class Provinces(WorldCase):
    def test_they_cover_the_land_and_know_their_neighbours(self):
        for words, world in self.variety(range(20, 29), "--provinces", 17):
            with self.subTest(words):
                owner = world.layers["province"]
                self.assertEqual(len(world.provinces), 17)
                self.assertEqual({tile for tile, index in enumerate(owner) if index >= 0}, world.land)
                by_id = {place["id"]: place for place in world.provinces}
                landmasses = world.pieces(world.land)
                for index, place in enumerate(world.provinces):
                    tiles, capital = world.tiles_of(place), world.tile(*place["capital"])
                    main = next(piece for piece in world.pieces(tiles) if capital in piece)
                    self.assertIn(world.tile(place["x"], place["y"]), main)
                    self.assertTrue(all(piece == main or piece in landmasses for piece in world.pieces(tiles)), place)
                    self.assertEqual(place["yields"]["food"], sum(world.layers["food"][tile] for tile in tiles))
                    touching = {owner[other] for tile in tiles for other in world.neighbours(tile)} - {-1, index}
                    self.assertEqual(set(place["neighbours"]["land"]), {world.provinces[one]["id"] for one in touching})
                    for other in place["neighbours"]["sea"]:
                        self.assertIn(place["id"], by_id[other]["neighbours"]["sea"])
                reached = [world.provinces[0]["id"]]
                for one in reached:
                    reached += {*by_id[one]["neighbours"]["land"], *by_id[one]["neighbours"]["sea"]} - set(reached)
                self.assertEqual(len(reached), 17)

    def test_borders_follow_ridges_and_rivers_and_rich_land_is_divided_finely(self):
        on_border, correlations = collections.defaultdict(list), []
        for seed in range(4):
            world = self.world("--preset", "pangaea", "--size", "64x42", "--players", 2, "--seed", seed,
                               "--provinces", 24)
            owner = world.layers["province"]
            for tile in world.land:
                ground = ("ridge" if world.entry("relief", tile)["id"] == "mountain" else
                          "river" if world.layers["river"][tile] >= 0 else "other")
                on_border[ground].append(any(owner[other] not in (-1, owner[tile]) for other in world.neighbours(tile)))
            worths = [statistics.mean(world.layers["weight"][tile] for tile in world.tiles_of(one))
                      for one in world.provinces]
            correlations.append(statistics.correlation(worths, [one["tiles"] for one in world.provinces]))
        shares = {ground: statistics.mean(flags) for ground, flags in on_border.items()}
        self.assertGreater(min(shares["ridge"], shares["river"]), 1.3 * shares["other"], shares)
        self.assertLess(statistics.mean(correlations), -0.4)


if __name__ == "__main__":
    unittest.main()
