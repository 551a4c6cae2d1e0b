#pragma once

#include <span>
#include <vector>

#include "fairness/holdings.hpp"
#include "fairness/walk.hpp"
#include "world/7_fairness/draft.hpp"
#include "world/7_fairness/objective.hpp"

namespace mapgen::world {

/// Keeps the starts' sums up to date while tiles change and the starts stand still.
class Ledger {
 public:
  /// A sum of one start that a change has touched, and what it was before.
  struct Entry {
    int seat = 0;
    FigureId sum;
    double before = 0;
  };

  /// Only the sums that the terms read are kept.
  Ledger(const Draft& draft, const Holdings& holdings, std::span<const Term> terms);

  /// By seat.
  std::span<const Figures> figures() const { return figures_; }
  /// The tiles that count toward a start's sum.
  std::span<const TileId> tilesOf(int seat, const Sum& sum) const;
  /// Whether only resources may change there, and not hills or features.
  bool isFarFromStarts(TileId tile) const { return payers(tile).empty(); }
  /// The starts whose `edits_per_start` a change to the tile counts toward.
  std::span<const int> payers(TileId tile) const {
    return stakesIndex_[tile] < 0 ? std::span<const int>() : stakes_[stakesIndex_[tile]].payers;
  }

  void change(TileId tile, ContentId from, ContentId to);
  /// Since the last commit or rollback.
  std::span<const Entry> entries() const { return entries_; }
  void commit() { entries_.clear(); }
  void rollBack();

 private:
  struct Stake {
    int seat = 0;
    int steps = 0;  ///< straight
    int walk = 0;
    double share = 0;
  };
  struct Stakes {
    std::vector<Stake> starts;
    std::vector<int> payers;
  };

  void addStakes(int seat, int radius, Walk& walk);
  void add(TileId tile, FigureId id, double amount);

  const Draft& draft_;
  const Holdings& holdings_;
  const FigureTable& sums_;
  IdVector<FigureId, Flag> isKept_;
  std::vector<Figures> figures_;
  std::vector<Entry> entries_;
  PerTile<std::int32_t> stakesIndex_;
  std::vector<Stakes> stakes_;
  // By seat.
  std::vector<std::vector<TileId>> held_;
  std::vector<std::vector<TileId>> around_;      ///< nearest first
  std::vector<std::vector<std::size_t>> rings_;  ///< where each ring begins in around_
};

}  // namespace mapgen::world
