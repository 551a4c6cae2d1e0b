"""Countries in a user's own tiles: roles, rivers, roads, bridges, towns, and what a sample keeps."""
import collections
import itertools
import json
import random
import subprocess
import unittest

from support import PROGRAM, Map, mapgen, need_module, save_json, scratch

Image = need_module("PIL.Image")
GRASS, WATER, ROAD, FOREST, DEEP, WALL = range(1, 7)
NAMES = ("Grass", "Water", "Road", "Forest", "Deep water", "Stone")
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
# Tiles outside the main Wang set.
PLANKS, PAVING, ROOF, DOOR, SHED, BUSH, CROWN, TRUNK, PATHS = range(200, 209)
WINDOW = "-110,-90,220x180"


def corner_set(*pairs):
    """Tiles as their corners clockwise from the north-west, without the diagonal ones, as many sets are."""
    tiles = {tile for pair in pairs for tile in itertools.product(pair, repeat=4)}
    return sorted(tile for tile in tiles if not tile[0] == tile[2] != tile[1] == tile[3])


COUNTRY = corner_set((GRASS, WATER), (GRASS, ROAD), (GRASS, FOREST), (WATER, DEEP), (GRASS, WALL))
LAND = corner_set((GRASS, WATER))


def wang_set(kind, names, tiles, first=0):
    """`tiles` gives each tile's sides from the east, and then its corners."""
    colours = "".join(f'<wangcolor name="{name}" color="#808080"/>' for name in names)
    items = "".join(f'<wangtile tileid="{first + index}" wangid="{n},{ne},{e},{se},{s},{sw},{w},{nw}"/>'
                    for index, (e, s, w, n, nw, ne, se, sw) in enumerate(tiles))
    return f'<wangset name="{kind}" type="{kind}">{colours}{items}</wangset>'


def by_corners(tiles, names=NAMES):
    return wang_set("corner", names, [(0, 0, 0, 0, *tile) for tile in tiles])


def tileset(*sets, tiles=""):
    path = scratch("art.tsx")
    path.write_text(f'<tileset name="art" tilewidth="8" tileheight="8" tilecount="256" columns="16">'
                    f'<image source="art.png"/>{tiles}<wangsets>{"".join(sets)}</wangsets></tileset>')
    Image.new("RGB", (128, 128)).save(path.with_name("art.png"))
    return path


def painting(art, name, *layers):
    """A map beside a tileset. Each layer is rows of tile numbers, with None where it is empty."""
    text = "".join(f'<layer name="layer {index}"><data encoding="csv">'
                   + ",".join(str(0 if tile is None else tile + 1) for row in rows for tile in row) + "</data></layer>"
                   for index, rows in enumerate(layers))
    path = art.with_name(name)
    path.write_text(f'<map width="{len(layers[0][0])}" height="{len(layers[0])}" tilewidth="8" tileheight="8">'
                    f'<tileset firstgid="1" source="art.tsx"/>{text}</map>')
    return path


class Window(Map):
    def __init__(self, *arguments, window=WINDOW, seed=1, jobs=1):
        result = mapgen("--preset", "endless", *arguments, "--seed", seed, "--window", window, "--jobs", jobs,
                        "--out", "-")
        super().__init__(result.stdout)
        self.report = self.data["report"]
        self.said = " ".join(self.report["warnings"] + self.report.get("left_out", []))
        left, top = self.data["grid"]["origin"]
        ids = [entry["id"] for entry in self.data["legend"]["tile"]]
        places = [(left + x, top + y) for x, y in self.tiles]
        self.ids = {at: ids[index] for at, index in zip(places, self.data["layers"]["tile"], strict=True)}
        self.stacks = {at: [int(part.split()[0]) for part in name.split("+") if part != "empty"]
                       for at, name in self.ids.items()}
        self.open = {at for at, flag in zip(places, self.data["layers"]["passable"], strict=True) if flag}

    def steps(self, kind):
        """Each tile of the routes of a kind that lies in the window, with the side by which the route goes on."""
        for route in self.data.get("routes", []):
            for a, b in itertools.pairwise(route["course"] if route["kind"] == kind else []):
                step = (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])
                for index in range(abs(b[0] - a[0]) + abs(b[1] - a[1])):
                    if (at := (a[0] + index * step[0], a[1] + index * step[1])) in self.ids:
                        yield at, SIDES.index(step)

    def having(self, tile):
        return {at for at, stack in self.stacks.items() if tile in stack}


