#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/symmetry.hpp"

namespace mapgen {

/// Degrees north, from `space.north` at the top of the map to `space.south` at the bottom.
///
/// Where the top must match the bottom (half a turn, or a wrap that joins them) and they differ, the middle
/// row is the nearest to the equator instead. Under a radial symmetry the centre is.
inline double latitudeAt(const Space& space, const Symmetry& symmetry, Vec2 position) {
  constexpr double kRimDegrees = 72;
  const double down = position.y / space.extent.y;
  const bool folded =
      space.south != -space.north && (space.wrapsY || symmetry.kind() == SymmetryKind::rotate2);
  if (!folded && !symmetry.radial()) return space.north + (space.south - space.north) * down;
  const double warm = std::clamp(0.0, space.south, space.north);
  const double cold = space.north >= -space.south ? space.north : space.south;
  if (folded) return warm + (cold - warm) * std::abs(2 * down - 1);
  const double rim = std::abs(warm) < kRimDegrees ? std::clamp(cold, -kRimDegrees, kRimDegrees) : cold;
  const double reach = std::max(1, symmetry.radius());
  return warm + (rim - warm) * std::min(1.0, length(position - symmetry.centre()) / reach);
}

}  // namespace mapgen
