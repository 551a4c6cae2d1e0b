#pragma once

#include "render/world/atlas/cells.hpp"
#include "render/world/facts.hpp"

// What the tiles say, as smooth fields that can be read at any pixel.
namespace mapgen::atlas {

namespace shore {
enum Channel : std::uint8_t {
  side,  ///< 1 on land and -1 on water
  lean,  ///< which way to push the coast, to smooth away the steps of the hexes
  count = 4
};
}

namespace land {
enum Channel : std::uint8_t {
  red,
  green,
  blue,
  light,    ///< how far the broad slope faces the sun
  woodRed,  ///< the colour of the woods, times their share
  woodGreen,
  woodBlue,
  woods,
  snowLine,  ///< the height of ridge, in grains, above which snow lies
  rough,
  marsh,
  dunes,
  count
};
}

namespace sea {
enum Channel : std::uint8_t {
  depth,  ///< 0 at the shore, 0.4 at the edge of the shelf, and 1 in a trench
  light,
  ice,
  reef,
  count
};
}

struct Ground {
  Field<shore::count> shore;
  Field<land::count> land;
  Field<sea::count> sea;
  Colour shallows;
  Colour ocean;
};

Ground layGround(const WorldFacts& facts, const Canvas& canvas);

}  // namespace mapgen::atlas
