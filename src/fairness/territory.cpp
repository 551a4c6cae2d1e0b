#include "fairness/territory.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "geometry/paths.hpp"

namespace mapgen {
namespace {

/// The usual case of six is unrolled.
template <class Visit>
inline void forEachBeside(const Grid& grid, TileId tile, Visit visit) {
  const std::span<const TileId> around = grid.neighbours(tile);
  if (around.size() == 6) {
#pragma GCC unroll 6
    for (int direction = 0; direction < 6; ++direction) visit(around[direction]);
  } else {
    for (const TileId next : around) visit(next);
  }
}

}  // namespace

TerritoryTracker::TerritoryTracker(const Ground& ground, int claimants)
    : grid_(ground.grid), cells_(grid_.tileCount(), {-1}), groups_(1), estates_(claimants) {
  int passable = 0;
  for (const TileId tile : grid_.tiles()) {
    if (!ground.passable[tile]) continue;
    cells_[tile] = {.steps = kUnreached, .weight = static_cast<float>(ground.weight[tile])};
    ++passable;
  }
  queue_.resize(passable + 1);
  refill_.resize(passable + 1);
  for (int claimant = 0; claimant < claimants; ++claimant) groups_.push_back({claimant});
  unions_.resize(groups_.size());
  tallies_.resize(groups_.size());
}

/// Visits every tile that is no farther from `tiles` than from its present owners, nearest first.
template <class Visit>
void TerritoryTracker::flood(const Orbit<TileId>& tiles, Visit visit) {
  const std::uint32_t mark = ++visit_;
  TileId* const queue = queue_.data();
  int tail = 0;
  for (const TileId tile : tiles) {
    cells_[tile].visit = mark;
    queue[tail++] = tile;
  }
  for (int head = 0, steps = 0; head < tail; ++steps) {
    for (const int end = tail; head < end; ++head) {
      visit(cells_[queue[head]], steps);
      // Without branches, which could not be predicted: this is the search's innermost loop.
      forEachBeside(grid_, queue[head], [&](TileId next) {
        Cell& cell = cells_[next];
        queue[tail] = next;
        tail += static_cast<int>(cell.steps > steps) & static_cast<int>(cell.visit != mark);
        cell.visit = mark;
      });
    }
  }
}

inline void TerritoryTracker::count(const Cell& cell, bool tied) {
  Tally& tally = tallies_[cell.group];
  if (!std::exchange(tally.listed, true)) tallied_.push_back(cell.group);
  Estate& part = tied ? tally.tied : tally.taken;
  part.room += 1;
  part.worth += cell.weight;
}

void TerritoryTracker::settleClaim(int claimant, std::vector<Estate>& estates) {
  for (const Group group : tallied_) {
    const Tally tally = std::exchange(tallies_[group], {});
    const auto owners = static_cast<double>(groups_[group].size());
    for (double Estate::* const part : {&Estate::room, &Estate::worth}) {
      const double gain = tally.taken.*part + tally.tied.*part / (owners + 1);
      estates[claimant].*part += gain;
      for (const int owner : groups_[group]) estates[owner].*part -= gain / owners;
    }
  }
  tallied_.clear();
}

std::span<const TerritoryTracker::Estate> TerritoryTracker::estatesIf(int claimant,
                                                                      const Orbit<TileId>& tiles) {
  flood(tiles, [&](const Cell& cell, int steps) { count(cell, cell.steps == steps); });
  trialEstates_ = estates_;
  settleClaim(claimant, trialEstates_);
  return trialEstates_;
}

std::vector<int> TerritoryTracker::walksToOthers() const {
  // The shortest way between two claimants crosses from one's tiles to the other's, or a tile that both hold.
  std::vector<int> walks(estates_.size(), kUnreached);
  for (const TileId tile : cells_.ids()) {
    const Cell& cell = cells_[tile];
    if (cell.group == 0) continue;
    int walk = groups_[cell.group].size() > 1 ? 2 * cell.steps : kUnreached;
    forEachBeside(grid_, tile, [&](TileId next) {
      const Cell& other = cells_[next];
      if (other.group != cell.group && other.group != 0) walk = std::min(walk, cell.steps + 1 + other.steps);
    });
    if (walk == kUnreached) continue;
    for (const int owner : groups_[cell.group]) walks[owner] = std::min(walks[owner], walk);
  }
  return walks;
}

void TerritoryTracker::claim(int claimant, const Orbit<TileId>& tiles) {
  flood(tiles, [&](Cell& cell, int steps) {
    count(cell, cell.steps == steps);
    cell.group = cell.steps == steps ? unite(cell.group, claimant + 1) : claimant + 1;
    cell.steps = steps;
  });
  settleClaim(claimant, estates_);
}

void TerritoryTracker::release(int claimant, const Orbit<TileId>& tiles) {
  int size = 0;
  flood(tiles, [&](const Cell&, int) { ++size; });
  settleRegion(size, -1);
  refillRegion(size);
  settleRegion(size, 1);
  estates_[claimant] = {};
}

/// Adds the first `size` tiles of the queue to their owners' rooms, or takes them away.
void TerritoryTracker::settleRegion(int size, double sign) {
  for (int index = 0; index < size; ++index) count(cells_[queue_[index]], false);
  for (const Group group : tallied_) {
    const Estate taken = std::exchange(tallies_[group], {}).taken;
    const double share = sign / static_cast<double>(std::max<std::size_t>(groups_[group].size(), 1));
    for (const int owner : groups_[group]) {
      estates_[owner].room += share * taken.room;
      estates_[owner].worth += share * taken.worth;
    }
  }
  tallied_.clear();
}

/// Hands the first `size` tiles of the queue to whoever reaches them first from outside.
void TerritoryTracker::refillRegion(int size) {
  const std::uint32_t inside = ++visit_;
  const std::uint32_t outside = ++visit_;
  for (int index = 0; index < size; ++index)
    cells_[queue_[index]] = {kUnreached, 0, inside, cells_[queue_[index]].weight};
  border_.clear();
  for (int index = 0; index < size; ++index) {
    forEachBeside(grid_, queue_[index], [&](TileId next) {
      Cell& cell = cells_[next];
      if (cell.visit >= inside || cell.steps < 0) return;
      cell.visit = outside;
      border_.emplace_back(cell.steps, next);
    });
  }
  std::sort(border_.begin(), border_.end());

  // Breadth first, with each border tile joining in when the search has come as far as its own steps.
  TileId* const queue = refill_.data();
  std::size_t entered = 0;
  for (int head = 0, tail = 0, steps = 0; head < tail || entered < border_.size(); ++steps) {
    for (; entered < border_.size() && border_[entered].first == steps; ++entered)
      queue[tail++] = border_[entered].second;
    for (const int end = tail; head < end; ++head) {
      const Group group = cells_[queue[head]].group;
      forEachBeside(grid_, queue[head], [&](TileId next) {
        Cell& cell = cells_[next];
        const bool fresh = cell.steps == kUnreached;
        queue[tail] = next;
        tail += static_cast<int>(fresh);
        cell.steps = std::min(cell.steps, steps + 1);
        cell.group |= group & -static_cast<Group>(fresh);  // a fresh tile's group is 0
        const Group other = (cell.group ^ group) & -static_cast<Group>(cell.steps > steps);
        if (other != 0 && cell.visit == inside) cell.group = unite(cell.group, group);
      });
    }
  }
}

TerritoryTracker::Group TerritoryTracker::unite(Group first, Group second) {
  if (first < second) std::swap(first, second);
  for (const auto& [other, both] : unions_[first]) {
    if (other == second) return both;
  }
  std::vector<int> members;
  std::set_union(groups_[first].begin(), groups_[first].end(), groups_[second].begin(), groups_[second].end(),
                 std::back_inserter(members));
  const auto [entry, isNew] = groupOfMembers_.try_emplace(members, static_cast<Group>(groups_.size()));
  if (isNew) {
    groups_.push_back(std::move(members));
    unions_.emplace_back();
    tallies_.emplace_back();
  }
  unions_[first].emplace_back(second, entry->second);
  return entry->second;
}

}  // namespace mapgen
