"""What the tests of the games' formats share."""
import json

from support import Map, mapgen, scratch


def sites_of(world, kind):
    return {(site["x"], site["y"]) for site in world.data.get("sites", []) if site["type"] == kind}


def teams_of(world):
    return [start["team"] for start in world.data["starts"]]


def default_export(world, game, *arguments):
    """An export that may even the map out: its path, what --json printed, and the exit code."""
    out = scratch("export")
    result = mapgen("export", world.path, "--to", game, "--out", out, "--json", *arguments, status=(0, 3))
    return out, json.loads(result.stdout), result.returncode


def river_edges(world):
    """{(right bank, left bank): the side of the right bank}, looking downstream."""
    return {(tile, world.step(tile, side)): side for tile in world.tiles for side in range(6)
            if world.number("river_clockwise", tile) >> side & 1}


def tile_losses(result):
    return [note for note in result["notes"] if " tile)" in note or " tiles)" in note]


def imported(path, *arguments, status=(0, 3)):
    """The map, and its notes as one text."""
    folder = scratch("imported")
    mapgen("import", path, "--out", folder, "--write", "json", *arguments, status=status)
    world = Map((folder / "map.json").read_text(encoding="utf-8"))
    return world, "\n".join(world.data["imported"]["notes"])


def import_refusal(content, *arguments):
    """The message of an import that must exit 2 and write nothing."""
    path = file_of(content)
    message = mapgen("import", path, "--out", path.parent / "out", *arguments, status=(2,)).stderr
    assert not (path.parent / "out").exists()
    return message


def file_of(content):
    path = scratch("source")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def with_site_and_road(world, kind):
    """The map with a site and a road on bare, flat land away from the starts; and those two tiles."""
    near = set().union(*(world.within(start, 4) for start in world.starts))
    taken = {(site["x"], site["y"]) for site in world.data.get("sites", [])}
    site, road, *_ = (tile for tile in world.tiles if tile not in near | taken and world.id("terrain", tile) == "plains"
                      and world.id("relief", tile) == "flat" and world.number("river", tile) < 0
                      and not any(world.id(layer, tile) for layer in ("feature", "resource"))
                      and not ("river_edges" in world.data["layers"] and world.number("river_edges", tile)))
    data = json.loads(json.dumps(world.data))
    data["sites"] = [{"type": kind, "x": site[0], "y": site[1]}]
    data["layers"]["road"] = [int(tile == road) for tile in world.tiles]
    return Map(json.dumps(data)), site, road
