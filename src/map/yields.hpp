#pragma once

#include <string>
#include <vector>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// Something that a world's tiles give. It has a layer, and a property in each legend entry, of its id.
struct YieldType {
  std::string id;
  std::string name;
  double weight = 1;  ///< what one of it adds to a tile's weight
};

/// Those of a preset that lists none: food, production and trade.
std::vector<YieldType> defaultYields();

/// The yields of a world, by its recipe; none for other kinds. Only those whose layer it has.
std::vector<YieldType> yieldsOf(const Map& map);

}  // namespace mapgen
