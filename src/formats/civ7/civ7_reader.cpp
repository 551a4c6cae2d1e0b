#include <string>
#include <vector>

#include "core/format.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_names.hpp"
#include "formats/readers.hpp"
#include "geometry/paths.hpp"

// The game has no map files, so this reads only the script that our own export writes.
namespace mapgen::importing {
namespace {

constexpr std::string_view kCiv7Heading = "// A map script for Civilization VII, written by mapgen.";

Json civ7DataIn(const InputFile& file) {
  constexpr std::string_view kOpening = "\nconst MAP = ";
  const std::size_t first = file.bytes.find(kOpening);
  const std::size_t last = file.bytes.rfind(';', file.bytes.find('\n', first + 1));
  if (first == std::string::npos || last == std::string::npos || last < first)
    refuse("{}: the line that begins `const MAP =` is missing or cut short; export the map again",
           file.location);
  return parseJson(file.bytes.substr(first + kOpening.size(), last - first - kOpening.size()), file.location);
}

}  // namespace

bool isCiv7(std::string_view text) { return text.starts_with(kCiv7Heading); }

Imported readCiv7(const ImportJob& job) {
  const Json json = civ7DataIn(job.file);
  const JsonView data(json);
  if (!data.find("players")) data.fail("an older mapgen wrote this script; use its map.json");
  std::string description = data.at("description").text();
  const std::optional<games::Signature> signature = games::takeSignature(description);
  WorldDraft draft(job,
                   gridFor(job, Shape::hex, data.at("width").integer(), data.at("height").integer(), Wrap::x),
                   world::RiverCourse::tiles, presetFor(job, signature));
  GameNames names(job, "civ7", draft);
  const Grid& grid = draft.grid();
  const games::CivPlots plots(grid);
  const auto column = [&](std::string_view name, std::ptrdiff_t low, std::ptrdiff_t high) {
    const std::vector<std::int32_t> theirs =
        data.at(name).column(grid.tileCount(), static_cast<double>(low), static_cast<double>(high));
    return tabulate(grid.tiles(), [&](TileId tile) { return theirs[plots.indexOf(grid.coord(tile))]; });
  };
  const std::vector<JsonView> known = data.at("names").items();
  for (const std::string_view part : {"biome", "terrain", "feature", "resource"}) {
    const PerTile<std::int32_t> indexes = column(part, 0, std::ssize(known) - 1);
    for (const TileId tile : grid.tiles()) {
      const std::string& name = known[indexes[tile]].text();
      if (!name.empty()) names.put(tile, name);
      draft[tile].navigable = draft[tile].navigable || name == "TERRAIN_NAVIGABLE_RIVER";
    }
  }
  constexpr int kHighest = 5000, kWettest = 255;
  const PerTile<std::int32_t> regions = column("region", -1, 2);
  const PerTile<std::int32_t> rivers = column("river", -1, grid.directionCount() - 1);
  PerTile<std::int32_t> elevations = column("elevation", 0, kHighest);
  PerTile<std::int32_t> rainfall = column("rainfall", 0, kWettest);
  const std::vector<std::int32_t> starts =
      data.at("starts").column(data.at("starts").numbers().size(), 0, grid.tileCount() - 1);
  std::vector<TileId> tileOfPlot(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    world::Tile& here = draft[tile];
    tileOfPlot[plots.indexOf(grid.coord(tile))] = tile;
    if (regions[tile] >= 0)
      here.region = regions[tile] == 1 ? world::Region::homelands : world::Region::distantLands;
    here.river = static_cast<std::int8_t>(rivers[tile]);
    if (rivers[tile] >= 0) draft.addRiver(tile);
    // Only on tundra do hills change the yield, so the preset has a feature for them.
    if (here.relief == world::Relief::hills && here.terrain.valid() &&
        draft.tables()[here.terrain].id == "tundra")
      setById(draft.tables(), "feature", "tundra_hills", here);
  }
  const int players = data.at("players").integer(0, static_cast<int>(starts.size()));
  for (int seat = 0; seat < players; ++seat) draft.addStart(tileOfPlot[starts[seat]]);
  draft.findLakes(games::kCiv5LakeTiles);
  draft.restoreStartNumbers(signature);
  draft.keepText("title", data.at("title").text());
  draft.keepText("description", description);
  Imported result = draft.finish();
  for (const TileId tile : grid.tiles()) {
    elevations[tile] = elevations[tile] == 0
                           ? result.map.layer("elevation").values[tile]
                           : (elevations[tile] - games::kCiv7ShoreHeight) * games::kCiv7MetresPerUnit;
    rainfall[tile] *= games::kCiv7MmPerRainUnit;
  }
  result.map.layer("elevation").values = std::move(elevations);
  result.map.layer("rainfall").values = std::move(rainfall);
  return result;
}

}  // namespace mapgen::importing
