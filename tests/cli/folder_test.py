import resource
import signal
import unittest

from support import BOARD, ENDLESS, Case


class Folders(Case):
    def test_a_rerun_replaces_its_own_files_and_no_others(self):
        self.mapgen(*BOARD, "--seed", 1, "--out", "out")
        self.write("out/notes.txt", b"mine")
        self.write("out/stages/9-mine.json", b"mine")
        self.write("out/.mapgen-unfinished/map.json", b"left by a kill")
        self.mapgen(*ENDLESS, "--seed", 2, "--out", "out", "--write", "json")
        self.assertEqual(set(self.files("out")), {"map.json", "notes.txt", "stages/9-mine.json"})
        self.assertEqual(self.read("out/map.json")["kind"], "endless")

    def test_a_picture_that_is_not_ours_stays(self):
        self.write("out/map.png", b"mine")
        for seed in (1, 2):
            self.mapgen(*BOARD, "--seed", seed, "--out", "out", "--write", "json")
            self.assertEqual(self.files("out")["map.png"], b"mine")

    def test_a_full_disk_leaves_the_old_map_whole(self):
        self.mapgen(*BOARD, "--seed", 1, "--out", "out", "--write", "json")
        before = self.files()
        full = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
        for folder in ("out", "new"):
            result = self.mapgen(*BOARD, "--seed", 2, "--out", folder, "--write", "map", status=1, preexec_fn=full)
            self.assertIn(f"{folder}/map.json: cannot be written", result.stderr)
            self.assertEqual(self.files(), before)

    def test_a_blocked_name_leaves_the_old_map_whole(self):
        self.mapgen(*BOARD, "--seed", 1, "--out", "out", "--write", "json")
        self.write("out/stages", b"a file in the way")
        before = self.files()
        self.assertIn("out/stages", self.mapgen(*BOARD, "--seed", 2, "--out", "out", status=1).stderr)
        self.assertEqual(self.files(), before)

    def test_a_full_stdout_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.mapgen(*BOARD, "--seed", 1, "--out", "-", status=1, stdout=full)

    def test_names_cannot_leave_the_folder(self):
        [result] = self.results(*BOARD, "--seed", "a/../../../b", "--set", "name=../../c", "--write", "json")
        self.assertRegex(result["path"], r"^maps/[^./][^/]*$")
        self.assertEqual(list(self.files()), [result["path"] + "/map.json"])

    def test_an_interrupted_batch_leaves_whole_maps(self):
        for stop in (signal.SIGINT, signal.SIGTERM):
            process = self.start(*BOARD, "--seeds", "1..1000000", "--write", "json", "--jobs", 3, "--out", stop.name,
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            for _ in range(5):
                process.stdout.readline()
            process.send_signal(stop)
            self.assertEqual(process.wait(60), -stop)
            self.assertGreaterEqual(len(self.files(stop.name)), 5)
            for name in self.files(stop.name):
                self.assertEqual(name, f"board-{self.read(f'{stop.name}/{name}')['recipe']['seed']}/map.json")


if __name__ == "__main__":
    unittest.main()