def moved(at, step):
    return at[0] + step[0], at[1] + step[1]


def flood(starts, allowed):
    found, queue = set(starts), list(starts)
    while queue:
        at = queue.pop()
        fresh = [other for step in SIDES if (other := moved(at, step)) in allowed and other not in found]
        found.update(fresh)
        queue += fresh
    return found


def refusal(*arguments):
    return mapgen("--preset", "endless", *arguments, "--write", "none", status=(2,)).stderr


class Case(unittest.TestCase):
    def corners_of(self, made, tiles):
        """The colour at each corner, on which all the tiles around it must agree."""
        colours = {}
        for at, stack in made.stacks.items():
            for step, colour in zip(CORNERS, tiles[stack[0]], strict=True):
                if colours.setdefault(moved(at, step), colour) != colour:
                    self.fail(f"a seam at {at}")
        return colours

    def check_walks(self, made):
        roads = {at for at, _ in made.steps("road")}
        self.assertGreater(len(roads), 200)
        self.assertLessEqual(roads | {at for at, _ in made.steps("trail")}, made.open)
        self.assertLessEqual({tuple(site["world"]) for site in made.data["sites"]}, made.open)
        self.assertEqual([rule["id"] for rule in made.report["rules"] if not rule["ok"]], [])
        return roads

    def check_rivers(self, made, water):
        """Returns how many rivers lie wholly in the window. Water must join the two ends of each."""
        ends = [(tuple(river["source"]), tuple(river["mouth"])) for river in made.data.get("rivers", [])]
        rim = {at for at in water if any(moved(at, step) not in made.ids for step in SIDES)}
        inside = [(source, mouth) for source, mouth in ends if source in made.ids]
        for source, mouth in inside:
            reached = flood([source], water)
            self.assertTrue(mouth in reached or reached & rim, f"the river from {source} is cut")
        return len(inside)


