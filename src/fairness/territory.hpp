#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/paths.hpp"
#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// Who holds each tile while starts come and go, and how much of some amounts each start holds. Lifting a
/// start or trying a place for it costs only as much as the land that changes hands.
class TerritoryTracker {
 public:
  /// `amounts` has `kinds` numbers for each tile in turn. The grid must outlive the tracker.
  TerritoryTracker(const Grid& grid, PerTile<Flag> passable, std::vector<float> amounts, int kinds,
                   int seats);
  TerritoryTracker(const TerritoryTracker&) = delete;
  TerritoryTracker& operator=(const TerritoryTracker&) = delete;
  ~TerritoryTracker() = default;

  const PerTile<Flag>& passable() const { return passable_; }
  /// On foot from where the seat was last placed; kUnreached if there is no way.
  int steps(int seat, TileId tile) const { return widened(stepsFromSeat_[seat][tile]); }
  int stepsToNearest(TileId tile) const { return widened(claims_[tile].steps); }
  int holderCount(TileId tile) const { return claims_[tile].holders; }

  template <class Visit>
  void forEachHolder(TileId tile, Visit visit) const {
    const Claim claim = claims_[tile];
    if (claim.holders == 1) visit(static_cast<int>(claim.first));
    for (int seat = 0; claim.holders > 1 && seat < std::ssize(places_); ++seat) {
      if (placed_[seat] != 0 && stepsFromSeat_[seat][tile] == claim.steps) visit(seat);
    }
  }

  /// The amounts that each seat in turn holds.
  std::span<const double> totals() const { return totals_; }
  /// What totals() would be with these lifted seats on these tiles, which are images of each other. It is
  /// valid until the next call.
  std::span<const double> totalsIf(std::span<const int> seats, std::span<const TileId> tiles);

  /// The seat must be lifted, as all are at first.
  void place(int seat, TileId tile);
  void lift(int seat);

 private:
  using Steps = std::uint16_t;
  static constexpr Steps kNoWay = 0xffff;

  struct Claim {
    Steps steps = kNoWay;
    std::uint8_t holders = 0;
    std::uint8_t first = 0;
  };

  static Steps boundOf(Claim claim) {
    return claim.steps == kNoWay ? kNoWay : static_cast<Steps>(claim.steps + 1);
  }
  static int widened(Steps steps) { return steps == kNoWay ? kUnreached : steps; }
  std::span<const TileId> flood(std::span<const TileId> from, PerTile<Steps>& bounds);
  void addShare(std::vector<double>& totals, int seat, TileId tile, double share) const;
  void takeFlooded(std::vector<double>& totals, int seat, std::span<const TileId> flooded);

  const Grid& grid_;
  PerTile<Flag> passable_;
  std::vector<float> amounts_;
  int kinds_;
  std::vector<TileId> queue_;
  PerTile<Steps> bounds_;  ///< one more than each claim's steps, except during a flood
  std::vector<PerTile<Steps>> stepsFromSeat_;
  std::vector<TileId> places_;
  std::vector<Flag> placed_;
  PerTile<Claim> claims_;
  std::vector<double> totals_;
  std::vector<double> trialTotals_;
  std::vector<double> taken_;  ///< from each seat in turn, and then from nobody
};

}  // namespace mapgen
