"""`mapgen balance` and pinned starts, on generated, edited and imported worlds."""
import json
import statistics
import unittest
from collections import Counter

from game_support import imported
from support import ROOT, Map, generate, mapgen, scratch, small_world

LAND = ("terrain", "elevation", "river", "river_edges", "river_clockwise", "flow", "landmass", "region")
CONTENT = ("relief", "feature", "resource")


def balanced(world, *arguments, status=(0,)):
    """The new map, and what --json printed."""
    folder = scratch("fair")
    result = mapgen("balance", world.path, "--out", folder, "--write", "json", "--json", *arguments, status=status)
    return Map((folder / "map.json").read_text(encoding="utf-8")), json.loads(result.stdout)


def printed(world, *arguments, status=(0,)):
    result = mapgen("balance", world.path, "--write", "none", *arguments, status=status)
    return result.stdout + result.stderr


def value_spread(world):
    """By the definition, for starts that share no tile."""
    discs = [(world.within(start, 2), world.within(start, 3)) for start in world.starts]
    assert len(set().union(*(outer for _, outer in discs))) == sum(len(outer) for _, outer in discs)
    values = [sum(world.number("weight", tile) * (1 if tile in inner else 0.5) for tile in outer)
              for inner, outer in discs]
    return (max(values) - min(values)) / statistics.mean(values)


def painted(world, layer, tiles, index):
    def paint(data):
        for x, y in tiles:
            data["layers"][layer][y * world.width + x] = index
    return world.edited(paint)


def moved(world, start, tile):
    return world.edited(lambda data: data["starts"][start].update(x=tile[0], y=tile[1]))


def land_beside(world, tile):
    return min(near for near in world.neighbours(tile) if world.number("passable", near))


def teams(world):
    return [start["team"] for start in world.data["starts"]]


