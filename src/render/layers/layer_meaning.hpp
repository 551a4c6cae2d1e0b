#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// How to show a layer, by the table of layers and the map's yields.
struct LayerMeaning {
  enum class Sort : std::uint8_t { legend, quantity, label, yesOrNo, direction, sides };

  std::string title;
  std::string unit;
  std::string help;
  Sort sort = Sort::quantity;
  bool isYield = false;
  bool isContent = false;  ///< one of the layers that make a tile what it is
};

LayerMeaning meaningOf(const Map& map, const Layer& layer);

/// Whether its numbers mean something as they are, and so are worth printing on large tiles.
inline bool printsValues(const LayerMeaning& meaning) {
  return meaning.sort == LayerMeaning::Sort::quantity || meaning.sort == LayerMeaning::Sort::label;
}

/// What a value from 0 up is called, such as "Grassland", "Yes" or "To the south-east". Empty for a quantity.
std::string nameOfValue(const Grid& grid, const Layer& layer, LayerMeaning::Sort sort, int value);

/// The layer that says what each tile is: a world's terrain, or the tiles of other kinds.
const Layer& groundLayerOf(const Map& map);

/// The legend entries that make a tile what it is, from the ground up. The relief "flat" is left out.
std::vector<const LegendEntry*> contentsOf(const Map& map, TileId tile);

}  // namespace mapgen
