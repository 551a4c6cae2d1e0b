#pragma once

#include <vector>

#include "mapgen/core/image.hpp"
#include "places/areas.hpp"
#include "places/place.hpp"
#include "render/layout/view.hpp"
#include "render/world/facts.hpp"

// The ground of the political style.
namespace mapgen::poster {

inline constexpr Colour kBorderInk = rgb(0x4a3540);

/// The provinces, or else the starts' territories.
struct Realms {
  /// An index into `colours` for every tile. Water goes with the nearest land.
  places::Areas owners;
  std::vector<Colour> colours;
};

/// Neighbours get different colours.
Realms realmsOfProvinces(const Grid& grid, const places::Places& places);
/// By start, and last the land that none can walk to. A team shares one colour.
Realms realmsOfStarts(const WorldFacts& facts);

/// Grey relief in the realms' colours, with their borders, in a pale sea. `unit` scales the lines.
Image drawRealms(const WorldFacts& facts, const Realms& realms, const View& view, double unit, int jobs);

}  // namespace mapgen::poster