class Roles(Case):
    def test_plain_names_give_a_country_whose_roads_keep_off_its_rivers(self):
        art, rivers = tileset(by_corners(COUNTRY)), 0
        for seed in range(3):
            made = Window("--tileset", art, seed=seed, window="60,-300,240x240")
            self.assertEqual(made.report["roles"], {"ground": "Grass", "deep": "Deep water", "water": "Water",
                                                    "road": "Road", "forest": "Forest"})
            self.assertRegex(made.said, "Nothing is the bridge.*Nothing is a building")
            colours = self.corners_of(made, COUNTRY)
            self.assertEqual(set(colours.values()), {GRASS, WATER, ROAD, FOREST, DEEP, WALL})
            self.assertEqual({COUNTRY[made.stacks[at][0]] for at in self.check_walks(made)}, {(ROAD,) * 4})
            wet = {at for at, colour in colours.items() if colour in (WATER, DEEP)}
            rivers += self.check_rivers(made, wet)
            self.assertEqual(made.open, {at for at in made.ids if sum(moved(at, step) in wet for step in CORNERS) < 2})
        self.assertGreater(rivers, 3)

    def test_bridges_carry_roads_over_unbroken_rivers(self):
        art, bridges = tileset(by_corners(COUNTRY), tiles=f'<tile id="{PLANKS}" type="Bridge"/>'), 0
        for seed in range(3):
            made = Window("--tileset", art, seed=seed, window="60,-300,240x240")
            self.check_walks(made)
            wet = {at for at, colour in self.corners_of(made, COUNTRY).items() if colour in (WATER, DEEP)}
            self.check_rivers(made, wet)
            for at, side in made.steps("road"):
                if any(moved(at, step) in wet for step in CORNERS):
                    self.assertEqual(made.ids[at].split("+")[1], f"{PLANKS} 1" if side % 2 else str(PLANKS))
                    bridges += 1
                else:
                    self.assertIn(ROAD, COUNTRY[made.stacks[at][0]], at)
        self.assertGreater(bridges, 5)

    def test_a_road_of_another_set_or_of_one_tile_lies_on_the_ground(self):
        shapes = list(itertools.product((0, 1), repeat=4))[1:]
        art = tileset(by_corners(LAND, NAMES[:2]),
                      wang_set("edge", ["Path"], [(*shape, 0, 0, 0, 0) for shape in shapes], PATHS))
        made = Window("--tileset", art)
        self.check_walks(made)
        for at, side in made.steps("road"):
            self.assertTrue(shapes[made.stacks[at][1] - PATHS][side], at)
        made = Window("--tileset", art, "--role", f"road={PAVING}")
        self.assertLessEqual(self.check_walks(made), made.having(PAVING))
        self.assertLess(len(made.having(PAVING)), 0.1 * len(made.ids))

    def test_a_set_of_edges_draws_roads_rivers_and_its_own_bridges(self):
        tiles = sorted({*itertools.product((1, 2), repeat=4), *itertools.product((1, 3), repeat=4),
                        (2, 3, 2, 3), (3, 2, 3, 2)})
        art = tileset(wang_set("edge", NAMES[:3], [(*tile, 0, 0, 0, 0) for tile in tiles]))
        made = Window("--tileset", art, window="60,-300,240x240")
        self.assertEqual(made.report["roles"]["bridge"], "Road")
        self.check_walks(made)
        self.assertEqual({tiles[made.stacks[at][0]][side] for at, side in made.steps("road")}, {ROAD})
        wet = {at for at, stack in made.stacks.items() if WATER in tiles[stack[0]]}
        self.assertGreater(self.check_rivers(made, wet), 0)

    def test_a_road_inside_another_colour_is_as_wide_as_it_needs(self):
        tiles = corner_set((1, 2), (2, 3))
        art = tileset(by_corners(tiles, ("Moor", "Gravel", "Setts")))
        steered = json.dumps([{"tiles": "Setts", "where": {"road": 1}}])
        made = Window("--tileset", art, "--role", "ground=moor", "--role", "road=setts")
        self.assertEqual({tiles[made.stacks[at][0]] for at in self.check_walks(made)}, {(3,) * 4})
        self.assertEqual(Window("--tileset", art, "--role", "ground=moor", "--set", f"collapse.steering={steered}").ids,
                         made.ids)

    def test_a_role_that_is_missing_takes_along_what_needs_it(self):
        made = Window("--tileset", tileset(by_corners(COUNTRY)), "--role", "road=none", "--role", "water=none",
                      "--role", "wall=Stone", window="0,0,64x64")
        self.assertEqual([name for name in ("sites", "routes", "rivers") if made.data.get(name)], [])
        self.assertRegex(made.said, "not used as the wall.*Nothing is the road.*Nothing is the water")

    def test_water_can_be_walked_if_the_tileset_says_so(self):
        wading = '"><properties><property name="passable" type="bool" value="true"/></properties></wangcolor>'
        art = tileset(by_corners(LAND, NAMES[:2]).replace('Water" color="#808080"/>', "Water" + wading))
        made = Window("--tileset", art, window="200,200,96x96")
        self.assertTrue(made.having(LAND.index((WATER,) * 4)))
        self.assertEqual(made.open, made.ids.keys())

    def test_mistakes_are_explained(self):
        art = tileset(by_corners(COUNTRY))
        for words, message in (
                (["--role", "raod=Road"], 'did you mean "road"'), (["--role", "road"], "ROLE=NAME"),
                (["--role", "road=Ston"], 'did you mean "Stone"'), (["--role", "road=9999"], "no colour, class"),
                (["--role", "road=Stone", "--role", "water=Stone"], "cannot be both"),
                (["--role", f"ground={PLANKS}"], "not a ground"), (["--set", "roles.lava=Stone"], "unknown role"),
                (["--building", painting(art, "lawn.tmx", [[COUNTRY.index((GRASS,) * 4)]])], "nothing but plain"),
                (["--building", f"{painting(art, 'a.tmx', [[SHED]])}@up"], "south"),
                (["--building", painting(art, "long.tmx", [[SHED] * 25])], "24 at most")):
            self.assertIn(message, refusal("--tileset", art, *words))
        self.assertIn("not from Tiled", refusal("--role", "road=straight"))


