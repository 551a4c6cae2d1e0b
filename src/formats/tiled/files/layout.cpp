#include "formats/tiled/files/layout.hpp"

#include <limits>

#include "core/math.hpp"

namespace mapgen::tiled {

Vec2 Layout::drawnCentre(Coord at) const {
  if (orientation == Orientation::isometric)
    return {(1.0 * at.x - at.y) * width / 2, (1.0 * at.x + at.y + 1) * height / 2};
  if (!staggers()) return {(at.x + 0.5) * width, (at.y + 0.5) * height};
  // Tiled rounds these down to whole pixels.
  const int halfWidth = width / 2;
  const int halfHeight = height / 2;
  const int step = (2 * (staggersColumns ? halfWidth : halfHeight) - side) / 2 + side;
  const double shift = (((staggersColumns ? at.x : at.y) & 1) == 0) == staggersEven ? 1 : 0;
  if (staggersColumns) return {1.0 * at.x * step + halfWidth, (2.0 * at.y + 1 + shift) * halfHeight};
  return {(2.0 * at.x + 1 + shift) * halfWidth, 1.0 * at.y * step + halfHeight};
}

Vec2 Layout::centre(Coord at) const { return positionOf(drawnCentre(at)); }

Vec2 Layout::positionOf(Vec2 drawn) const {
  if (orientation != Orientation::isometric) return drawn;
  const double across = drawn.x * height / width;
  return {drawn.y + across, drawn.y - across};
}

Vec2 Layout::drawnOffset(Vec2 tiles) const {
  if (orientation != Orientation::isometric) return {tiles.x * width, tiles.y * height};
  return {(tiles.x - tiles.y) * width / 2, (tiles.x + tiles.y) * height / 2};
}

Coord Layout::cellAt(Vec2 position) const {
  const Vec2 first = centre({0, 0});
  const Vec2 step = (centre({2, 2}) - first) * 0.5;
  const Coord guess{floorToInt((position.x - first.x) / step.x + 0.5),
                    floorToInt((position.y - first.y) / step.y + 0.5)};
  if (!staggers()) return guess;
  Coord nearest = guess;
  double least = std::numeric_limits<double>::max();
  for (int index = 0; index < 9; ++index) {
    const Coord cell{guess.x + index % 3 - 1, guess.y + index / 3 - 1};
    const Vec2 away = position - centre(cell);
    if (const double squared = away.x * away.x + away.y * away.y; squared < least) {
      least = squared;
      nearest = cell;
    }
  }
  return nearest;
}

std::uint32_t flipBits(Transform transform) {
  // Tiled flips along the diagonal first.
  constexpr std::array<std::uint32_t, 4> kTurns{0, kFlipDiagonal | kFlipAcross, kFlipAcross | kFlipDown,
                                                kFlipDiagonal | kFlipDown};
  return kTurns[transform.turns] ^ (transform.mirrored ? kFlipAcross : 0);
}

Transform transformOf(std::uint32_t globalId) {
  const bool diagonal = (globalId & kFlipDiagonal) != 0;
  const bool down = (globalId & kFlipDown) != 0;
  const bool across = (globalId & kFlipAcross) != 0;
  return {(diagonal ? 1 : 0) + (down ? 2 : 0), across != (diagonal != down)};
}

}  // namespace mapgen::tiled
