#include "fairness/territory.hpp"

#include <algorithm>
#include <utility>

#include "mapgen/core/limits.hpp"

namespace mapgen {

static_assert(limits::kPlayers < 256, "a claim counts its holders in one byte");

TerritoryTracker::TerritoryTracker(const Grid& grid, PerTile<Flag> passable, std::vector<float> amounts,
                                   int kinds, int seats)
    : passable_(std::move(passable)),
      amounts_(std::move(amounts)),
      kinds_(kinds),
      walk_(grid, passable_),
      stepsFromSeat_(seats),
      places_(seats),
      placed_(seats),
      claims_(grid.tileCount()),
      totals_(static_cast<std::size_t>(seats) * kinds) {}

/// The tiles that are no farther from `tiles` than from their present holders.
std::span<const TileId> TerritoryTracker::floodFrom(std::span<const TileId> tiles) {
  return walk_.from(tiles, [claims = claims_.raw().data()](TileId tile, int steps) {
    return steps <= claims[tile.index()].steps;
  });
}

inline void TerritoryTracker::addShare(std::vector<double>& totals, int seat, TileId tile,
                                       double share) const {
  const float* amounts = amounts_.data() + static_cast<std::size_t>(tile.index()) * kinds_;
  for (int kind = 0; kind < kinds_; ++kind) totals[seat * kinds_ + kind] += share * amounts[kind];
}

/// Moves what the seat gains of a tile of the last flood from the tile's holders to the seat.
inline void TerritoryTracker::take(std::vector<double>& totals, int seat, TileId tile) const {
  const Claim claim = claims_[tile];
  const double gain = walk_.steps(tile) < claim.steps ? 1 : 1.0 / (claim.holders + 1);
  addShare(totals, seat, tile, gain);
  if (claim.holders == 0) return;
  const double loss = claim.holders == 1 ? gain : gain / claim.holders;
  forEachHolder(tile, [&](int holder) { addShare(totals, holder, tile, -loss); });
}

std::span<const double> TerritoryTracker::totalsIf(std::span<const int> seats,
                                                   std::span<const TileId> tiles) {
  trialTotals_ = totals_;
  for (const TileId tile : floodFrom(tiles)) take(trialTotals_, seats.front(), tile);
  for (int kind = 0; kind < kinds_; ++kind) {
    const double each = trialTotals_[seats.front() * kinds_ + kind] / static_cast<double>(seats.size());
    for (const int seat : seats) trialTotals_[seat * kinds_ + kind] = each;
  }
  return trialTotals_;
}

void TerritoryTracker::place(int seat, TileId tile) {
  if (std::exchange(places_[seat], tile) != tile) {
    PerTile<Steps>& steps = stepsFromSeat_[seat];
    steps.raw().assign(claims_.size(), kNoWay);
    for (const TileId reached : walk_.from(tile, kNoWay - 1))
      steps[reached] = static_cast<Steps>(walk_.steps(reached));
  }
  for (const TileId reached : floodFrom(std::span(&tile, 1))) {
    take(totals_, seat, reached);
    Claim& claim = claims_[reached];
    const Steps steps = stepsFromSeat_[seat][reached];
    if (steps < claim.steps) claim = {steps, 0, static_cast<std::uint8_t>(seat)};
    ++claim.holders;
  }
  placed_[seat] = 1;
}

void TerritoryTracker::lift(int seat) {
  const std::span<const TileId> held = floodFrom(std::span(&places_[seat], 1));
  for (const TileId tile : held)
    forEachHolder(tile, [&](int holder) { addShare(totals_, holder, tile, -1.0 / claims_[tile].holders); });
  placed_[seat] = 0;
  for (const TileId tile : held) claims_[tile] = {};
  for (int other = 0; other < std::ssize(places_); ++other) {
    if (placed_[other] == 0) continue;
    const PerTile<Steps>& steps = stepsFromSeat_[other];
    for (const TileId tile : held) {
      Claim& claim = claims_[tile];
      if (steps[tile] > claim.steps || steps[tile] == kNoWay) continue;
      if (steps[tile] < claim.steps) claim = {steps[tile], 0, static_cast<std::uint8_t>(other)};
      ++claim.holders;
    }
  }
  for (const TileId tile : held)
    forEachHolder(tile, [&](int holder) { addShare(totals_, holder, tile, 1.0 / claims_[tile].holders); });
  std::fill_n(totals_.begin() + seat * kinds_, kinds_, 0.0);
}

}  // namespace mapgen
