"""A recipe gives the same map for as long as the revision stays. scripts/update-golden records a new one."""
import hashlib
import json
import subprocess
import unittest

from support import MAPGEN, TESTS

GOLDEN = TESTS / "cli/golden.json"
VARIATIONS = ["--size 61x40 --wrap xy --teams 2v2", "--size tiny --symmetry rotate2",
              "--preset board --players 3 --shape freeform --holes medium --promos",
              "--preset endless --window -1000000,777,48x32"]


def output(*words):
    return subprocess.run([MAPGEN, *words], check=True, stdout=subprocess.PIPE).stdout


def revision():
    return str(json.loads(output("--version", "--json"))["revision"])


def hashes():
    """Of each map without its "generator", so that a release that changes no map changes no hash."""
    presets = ["--preset " + json.loads(line)["name"] for line in output("presets", "--json").splitlines()]
    found = {}
    for options in presets + VARIATIONS:
        document = json.loads(output(*options.split(), "--seed", "1", "--out", "-"))
        del document["generator"]
        found[options] = hashlib.sha256(json.dumps(document).encode()).hexdigest()[:16]
    return found


class Golden(unittest.TestCase):
    maxDiff = None

    def test_maps_are_those_of_this_revision(self):
        self.assertEqual(hashes(), json.loads(GOLDEN.read_text()).get(revision()),
                         "If the change is meant, raise kRevision and run scripts/update-golden")


if __name__ == "__main__":
    unittest.main()
