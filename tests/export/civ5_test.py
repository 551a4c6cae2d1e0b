"""The game cannot be installed, so the file is read here from the description of its format."""
import struct
import unittest

from game_support import file_of, import_refusal, imported, river_edges, sites_of, tile_losses
from support import generate

TERRAINS = {"ocean": "OCEAN", "coast": "COAST", "lake": "COAST", "grassland": "GRASS", "plains": "PLAINS",
            "desert": "DESERT", "tundra": "TUNDRA", "snow": "SNOW"}
RESOURCES = {"horses": "HORSE", "cattle": "COW", "bananas": "BANANA", "whales": "WHALE", "furs": "FUR", "dyes": "DYE"}
# An edge's bit, its flow's bit, the neighbour across it, and its two corners in the order that the flow bit means.
# A hex is 2 wide and 4 high here, with north up.
EDGES = [(0x01, 0x08, "E", (1, 1), (1, -1)), (0x02, 0x10, "SE", (0, -2), (1, -1)),
         (0x04, 0x20, "SW", (0, -2), (-1, -1))]
CORNERS = [(1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1), (0, 2)]


class Civ5Map:
    def __init__(self, data):
        self.version, self.width, self.height, _, self.flags, *lengths = struct.unpack_from("<BIIBI7I", data)
        blocks, at = [], 42
        for length in lengths:
            blocks.append(data[at:at + length])
            at += length
        assert all(block.endswith(b"\0") for block in blocks if block)
        self.terrains, self.features, self.wonders, self.resources = (b.decode().split("\0")[:-1] for b in blocks[:4])
        self.title = blocks[5][:-1].decode()
        at += 4 + struct.unpack_from("<I", data, at)[0]
        assert len(data) == at + 8 * self.width * self.height
        self.plots = {(index % self.width, index // self.width): plot
                      for index, plot in enumerate(struct.iter_unpack("8B", data[at:]))}

    def step(self, plot, direction):
        x, y = plot
        s = y & 1
        x, y = {"E": (x + 1, y), "W": (x - 1, y), "NE": (x + s, y + 1), "NW": (x + s - 1, y + 1), "SE": (x + s, y - 1),
                "SW": (x + s - 1, y - 1)}[direction]
        return x % self.width if self.flags & 1 else x, y

    def corner(self, plot, offset):
        x = 2 * plot[0] + plot[1] % 2 + offset[0]
        return x % (2 * self.width) if self.flags & 1 else x, 3 * plot[1] + offset[1]

    def rivers(self):
        """{the two banks: (the corner upstream, the corner downstream)}"""
        return {frozenset((place, self.step(place, across))):
                tuple(self.corner(place, corner) for corner in (corners if plot[3] & flow else corners[::-1]))
                for place, plot in self.plots.items() for bit, flow, across, *corners in EDGES if plot[3] & bit}

    def marked(self, bit):
        return [place for place, plot in self.plots.items() if plot[3] & bit]

    def is_water(self, place):
        return self.terrains[self.plots[place][0]] in ("TERRAIN_COAST", "TERRAIN_OCEAN")


def exported(world):
    path, result = world.export("civ5", "world.Civ5Map")
    game = Civ5Map(path.read_bytes())
    shift = game.height % 2 == 0
    return path, game, result, {(x, y): ((x + y % 2 * shift) % game.width, game.height - 1 - y) for x, y in world.tiles}


def worlds():
    yield generate("civ5", "--size", "tiny")
    yield generate("pangaea+civ5", "--size", "41x27", "--players", 2, seed=2)
    yield generate("civ5", "--size", "duel", "--wrap", "none", seed=3)


class Civ5(unittest.TestCase):
    def test_every_tile_and_neighbour_is_in_its_place(self):
        for world in worlds():
            _, game, result, place = exported(world)
            self.assertEqual((game.version, game.flags & 0b1011), (12, int(world.wrap == "x")))
            self.assertEqual([note for note in tile_losses(result) if "lake" not in note], [])
            ours = set(place.values())
            for tile in world.tiles:
                for side, direction in enumerate(["E", "SE", "SW", "W", "NW", "NE"]):
                    across = game.step(place[tile], direction)
                    self.assertEqual(place.get(world.step(tile, side)), across if across in ours else None)
                terrain, resource, feature, _, height, _, wonder, amount = game.plots[place[tile]]
                self.assertEqual(game.terrains[terrain], "TERRAIN_" + TERRAINS[world.id("terrain", tile)])
                self.assertEqual(["flat", "hills", "mountain"][height], world.id("relief", tile))
                cover, deposit = world.entry("feature", tile), world.entry("resource", tile)
                self.assertEqual(wonder != 255, bool(cover.get("wonder")))
                self.assertEqual(feature != 255, bool(cover) and not cover["wonder"])
                if feature != 255:
                    name = cover["id"].replace("floodplain", "flood_plains").upper()
                    self.assertEqual(game.features[feature], "FEATURE_" + name)
                self.assertEqual(resource != 255, bool(deposit))
                if deposit:
                    name = RESOURCES.get(deposit["id"], deposit["id"].upper())
                    self.assertEqual(game.resources[resource], "RESOURCE_" + name)
                    self.assertEqual(amount > 1, deposit["class"] == "strategic")
            self.assertEqual(game.resources[-1], "RESOURCE_INCENSE", "the preset needs no expansion")

    def test_rivers_keep_their_edges_and_their_flow(self):
        for world in worlds():
            _, game, _, place = exported(world)
            expected = {frozenset((place[right], place[left])):
                        tuple(game.corner(place[right], CORNERS[corner % 6]) for corner in (side, side + 1))
                        for (right, left), side in river_edges(world).items()}
            self.assertGreater(len(expected), 10)
            self.assertEqual(game.rivers(), expected)

    def test_every_river_runs_on_to_water(self):
        for world in *worlds(), generate("continents", "--size", "tiny"):
            game = exported(world)[1]
            rivers = game.rivers()
            shores = {game.corner(place, corner) for place in game.plots if game.is_water(place) for corner in CORNERS}
            self.assertGreater(len(rivers), 10)
            self.assertLessEqual({to for _, to in rivers.values()}, shores | {start for start, _ in rivers.values()})
            self.assertFalse(any(game.is_water(bank) for banks in rivers for bank in banks))

    def test_starts_city_states_and_the_order_of_the_seats(self):
        world = generate("pangaea+civ5", "--size", "small", "--teams", "3v3")
        _, game, result, place = exported(world)
        seats = result["facts"]["start_of_each_slot"]
        self.assertEqual(game.marked(0x40), [place[world.starts[number - 1]] for number in seats])
        self.assertEqual(result["facts"]["team_of_each_slot"], [world.data["starts"][n - 1]["team"] + 1 for n in seats])
        self.assertEqual(set(game.marked(0x80)), {place[tile] for tile in sites_of(world, "city_state")})
        self.assertEqual(len(game.marked(0x80)), 12)

    def test_flat_top_hexes_turn_and_other_grids_are_refused(self):
        world = generate("civ5", "--size", "duel", "--grid", "hex-flat", "--wrap", "none")
        game = Civ5Map(world.export("civ5", "a")[0].read_bytes())
        place = {(x, y): (y, game.height - 1 - x) for x, y in world.tiles}
        self.assertEqual(set(game.rivers()), {frozenset(map(place.get, banks)) for banks in river_edges(world)})
        shores = {game.corner(plot, corner) for plot in game.plots if game.is_water(plot) for corner in CORNERS}
        starts, ends = map(set, zip(*game.rivers().values(), strict=True))
        self.assertLessEqual(ends, shores | starts)
        self.assertIn("--grid hex", generate("unciv", "--size", "small").refusal("civ5", "a"))
        self.assertIn("squares", generate("civ5", "--size", "duel", "--grid", "square").refusal("civ5", "a"))

    def test_a_round_trip_keeps_every_tile_river_and_start(self):
        for world in worlds():
            path, game, _, _ = exported(world)
            back, notes = imported(path)
            self.assertNotIn("unknown", notes)
            self.assertEqual(exported(back)[1].plots, game.plots)
            for layer in "relief", "feature", "resource", "river_edges", "river_clockwise", "passable":
                self.assertEqual(back.data["layers"][layer][:len(world.tiles)], world.data["layers"][layer], layer)
            self.assertEqual(back.starts, world.starts)
            self.assertEqual(sites_of(back, "city_state"), sites_of(world, "city_state"))

    def test_a_scenario_is_read_from_its_end_and_names_from_its_lists(self):
        names = [b"TERRAIN_OCEAN\0TERRAIN_GRASS\0", b"FEATURE_LAVA\0", b"", b"RESOURCE_SALT\0", b"", b"x\0", b"\0"]
        head = struct.pack("<BIIBI7I", 0x8B, 10, 8, 0, 0, *map(len, names)) + b"".join(names) + struct.pack("<I", 0)
        plots = {(3, 0): (1, 0, 255, 0x38, 1, 2, 255, 0), (4, 7): (1, 255, 0, 0, 0, 2, 255, 0)}
        tiles = b"".join(bytes(plots.get((x, y), (1, 255, 255, 0, 0, 2, 255, 0))) for y in range(8) for x in range(10))
        players = b"".join(bytes(424) + struct.pack("<IIB3x", *seat) for seat in
                           [(1, 1, 1), (8, 6, 0), (2**32 - 1, 0, 0), (1, 6, 1), (5, 4, 9)])
        content = head + tiles + bytes(80) + bytes([4, 1, 2]) + bytes(77) + players + b"\xff" * 8 * 80
        world, notes = imported(file_of(content))
        self.assertEqual((world.width, world.height), (10, 9), "an even height grows by a row in the north")
        self.assertEqual((world.id("resource", (3, 8)), world.id("relief", (3, 8))), ("salt", "hills"))
        self.assertFalse(any(world.data["layers"]["river_edges"]), "flow bits without an edge are no river")
        self.assertIn('"FEATURE_LAVA" (1 tile)', notes)
        self.assertEqual([(s["x"], s["y"], s["team"]) for s in world.data["starts"]], [(8, 2, 0), (1, 7, 1), (1, 2, 1)])
        self.assertEqual(sites_of(world, "city_state"), {(5, 4)})
        self.assertIn("left out: its scenario", notes)
        again = world.export("civ5", "a")[0].read_bytes()
        self.assertEqual((Civ5Map(again).height, Civ5Map(again).title), (8, "x"))
        self.assertIn("ends in the middle of its tiles", import_refusal(head + tiles[:-1]))
        self.assertIn("ends in the middle", import_refusal(head[:1] + b"\xff\xff\xff\0" * 2 + head[9:] + tiles))


unittest.main()
