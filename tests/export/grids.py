"""A small world on each grid, with all that an export may have to carry."""
import functools

from support import generate, save_json

PRESET = {"extends": "continents", "fairness": {"retries": 0, "roads": {"join_starts": True}, "sites": [
    {"id": "village", "per_player": 2, "road": True}]}}


@functools.cache
def worlds_on_every_grid(wrap="x"):
    """Pointy-top, flat-top, squares with 8 neighbours and with 4, and iso. The second and third have edge rivers."""
    preset = save_json(PRESET)
    grids = [("hex", "--rivers", "tiles"), ("hex-flat", "--rivers", "edges"), ("square", "--rivers", "edges"),
             ("square", "--set", "neighbours=4"), ("iso",)]
    return [generate(preset, "--size", "44x30", "--players", 2, "--wrap", wrap, "--grid", *grid) for grid in grids]
