"""What each release printed and made still means the same.

A release's presets.tar.xz holds NAME.preset.json (`mapgen presets NAME`) and NAME.map.json (seed 1 of that file, with
the options in SMALL) for each of its presets. stages.tar.xz holds KIND.N-STAGE.json for every stage of each kind.
"""

import tarfile
import unittest

from support import TESTS, Case

SMALL = {"world": ["--size", "tiny"], "board": [], "endless": ["--window", "0,0,24x16"]}
SMALL["unciv"] = ["--size", "small"]  # It has no tiny size.


def verdicts(report):
    return {rule["id"]: (rule["hard"], rule["ok"]) for rule in report["rules"]}


def kept_verdicts(stored):
    """The rule resource_minimums, which never counted towards `balanced`, has become a warning."""
    return {name: verdict for name, verdict in verdicts(stored).items() if name != "resource_minimums"}


def unpack(case, name):
    with tarfile.open(TESTS / "cli" / name) as archive:
        for member in archive:
            case.write(member.name, archive.extractfile(member).read())


class FirstPresets(Case):
    archive, count = "version-1/presets.tar.xz", 12

    def setUp(self):
        super().setUp()
        unpack(self, self.archive)
        self.names = sorted(path.name.split(".")[0] for path in self.folder.glob("*.preset.json"))
        self.assertEqual(len(self.names), self.count)

    def test_each_map_is_judged_as_it_was(self):
        for name in self.names:
            with self.subTest(name):
                report = self.read(f"{name}.map.json")["report"]
                [now] = self.results("check", f"{name}.map.json")
                self.assertEqual(
                    (now["ok"], now["balanced"], now["differences"]), (report["ok"], report["balanced"], [])
                )
                self.assertEqual(verdicts(now), kept_verdicts(report))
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
                    *SMALL.get(name, SMALL[then["kind"]]),
                    "--write",
                    "json",
                    "--out",
                    name,
                )
                now = self.read(f"{name}/map.json")
                self.assertEqual(
                    {rule: hard for rule, (hard, _) in verdicts(now["report"]).items()},
                    {rule: hard for rule, (hard, _) in kept_verdicts(then["report"]).items()},
                )
                self.assertLessEqual(set(then["layers"]), set(now["layers"]))
                self.assertEqual((now["grid"], len(now["starts"])), (then["grid"], len(then["starts"])))


class SecondPresets(FirstPresets):
    archive, count = "release-0.2.0/presets.tar.xz", 20


class ThirdPresets(FirstPresets):
    archive, count = "release-0.3.0/presets.tar.xz", 27


class SecondStages(Case):
    archive = "release-0.2.0/stages.tar.xz"

    def test_a_run_goes_on_from_each_stage_file(self):
        unpack(self, self.archive)
        names = sorted(path.name for path in self.folder.glob("*.json"))
        self.assertEqual(len(names), 14)
        for name in names:
            with self.subTest(name):
                [result] = self.results("--from", name, "--write", "json", "--out", f"after-{name}")
                self.assertTrue(result["ok"])
                self.assertEqual(self.read(f"after-{name}/map.json")["kind"], name.split(".")[0])


class ThirdStages(SecondStages):
    archive = "release-0.3.0/stages.tar.xz"


if __name__ == "__main__":
    unittest.main()
