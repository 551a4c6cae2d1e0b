"""The game cannot be installed, so Node replays the map script. That tests our data, not the game's acceptance."""
import collections
import json
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from game_support import tile_losses
from support import AWKWARD_NAME, generate, need_program, rename_all

NODE = need_program("node")
YIELDS = {"F": "food", "P": "production", "G": "gold", "S": "science", "C": "culture", "H": "happiness"}
# By biome: the yields of flat land and of hills, and its features with theirs.
LAND = {"GRASSLAND": ("F", "F", {"FOREST": "F", "MARSH": "FF"}),
        "PLAINS": ("P", "P", {"SAVANNA_WOODLAND": "P", "WATERING_HOLE": "FP"}),
        "TROPICAL": ("F", "F", {"RAINFOREST": "S", "MANGROVE": "FS"}),
        "DESERT": ("P", "P", {"SAGEBRUSH_STEPPE": "G", "OASIS": "FG"}),
        "TUNDRA": ("F", "P", {"TAIGA": "C", "TUNDRA_BOG": "FC"})}
WATER = {None: "FG", "REEF": "FPS", "COLD_REEF": "FPS", "ICE": ""}
RESOURCES = {name: letter for letter, names in {
    "F": "DATES FISH KAOLIN SALT", "P": "HIDES HORSES IRON WOOL", "G": "COTTON GOLD PEARLS SILVER CAMELS",
    "S": "GYPSUM INCENSE", "C": "DYES IVORY JADE MARBLE SILK", "H": "WINE"}.items() for name in names.split()}


def replay(world, players, patch="new"):
    folder, result = world.export("civ7", "my-map")
    command = [NODE, Path(__file__).with_name("civ7_replay_test.mjs"), folder / "maps" / "mapgen.js", world.width,
               world.height, players, patch]
    run = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=True)
    assert not run.stderr, run.stderr
    index = {(x, y): (world.height - 1 - y) * world.width + (x + y % 2) % world.width for x, y in world.tiles}
    return json.loads(run.stdout), index, result


def step(world, plot, direction):
    y, x = divmod(plot, world.width)
    s = y & 1
    dx, dy = {"EAST": (1, 0), "WEST": (-1, 0), "NORTHEAST": (s, 1), "NORTHWEST": (s - 1, 1), "SOUTHEAST": (s, -1),
              "SOUTHWEST": (s - 1, -1)}[direction.removeprefix("DIRECTION_")]
    return (y + dy) * world.width + (x + dx) % world.width


def part(plot, name):
    return plot[name].removeprefix(name.upper() + "_") if name in plot else None


def yields_of(plot):
    terrain, feature = part(plot, "terrain"), part(plot, "feature")
    if terrain == "MOUNTAIN":
        return ""
    if terrain in ("COAST", "OCEAN", "NAVIGABLE_RIVER"):
        ground = WATER[feature]
    else:
        flat, hill, features = LAND[part(plot, "biome")]
        assert terrain == "FLAT" or not feature
        ground = features[feature] if feature else flat if terrain == "FLAT" else hill
    return ground + (RESOURCES[part(plot, "resource")] if "resource" in plot else "")