class Towns(Case):
    @classmethod
    def setUpClass(cls):
        art = tileset(by_corners(COUNTRY))
        house = painting(art, "house.tmx", [[ROOF] * 3, [ROOF, DOOR, ROOF]])
        shed = painting(art, "shed.tmx", [[None, None], [None, SHED]])
        cls.arguments = ("--tileset", art, "--role", "wall=Stone", "--role", f"bridge={PLANKS}",
                         "--building", f"{house}@3", "--role", f"building={shed}")
        cls.windows = [Window(*cls.arguments, seed=seed) for seed in range(4)]

    def test_buildings_are_whole_face_the_street_and_come_by_weight(self):
        houses = sheds = 0
        for made in self.windows:
            self.check_walks(made)
            for door in made.having(DOOR) | made.having(SHED):
                if (street := moved(door, (0, 2))) in made.ids:
                    self.assertEqual(COUNTRY[made.stacks[street][0]], (ROAD,) * 4, door)
                    self.assertIn(moved(door, (0, 1)), made.open)
            roofs = {moved(door, step) for door in made.having(DOOR)
                     for step in ((-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1))}
            inner = {at for at in made.ids if all(moved(at, step) in made.ids for step in SIDES)}
            self.assertEqual(made.having(ROOF) & inner, roofs & inner)
            self.assertFalse(made.open & (made.having(ROOF) | made.having(SHED)))
            houses, sheds = houses + len(made.having(DOOR)), sheds + len(made.having(SHED))
        self.assertGreater(houses, 100)
        self.assertAlmostEqual(houses / (houses + sheds), 0.75, delta=0.1)

    def test_walls_block_and_no_building_cuts_off_land(self):
        walled = 0
        for made in self.windows:
            built = made.having(ROOF) | made.having(DOOR) | made.having(SHED)
            start = [tuple(site["world"]) for site in made.data["sites"]]
            self.assertEqual(flood(start, made.open) & made.open,
                             flood(start, made.open | built) & made.open - self.cut_by_rim(made, built))
            walls = made.having(COUNTRY.index((WALL,) * 4))
            self.assertFalse(walls & made.open)
            walled += len(walls)
        self.assertGreater(walled, 100)

    @staticmethod
    def cut_by_rim(made, built):
        """The way round a building may lie outside the window."""
        start = [tuple(site["world"]) for site in made.data["sites"]]
        lost = (flood(start, made.open | built) - flood(start, made.open)) & made.open
        return flood([at for at in lost if any(moved(at, step) not in made.ids for step in SIDES)], lost)

    def test_any_window_or_walk_gives_the_same_tiles(self):
        check_agreement(self, self.arguments, self.windows[1])

    def test_a_stored_map_is_reproduced_exported_and_summed_up(self):
        folder = scratch("made")
        summary = mapgen("--preset", "endless", *self.arguments, "--seed", 0, "--window", "-60,-60,120x120",
                         "--width", 64, "--out", folder).stdout
        made = Map((folder / "map.json").read_text(encoding="utf-8"))
        made.path = folder / "map.json"
        spawn = next(site["world"] for site in self.windows[0].data["sites"] if site["type"] == "spawn")
        towns = sum(site["type"] == "town" for site in made.data["sites"])
        self.assertRegex(summary, rf"Spawn: +at {spawn[0]},{spawn[1]}.*\nTowns: +{towns}: .*\nRoads: +\d+ .*\nRivers: ")
        self.assertIn('road is "Road"', summary)
        mapgen("check", made.path, "--reproduce")
        layers = json.loads(made.export("tiled", "a.tmj")[0].read_text())["layers"]
        self.assertEqual([layer["name"] for layer in layers][:2], ["tile", "tile 2"])
        stage = next(folder.rglob("*base.json"))
        again = json.loads(mapgen("--from", stage, "--out", "-").stdout)
        self.assertEqual(again["layers"], made.data["layers"])

    def test_the_road_of_a_stamp_joins_the_others(self):
        art = self.arguments[1]
        rows = [[COUNTRY.index(tuple(ROAD if x + dx in (3, 4) and y + dy > 1 else GRASS for dx, dy in CORNERS))
                 for x in range(7)] for y in range(6)]
        made = Window(*self.arguments, "--stamp", f"{painting(art, 'yard.tmx', rows)}@10,10", window="-60,-60,140x140")
        self.assertEqual([[made.stacks[10 + x, 10 + y][0] for x in range(7)] for y in range(6)], rows)
        paved = {at for at, stack in made.stacks.items() if COUNTRY[stack[0]] == (ROAD,) * 4} | made.having(PLANKS)
        sites = {tuple(site["world"]) for site in made.data["sites"] if site["type"] in ("town", "checkpoint")}
        self.assertTrue(flood([(13, 13)], paved) & sites)


