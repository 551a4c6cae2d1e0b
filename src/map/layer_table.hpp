#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// Whether a layer's values speak of a tile's sides, so that their range goes by the grid.
enum class LayerSides : std::uint8_t { no, direction, bits };

/// What the format fixes about a layer. It drives the writer, the reader, the schema and the pictures.
struct LayerSpec {
  std::string_view name;
  std::string_view help;
  std::string_view unit;
  bool required = false;
  bool hasLegend = false;
  double low = -1;
  double high = 1e9;
  int decimals = 0;
  LayerSides sides = LayerSides::no;
};

/// The first is required. A world also has a layer for each yield: see map/yields.hpp.
std::span<const LayerSpec> layerSpecs(Kind kind);
/// Null for a yield's layer, and for one that another program added.
const LayerSpec* findLayerSpec(Kind kind, std::string_view name);

}  // namespace mapgen