class Civ7(unittest.TestCase):
    def test_the_script_builds_our_map_with_the_yields_that_we_judged(self):
        for seed in 1, 2:
            world = generate("civ7", "--size", "tiny", seed=seed)
            built, index, result = replay(world, 4)
            self.assertEqual(tile_losses(result), [])
            self.assertEqual(built["SetMapInitData"], {"width": 60, "height": 38})
            self.assertEqual(list(built["starts"].values()), [index[start] for start in world.starts])
            for tile in world.tiles:
                plot = built["plots"][index[tile]]
                self.assertEqual({name: yields_of(plot).count(letter) for letter, name in YIELDS.items()},
                                 {name: world.number(name, tile) for name in YIELDS.values()}, plot)
                water = world.entry("terrain", tile)["water"]
                self.assertEqual(part(plot, "biome"), "MARINE" if water else world.id("terrain", tile).upper())
                self.assertEqual(part(plot, "resource"), (world.id("resource", tile) or "").upper() or None)
                self.assertEqual(plot.get("region") == "LANDMASS_REGION_WEST", world.id("region", tile) == "homelands")
                self.assertEqual("river" in plot, world.number("river", tile) >= 0)
                if "river" in plot:
                    below = step(world, index[tile], plot["river"][0])
                    self.assertEqual(below, index[world.step(tile, world.number("river", tile))])
                    self.assertLess(built["plots"][below]["elevation"], plot["elevation"])
                    self.assertEqual(plot["river"][1] == "RIVER_NAVIGABLE", bool(world.number("navigable", tile)))

    def test_islands_belong_to_no_region_and_wonders_are_out_of_reach(self):
        world = generate("civ7", "--size", "tiny")
        built, index, result = replay(world, 4)
        sizes = collections.Counter(world.data["layers"]["landmass"])
        settled = {world.number("landmass", start) for start in world.starts}
        islands = 0
        for tile in world.tiles:
            plot, land = built["plots"][index[tile]], world.number("landmass", tile)
            if land >= 0 and world.id("region", tile) == "distant_lands":
                island = land not in settled and sizes[land] < 100
                self.assertEqual(
                    (plot["region"], plot.get("tag")),
                    ("0", "PLOT_TAG_ISLAND")
                    if island
                    else ("LANDMASS_REGION_EAST", None),
                )
                islands += island
        self.assertGreater(islands, 0)
        wonders = {tile for tile in world.tiles if built["plots"][index[tile]].get("feature") == "WONDER"}
        self.assertEqual(len(wonders), 3)
        self.assertFalse(wonders & set().union(*(world.within(start, 6) for start in world.starts)))
        self.assertIn("lasts for Antiquity", "".join(result["notes"]))

    def test_the_order_of_work_spare_starts_and_an_older_patch(self):
        world = generate("civ7", "--size", "tiny")
        built, _, _ = replay(world, 10, "old")
        order = ["terrain", "region", "stampContinents", "buildElevation", "modelRivers", "defineNamedRivers", "biome",
                 "addFloodplains", "storeWaterData", "generateSnow", "resource", "generateDiscoveries",
                 "assignAdvancedStartRegions"]
        self.assertEqual(sorted(order, key=built["calls"].index), order)
        self.assertEqual(len(set(built["starts"].values())), 10)
        terrains = {part(built["plots"][plot], "terrain") for plot in built["starts"].values()}
        self.assertLessEqual(terrains, {"FLAT", "HILL"})

    def test_other_worlds_and_edge_rivers(self):
        world = generate("continents", "--size", "tiny", "--rivers", "edges")
        built, _, _ = replay(world, 4)
        rivers = {at: plot for at, plot in enumerate(built["plots"]) if "river" in plot}
        self.assertGreater(len(rivers), 20)
        for at, plot in rivers.items():
            below = step(world, at, plot["river"][0])
            self.assertTrue(below in rivers or part(built["plots"][below], "biome") == "MARINE")
        self.assertFalse([plot for plot in built["plots"] if part(plot, "terrain") == "HILL" and "feature" in plot])
        self.assertIn("--size tiny", generate("civ7", "--size", "40x26").refusal("civ7", "mod"))
        self.assertIn("wrap", generate("civ7", "--size", "tiny", "--wrap", "none").refusal("civ7", "mod"))

    def test_the_mod_names_its_own_files_and_pins_the_size(self):
        folder, _ = generate("civ7", "--size", "tiny").edited(rename_all).export("civ7", "my-map")
        mod = ElementTree.parse(folder / "mapgen.modinfo").getroot()
        self.assertEqual({item.text for item in mod.iter("{ModInfo}Item")}, {"config.xml", "data.xml", "text.xml"})
        config = ElementTree.parse(folder / "config.xml")
        row = config.find("Maps/Row")
        self.assertEqual(row.get("File"), f"{{{mod.get('id')}}}maps/mapgen.js")
        self.assertEqual({(only.get("Map"), only.get("Value")) for only in config.findall("SupportedValuesByMap/Row")},
                         {(row.get("File"), "MAPSIZE_TINY"), (row.get("File"), "START_POSITION_STANDARD")})
        self.assertEqual(
            {
                (age.get("AgeType"), age.get("Value"))
                for age in config.findall("UnsupportedValuesByAge/Row")
            },
            {("AGE_EXPLORATION", row.get("File")), ("AGE_MODERN", row.get("File"))},
        )
        self.assertEqual(config.find("ParameterDependencies/Row").get("ConfigurationValue"), row.get("File"))
        self.assertEqual(
            ElementTree.parse(folder / "data.xml")
            .find("MapIslandBehavior/Row")
            .get("MapType"),
            row.get("Name"),
        )
        texts = {text.get("Tag"): text[0].text for text in ElementTree.parse(folder / "text.xml").iter("Replace")}
        self.assertEqual(texts[row.get("Name")], AWKWARD_NAME + " 1")
        self.assertIn(row.get("Description"), texts)


unittest.main()
