#pragma once

#include <optional>

#include "render/world/atlas/field.hpp"
#include "render/world/facts.hpp"

// What the tiles say, as smooth fields that can be read at any pixel.
namespace mapgen::atlas {

namespace shore {
enum Channel : std::uint8_t {
  side,  ///< 1 on land and -1 on water
  lean,  ///< which way to push the coast, to smooth away the steps of the tiles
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
  folds,     ///< how strongly the ground rolls
  marsh,
  unnatural,  ///< 1 where the terrain's colour is the game's own, and nothing natural should cover it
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

namespace dye {
/// Of waters whose colour is neither the ocean's nor the coast's. The colour is multiplied by the share.
enum Channel : std::uint8_t { red, green, blue, share, count };
}  // namespace dye

struct Surface {
  Field<shore::count> shore;
  Field<land::count> land;
  Field<sea::count> sea;
  std::optional<Field<dye::count>> dye;
  Colour shallows;
  Colour ocean;
};

Surface laySurface(const WorldFacts& facts, const Canvas& canvas);

}  // namespace mapgen::atlas
