"""Every use of threads gives the bytes that one thread gives. CI also runs this under ThreadSanitizer."""
import unittest

from support import BOARD, ENDLESS, WORLD, Case


class Threads(Case):
    def test_pictures_and_files(self):
        for kind in (WORLD, BOARD, ENDLESS):
            self.mapgen(*kind, "--seed", 1, "--jobs", 3, "--width", 400, "--out", "many")
            self.mapgen(*kind, "--seed", 1, "--jobs", 1, "--width", 400, "--out", "one", "--write", "map")
            self.mapgen("render", "one/map.json", "--jobs", 3, "--width", 400, "--out", "again.png")
            files = self.files()
            self.assertEqual(files["many/map.json"], files["one/map.json"])
            self.assertEqual({files["many/map.png"], files["again.png"]}, {files["one/map.png"]})

    def test_previews_that_are_drawn_during_the_stages(self):
        for jobs in (1, 3):
            self.mapgen(*WORLD, "--seed", 1, "--jobs", jobs, "--width", 200, "--out", f"on{jobs}")
        self.assertEqual(self.files("on3"), self.files("on1"))

    def test_batches_come_in_order_and_equal_single_runs(self):
        for kind in (WORLD, BOARD, ENDLESS):
            batch = [*kind, "--seeds", "1..4", "--write", "json"]
            results, files = self.results(*batch, "--jobs", 3), self.files()
            self.assertEqual([result["seed"] for result in results], list("1234"))
            self.assertEqual((self.results(*batch, "--jobs", 1), self.files()), (results, files))
            single = self.mapgen(*kind, "--seed", 4, "--out", "-").stdout
            self.assertEqual(single.encode(), files[results[3]["path"] + "/map.json"])

    def test_contact_sheet(self):
        made = self.results(*BOARD, "--seeds", "1..5", "--sort", "value_spread", "--top", 3, "--write", "json", "--jobs", 3)
        for jobs in (1, 3):
            self.mapgen("render", *(f"{result['path']}/map.json" for result in made), "--width", 900, "--jobs", jobs,
                        "--out", f"{jobs}.png")
        self.assertEqual(self.files()["1.png"], self.files()["3.png"])


if __name__ == "__main__":
    unittest.main()
