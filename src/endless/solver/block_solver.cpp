#include "endless/solver/block_solver.hpp"

#include <limits>

namespace mapgen::endless {
namespace {

/// A neighbourhood is retried this often as it is, before its constraints are relaxed one level a retry.
constexpr int kPlainRetries = 2;
/// Clearing this many cells takes about as long as collapsing one.
constexpr int kCellsPerBudget = 4;

}  // namespace

BlockSolver::BlockSolver(const SolverRules& rules, TilePatch before, BasePatch base, Stream stream,
                         TilePatch fixed, Patch<TileWish> wishes)
    : rules_(rules),
      before_(std::move(before)),
      base_(std::move(base)),
      fixed_(std::move(fixed)),
      wishes_(std::move(wishes)),
      random_(stream),
      words_(rules.adjacency.words()),
      wave_(rules.adjacency, before_.area.width, before_.area.height),
      queue_(before_.area.count(), Steering::kWidestChoice),
      scale_(rules.steering),
      starting_(words_ * before_.values.size()),
      failures_(before_.values.size()),
      misplaced_(before_.values.size()),
      demands_(before_.values.size()) {
  start();
}

template <class Visit>
void BlockSolver::forEachCell(const Area& area, Visit visit) const {
  area.within(before_.area.grown(-1)).forEach([&](Point at) { visit(before_.area.indexOf(at), at); });
}

void BlockSolver::startCell(int cell, Point at) {
  const ConstMask placeable = rules_.adjacency.placeable();
  const Mask tiles = startingOptions(cell);
  const TileIndex old = before_.values[cell];
  if (isFixed(fixed_, at)) {
    include(tiles, old);
    wave_.setLevel(cell, rules_.adjacency.hardLevel());
    wave_.set(cell, tiles);
    return;
  }
  std::copy(placeable.begin(), placeable.end(), tiles.begin());
  if (!rules_.readsBase()) return;
  rules_.steering.removeBanned(base_, at, tiles);
  if (rules_.terrainGuide != nullptr) rules_.terrainGuide->narrow(wishes_.values[cell], old, tiles);
  if (rules_.guided()) {
    demands_[cell] = rules_.guide->demandsAt(base_, at);
    rules_.guide->keepMetDemands(demands_[cell], old, tiles);
  }
  // What was there stays possible, so that the block always has a solution.
  if (old != kNoTile && !includes(tiles, old)) {
    include(tiles, old);
    misplaced_[cell] = 1;
  }
  wave_.set(cell, sizeOf(tiles) > 0 ? ConstMask(tiles) : placeable);
  std::copy_n(wave_.options(cell).begin(), words_, tiles.begin());
}

void BlockSolver::start() {
  for (int cell = 0; cell < before_.area.count(); ++cell) {
    if (wave_.isInside(cell)) continue;
    if (before_.values[cell] == kNoTile) {
      wave_.setLevel(cell, rules_.adjacency.unconstrainedLevel());
    } else {
      wave_.assign(cell, before_.values[cell]);
    }
  }
  forEachCell(before_.area, [&](int cell, Point at) { startCell(cell, at); });
  wave_.commit();
  started_ = settle();
  forEachCell(before_.area, [&](int cell, Point) { schedule(cell); });
}

void BlockSolver::schedule(int cell) {
  // Roads, walls and planned shores go first, since their course leaves the least choice of all.
  const bool planned =
      (rules_.steering.followsRoads() && (base_.values[cell].roads | base_.values[cell].walls) != 0) ||
      WalkingGuide::isBorder(demands_[cell]);
  queue_.put(cell, planned ? 0 : rules_.steering.choiceAmong(wave_.options(cell)));
}

bool BlockSolver::settle() {
  contradiction_ = wave_.propagate();
  if (contradiction_ >= 0) {
    wave_.undo();
    return false;
  }
  for (const int cell : wave_.changed()) {
    if (queue_.contains(cell)) schedule(cell);
  }
  wave_.commit();
  return true;
}

/// How badly a tile would break constraints that have been relaxed around a cell.
int BlockSolver::relaxationCost(int cell, TileIndex tile) const {
  int total = 0;
  for (int side = 0; side < kSides; ++side) {
    const int other = wave_.neighbour(cell, side);
    if (!wave_.isInside(other) && before_.values[other] == kNoTile) continue;
    int level = 0;
    while (level < std::max(wave_.level(cell), wave_.level(other)) &&
           !overlap(rules_.adjacency.beside(level, tile, side), wave_.options(other))) {
      ++level;
    }
    // One break at a level outweighs four at the level below.
    if (level > 0) total += 1 << 3 * level;
  }
  return total;
}

TileIndex BlockSolver::choose(int cell) {
  candidates_.clear();
  int leastCost = std::numeric_limits<int>::max();
  forEachTile(wave_.options(cell), [&](TileIndex tile) {
    // Rules come before the plan, and the plan before habitats.
    const int own =
        (relaxed_ ? 4 * relaxationCost(cell, tile) : 0) +
        (demands_[cell] != 0 ? 2 * rules_.guide->unmet(demands_[cell], tile) : 0) +
        (rules_.terrainGuide != nullptr ? rules_.terrainGuide->shortfall(wishes_.values[cell], tile) : 0) +
        (tile == before_.values[cell] ? misplaced_[cell] : 0);
    if (own < leastCost) candidates_.clear();
    leastCost = std::min(leastCost, own);
    if (own == leastCost) candidates_.push_back(tile);
  });
  return candidates_[std::max(
      0, random_.weighted(scale_.weigh(base_, before_.area.pointAt(cell), candidates_)))];
}

void BlockSolver::collapse(int cell) {
  if (sizeOf(wave_.options(cell)) == 1) return;
  const TileIndex tile = choose(cell);
  wave_.assign(cell, tile);
  if (settle()) return;
  schedule(cell);
  wave_.ban(cell, tile);
  settle();
}

/// Open cells somewhat further out are cleared too, since the cleared tiles have narrowed them.
void BlockSolver::clear(const Area& area) {
  const Area reach = area.grown(3);
  forEachCell(reach, [&](int cell, Point at) {
    if (area.contains(at) || sizeOf(wave_.options(cell)) > 1) wave_.set(cell, startingOptions(cell));
  });
  reach.grown(1).within(before_.area).forEach([&](Point at) { wave_.revisit(before_.area.indexOf(at)); });
}

int BlockSolver::retry() {
  const bool exhausted = ++retries_ > rules_.retries;
  // Only soft constraints can stand in the way of the ring, since the old tiles keep the hard ones.
  const int lastLevel =
      rules_.mustFill ? rules_.adjacency.unconstrainedLevel() : rules_.adjacency.hardLevel();
  if (exhausted && !rules_.mustFill && (lastLevel == 0 || retries_ > 2 * rules_.retries + 1)) {
    failed_ = true;
    return 1;
  }
  const Point centre = before_.area.pointAt(contradiction_);
  const int failures = ++failures_[contradiction_];
  const int level =
      exhausted ? lastLevel : std::clamp(failures - (started_ ? kPlainRetries : 0), 0, lastLevel);
  const Area area = Area::around(centre, 1 + failures);
  const bool lastChance = retries_ == rules_.retries + 1;
  forEachCell(lastChance ? before_.area : area, [&](int cell, Point) {
    failures_[cell] = static_cast<std::uint8_t>(std::min(200, std::max<int>(failures_[cell], failures)));
    wave_.setLevel(cell, std::max(level, wave_.level(cell)));
  });
  relaxed_ = relaxed_ || level > 0;
  const Area cleared = (started_ ? area : before_.area).within(before_.area);
  clear(cleared);
  if (settle()) {
    started_ = true;
    forEachCell(cleared, [&](int cell, Point) { schedule(cell); });
  }
  return 1 + cleared.grown(3).within(before_.area).count() / kCellsPerBudget;
}

int BlockSolver::advance(int budget) {
  int used = 0;
  while (used < budget && !finished()) {
    if (contradiction_ >= 0) {
      used += std::min(retry(), budget - used);
    } else {
      collapse(queue_.take(random_));
      ++used;
      ++collapsed_;
    }
  }
  return used;
}

void BlockSolver::solve() { advance(std::numeric_limits<int>::max()); }

bool BlockSolver::beganAsWished() const {
  if (rules_.terrainGuide == nullptr) return false;
  int missed = 0;
  forEachCell(before_.area, [&](int cell, Point) {
    missed += rules_.terrainGuide->shortfall(wishes_.values[cell], before_.values[cell]) > 0 ? 1 : 0;
  });
  return 2 * missed < before_.area.count();
}

TilePatch BlockSolver::result() const {
  TilePatch tiles = before_;
  if (failed_) return tiles;
  forEachCell(before_.area, [&](int cell, Point) {
    forEachTile(wave_.options(cell), [&](TileIndex tile) { tiles.values[cell] = tile; });
  });
  return tiles;
}

}  // namespace mapgen::endless
