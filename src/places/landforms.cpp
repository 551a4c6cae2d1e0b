#include "places/landforms.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/json_view.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"

namespace mapgen::places {
namespace {

/// Calls `mark(tile)` wherever the layer's legend entry is `wanted`.
template <class Wanted, class Mark>
void markWhere(const Map& map, std::string_view name, Wanted wanted, Mark mark) {
  const Layer* layer = map.findLayer(name);
  if (layer == nullptr || !layer->hasLegend) return;
  std::vector<Flag> chosen{0};
  for (const LegendEntry& entry : layer->legend) chosen.push_back(wanted(entry) ? 1 : 0);
  if (!contains(chosen, 1)) return;
  for (const TileId tile : map.grid.tiles()) {
    if (chosen[layer->values[tile] + 1] != 0) mark(tile);
  }
}

/// "desert", and the ids of a game's own terrains that are like it.
std::vector<std::string> desertIds(const Map& map) {
  std::vector<std::string> ids{"desert"};
  const std::optional<JsonView> tiles = JsonView(map.recipe.preset).find("tiles");
  const std::optional<JsonView> terrains = tiles ? tiles->find("terrains") : std::nullopt;
  if (!terrains) return ids;
  for (const JsonView& row : terrains->items()) {
    const std::optional<JsonView> like = row.find("like");
    if (like && like->text() == "desert") ids.push_back(row.at("id").text());
  }
  return ids;
}

bool isWooded(const LegendEntry& entry) {
  const std::string& name = entry.symbol.empty() ? entry.id : entry.symbol;
  return name == "forest" || name == "rainforest" || name == "taiga" || name == "jungle";
}

}  // namespace

Landforms::Landforms(const Map& world)
    : map(world),
      grid(world.grid),
      of(grid.tileCount(), Landform::open),
      hills(grid.tileCount()),
      ice(grid.tileCount()),
      wonders(grid.tileCount()) {
  constexpr double kStandardMapTiles = 84 * 54;
  scale = std::clamp(std::sqrt(grid.tileCount() / kStandardMapTiles), 0.7, 4.0);
  const auto becomes = [this](Landform form) { return [this, form](TileId tile) { of[tile] = form; }; };
  const auto flags = [](PerTile<Flag>& flagged) { return [&flagged](TileId tile) { flagged[tile] = 1; }; };
  const std::vector<std::string> deserts = desertIds(map);
  using Entry = const LegendEntry&;
  // Each line overrules those above it.
  markWhere(
      map, "terrain", [&](Entry entry) { return contains(deserts, entry.id); }, becomes(Landform::desert));
  markWhere(map, "terrain", isWooded, becomes(Landform::forest));
  markWhere(map, "feature", isWooded, becomes(Landform::forest));
  markWhere(
      map, "relief", [](Entry entry) { return entry.id == "mountain" || entry.id == "volcano"; },
      becomes(Landform::peak));
  markWhere(map, "terrain", [](Entry entry) { return entry.is("water"); }, becomes(Landform::sea));
  markWhere(
      map, "terrain", [](Entry entry) { return entry.is("water") && entry.id == "lake"; },
      becomes(Landform::lake));
  markWhere(map, "relief", [](Entry entry) { return entry.id == "hills"; }, flags(hills));
  markWhere(map, "feature", [](Entry entry) { return entry.symbol == "ice"; }, flags(ice));
  markWhere(map, "feature", [](Entry entry) { return entry.is("wonder"); }, flags(wonders));
}

int Landforms::steps(double standard) const { return std::max(roundToInt(standard * scale), 1); }

int Landforms::area(double standard) const { return std::max(roundToInt(standard * scale * scale), 1); }

}  // namespace mapgen::places