class Balance(unittest.TestCase):
    def check_changes(self, before, after, result):
        """The land is the same, and the listed changes are all that there are."""
        for layer in LAND:
            self.assertEqual(after.data["layers"].get(layer), before.data["layers"].get(layer), layer)
        peaks = [{tile for tile in world.tiles if world.id("relief", tile) in ("mountain", "volcano")}
                 for world in (before, after)]
        self.assertEqual(*peaks)
        content = {(layer, tile): before.id(layer, tile) for layer in CONTENT for tile in before.tiles}
        for edit in result["edits"] + result["dealt"]:
            place = edit["layer"], (edit["x"], edit["y"])
            self.assertEqual(content[place], edit["from"], edit)
            content[place] = edit["to"]
        self.assertEqual(content, {(layer, tile): after.id(layer, tile) for layer, tile in content})
        for edit in result["edits"]:
            self.assertIn((edit["x"], edit["y"]), after.within(after.starts[edit["start"] - 1], 3), edit)
        starts = dict(enumerate(before.starts, 1))
        starts.update({change["start"]: change["to"] and (change["to"]["x"], change["to"]["y"])
                       for change in result["starts_changed"]})
        self.assertEqual([tile for tile in starts.values() if tile], after.starts)
        kept = [site for site in before.data.get("sites", [])
                if {key: site[key] for key in ("type", "x", "y")} not in result["sites_removed"]]
        self.assertCountEqual([(site["type"], site["x"], site["y"]) for site in kept + result["sites_added"]],
                              [(site["type"], site["x"], site["y"]) for site in after.data.get("sites", [])])
        self.assertEqual(json.loads(mapgen("check", after.path, "--json").stdout)["differences"], [])

    def test_a_fair_map_stays_as_it_is(self):
        for world in (small_world(), small_world("--symmetry", "rotate2"), generate("wesnoth"),
                      small_world("--teams", "2v2", "--grid", "square")):
            self.assertTrue(world.data["report"]["balanced"])
            for flags in (), ("--keep-starts",):
                after, _ = balanced(world, *flags)
                for part in "layers", "starts", "sites", "obstacles":
                    self.assertEqual(after.data.get(part), world.data.get(part), part)
            self.assertIn("Nothing had to change", printed(world))

    def test_the_verdict_comes_before_the_changes(self):
        text = printed(small_world(), "--seed", 5, status=(0, 3))
        self.assertRegex(text, r"(?s)\AThis map is .*Value spread.*\nChanged:\n  start ")

    def test_a_spoilt_start_is_repaired_where_it_stands(self):
        fair = 0
        for seed in range(1, 7):
            whole = small_world(seed=seed)
            world = painted(whole, "resource", whole.within(whole.starts[seed % 4], 2), -1)
            after, result = balanced(world, "--keep-starts")
            self.assertEqual(after.starts, world.starts)
            self.check_changes(world, after, result)
            self.assertTrue(result["edits"])
            if result["balanced"]:
                fair += 1
                self.assertLessEqual(value_spread(after), 0.05)
                self.assertEqual(balanced(world)[0].starts, world.starts, "the starts move only if they must")
        self.assertGreaterEqual(fair, 4)

    def test_flattening_the_mountains_beside_one_start_moves_few_others(self):
        moves = []
        for seed in range(1, 7):
            world = generate("continents", seed=seed)
            peaks = max(([tile for tile in world.within(start, 5) if world.id("relief", tile) == "mountain"]
                         for start in world.starts), key=len)
            flat = painted(world, "relief", peaks, 0)
            after, result = balanced(flat)
            self.check_changes(flat, after, result)
            moves.append(sum(old != new for old, new in zip(world.starts, after.starts, strict=False)))
        self.assertLessEqual(statistics.median(moves), 3, moves)

    def test_a_start_in_a_crowd_leaves_an_island_that_is_too_small(self):
        world = generate("continents", "--size", "132x84", "--players", 20, seed=1)
        sizes = Counter(world.number("landmass", tile) for tile in world.tiles)
        islet = next(tile for tile in world.tiles
                     if world.number("passable", tile) and sizes[world.number("landmass", tile)] < 10)
        after, _ = balanced(moved(world, 0, islet))
        self.assertGreaterEqual(min(sizes[after.number("landmass", start)] for start in after.starts), 40)

    def test_new_starts_on_every_kind_of_world(self):
        for world in (small_world("--rivers", "edges"), small_world("--grid", "square", "--wrap", "xy"),
                      generate("adventure", "--size", "tiny"), generate("unciv", "--size", "medium"),
                      generate("wesnoth"), small_world("--symmetry", "mirror")):
            after, result = balanced(world, "--seed", 5)
            self.check_changes(world, after, result)
            self.assertEqual(len(after.starts), len(world.starts))
            for old, new in zip(world.starts, after.starts, strict=False):
                self.assertTrue(old == new or old not in after.starts, "a place that stays keeps its number")

    def test_check_agrees_where_a_pin_has_ended_the_symmetry(self):
        world = generate("pangaea", "--grid", "square", "--rivers", "edges", "--set", "neighbours=8", "--size", "76x57",
                         "--symmetry", "mirror", "--wrap", "x", "--players", 4, "--teams", "2v2",
                         "--set", "fairness.goals.team_room_spread=1000000", seed=11889)
        after, _ = balanced(world, "--start", "1=29,33")
        self.assertNotIn("stored figures differ", mapgen("check", after.path).stderr)

    def test_players_and_teams(self):
        world = small_world("--teams", "2v2")
        for flags, expected in ((("--players", 3), [0, 1, 2]), (("--teams", "3v3"), [0, 0, 0, 1, 1, 1]),
                                (("--seed", 2), [0, 0, 1, 1]), (("--players", 5, "--keep-starts"), [0, 1, 2, 3, 4]),
                                (("--teams", "1v3", "--keep-starts"), [0, 1, 1, 1])):
            after, result = balanced(world, *flags)
            self.assertEqual(teams(after), expected)
            self.check_changes(world, after, result)
            if "--keep-starts" in flags:
                self.assertEqual(after.starts[:4], world.starts)
        x, y = world.starts[3]
        self.assertIn(f"start 4: {x},{y} in team 2 -> none", printed(world, "--players", 3))
        bare = small_world("--players", 0)
        self.assertIn("--players", printed(bare, status=(2,)))
        self.assertEqual(len(balanced(bare, "--players", 2)[0].starts), 2)

    def test_pins_hold_when_generating_and_when_balancing(self):
        for seed in range(1, 4):
            world = small_world(seed=seed)
            first, second = land_beside(world, world.starts[3]), world.starts[0]
            pins = "--start", "1={},{}".format(*first), "--start", "3={},{}".format(*second)
            for after in small_world(*pins, seed=seed), balanced(world, *pins, status=(0, 3))[0]:
                self.assertEqual((after.starts[0], after.starts[2], len(set(after.starts))), (first, second, 4))
            # Dragged off its pin, a start is kept where it now stands.
            dragged = moved(after, 0, world.starts[3])
            self.assertEqual(balanced(dragged, "--keep-starts", status=(0, 3))[0].starts, dragged.starts)

    def test_what_cannot_be_made_equal_is_said(self):
        world = small_world()
        crowded = moved(world, 0, land_beside(world, world.starts[1]))
        text = printed(crowded, "--keep-starts", status=(3,))
        self.assertRegex(text, "could not be made equal on this land with the starts where they are: .*rival_ratio")
        self.assertIn("start_distance is broken", text)
        drowned = moved(world, 0, next(tile for tile in world.tiles if world.id("terrain", tile) == "ocean"))
        self.assertIn("not passable land", printed(drowned, "--keep-starts", status=(3,)))
        for spoilt in crowded, drowned:
            self.assertTrue(balanced(spoilt)[1]["ok"])

    def test_imported_maps(self):
        world, _ = imported(generate("pangaea+civ5", "--size", "tiny").export("civ5", "a")[0])
        after, result = balanced(world, "--players", 3)
        self.check_changes(world, after, result)
        changed = {tile for tile in world.tiles if world.id("resource", tile) != after.id("resource", tile)}
        self.assertTrue(any(world.number("resource_amount", tile) for tile in changed))
        for tile in world.tiles:
            self.assertEqual(after.number("resource_amount", tile),
                             0 if tile in changed else world.number("resource_amount", tile))
        skirmish, _ = imported(ROOT / "tests/import/fixtures/skirmish.map")
        after, _ = balanced(skirmish, "--seed", 1, status=(0, 3))
        self.assertEqual(imported(after.export("wesnoth", "a.map")[0])[0].starts, after.starts)

    def test_an_authors_counts_stay_and_a_second_run_changes_nothing(self):
        for preset, game, name in ("pangaea+civ5", "civ5", "a"), ("wesnoth", "wesnoth", "a.map"):
            made = generate(preset, "--size", "tiny", "--set", "fairness.edits_per_start=0")
            world, _ = imported(made.export(game, name)[0])
            world = moved(world, 0, land_beside(world, land_beside(world, world.starts[0])))
            after, result = balanced(world, status=(0, 3))
            self.check_changes(world, after, result)
            self.assertEqual(*(Counter(site["type"] for site in one.data["sites"]) for one in (world, after)))
            self.assertEqual(*(Counter(one.id("resource", tile) for tile in one.tiles) for one in (world, after)))
            before = json.loads(mapgen("check", world.path, "--json", status=(0, 1, 3)).stdout)
            self.assertTrue(result["ok"] or not before["ok"])
            self.assertIn("Nothing had to change", printed(after, status=(0, 3)))

    def test_an_unreachable_goal_leaves_the_map_no_worse_and_settles(self):
        def failures(world):
            failed = [rule for rule in world.data["report"]["rules"] if not rule["ok"]]
            return sum(rule["hard"] for rule in failed), len(failed)

        for seed in range(1, 4):
            world = small_world("--set", "fairness.goals.value_spread=0", "--set", "fairness.goals.worth_spread=0",
                                "--set", "fairness.retries=1", seed=seed)
            after, _ = balanced(world)
            self.assertLessEqual(failures(after), failures(world))
            self.assertIn("Nothing had to change", printed(after))

    def test_refusals(self):
        world = small_world()
        for flags, mention in ((("--set", "tiles.hill_share=0.5"), "stays as it is"),
                               (("--set", "rivers=edges"), "stays as it is"),
                               (("--keep-starts", "--players", 3), "too many"),
                               (("--keep-starts", "--start", "1={},{}".format(*world.starts[1])), "both stand"),
                               (("--start", "5=1,1"), "4 players"), (("--start", "1=60,1"), "outside the map"),
                               (("--players", 3, "--teams", "2v2"), "teams"), (("--goals", "board"), "for worlds")):
            self.assertIn(mention, printed(world, *flags, status=(2,)))
        self.assertIn("only a world", printed(generate("board"), status=(2,)))


unittest.main()
