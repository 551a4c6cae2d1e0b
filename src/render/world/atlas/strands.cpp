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
      addCopy(strand, {(column - turnsX) * period.x - canvas_.left, (row - turnsY) * period.y - canvas_.top});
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

}  // namespace mapgen::atlas
