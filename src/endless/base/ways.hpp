#pragma once

#include "endless/base/base_settings.hpp"

// Why all open ground is joined.
//
// Each side of a square of the lattice has a gate, which the squares on both sides agree on. A square joins
// its four gates and every cavern that has a tile in it, and fills the caverns that are too small to be worth
// a tunnel. So each open tile leads to the gates of its square, and those to every other square. Tunnels only
// add open ground, and run over filled ground too, so no square can undo another's work.
namespace mapgen::endless {

/// A square looks and digs this many tiles beyond itself.
inline constexpr int kWayMargin = 10;
inline constexpr int kWayReach = kWayMargin + 1;

/// The small caverns that one square fills, and the tunnels that it digs.
struct Ways {
  struct Filling {
    Point at;
    std::int16_t height = 0;  ///< of the ground beside it, so that the same material closes it
    std::int16_t moisture = 0;
  };
  std::vector<Filling> filled;
  std::vector<Point> dug;

  void fill(BasePatch& patch) const;
  /// Call this after fill() has been called for every square.
  void dig(BasePatch& patch) const;
};

/// Closes the tiles that lie in one of the closed ranges, unless they are planned already, and opens the
/// rest.
void addNaturalFooting(BasePatch& patch, const WaySettings& settings);

/// `ground` covers the square and its margin, with its natural footing.
Ways planWays(const Area& square, const BasePatch& ground, Stream stream);

}  // namespace mapgen::endless
