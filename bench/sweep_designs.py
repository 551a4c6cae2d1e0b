"""The options of bench/sweep that no schema describes: layouts, rerolls, provinces, roles, styles and crops."""

import json
import pathlib
import random
from typing import Any

TILES = pathlib.Path(__file__).resolve().parent / "sweep_tiles"
STYLES = {
    "world": ["atlas", "poster", "political", "tiles", "zones"],
    "board": ["colour", "print", "draft"],
    "endless": ["art", "flat"],
}
GALAXIES = ["five_plain", "six_large", "seven", "seven_alternate", "eight", "eight_alternate"]
ROLES = ["water", "deep", "road", "bridge", "building", "wall", "sand", "forest", "marsh", "field", "hills"]
# A layout whose rows are drawn at random is often refused, so most rows start from one of these places.
LAND_PLACES = [[[0.5, 0.5]], [[0.27, 0.5], [0.73, 0.5]], [[0.2, 0.35], [0.5, 0.7], [0.8, 0.35]]]


def position(dice: random.Random, near: list[float]) -> list[float]:
    if dice.random() < 0.08:
        return [dice.choice([0, 1, 0.5]), dice.choice([0, 1, 0.5])]
    return [round(share + dice.uniform(-0.1, 0.1), 2) for share in near]


def land_row(dice: random.Random, number: int, place: list[float]) -> dict[str, Any]:
    row: dict[str, Any] = {"id": f"land{number}", "kind": "land", "at": position(dice, place)}
    choices: dict[str, list[Any]] = {
        "share": [0.001, 0.05, 0.12, [0.05, 0.15]],
        "heading": [0, 90, [-360, 360]],
        "looseness": [0, 0.3, 1],
        "abundance": [0, 10],
        "name": ["Amber Isle", "<Ærø & 島>"],
    }
    row |= {key: dice.choice(values) for key, values in choices.items() if dice.random() < 0.25}
    if number > 0 and dice.random() < 0.7:
        row["joins"] = {f"land{number - 1}": dice.choice(["isthmus", "border", "sea", "ocean"])}
    if dice.random() < 0.1:
        rare = {"players": 0, "team": number + 1, "each_player": True, "copies": 3, "chance": 0.5}
        key = dice.choice(list(rare))
        row[key] = rare[key]
    return row


def feature_row(dice: random.Random, number: int, place: list[float]) -> dict[str, Any]:
    kind = dice.choice(["sea", "range", "river", "terrain"])
    row: dict[str, Any] = {"id": f"{kind}{number}", "kind": kind}
    if kind in ("range", "river") or dice.random() < 0.3:
        row["path"] = [position(dice, place) for _ in range(dice.randint(2, 4))]
    elif dice.random() < 0.8:
        row["at"] = position(dice, place)
    if kind == "terrain":
        row |= dice.choice([{"terrain": "desert"}, {"terrain": "snow"}, {"feature": "forest"}])
    return row


def layout(dice: random.Random) -> list[dict[str, Any]]:
    places = dice.choice(LAND_PLACES)
    lands = [land_row(dice, number, place) for number, place in enumerate(places)] if dice.random() < 0.8 else []
    return lands + [feature_row(dice, number, dice.choice(places)) for number in range(dice.randint(0, 3))]


def world_designs(dice: random.Random) -> list[str]:
    options = []
    if dice.random() < 0.15:
        options += ["--set", f"layout={json.dumps(layout(dice), ensure_ascii=False)}"]
    if dice.random() < 0.15:
        options += ["--provinces", str(dice.choice([1, 2, 12, 40, 300]))]
    return options


def own_tiles(dice: random.Random, with_roles: bool) -> list[str]:
    options = dice.choice([["--tileset", str(TILES / "ground.tsx")], ["--sample", str(TILES / "sample.tmx")]])
    if not with_roles:
        return options
    roles = {"road": "Cobbles"} if dice.random() < 0.7 else {}
    for name in dice.sample(["Clay", "47", "none", "Water"], dice.randint(0, 2)):
        roles[dice.choice(ROLES)] = name
    for role, name in roles.items():
        options += ["--role", f"{role}={name}"]
    if "road" in roles and dice.random() < 0.5:
        options += ["--building", f"{TILES / 'hut.tmx'}@2,{dice.choice(['south', 'east', 'any'])}"]
    return options


def design_options(preset: str, kind: str, options: list[str], dice: random.Random) -> list[str]:
    """The `options` of a run, with more that suit its preset."""
    if kind == "world":
        return options + world_designs(dice)
    if kind == "endless" and dice.random() < 0.6:
        return options + own_tiles(dice, with_roles=preset != "caves")
    if preset == "ti4-pok" and dice.random() < 0.5:
        players = options.index("--players")
        return [*options[:players], "--layout", dice.choice(GALAXIES), *options[players + 2 :]]
    return options


def replaced_by(options: list[str], path: str) -> bool:
    """Whether the options have replaced the table that holds this setting, so that its row no longer exists."""
    if path.startswith("tileset."):
        return "--tileset" in options or "--sample" in options
    return path.startswith("layout.") and any(option.startswith("layout=") for option in options)


def picture_options(made: dict[str, Any], dice: random.Random) -> list[str]:
    """A style or a layer of this map, and sometimes a part of it."""
    style = ["--style", dice.choice(STYLES[made["kind"]])]
    options = dice.choice([[], ["--layer", dice.choice(sorted(made["layers"]))], style, style, style])
    if made["kind"] == "endless" and dice.random() < 0.2:
        options = [*options, "--night"]
    if made["kind"] != "board" and dice.random() < 0.4:
        grid = made["grid"]
        left, top = grid.get("origin", [0, 0])
        x, y = dice.randrange(grid["width"]), dice.randrange(grid["height"])
        width = dice.randint(1, grid["width"] - (0 if "x" in grid["wrap"] else x))
        height = dice.randint(1, grid["height"] - (0 if "y" in grid["wrap"] else y))
        options = [*options, f"--crop={left + x},{top + y},{width}x{height}"]
    return options
