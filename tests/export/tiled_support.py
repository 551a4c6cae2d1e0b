"""Driving the real Tiled."""
import json
import os
import subprocess

from support import need_module, need_program, scratch

RASTERIZER = need_program("tmxrasterizer")
TILED = need_program("tiled")
Image = need_module("PIL.Image")


def run_qt(*command):
    home = scratch("home").parent
    settings = dict(os.environ, QT_QPA_PLATFORM="offscreen", HOME=str(home), XDG_RUNTIME_DIR=str(home))
    subprocess.run(command, env=settings, capture_output=True, timeout=120, check=True)


def rasterize(path, *arguments):
    picture = scratch("map.png")
    run_qt(RASTERIZER, "--no-smoothing", *arguments, path, picture)
    return Image.open(picture).convert("RGBA")


def as_tiled_reads(path):
    copy = path.with_name("copy.tmj")
    run_qt(TILED, "--export-map", "json", path, copy)
    return json.loads(copy.read_text(encoding="utf-8"))


def properties(holder):
    return {item["name"]: item["value"] for item in holder.get("properties", [])}


def cells(layer):
    return {(part.get("x", 0) + index % part["width"], part.get("y", 0) + index // part["width"]): gid
            for part in layer.get("chunks", [layer]) for index, gid in enumerate(part["data"]) if gid}


def centre(document, x, y):
    """The pixel in the middle of a cell of a finite map."""
    width, height = document["tilewidth"], document["tileheight"]
    if document["orientation"] == "orthogonal":
        return x * width + width // 2, y * height + height // 2
    if document["orientation"] == "isometric":
        return (x - y + document["height"]) * width // 2, (x + y + 1) * height // 2
    if document["staggeraxis"] == "x":
        return x * (width + document["hexsidelength"]) // 2 + width // 2, y * height + (1 + x % 2) * height // 2
    return x * width + (1 + y % 2) * width // 2, y * (height + document.get("hexsidelength", 0)) // 2 + height // 2


def layers_of(document):
    return {layer["name"]: layer for layer in document["layers"]}
