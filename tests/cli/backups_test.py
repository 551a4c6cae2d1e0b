"""Nothing that a user has changed is lost when mapgen writes over it."""

import json
import re
import unittest

from support import BOARD, CHECKSUMS, ENDLESS, WORLD, Case


class Backups(Case):
    def backups(self):
        return {name: content for name, content in self.files().items() if ".backup-" in name}

    def edit(self, name):
        """Changes one byte and not the length, so that only the content shows the edit."""
        content = self.files()[name]
        edited = content[:-1] + bytes([content[-1] ^ 42])
        self.write(name, edited)
        return edited

    def board(self, seed, *words):
        return self.mapgen(*BOARD, "--seed", seed, "--width", 300, "--out", "out", *words)

    def export(self, seed, to, name, *words):
        self.mapgen(*WORLD, "--seed", seed, "--out", f"w{seed}", "--write", "json", "--resume")
        return self.mapgen("export", f"w{seed}/map.json", "--to", to, "--out", name, *words)

    def sheet_of(self, name):
        return self.files()[re.search(r'"([^"]*\.tiles\.png)"', self.files()[name].decode())[1]]

    def test_plain_reruns_leave_no_backups(self):
        self.board(1)
        self.board(2, "--write", "map")
        self.mapgen("render", "out/map.json", "--width", 400, "--out", "./out/map.png")
        self.mapgen(*ENDLESS, "--seed", 1, "--out", "out/", "--write", "json")
        for seed in 1, 2:
            self.export(seed, "tiled", "a.tmj")
            self.export(seed, "csv", "out/a.csv")
        (self.folder / "out").rename(self.folder / "moved")
        self.mapgen(*BOARD, "--seed", 3, "--out", "moved", "--write", "json")
        self.assertEqual(
            set(self.files()), {"moved/map.json", "moved/a.csv", "a.tmj", "a.tiles.png", "w1/map.json", "w2/map.json"}
        )

    def test_edited_and_foreign_files_are_kept(self):
        self.board(1)
        self.write("out/map.png", b"a photo")
        kept = {
            "out/map.json.backup-1": self.edit("out/map.json"),
            "out/map.png.backup-1": b"a photo",
            "out/stages/1-shape.json.backup-1": self.edit("out/stages/1-shape.json"),
        }
        said = self.board(1, "--write", "map").stderr
        self.assertEqual(self.backups(), kept)
        for name in kept:
            self.assertIn(name, said)
        kept["out/map.json.backup-2"] = self.edit("out/map.json")
        self.board(2, "--write", "map")
        self.edit("out/map.json")
        self.board(3, "--write", "map", "--force")
        self.board(4, "--write", "map")
        self.assertEqual(self.backups(), kept)

    def test_without_checksums_only_a_file_that_would_change_is_backed_up(self):
        self.board(1, "--write", "json")
        first = self.files()["out/map.json"]
        for seed, expected in (1, {}), (2, {"out/map.json.backup-1": first}):
            self.write(f"out/{CHECKSUMS}", b"\xff damaged\t\t\n")
            self.board(seed, "--write", "json")
            self.assertEqual(self.backups(), expected)

    def test_every_command_that_writes_a_map_keeps_edits(self):
        self.export(1, "tiled", "a.tmj")
        for number, words in enumerate(
            [
                ("import", "a.tmj", "--write", "json", "--out", "out"),
                ("balance", "w1/map.json", "--write", "json", "--out", "out"),
            ],
            1,
        ):
            self.write("out/map.json", b"mine")
            self.mapgen(*words, "--force")
            self.write("out/map.json", b"mine")
            self.mapgen(*words)
            self.assertEqual(list(self.backups().values()), [b"mine"] * number)
        self.write("out/map.png", b"a photo")
        self.mapgen("render", "out/map.json", "--width", 300, "--out", "out/map.png")
        self.assertEqual(self.backups()["out/map.png.backup-1"], b"a photo")

    def test_a_painted_map_keeps_its_tile_sheet(self):
        self.export(1, "tiled", "a.tmj")
        painted, sheet = self.edit("a.tmj"), self.files()["a.tiles.png"]
        self.export(2, "tiled", "a.tmj")
        self.assertEqual(self.backups(), {"a.tmj.backup-1": painted})
        self.assertEqual(self.sheet_of("a.tmj.backup-1"), sheet)
        self.assertNotEqual(self.sheet_of("a.tmj"), sheet)

    def test_another_map_keeps_its_tile_sheet(self):
        for other, stem in ("a.tmx", "a"), ("saved as.tmj", "b"), ("escaped.json", "é"):
            self.export(1, "tiled", other if stem == "a" else f"{stem}.tmj")
            if stem != "a":
                self.write(other, json.loads(self.files()[f"{stem}.tmj"]))
            sheet = self.files()[f"{stem}.tiles.png"]
            for _ in range(2):
                self.export(2, "tiled", f"{stem}.tmj")
                self.assertEqual(self.files()[f"{stem}.tiles.png"], sheet)
                self.assertEqual(self.read(f"{stem}.tmj")["tilesets"][0]["image"], f"{stem}-2.tiles.png")
        self.assertEqual(self.backups(), {})

    def test_a_stale_server_script_goes(self):
        for name, teams in ("teams", ["--teams", "2v2"]), ("alone", []):
            self.mapgen("--preset", "freeciv", "--size", "tiny", "--seed", 1, *teams, "--out", name, "--write", "json")
        for edits in False, True:
            self.mapgen("export", "teams/map.json", "--to", "freeciv", "--out", "a.sav")
            self.assertIn("a.sav.serv", self.files())
            kept = {"a.sav.serv.backup-1": self.edit("a.sav.serv")} if edits else {}
            self.mapgen("export", "alone/map.json", "--to", "freeciv", "--out", "a.sav")
            self.assertNotIn("a.sav.serv", self.files())
            self.assertEqual(self.backups(), kept)


if __name__ == "__main__":
    unittest.main()