def check_agreement(case, arguments, whole):
    """`whole` has seed 1. Small windows on three threads, and a live walk in tiny steps, must agree with it."""
    for window in "-47,-13,31x50", "5,7,1x1", "20,-60,64x9":
        case.assertLessEqual(Window(*arguments, window=window, jobs=3).ids.items(), whole.ids.items())
    events = subprocess.run([PROGRAM, *map(str, ("--preset", "endless", *arguments, "--seed", 1, "--stream",
                                                 "--set", "supertile=20", "--set", "live.budget=37"))],
                            input="30 30\n-50 -10\n10 30\n", capture_output=True, text=True, check=True).stdout
    ready, *events = map(json.loads, events.splitlines())
    loads = [event for event in events if event["event"] == "load"]
    case.assertGreater(len(loads), 20)
    for event in loads:
        places = [moved(event["origin"], (index % 20, index // 20)) for index in range(400)]
        case.assertEqual([ready["legend"][tile]["id"] for tile in event["tiles"]], [whole.ids[at] for at in places])
        case.assertEqual(event["passable"], [int(at in whole.open) for at in places])


class Samples(Case):
    SIZE = 30

    def painted(self, art):
        """A lake and a wood that the edge cuts off, a round pond and a glade; bushes, and trees two tiles high."""
        def colour(x, y):
            def in_octagon(left, top, size):
                return max(abs(x - left), abs(y - top)) <= size and abs(x - left) + abs(y - top) <= size + 1

            if x + y < 13 or in_octagon(7, 22, 4):
                return WATER
            return FOREST if x > 18 and not in_octagon(25, 12, 3) else GRASS

        corners = {(x, y): colour(x, y) for x in range(self.SIZE + 1) for y in range(self.SIZE + 1)}
        ground = [[COUNTRY.index(tuple(corners[x + dx, y + dy] for dx, dy in CORNERS)) for x in range(self.SIZE)]
                  for y in range(self.SIZE)]
        things = {(14, y): BUSH for y in range(3, 28, 3)} | {(22, 0): SHED}
        for x, y in (21, 20), (24, 22), (27, 25), (22, 26), (22, 4):
            things |= {(x, y): CROWN, (x, y + 1): TRUNK}
        above = [[things.get((x, y)) for x in range(self.SIZE)] for y in range(self.SIZE)]
        counts = collections.Counter(colour for row in ground for tile in row for colour in COUNTRY[tile])
        shares = {own: count / counts.total() for own, count in counts.items()}
        return painting(art, "sample.tmx", ground, above), shares

    def test_grounds_come_in_regions_by_their_shares_with_whole_objects_on_them(self):
        solid = f'<tile id="{TRUNK}"><objectgroup><object/></objectgroup></tile>'
        for art in tileset(by_corners(COUNTRY), tiles=solid), tileset(tiles=solid):
            sample, wanted = self.painted(art)
            made = Window("--sample", sample, seed=1)
            counts = collections.Counter(self.corners_of(made, COUNTRY).values())
            for colour, share in wanted.items():
                self.assertAlmostEqual(counts[colour] / counts.total(), share, delta=0.06)
            plain = sum(len(set(COUNTRY[stack[0]])) == 1 for stack in made.stacks.values())
            self.assertGreater(plain, 0.7 * len(made.ids))
            for tile, colour, painted in (BUSH, GRASS, 9), (TRUNK, FOREST, 5):
                self.assertEqual({COUNTRY[made.stacks[at][0]] for at in made.having(tile)}, {(colour,) * 4})
                self.assertAlmostEqual(len(made.having(tile)) / len(made.ids) * self.SIZE**2 / painted, 1, delta=0.35)
            self.assertEqual({moved(at, (0, 1)) for at in made.having(CROWN)} & made.ids.keys(),
                             {at for at in made.having(TRUNK) if moved(at, (0, -1)) in made.ids})
            for trunk in made.having(TRUNK):
                ring = {moved(trunk, step) for step in itertools.product((-1, 0, 1), repeat=2)} & made.ids.keys()
                self.assertEqual(ring - made.open, {trunk})
            self.assertFalse(made.having(SHED))
            self.assertRegex(made.said, r"objects at \(22,0\) never appear, since its edge")
            check_agreement(self, ("--sample", sample), made)

    def test_a_sample_takes_roles(self):
        sample, _ = self.painted(tileset())
        water = COUNTRY.index((WATER,) * 4)
        made = Window("--sample", sample, "--role", f"water={water}", "--role", f"road={PAVING}",
                      "--role", f"bridge={PLANKS}", "--role", f"building={SHED}", window="-150,-150,300x300")
        self.assertLessEqual(self.check_walks(made), made.having(PAVING) | made.having(PLANKS))
        self.check_rivers(made, {at for at, colour in self.corners_of(made, COUNTRY).items() if colour == WATER})
        self.assertEqual(made.having(water) & made.open, made.having(water) & made.having(PLANKS))
        self.assertTrue(made.having(SHED))

    def test_grounds_with_no_border_or_half_of_one_both_appear(self):
        luck = random.Random(1)
        for middle, warned in ([2], True), ([], False):
            rows = [[luck.choice((0, 0, 1)) for _ in range(14)] + middle + [3] * 9 for _ in range(12)]
            made = Window("--sample", painting(tileset(), "halves.tmx", rows), window="0,0,128x128")
            self.assertAlmostEqual(len(made.having(3)) / 128**2, 0.39, delta=0.08)
            self.assertAlmostEqual(len(made.having(1)) / len(made.having(0)), 0.5, delta=0.15)
            together = sum(made.ids.get(moved(at, (1, 0))) == "3" for at in made.having(3))
            self.assertGreater(together, 0.8 * len(made.having(3)))
            self.assertEqual("does not show a border all round" in made.said, warned)

    def test_a_recipe_from_before_roles_is_judged_without_them(self):
        art = tileset(by_corners(LAND, NAMES[:2]))
        made = Window("--tileset", art, "--set", "collapse.planned=false", window="0,0,64x48")
        self.assertTrue(made.having(LAND.index((WATER,) * 4)))
        preset = made.data["recipe"]["preset"]
        preset["format_version"] = 1
        del preset["collapse"]["planned"], preset["roles"], preset["buildings"]
        mapgen("check", save_json(made.data), "--tileset", art, "--reproduce")


unittest.main()
