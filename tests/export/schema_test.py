import json
import re
import subprocess
import sys
import unittest

from support import ROOT, generate, mapgen, need_module, save_json, small_world

Validator = need_module("jsonschema").Draft7Validator
PRESETS = Validator(json.loads((ROOT / "docs/preset.schema.json").read_text(encoding="utf-8")))
MAPS = Validator(json.loads((ROOT / "docs/map.schema.json").read_text(encoding="utf-8")))
BUILT_IN = [json.loads(line) for line in mapgen("presets", "--json").stdout.splitlines()]


def sample_maps():
    return small_world(), generate("board"), generate("endless", "--window", "-20,-7,40x30")


class Schemas(unittest.TestCase):
    def test_the_published_schema_is_current(self):
        self.assertTrue(json.loads(mapgen("schema").stdout) == PRESETS.schema, "a setting has changed; run scripts/update-schema")
        self.assertTrue(json.loads(mapgen("schema", "map").stdout) == MAPS.schema, "a layer has changed; run scripts/update-schema")
        for validator in PRESETS, MAPS:
            Validator.check_schema(validator.schema)

    def test_every_preset_as_written_and_as_resolved(self):
        for preset in BUILT_IN:
            with self.subTest(preset["name"]):
                PRESETS.validate(json.loads(mapgen("presets", preset["name"]).stdout))
                written = (ROOT / "presets" / f"{preset['name']}.json").read_text(encoding="utf-8")
                PRESETS.validate(json.loads(re.sub(r"(?m)^\s*//.*", "", written)))

    def test_the_schema_and_the_program_agree(self):
        for valid, change in [(True, {"$schema": "preset.schema.json", "fairness": {"retries": 3, "reach": None}}),
                              (True, {"tiles": {"terrains": {"desert": {"yields": {"food": 1}}}, "resources": {"fish": None}}}),
                              (False, {"tiles": {"terrains": {"desert": {"fod": 1}}}}),
                              (False, {"fairness": {"retries": -1}}),
                              (False, {"fairness": {"retries": "3"}}),
                              (False, {"farness": {}})]:
            preset = {"extends": "continents", **change}
            self.assertEqual(PRESETS.is_valid(preset), valid, change)
            mapgen("presets", save_json(preset), status=(0,) if valid else (2,))

    def test_real_maps_pass_and_damaged_ones_fail(self):
        for game_map in sample_maps():
            MAPS.validate(game_map.data)
        for damage in (lambda data: data["layers"].pop("weight"), lambda data: data["recipe"].update(seed=1),
                       lambda data: data["layers"]["passable"].append(2), lambda data: data["grid"].update(wrap="x")):
            self.assertFalse(MAPS.is_valid(generate("board").edited(damage).data))

    def test_the_loader_in_the_manual(self):
        code = re.search(r"```python\n(.*?)```", (ROOT / "docs/map-format.md").read_text(encoding="utf-8"), re.S)[1]
        self.assertLessEqual(len(code.splitlines()), 25)
        world = small_world()
        lines = subprocess.run([sys.executable, "-c", code, world.path], capture_output=True, text=True, check=True).stdout.splitlines()
        self.assertEqual(lines, [f"{x},{y} {world.id('terrain', (x, y))} {sum(world.number('food', t) for t in world.neighbours((x, y)))}"
                                 for x, y in world.starts])
        loader = {"__name__": "loader"}
        exec(code, loader)
        for game_map in sample_maps():
            loaded = loader["load"](game_map.path)
            for tile in game_map.tiles:
                self.assertEqual(loader["tile"](loaded, *tile), {
                    name: (game_map.id if name in game_map.data["legend"] else game_map.number)(name, tile) for name in game_map.data["layers"]})
                if game_map.data["grid"]["shape"] == "hex":
                    self.assertEqual(set(loader["neighbours"](loaded, *tile)), game_map.neighbours(tile))


unittest.main()
