#include "fairness/territory.hpp"

#include <algorithm>
#include <utility>

#include "mapgen/core/limits.hpp"

namespace mapgen {

static_assert(limits::kPlayers < 256, "a claim counts its holders in one byte");

TerritoryTracker::TerritoryTracker(const Grid& grid, PerTile<Flag> passable, std::vector<float> amounts,
                                   int kinds, int seats)
    : grid_(grid),
      passable_(std::move(passable)),
      amounts_(std::move(amounts)),
      kinds_(kinds),
      queue_(passable_.size() + 1),
      bounds_(grid.tileCount(), kNoWay),
      stepsFromSeat_(seats),
      places_(seats),
      placed_(seats),
      claims_(grid.tileCount()),
      totals_(static_cast<std::size_t>(seats) * kinds) {}

/// Walks to every tile that takes fewer steps than its bound, and lowers the bound to those steps. This is
/// the search's innermost loop, so it avoids branches, which could not be predicted.
std::span<const TileId> TerritoryTracker::flood(std::span<const TileId> from, PerTile<Steps>& bounds) {
  TileId* const queue = queue_.data();
  Steps* const known = bounds.raw().data();
  std::size_t tail = 0;
  for (const TileId tile : from) {
    known[tile.index()] = 0;
    queue[tail++] = tile;
  }
  for (std::size_t head = 0; head < tail; ++head) {
    const TileId here = queue[head];
    if (passable_[here] == 0) continue;
    const unsigned onward = known[here.index()] + 1U;
    for (const TileId next : grid_.neighbours(here)) {
      const unsigned bound = known[next.index()];
      queue[tail] = next;
      tail += static_cast<std::size_t>(onward < bound);
      known[next.index()] = static_cast<Steps>(std::min(onward, bound));
    }
  }
  return {queue, tail};
}

inline void TerritoryTracker::addShare(std::vector<double>& totals, int seat, TileId tile,
                                       double share) const {
  const float* amounts = amounts_.data() + static_cast<std::size_t>(tile.index()) * kinds_;
  double* own = totals.data() + static_cast<std::size_t>(seat) * kinds_;
  for (int kind = 0; kind < kinds_; ++kind) own[kind] += share * amounts[kind];
}

/// Moves what the seat gains of each tile from the tile's holders to the seat, and restores the bounds.
void TerritoryTracker::takeFlooded(std::vector<double>& totals, int seat, std::span<const TileId> flooded) {
  const int nobody = static_cast<int>(places_.size());
  taken_.assign(totals.size() + kinds_, 0);
  for (const TileId tile : flooded) {
    const Claim claim = claims_[tile];
    const bool isTie = std::exchange(bounds_[tile], boundOf(claim)) == claim.steps;
    if (!isTie && claim.holders <= 1) {
      addShare(taken_, claim.holders == 0 ? nobody : claim.first, tile, 1);
    } else {
      const double loss = 1.0 / (claim.holders * (isTie ? claim.holders + 1 : 1));
      forEachHolder(tile, [&](int holder) { addShare(taken_, holder, tile, loss); });
    }
  }
  for (int holder = 0; holder <= nobody; ++holder) {
    for (int kind = 0; kind < kinds_; ++kind) {
      totals[seat * kinds_ + kind] += taken_[holder * kinds_ + kind];
      if (holder != nobody) totals[holder * kinds_ + kind] -= taken_[holder * kinds_ + kind];
    }
  }
}

std::span<const double> TerritoryTracker::totalsIf(std::span<const int> seats,
                                                   std::span<const TileId> tiles) {
  trialTotals_ = totals_;
  takeFlooded(trialTotals_, seats.front(), flood(tiles, bounds_));
  for (int kind = 0; kind < kinds_; ++kind) {
    const double each = trialTotals_[seats.front() * kinds_ + kind] / static_cast<double>(seats.size());
    for (const int seat : seats) trialTotals_[seat * kinds_ + kind] = each;
  }
  return trialTotals_;
}

void TerritoryTracker::place(int seat, TileId tile) {
  PerTile<Steps>& steps = stepsFromSeat_[seat];
  if (std::exchange(places_[seat], tile) != tile) {
    steps.raw().assign(claims_.size(), kNoWay);
    flood(std::span(&tile, 1), steps);
  }
  const std::span<const TileId> flooded = flood(std::span(&tile, 1), bounds_);
  takeFlooded(totals_, seat, flooded);
  for (const TileId reached : flooded) {
    Claim& claim = claims_[reached];
    if (steps[reached] < claim.steps) claim = {steps[reached], 0, static_cast<std::uint8_t>(seat)};
    ++claim.holders;
    bounds_[reached] = boundOf(claim);
  }
  placed_[seat] = 1;
}

void TerritoryTracker::lift(int seat) {
  const std::span<const TileId> held = flood(std::span(&places_[seat], 1), bounds_);
  for (const TileId tile : held) {
    if (const int holders = claims_[tile].holders; holders > 1)
      forEachHolder(tile, [&](int holder) { addShare(totals_, holder, tile, -1.0 / holders); });
    claims_[tile] = {};
  }
  placed_[seat] = 0;
  for (int other = 0; other < std::ssize(places_); ++other) {
    if (placed_[other] == 0) continue;
    const Steps* const steps = stepsFromSeat_[other].raw().data();
    for (const TileId tile : held) {
      Claim& claim = claims_[tile];
      const Steps own = steps[tile.index()];
      if (own > claim.steps || own == kNoWay) continue;
      if (own < claim.steps) claim = {own, 0, static_cast<std::uint8_t>(other)};
      ++claim.holders;
    }
  }
  for (const TileId tile : held) {
    const Claim claim = claims_[tile];
    bounds_[tile] = boundOf(claim);
    forEachHolder(tile, [&](int holder) {
      addShare(totals_, holder, tile, claim.holders == 1 ? 1 : 1.0 / claim.holders);
    });
  }
  std::fill_n(totals_.begin() + static_cast<std::ptrdiff_t>(seat) * kinds_, kinds_, 0.0);
}

}  // namespace mapgen
