#pragma once

#include "render/canvas/lanes.hpp"
#include "render/world/atlas/capsules.hpp"

namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE {

using namespace lanes;

/// Each pixel's position within its block, pushed about by noise so that straight capsules crinkle.
struct Warp {
  Plane x;
  Plane y;
};

/// The highest capsule at each pixel, and 0 beyond them all.
inline void raiseCapsules(Plane& plane, const std::vector<Capsules::Piece>& pieces, const Warp& warp) {
  plane.fill(0);
  for (const Capsules::Piece piece : pieces) {
    const float inverse = 1 / std::max(piece.alongX * piece.alongX + piece.alongY * piece.alongY, 1e-6F);
    for (int y = piece.top; y < piece.bottom; ++y) {
      for (int x = piece.left / kLanes * kLanes; x < piece.right; x += kLanes) {
        const int first = y * kBlockSide + x;
        const Lanes east = loadLanes(&warp.x[first]) - piece.x;
        const Lanes south = loadLanes(&warp.y[first]) - piece.y;
        const Lanes along = clampUnit((east * piece.alongX + south * piece.alongY) * inverse);
        const Lanes offX = east - along * piece.alongX;
        const Lanes offY = south - along * piece.alongY;
        const Lanes distance = squareRoot(offX * offX + offY * offY + piece.rounding);
        const Lanes height = (piece.reach + piece.widening * along - distance) * piece.steepness;
        storeLanes(&plane[first], larger(loadLanes(&plane[first]), height));
      }
    }
  }
}

}  // namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE
