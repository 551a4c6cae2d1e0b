#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fairness/walk_table.hpp"

namespace mapgen {

/// How much of some amounts each start holds while starts come and go. It counts the samples of a WalkTable,
/// so its totals are estimates where a sample stands for several tiles, or where more than two starts tie.
class TerritoryTracker {
 public:
  /// Each kind of amount has a number for every tile.
  TerritoryTracker(const WalkTable& table, std::span<const PerTile<double>> kinds, int seats);

  double total(int seat, int kind) const { return units_[kind] * totals_[seat * kinds_ + kind]; }
  /// Tries some lifted seats, which are images of each other, on the tiles that these walks begin at.
  void tryOn(std::span<const int> seats, std::span<const Walks* const> walks);
  /// What total() would be after the last try.
  double totalIf(int seat, int kind) const { return units_[kind] * trialTotals_[seat * kinds_ + kind]; }

  /// The seat must be lifted, as all are at first.
  void place(int seat, std::shared_ptr<const Walks> walks);
  void lift(int seat);
  /// From where the seat was last placed.
  const Walks& walksOf(int seat) const { return *walks_[seat]; }

 private:
  using WideLanes = std::int32_t __attribute__((vector_size(16)));

  /// Who holds the samples of one block.
  struct Claim {
    SampleBlock steps;                ///< to the nearest start
    std::vector<int> holders;         ///< one past the last seat stands for nobody
    std::vector<SampleBlock> shares;  ///< of each holder in turn, by kind
  };

  void divideBlocksOf(int seat);
  void divide(int block, int index);
  void count(const Claim& claim, int sign);
  void take(const Walks& walks);

  int kinds_;
  int seats_;
  std::vector<double> units_;          ///< by kind: amounts are kept as whole numbers of these
  std::vector<SampleBlock> amounts_;   ///< by block and kind
  std::vector<SampleBlock> isSample_;  ///< by block: no bits are set in the lanes that only fill it up
  std::vector<Claim> claims_;
  std::vector<std::int16_t> farthest_;  ///< by block, the most steps in its claim
  std::vector<std::shared_ptr<const Walks>> walks_;
  std::vector<Flag> placed_;
  // By seat and kind, with nobody after the last seat.
  std::vector<double> totals_;
  std::vector<double> trialTotals_;
  std::vector<WideLanes> taken_;

  std::vector<int> rivals_;      ///< the seats on the land that is being divided
  std::vector<int> contenders_;  ///< those that may hold some of the block that is being divided
  Walks joined_;
};

}  // namespace mapgen
