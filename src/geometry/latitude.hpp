#pragma once

#include <algorithm>

#include "geometry/symmetry.hpp"

namespace mapgen {

/// Degrees north: 90 at the top of the map and -90 at the bottom. Under three- or six-fold symmetry the
/// climate is radial instead, with the equator at the centre.
inline double latitudeAt(const Space& space, const Symmetry& symmetry, Vec2 position) {
  constexpr double kRimDegrees = 72;
  if (!symmetry.radial()) return 90 - 180 * position.y / space.extent.y;
  return std::min(kRimDegrees,
                  kRimDegrees * length(position - symmetry.centre()) / std::max(1, symmetry.radius()));
}

}  // namespace mapgen
