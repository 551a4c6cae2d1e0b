#include "formats/common/game_coordinates.hpp"

#include "formats/common/game_rivers.hpp"
#include "map/layer_table.hpp"

namespace mapgen::games {
namespace {

constexpr int kHexSides = 6;

int transposedSide(int side) { return (kHexSides + 1 - side) % kHexSides; }

std::int32_t transposedValue(LayerSides meaning, std::int32_t value) {
  if (meaning == LayerSides::direction && value >= 0) return transposedSide(value);
  if (meaning != LayerSides::bits) return value;
  std::int32_t bits = 0;
  for (int side = 0; side < kHexSides; ++side) bits |= hasSide(value, side) ? 1 << transposedSide(side) : 0;
  return bits;
}

}  // namespace

Map transposed(const Map& map) {
  const auto swap = [](Coord& at) { at = {at.y, at.x}; };
  Map result = map;
  result.grid =
      Grid(map.grid.shape() == Shape::hex ? Shape::hexFlat : Shape::hex, map.grid.height(), map.grid.width());
  for (Layer& layer : result.layers) {
    const LayerSpec* spec = findLayerSpec(map.kind, layer.name);
    const PerTile<std::int32_t>& before = map.layer(layer.name).values;
    // A mirror turns clockwise into anticlockwise.
    const Layer* edges = layer.name == "river_clockwise" ? map.findLayer("river_edges") : nullptr;
    for (const TileId tile : map.grid.tiles()) {
      const Coord at = map.grid.coord(tile);
      layer.values[result.grid.at({at.y, at.x})] =
          transposedValue(spec != nullptr ? spec->sides : LayerSides::no,
                          edges != nullptr ? edges->values[tile] & ~before[tile] : before[tile]);
    }
  }
  for (Start& start : result.starts) swap(start.at);
  for (Site& site : result.sites) swap(site.at);
  for (Obstacle& obstacle : result.scenery.obstacles) {
    for (Coord& at : obstacle.footprint) swap(at);
  }
  return result;
}

}  // namespace mapgen::games
