#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"
#include "fairness/disc.hpp"
#include "fairness/walk.hpp"
#include "fairness/walk_table.hpp"
#include "mapgen/map/scenery.hpp"
#include "world/7_fairness/draft.hpp"
#include "world/7_fairness/objective.hpp"

namespace mapgen::world {

/// A tile with this price is given up, whatever that does to the goals.
inline constexpr double kPriceOfBrokenRule = 100;
/// What a tile costs more once the edits around it have failed a goal.
inline constexpr double kSurcharge = 2;

using FloatLanes = float __attribute__((vector_size(16)));

/// What a start would find on each tile before any edit, worked out when it is first asked for.
class Survey {
 public:
  /// Sites that the search may not take away keep the starts at a distance.
  Survey(Draft& draft, std::span<const Zone> zones, bool sitesStay, Stream stream);

  const Ground& ground() const { return ground_; }
  const Locations& locations() const { return locations_; }
  bool canHoldStart(TileId tile) const { return canHoldStart_[tile] != 0; }
  WalkTable& walks() { return walks_; }
  /// With the pond that a start there would get.
  std::shared_ptr<const Walks> walksFrom(TileId tile) { return walks_.from(tile, rowOf(tile).pond); }
  /// For each of these sums, what holding a passable tile adds, with the water and the peaks beside it.
  std::vector<PerTile<double>> heldAmounts(std::span<const FigureId> sums) const;

  /// Tells each term whether edits can mend it, and how far one edit takes it.
  void classify(Term& term) const;
  /// Whether the figure follows from the start's own tile alone.
  bool isLocal(FigureId id) const;
  bool isLocal(const Term& term) const;

  /// Sets the local figures that a start would have, with a pond if it needs one.
  void write(TileId tile, Figures& figures);
  /// What those figures make of each local term, in the order of listTerms.
  std::span<const FloatLanes> termsAt(TileId tile) { return rowOf(tile).terms; }
  /// What speaks against the tile, apart from its figures.
  double priceOf(TileId tile) { return rowOf(tile).price + (isShunned_[tile] != 0 ? kPriceOfBrokenRule : 0); }
  /// For a tile around which the edits have failed. The tiles beside it are little better.
  void addSurcharge(TileId tile, double price);
  /// It is not part of priceOf.
  double surchargeOf(TileId tile) { return rowOf(tile).surcharge; }
  /// Rules out the tiles from which a start could never reach this key resource, as none nearby can hold it.
  void shunPlacesWithout(ResourceId key);
  /// Replaces the estimates of what a start finds on foot, once the ponds are dug.
  void correctWalks(TileId tile, const Figures& judged);
  /// The tile that should become a pond for a start; none if it needs none, or can have none.
  TileId pondFor(TileId start) const;
  /// Whether the tile lies in a walled zone that was made for a player.
  bool isInHomeZone(TileId tile) const {
    return context_.zoneOf(tile) >= 0 && isHomeZone_[context_.zoneOf(tile)] != 0;
  }

 private:
  struct Row {
    std::vector<double> figures;  ///< in the order of localFigures_
    std::vector<FloatLanes> terms;
    TileId pond;
    double price = 0;
    double surcharge = 0;
  };

  void sampleEdits(Stream stream);
  Row& rowOf(TileId tile) { return rowIndex_[tile] >= 0 ? rows_[rowIndex_[tile]] : addRow(tile); }
  Row& addRow(TileId tile);
  void addRings(TileId tile, TileId pond);
  void addWalks(TileId tile, TileId pond);
  double lastingExcess() const;
  void fillRow(Row& row) const;

  Draft& draft_;
  const StartContext& context_;
  const FigureTable& sums_;
  Ground ground_;
  Locations locations_;
  WalkTable walks_;
  PerTile<Flag> canHoldStart_;
  PerTile<Flag> isShunned_;
  std::vector<Flag> isHomeZone_;
  Figures editSize_;  ///< the mean change by one common edit that changes the sum at all
  Figures scarcity_;  ///< more than 1 where few tiles have such an edit
  Figures excessFactor_;
  IdVector<FigureId, Flag> countsBareLand_;

  std::vector<std::pair<FigureId, double>> scarceGaps_;  ///< sums that few edits change, and their goals
  std::vector<Formula> localTerms_;
  std::vector<FigureId> localFigures_;
  IdVector<FigureId, Flag> isNeeded_;
  int farthestRing_ = 0;
  int farthestWalk_ = 0;
  Walk walk_;
  PerTile<int> rowIndex_;
  std::vector<Row> rows_;
  Figures scratch_;
  std::vector<ContentId> contents_;  ///< of one ring
  ContentId water_;                  ///< of the pond in hand
  Disc disc_;
};

}  // namespace mapgen::world
