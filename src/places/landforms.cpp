#include "places/landforms.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/json_view.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "map/queries.hpp"

namespace mapgen::places {
namespace {

/// "desert", and the ids of a game's own terrains that are like it.
std::vector<std::string> desertIds(const Map& map) {
  std::vector<std::string> ids{"desert"};
  const std::optional<JsonView> tiles = JsonView(map.recipe.preset).find("tiles");
  if (!tiles) return ids;
  for (const JsonView& row : tiles->itemsAt("terrains")) {
    if (row.textOr("like") == "desert") ids.push_back(row.at("id").text());
  }
  return ids;
}

bool isWooded(const LegendEntry& entry) {
  const std::string& name = entry.symbol.empty() ? entry.id : entry.symbol;
  return name == "forest" || name == "rainforest" || name == "taiga" || name == "jungle";
}

bool isMountain(const LegendEntry& relief) { return relief.id == "mountain" || relief.id == "volcano"; }

bool isLakeWater(const LegendEntry& terrain) { return terrain.is("water") && terrain.id == "lake"; }

}  // namespace

Landforms::Landforms(const Map& world)
    : map(world),
      grid(world.grid),
      of(grid.tileCount(), Landform::open),
      hills(tilesWhere(map, "relief", [](const LegendEntry& entry) { return entry.id == "hills"; })),
      ice(tilesWhere(map, "feature", [](const LegendEntry& entry) { return entry.symbol == "ice"; })),
      wonders(tilesWhere(map, "feature", [](const LegendEntry& entry) { return entry.is("wonder"); })) {
  constexpr double kStandardMapTiles = 84 * 54;
  scale = std::clamp(std::sqrt(grid.tileCount() / kStandardMapTiles), 0.7, 4.0);
  const auto mark = [&](Landform form, const PerTile<Flag>& where) {
    for (const TileId tile : grid.tiles()) {
      if (where[tile] != 0) of[tile] = form;
    }
  };
  const std::vector<std::string> deserts = desertIds(map);
  const auto isDesert = [&](const LegendEntry& terrain) { return contains(deserts, terrain.id); };
  // Each line overrules those above it.
  mark(Landform::desert, tilesWhere(map, "terrain", isDesert));
  mark(Landform::forest, tilesWhere(map, "terrain", isWooded));
  mark(Landform::forest, tilesWhere(map, "feature", isWooded));
  mark(Landform::peak, tilesWhere(map, "relief", isMountain));
  mark(Landform::sea, waterOf(map));
  mark(Landform::lake, tilesWhere(map, "terrain", isLakeWater));

  for (const TileId tile : grid.tiles()) landTiles += isLand(tile) ? 1 : 0;
}

int Landforms::steps(double standard) const { return std::max(roundToInt(standard * scale), 1); }

int Landforms::area(double standard) const { return std::max(roundToInt(standard * scale * scale), 1); }

}  // namespace mapgen::places
