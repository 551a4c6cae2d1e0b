"""Runs freeciv-server on loopback, and reads its files. The benchmark of real play uses this too."""
import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

NOBODY = 65534


def sections(text):
    """{section: {key: text}} for the entries of one line."""
    parts = re.split(r"^\[(\w+)\]", text, flags=re.M)
    return {name: dict(re.findall(r"^([\w.]+) *= *(.*)$", body, re.M)) for name, body in zip(parts[1::2], parts[2::2])}


def strings(text):
    return re.findall(r'"([^"]*)"', text)


class Save:
    """A scenario or a saved game."""

    def __init__(self, text):
        self.text = text
        self.sections = sections(text)
        rows = self.sections["map"]
        names = dict(reversed(strings(line)) for line in self.table("terrident"))
        self.terrain = {(x, int(key[1:])): names[letter]
                        for key, row in rows.items() if re.fullmatch(r"t\d{4}", key) for x, letter in enumerate(row[1:-1])}
        extras = strings(self.sections["savefile"]["extras_vector"])
        self.extras = {(x, y): {name for index, name in enumerate(extras) if int(rows[f"e{index // 4:02}_{y:04}"][x + 1], 16) >> index % 4 & 1}
                       for x, y in self.terrain}
        self.starts = [tuple(map(int, line.split(",")[:2])) for line in self.table("startpos")]

    def table(self, name, after=""):
        found = re.search(rf"^{name}=\{{.*?\n(.*?)^\}}", self.text[self.text.index(after):], re.M | re.S)
        return found[1].splitlines() if found else []


class Ruleset:
    """The yields in the installed civ2civ3 ruleset."""

    def __init__(self, server):
        prefix = Path(server).resolve().parents[1]
        path = next(prefix.glob("share/**/freeciv/civ2civ3/terrain.ruleset"))
        self.terrains, self.resources, self.allowed = {}, {}, {}
        for section, entries in sections(path.read_text(encoding="utf-8")).items():
            yields = tuple(int(entries.get(key, "0").split()[0]) for key in ("food", "shield", "trade"))
            if section.startswith("terrain_"):
                name = strings(entries["name"])[0]
                self.terrains[name] = yields
                self.allowed[name] = strings(entries.get("resources", ""))
            elif section.startswith("resource_"):
                self.resources[strings(entries["extra"])[0]] = yields

    def yields(self, save, tile):
        """Food, shields and trade of an unimproved tile."""
        terrain, extras = save.terrain[tile], save.extras[tile]
        parts = [self.terrains[terrain], (0, 0, int("River" in extras))]
        return tuple(map(sum, zip(*parts, *(self.resources[name] for name in extras if name in self.allowed[terrain]))))


def play(server, scenario, turns, commands=(), lua=""):
    """Lets AIs play a scenario, or a map of the server's own. Returns the last save and the log."""
    with tempfile.TemporaryDirectory(prefix="mapgen-freeciv-") as name:
        folder = Path(name)
        (folder / "probe.lua").write_text(lua)
        script = ["set minplayers 0", "set timeout -1", f"set endturn {turns}", "set compresstype PLAIN", 'set autosaves "GAMEOVER"',
                  "set savename final", *commands, *(["lua file probe.lua"] if lua else []), "start"]
        (folder / "play.serv").write_text("\n".join(script) + "\n")
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            port = free.getsockname()[1]
        command = [server, "--bind", "127.0.0.1", "--Announce", "none", "--port", str(port), "--exit-on-end", "--read", "play.serv", "--saves", name]
        if scenario:
            command += ["--file", shutil.copyfile(scenario, folder / "scenario.sav")]
        user = {}
        if os.geteuid() == 0:  # The server refuses to run as root.
            user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            for path in [folder, *folder.iterdir()]:
                os.chown(path, NOBODY, NOBODY)
        log = subprocess.run(command, cwd=folder, env={"HOME": name, "LANG": "C.UTF-8"}, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT, encoding="utf-8", timeout=120 + 30 * turns, check=True, **user).stdout
        saves = sorted(folder.glob("final*.sav"))
        assert saves, f"the server saved nothing:\n{log}"
        return Save(saves[-1].read_text(encoding="utf-8")), log
