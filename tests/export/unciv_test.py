"""The game cannot be installed, so the file is read here from the description of its format."""
import base64
import gzip
import json
import re
import unittest

from game_support import (
    default_export,
    file_of,
    import_refusal,
    imported,
    river_edges,
    sites_of,
    tile_losses,
    with_site_and_road,
)
from support import generate

# In the order of our sides: SE, S, SW, NW, N, NE.
STEPS = [(-1, 0), (-1, -1), (0, -1), (1, 0), (1, 1), (0, 1)]
RIVERS = {"hasBottomRightRiver": (-1, 0), "hasBottomRiver": (-1, -1), "hasBottomLeftRiver": (0, -1)}
# Food, production and gold under Gods & Kings.
BASES = {"Ocean": (1, 0, 1), "Coast": (1, 0, 1), "Lakes": (2, 0, 1), "Grassland": (2, 0, 0), "Plains": (1, 1, 0),
         "Tundra": (1, 0, 0), "Desert": (0, 0, 0), "Snow": (0, 0, 0), "Mountain": (0, 0, 0)}
REPLACES = {"Hill": (0, 2, 0), "Forest": (1, 1, 0), "Jungle": (2, 0, 0), "Ice": (0, 0, 0)}
ADDS = {"Marsh": (-1, 0, 0), "Oasis": (3, 0, 1), "Flood plains": (2, 0, 0), "Atoll": (1, 1, 0)}
# A resource's yields, and the terrains and features of which the game wants one beneath it.
RESOURCES = {name: (yields, places.split()) for yields, rows in {
    (1, 0, 0): {"Cattle": "Gr", "Sheep": "Hi", "Deer": "Fo Tu", "Bananas": "Ju", "Wheat": "Pl Fl De", "Fish": "Co"},
    (0, 1, 0): {"Stone": "Gr De Tu", "Horses": "Pl Gr Hi", "Iron": "Gr Pl De Tu Sn Hi Ma", "Coal": "Gr Pl Hi Ju Fo Ma",
                "Oil": "De Co Tu Sn Ma Ju", "Aluminum": "De Tu Hi Sn Ju", "Uranium": "Ma Ju Fo Tu Sn"},
    (0, 0, 2): {"Furs": "Fo Tu", "Cotton": "Gr Fl", "Dyes": "Ju Fo Ma", "Gold Ore": "De Hi Fo Ju", "Pearls": "Co",
                "Silver": "Hi Fo Ju Tu Gr", "Incense": "Pl De Fl", "Ivory": "Pl Gr", "Silk": "Fo Ju", "Wine": "Gr Pl",
                "Spices": "Ju Fo Ma", "Sugar": "Fl Gr Ma", "Marble": "De Pl Hi Gr", "Copper": "Hi Fo Ju Gr Tu",
                "Truffles": "Fo Ma Ju"},
    (0, 0, 3): {"Gems": "Ju Fo Hi"},
    (1, 0, 1): {"Whales": "Co", "Crab": "Co", "Citrus": "Ju Fo Fl", "Salt": "De Tu Pl Fo"},
}.items() for name, places in rows.items()}


def position(column, row):
    level = 2 * row + column % 2
    return (level - column) // 2, (level + column) // 2


def place_of(owner):
    return owner["position"]["x"], owner["position"]["y"]


