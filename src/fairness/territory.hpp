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
  TerritoryTracker(const Ground& ground, int claimants);

  std::span<const double> rooms() const { return rooms_; }
  /// What rooms() would be after claim(). It is valid until the next call.
  std::span<const double> roomsIf(int claimant, const Orbit<TileId>& tiles);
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
  };
  struct Tally {
    int taken = 0;
    int tied = 0;
  };

  template <class Visit>
  void flood(const Orbit<TileId>& tiles, Visit visit);
  void count(Group group, bool tied);
  void settleClaim(int claimant, std::vector<double>& rooms);
  void settleRegion(int size, double sign);
  void refillRegion(int size);
  Group unite(Group first, Group second);

  const Grid& grid_;
  PerTile<Cell> cells_;
  std::uint32_t visit_ = 0;
  std::vector<std::vector<int>> groups_;
  std::map<std::vector<int>, Group> groupOfMembers_;
  std::vector<std::vector<std::pair<Group, Group>>> unions_;  ///< by group: a lower group, and their union
  std::vector<double> rooms_;
  // Scratch space, kept so that the search does not allocate.
  std::vector<double> trialRooms_;
  std::vector<Tally> tallies_;
  std::vector<Group> tallied_;
  std::vector<TileId> queue_;
  std::vector<TileId> refill_;
  std::vector<std::pair<int, TileId>> border_;
};

}  // namespace mapgen
