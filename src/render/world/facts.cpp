#include "render/world/facts.hpp"

#include <algorithm>

#include "core/format.hpp"

namespace mapgen {
namespace {

const Layer* findLegendLayer(const Map& map, std::string_view name) {
  const Layer* layer = map.findLayer(name);
  return layer != nullptr && layer->hasLegend ? layer : nullptr;
}

}  // namespace

WorldFacts::WorldFacts(const Map& map)
    : map_(map),
      terrain_(map.layer("terrain")),
      relief_(findLegendLayer(map, "relief")),
      feature_(findLegendLayer(map, "feature")),
      resource_(findLegendLayer(map, "resource")),
      elevation_(map.findLayer("elevation")),
      temperature_(map.findLayer("temperature")),
      rainfall_(map.findLayer("rainfall")),
      river_(map.findLayer("river")),
      flow_(map.findLayer("flow")),
      navigable_(map.findLayer("navigable")) {
  if (map.grid.shape() != Shape::hex) refuse("grid.shape: a world is drawn from hexes; set it to \"hex\"");
  if (!terrain_.hasLegend) refuse("legend.terrain: it is missing, and a world cannot be drawn without it");
  for (const LegendEntry& type : terrain_.legend) {
    const Cover water = type.id == "ocean" ? Cover::ocean : type.id == "lake" ? Cover::lake : Cover::shallows;
    covers_.push_back(type.is("water") ? water : Cover::land);
  }
  if (relief_ == nullptr) return;
  for (const LegendEntry& type : relief_->legend) {
    const auto& names = world::kReliefNames;
    const auto index = std::find(names.begin(), names.end(), type.id) - names.begin();
    reliefs_.push_back(index < std::ssize(names) ? static_cast<world::Relief>(index) : world::Relief::flat);
  }
}

float WorldFacts::metres(TileId tile) const {
  if (!isLand(tile))
    return number(elevation_, tile, cover(tile) == Cover::ocean ? -3500 : -100, -11000, 9000);
  return number(elevation_, tile, world::isPeak(relief(tile)) ? 3000 : 200, 0, 9000);
}

float WorldFacts::number(const Layer* layer, TileId tile, float otherwise, float low, float high) {
  return layer != nullptr ? std::clamp(static_cast<float>(layer->number(tile)), low, high) : otherwise;
}

}  // namespace mapgen