class UncivMap:
    def __init__(self, text):
        self.data = json.loads(text)
        parameters = self.data["mapParameters"]
        self.width, self.height = parameters["mapSize"]["width"], parameters["mapSize"]["height"]
        self.wraps = parameters["worldWrap"]
        self.tiles = {place_of(tile): tile for tile in self.data["tileList"]}
        assert parameters["shape"] == "Rectangular" and len(self.tiles) == len(self.data["tileList"])
        assert set(self.tiles) == {position(column, row) for column in range(-(self.width // 2), (self.width + 1) // 2)
                                   for row in range(-(self.height // 2), (self.height + 1) // 2)}

    def step(self, place, step):
        turns = (0, self.width // 2, -self.width // 2) if self.wraps else (0,)
        places = ((place[0] + step[0] + turn, place[1] + step[1] - turn) for turn in turns)
        return next((place for place in places if place in self.tiles), None)

    def rivers(self):
        return {frozenset((place, self.step(place, step))) for place, tile in self.tiles.items()
                for key, step in RIVERS.items() if tile.get(key)}


def exported(world):
    path, result = world.export("unciv", "world")
    game = UncivMap(path.read_text(encoding="utf-8"))
    turn = game.width // 2 % 2 == 0
    return path, game, result, {(x, y): position((x + turn) % game.width - game.width // 2, (game.height - 1) // 2 - y)
                                for x, y in world.tiles}


def worlds():
    yield generate("unciv", "--size", "medium")
    yield generate("pangaea+unciv", "--size", "34x22", "--players", 2, seed=2)
    yield generate("unciv", "--size", "33x21", "--wrap", "none", seed=3)


def loosened(text):
    """As the game itself writes it."""
    text = re.sub(r'"([\w &.]+)"', r"\1", re.sub(r'"description": ?"[^"]*",', "", text))
    return re.sub(r"position: ?\{\s*\},", "", re.sub(r"x: ?0,|,? ?y: ?0(?=\})", "", text))


class Unciv(unittest.TestCase):
    def test_every_neighbour_river_and_start_is_in_its_place(self):
        for world in worlds():
            _, game, result, place = exported(world)
            self.assertEqual(tile_losses(result), [])
            self.assertEqual(game.wraps, world.wrap == "x")
            ours = set(place.values())
            for tile in world.tiles:
                for side, step in enumerate(STEPS):
                    across = game.step(place[tile], step)
                    self.assertEqual(place.get(world.step(tile, side)), across if across in ours else None)
            self.assertEqual(game.rivers(), {frozenset(map(place.get, banks)) for banks in river_edges(world)})
            starts = game.data["startingLocations"]
            # Only with the players bound to nations, and the city-states open to all, does everyone get their place.
            named = {start["nation"]: place_of(start) for start in starts if start["nation"] != "Spectator"}
            self.assertEqual(list(named.values()), [place[start] for start in world.starts])
            self.assertIn(", ".join(named), "".join(result["instructions"]["lobby"]))
            self.assertCountEqual([place_of(start) for start in starts if start["nation"] == "Spectator"],
                                  [place[tile] for tile in sites_of(world, "city_state")])
            self.assertEqual({at for at, tile in game.tiles.items() if tile.get("improvement") == "Ancient ruins"},
                             {place[tile] for tile in sites_of(world, "ruins")})

    def test_the_preset_has_the_yields_and_habitats_of_the_game(self):
        for world in worlds():
            _, game, _, place = exported(world)
            banks = set().union(*game.rivers())
            for tile in world.tiles:
                theirs = game.tiles[place[tile]]
                if "naturalWonder" in theirs:
                    self.assertIn(theirs["baseTerrain"], ("Mountain", "Coast"))
                    continue
                parts = [BASES[theirs["baseTerrain"]]]
                for name in theirs.get("terrainFeatures", []):
                    parts = [REPLACES[name]] if name in REPLACES else [*parts, ADDS[name]]
                if "resource" in theirs:
                    yields, places = RESOURCES[theirs["resource"]]
                    parts.append(yields)
                    beneath = [theirs["baseTerrain"], *theirs.get("terrainFeatures", [])]
                    self.assertTrue(any(name[:2] in places for name in beneath), theirs)
                self.assertEqual(tuple(map(sum, zip(*parts, (0, 0, place[tile] in banks), strict=True))),
                                 tuple(world.number(name, tile) for name in ("food", "production", "gold")), theirs)

    def test_teams_get_nations_and_roads_are_kept(self):
        world, _, road = with_site_and_road(generate("unciv", "--size", "medium", "--teams", "2v2"), "ruins")
        path, game, result, place = exported(world)
        seats = {start["nation"]: place_of(start) for start in game.data["startingLocations"]}
        for team in 0, 1:
            self.assertEqual([seats[nation] for nation in result["facts"][f"team_{team + 1}"]],
                             [place[start["x"], start["y"]] for start in world.data["starts"] if start["team"] == team])
        self.assertEqual([at for at, tile in game.tiles.items() if tile.get("roadStatus") == "Road"], [place[road]])
        self.assertEqual(imported(path)[0].data["layers"]["road"], world.data["layers"]["road"])

    def test_pointy_hexes_turn_unless_they_wrap(self):
        world = generate("civ5", "--size", "42x26", "--wrap", "none", "--players", 2)
        game = UncivMap(world.export("unciv", "a")[0].read_text(encoding="utf-8"))
        place = {(x, y): position(y - game.width // 2, (game.height - 1) // 2 - x) for x, y in world.tiles}
        for tile in world.tiles:
            self.assertEqual({game.step(place[tile], step) for step in STEPS} - {None},
                             set(map(place.get, world.neighbours(tile))))
        self.assertEqual(game.rivers(), {frozenset(map(place.get, banks)) for banks in river_edges(world)})
        self.assertIn("--grid hex-flat", generate("civ5", "--size", "duel").refusal("unciv", "a"))

    def test_a_round_trip_keeps_every_tile_river_and_start_in_each_dialect(self):
        for world in worlds():
            path, game, _, _ = exported(world)
            text = path.read_text(encoding="utf-8")
            back, notes = imported(path)
            self.assertNotIn("unknown", notes)
            again = exported(back)[1]
            self.assertEqual(again.tiles, game.tiles)
            self.assertEqual(again.data["startingLocations"], game.data["startingLocations"])
            self.assertEqual(back.starts, world.starts)
            for layer in "weight", "river_edges", "passable":
                self.assertEqual([back.number(layer, tile) for tile in world.tiles], world.data["layers"][layer], layer)
            self.assertNotIn('"baseTerrain"', loosened(text))
            packed = base64.b64encode(gzip.compress(loosened(text).encode()))
            self.assertEqual(imported(file_of(packed))[0].data["layers"], back.data["layers"])

    def test_nations_keep_their_places_and_the_barbarians_are_no_player(self):
        places = [position(column, row) for column in range(-8, 8) for row in range(-6, 6)]
        nations = {"Greece": (4, -1), "Barbarians": (0, 0), "Tyre": (3, 3), "Japan": (-3, 2), "Genoa": (-4, -3)}
        source = {
            "mapParameters": {
                "name": "Two shores",
                "shape": "Rectangular",
                "mods": ["Rivers"],
                "mapSize": {"width": 16, "height": 12},
            },
            "description": "By Ann.",
            "startingLocations": [
                {"position": {"x": x, "y": y}, "nation": name}
                for name, (x, y) in nations.items()
            ],
            "tileList": [
                {"position": {"x": x, "y": y}, "baseTerrain": "Plains"}
                for x, y in places
            ],
        }
        world, _ = imported(file_of(json.dumps(source)))
        self.assertEqual((len(world.starts), len(sites_of(world, "city_state"))), (2, 2))
        again = json.loads(default_export(world, "unciv")[0].read_text(encoding="utf-8"))
        self.assertCountEqual(again.pop("tileList"), source.pop("tileList"))
        self.assertEqual(again, source)
        self.assertIn("the nations of the starts", "".join(world.export("freeciv", "a")[1]["notes"]))

    def test_a_hexagon_is_padded_and_old_maps_are_understood(self):
        places = [(x, y) for x in range(-6, 7) for y in range(-6, 7) if abs(x - y) <= 6]
        extra = {(1, 0): ",terrainFeature:Forest,resource:Gold", (0, 2): ",improvement:StartingLocation Rome",
                 (3, 3): ",terrainFeatures:[Hill,Lava],hasBottomRiver:true"}
        tiles = ",".join(f"{{position:{{x:{x}.0,y:{y}}},baseTerrain:Plains{extra.get((x, y), '')}}}" for x, y in places)
        world, notes = imported(file_of(f"{{mapParameters:{{name:A map}},tileList:[{tiles}]}}"))
        land = [tile for tile in world.tiles if world.number("passable", tile)]
        self.assertEqual(len(land), len(places))
        self.assertEqual(sum(len(world.neighbours(tile) & set(land)) for tile in land),
                         sum((x + dx, y + dy) in places for x, y in places for dx, dy in STEPS))
        self.assertEqual({world.number("weight", tile) for tile in world.tiles if tile not in land}, {0})
        self.assertEqual([world.id("resource", tile) for tile in land if world.id("feature", tile)], ["gold"])
        self.assertEqual(len(world.starts), 1)
        self.assertIn('"Lava" (1 tile)', notes)
        again = json.loads(world.export("unciv", "a")[0].read_text(encoding="utf-8"))
        self.assertCountEqual(map(place_of, again["tileList"]), places, "the padding is not exported")
        self.assertEqual(again["mapParameters"], {"name": "A map"})
        self.assertIn("no exact form", import_refusal(f"{{mapParameters:{{worldWrap:true}},tileList:[{tiles}]}}"))
        self.assertIn("another tile has this position", import_refusal(f"{{tileList:[{tiles},{tiles}]}}"))
        self.assertIn("cut short", import_refusal(f"{{tileList:[{tiles}"))


unittest.main()
