#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "fairness/measure.hpp"
#include "geometry/symmetry.hpp"

namespace mapgen {

/// The rooms of claimants that come and go, at a cost that follows the land that changes hands and not the
/// size of the map. A claimant holds one tile, or with a symmetry its whole orbit.
class TerritoryTracker {
 public:
  /// A claimant's share of the land: its tiles, and their weight.
  struct Estate {
    double room = 0;
    double worth = 0;
  };

  TerritoryTracker(const Ground& ground, int claimants);

  std::span<const Estate> estates() const { return estates_; }
  /// The steps from a passable tile to the nearest claim; kUnreached if there is none on its land.
  int stepsToClaim(TileId tile) const { return cells_[tile].steps; }
  /// For each claimant, the steps to the nearest other one, or kUnreached. It reads the whole map.
  std::vector<int> walksToOthers() const;
  /// What estates() would be after claim(). It is valid until the next call.
  std::span<const Estate> estatesIf(int claimant, const Orbit<TileId>& tiles);
  /// The claimant must hold nothing, and the tiles must be passable.
  void claim(int claimant, const Orbit<TileId>& tiles);
  /// Takes back a claim on the same tiles.
  void release(int claimant, const Orbit<TileId>& tiles);

 private:
  /// Indexes `groups_`: the claimants that tie for a tile. 0 is nobody, and 1 + n is claimant n alone.
  using Group = std::int32_t;

  struct Cell {
    std::int32_t steps;  ///< from the nearest claim; negative where impassable
    Group group = 0;
    std::uint32_t visit = 0;
    float weight = 0;
  };
  struct Tally {
    bool listed = false;
    Estate taken;
    Estate tied;
  };

  template <class Visit>
  void flood(const Orbit<TileId>& tiles, Visit visit);
  void count(const Cell& cell, bool tied);
  void settleClaim(int claimant, std::vector<Estate>& estates);
  void settleRegion(int size, double sign);
  void refillRegion(int size);
  Group unite(Group first, Group second);

  const Grid& grid_;
  PerTile<Cell> cells_;
  std::uint32_t visit_ = 0;
  std::vector<std::vector<int>> groups_;
  std::map<std::vector<int>, Group> groupOfMembers_;
  std::vector<std::vector<std::pair<Group, Group>>> unions_;  ///< by group: a lower group, and their union
  std::vector<Estate> estates_;
  // Scratch space, kept so that the search does not allocate.
  std::vector<Estate> trialEstates_;
  std::vector<Tally> tallies_;
  std::vector<Group> tallied_;
  std::vector<TileId> queue_;
  std::vector<TileId> refill_;
  std::vector<std::pair<int, TileId>> border_;
};

}  // namespace mapgen
