#include "render/world/atlas/strands.hpp"

#include "core/math.hpp"

namespace mapgen::atlas {

Strands::Strands(const Canvas& canvas, double slack)
    : canvas_(canvas),
      slack_(slack),
      byBlock_(static_cast<std::size_t>(canvas.blockColumns()) * canvas.blockRows()) {}

void Strands::add(const Strand& strand) {
  const Vec2 period = canvas_.period;
  const int turnsX = canvas_.wrapsX ? floorToInt(strand.from.x / period.x) : 0;
  const int turnsY = canvas_.wrapsY ? floorToInt(strand.from.y / period.y) : 0;
  const int across = canvas_.wrapsX ? 1 : 0;
  const int down = canvas_.wrapsY ? 1 : 0;
  for (int row = -down; row <= down; ++row) {
    for (int column = -across; column <= across; ++column) {
      addCopy(strand, {(column - turnsX) * period.x, (row - turnsY) * period.y});
    }
  }
}

void Strands::addCopy(const Strand& strand, Vec2 shift) {
  const Vec2 from = strand.from + shift;
  const Vec2 to = strand.to + shift;
  const int left = floorToInt(std::min(from.x - strand.fromReach, to.x - strand.toReach) - slack_);
  const int right = floorToInt(std::max(from.x + strand.fromReach, to.x + strand.toReach) + slack_) + 1;
  const int top = floorToInt(std::min(from.y - strand.fromReach, to.y - strand.toReach) - slack_);
  const int bottom = floorToInt(std::max(from.y + strand.fromReach, to.y + strand.toReach) + slack_) + 1;
  const int lastRow = std::min(floorDiv(bottom, kBlockStep), canvas_.blockRows() - 1);
  const int lastColumn = std::min(floorDiv(right, kBlockStep), canvas_.blockColumns() - 1);
  const auto narrow = [](double value) { return static_cast<float>(value); };
  for (int row = std::max(floorDiv(top - 1, kBlockStep), 0); row <= lastRow; ++row) {
    for (int column = std::max(floorDiv(left - 1, kBlockStep), 0); column <= lastColumn; ++column) {
      const int x = column * kBlockStep - 1;
      const int y = row * kBlockStep - 1;
      byBlock_[static_cast<std::size_t>(row) * canvas_.blockColumns() + column].push_back(
          {narrow(from.x - x), narrow(from.y - y), narrow(to.x - from.x), narrow(to.y - from.y),
           narrow(strand.fromReach), narrow(strand.toReach - strand.fromReach), narrow(strand.steepness),
           narrow(square(strand.rounding)), std::max(left - x, 0), std::max(top - y, 0),
           std::min(right - x, kBlockSide), std::min(bottom - y, kBlockSide)});
    }
  }
}

void Strands::raise(Plane& plane, const Block& block, const Warp& warp) const {
  plane.fill(0);
  for (const Piece piece : byBlock_[block.index]) {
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

}  // namespace mapgen::atlas
