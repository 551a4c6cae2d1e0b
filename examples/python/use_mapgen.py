#!/usr/bin/env python3
"""Makes, judges, draws and exports a world through mapgen's C interface, and walks through an endless one.

    use_mapgen.py FOLDER [LIBRARY]    LIBRARY is the path of libmapgen.so, if the system does not find it
"""
import ctypes
import ctypes.util
import json
import sys
from ctypes import POINTER, c_char_p, c_int32, c_size_t, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The result and the arguments of each function of mapgen.h that is used here.
SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "generate": (c_void_p, [c_char_p]),
    "judge": (c_void_p, [c_char_p, c_char_p]),
    "draw": (c_void_p, [c_char_p, c_char_p]),
    "export": (c_void_p, [c_char_p, c_char_p]),
    "live_open": (c_void_p, [c_char_p, POINTER(c_void_p)]),
    "live_move": (c_void_p, [c_void_p, c_int32, c_int32]),
    "live_step": (c_void_p, [c_void_p, c_int32]),
    "live_close": (None, [c_void_p]),
    "status": (c_int32, [c_void_p]),
    "error": (c_char_p, [c_void_p]),
    "text": (c_char_p, [c_void_p]),
    "file_count": (c_size_t, [c_void_p]),
    "file_name": (c_char_p, [c_void_p, c_size_t]),
    "file_bytes": (c_void_p, [c_void_p, c_size_t]),
    "file_size": (c_size_t, [c_void_p, c_size_t]),
    "free": (None, [c_void_p]),
}


class MapgenError(Exception):
    """Its arguments are the status and the message."""


@dataclass
class Result:
    text: bytes
    files: dict[str, bytes]

    def json(self) -> Any:
        return json.loads(self.text)


class Mapgen:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        for name, (result, arguments) in SIGNATURES.items():
            function = getattr(self.library, f"mapgen_{name}")
            function.restype, function.argtypes = result, arguments

    def call(self, name: str, *arguments: object) -> Result:
        """Sends dictionaries as JSON, copies the result, and frees it."""
        c = self.library
        result = getattr(c, f"mapgen_{name}")(
            *(json.dumps(value).encode() if isinstance(value, dict) else value for value in arguments))
        try:
            if status := c.mapgen_status(result):
                raise MapgenError(status, c.mapgen_error(result).decode())
            return Result(c.mapgen_text(result), {
                c.mapgen_file_name(result, index).decode():
                    ctypes.string_at(c.mapgen_file_bytes(result, index), c.mapgen_file_size(result, index))
                for index in range(c.mapgen_file_count(result))})
        finally:
            c.mapgen_free(result)


def save_a_world(mapgen: Mapgen, folder: Path) -> None:
    world = mapgen.call("generate", {"preset": "continents", "seed": "42", "set": ["size=tiny"]}).text
    report = mapgen.call("judge", world, None).json()["report"]
    print(f"Hard rules hold: {report['ok']}; value spread {report['metrics']['value_spread']}")
    files = {"map.json": world,
             **mapgen.call("draw", world, {"name": "map.png", "width": 800}).files,
             **mapgen.call("export", world, {"to": "tiled", "name": "map.tmj"}).files}
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
        print(f"Wrote {folder / name}")


def walk_east(mapgen: Mapgen) -> None:
    world = c_void_p()
    recipe = {"preset": "endless", "seed": "42", "set": ["supertile=32"]}
    side = mapgen.call("live_open", recipe, ctypes.byref(world)).json()["size"]
    try:
        for x in 0, side, 10 * side:
            turn = mapgen.call("live_move", world, x, 0).json()
            unloaded, loaded = len(turn["events"]), 0
            while turn["queued"]:  # A game takes one step in each frame.
                turn = mapgen.call("live_step", world, 0).json()
                loaded += len(turn["events"])
            print(f"At {x},0: {loaded} supertiles loaded and {unloaded} unloaded")
    finally:
        mapgen.library.mapgen_live_close(world)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    path = sys.argv[2] if len(sys.argv) == 3 else ctypes.util.find_library("mapgen")
    mapgen = Mapgen(path or sys.exit("libmapgen was not found; give its path"))
    save_a_world(mapgen, Path(sys.argv[1]))
    walk_east(mapgen)
    try:
        mapgen.call("generate", {"preset": "board", "players": 9})
    except MapgenError as error:
        print("An error is a value: status {}, {}".format(*error.args))


if __name__ == "__main__":
    main()
