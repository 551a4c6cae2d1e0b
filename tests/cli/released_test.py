"""What the first release printed and made still means the same.

version-1/presets.tar.xz holds, from that release, NAME.preset.json (`mapgen presets NAME`) and NAME.map.json (seed 1
of that file, with the options in SMALL) for each of its presets.
"""

import tarfile
import unittest

from support import TESTS, Case

SMALL = {"world": ["--size", "tiny"], "board": [], "endless": ["--window", "0,0,24x16"]}


def verdicts(report):
    return {rule["id"]: (rule["hard"], rule["ok"]) for rule in report["rules"]}


class ReleasedPresets(Case):
    def setUp(self):
        super().setUp()
        with tarfile.open(TESTS / "cli/version-1/presets.tar.xz") as archive:
            for member in archive:
                self.write(member.name, archive.extractfile(member).read())
        self.names = sorted(path.name.split(".")[0] for path in self.folder.glob("*.preset.json"))
        self.assertEqual(len(self.names), 12)

    def test_each_map_is_judged_as_it_was(self):
        for name in self.names:
            with self.subTest(name):
                report = self.read(f"{name}.map.json")["report"]
                [now] = self.results("check", f"{name}.map.json")
                self.assertEqual(
                    (now["ok"], now["balanced"], now["differences"]), (report["ok"], report["balanced"], [])
                )
                self.assertEqual(verdicts(now), verdicts(report))
                self.assertEqual({key: now["metrics"].get(key) for key in report["metrics"]}, report["metrics"])

    def test_each_printed_preset_makes_a_map_with_the_same_rules_and_layers(self):
        for name in self.names:
            with self.subTest(name):
                then = self.read(f"{name}.map.json")
                self.mapgen(
                    "--preset",
                    f"{name}.preset.json",
                    "--seed",
                    1,
                    *SMALL[then["kind"]],
                    "--write",
                    "json",
                    "--out",
                    name,
                )
                now = self.read(f"{name}/map.json")
                self.assertEqual(
                    *({(rule["id"], rule["hard"]) for rule in made["report"]["rules"]} for made in (now, then))
                )
                self.assertLessEqual(set(then["layers"]), set(now["layers"]))
                self.assertEqual((now["grid"], len(now["starts"])), (then["grid"], len(then["starts"])))


if __name__ == "__main__":
    unittest.main()
