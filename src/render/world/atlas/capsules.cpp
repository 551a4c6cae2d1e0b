#include "render/world/atlas/capsules.hpp"

#include "core/math.hpp"

namespace mapgen::atlas {

Capsules::Capsules(const Canvas& canvas, double slack)
    : canvas_(canvas),
      slack_(slack),
      byBlock_(static_cast<std::size_t>(canvas.blockColumns()) * canvas.blockRows()) {}

void Capsules::add(const Capsule& capsule) {
  const Vec2 period = canvas_.period;
  const int turnsX = canvas_.wrapsX ? floorToInt(capsule.from.x / period.x) : 0;
  const int turnsY = canvas_.wrapsY ? floorToInt(capsule.from.y / period.y) : 0;
  const int across = canvas_.wrapsX ? 1 : 0;
  const int down = canvas_.wrapsY ? 1 : 0;
  for (int row = -down; row <= down; ++row) {
    for (int column = -across; column <= across; ++column) {
      addCopy(capsule,
              {(column - turnsX) * period.x - canvas_.left, (row - turnsY) * period.y - canvas_.top});
    }
  }
}

void Capsules::addCopy(const Capsule& capsule, Vec2 shift) {
  const Vec2 from = capsule.from + shift;
  const Vec2 to = capsule.to + shift;
  const int left = floorToInt(std::min(from.x - capsule.fromReach, to.x - capsule.toReach) - slack_);
  const int right = floorToInt(std::max(from.x + capsule.fromReach, to.x + capsule.toReach) + slack_) + 1;
  const int top = floorToInt(std::min(from.y - capsule.fromReach, to.y - capsule.toReach) - slack_);
  const int bottom = floorToInt(std::max(from.y + capsule.fromReach, to.y + capsule.toReach) + slack_) + 1;
  const int lastRow = std::min(floorDiv(bottom, kBlockStep), canvas_.blockRows() - 1);
  const int lastColumn = std::min(floorDiv(right, kBlockStep), canvas_.blockColumns() - 1);
  const auto narrow = [](double value) { return static_cast<float>(value); };
  for (int row = std::max(floorDiv(top - 1, kBlockStep), 0); row <= lastRow; ++row) {
    for (int column = std::max(floorDiv(left - 1, kBlockStep), 0); column <= lastColumn; ++column) {
      const int x = column * kBlockStep - 1;
      const int y = row * kBlockStep - 1;
      byBlock_[static_cast<std::size_t>(row) * canvas_.blockColumns() + column].push_back(
          {narrow(from.x - x), narrow(from.y - y), narrow(to.x - from.x), narrow(to.y - from.y),
           narrow(capsule.fromReach), narrow(capsule.toReach - capsule.fromReach), narrow(capsule.steepness),
           narrow(square(capsule.rounding)), std::max(left - x, 0), std::max(top - y, 0),
           std::min(right - x, kBlockSide), std::min(bottom - y, kBlockSide)});
    }
  }
}

}  // namespace mapgen::atlas
