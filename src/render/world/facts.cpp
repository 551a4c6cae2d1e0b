#include "render/world/facts.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "map/layer_table.hpp"

namespace mapgen {
namespace {

// What a map without elevation is drawn with, and the bounds of one that has it.
constexpr float kUsualOceanMetres = -3500;
constexpr float kUsualShallowsMetres = -100;
constexpr float kUsualLowlandMetres = 200;
constexpr float kUsualPeakMetres = 3000;
constexpr float kLowestMetres = -11000;
constexpr float kHighestMetres = 9000;

}  // namespace

const Layer* WorldFacts::find(std::string_view name) const {
  const LayerSpec* spec = findLayerSpec(Kind::world, name);
  if (spec == nullptr) throw std::logic_error(formatted("the table of layers has no {}", name));
  const Layer* layer = map_.findLayer(name);
  return layer != nullptr && layer->hasLegend == spec->hasLegend ? layer : nullptr;
}

WorldFacts::WorldFacts(const Map& map) : map_(map), terrain_(map.layer("terrain")) {
  if (!terrain_.hasLegend) refuse("legend.terrain: it is missing, and a world cannot be drawn without it");
  for (const LegendEntry& type : terrain_.legend) {
    const Cover water = type.id == "ocean" ? Cover::ocean : type.id == "lake" ? Cover::lake : Cover::shallows;
    covers_.push_back(type.is("water") ? water : Cover::land);
  }
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    if (!obstacle.blocks) continue;
    if (obstacles_.empty()) obstacles_ = PerTile<Wall>(grid().tileCount());
    for (const Coord at : obstacle.footprint) {
      const TileId tile = grid().at(at);
      if (isLand(tile))
        obstacles_[tile] = obstacle.type == "tree" || obstacle.type == "plant" ? Wall::trees : Wall::rock;
    }
  }
  if (relief_ == nullptr) return;
  for (const LegendEntry& type : relief_->legend)
    reliefs_.push_back(static_cast<world::Relief>(std::max(indexIn(world::kReliefNames, type.id), 0)));
}

float WorldFacts::metres(TileId tile) const {
  if (isLand(tile)) {
    const float usual = world::isPeak(relief(tile)) ? kUsualPeakMetres : kUsualLowlandMetres;
    return number(elevation_, tile, usual, 0, kHighestMetres);
  }
  const float usual = cover(tile) == Cover::ocean ? kUsualOceanMetres : kUsualShallowsMetres;
  return number(elevation_, tile, usual, kLowestMetres, kHighestMetres);
}

float WorldFacts::number(const Layer* layer, TileId tile, float otherwise, float low, float high) {
  return layer != nullptr ? std::clamp(static_cast<float>(layer->number(tile)), low, high) : otherwise;
}

}  // namespace mapgen
