#pragma once

#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "fairness/territory.hpp"

// The search for start positions that are fair on all measures together, on any grid and for any weights.
namespace mapgen {

/// Bits whose meaning the caller chooses, such as "on a river".
using Traits = std::uint32_t;

/// The cost of breaking a hard rule. An ordinary flaw costs about 1.
inline constexpr float kBreachCost = 1e5F;

/// A tile as a place for a start.
struct StartSite {
  int pool = -1;    ///< none where no start may stand
  float value = 0;  ///< as it will be after the edits that hard rules need
  float slack = 1;  ///< how far from the others' that value may lie and still be repaired
  float cost = 0;   ///< of all else that is wrong with it
  Traits traits = 0;
};

/// Land that is cut off from all other pools, and its share of the starts.
struct SitePool {
  std::vector<TileId> sites;  ///< at least as many orbits as starts
  int tiles = 0;
  int starts = 0;  ///< orbits of them, with a symmetry
};

struct StartSites {
  PerTile<StartSite> at;
  std::vector<SitePool> pools;
};

struct SearchGoals {
  int leastDistance = 1;
  double roomSpread = 0.15;
};

/// Moves one start at a time to the best of a few sampled sites. Each start stands for its whole orbit.
/// It borrows its arguments; the sites' values and costs may change between calls.
class StartSearch {
 public:
  StartSearch(const Ground& ground, const Symmetry& symmetry, const StartSites& sites, SearchGoals goals,
              Stream stream);

  /// Runs until the goals are met with room to spare, or for `rounds` turns of each start, and keeps the best
  /// arrangement that it met.
  void improve(int rounds);
  /// Each wish costs `cost` while the start's site lacks those traits.
  void setWishes(int start, std::vector<Traits> wishes, double cost);
  std::vector<TileId> starts() const;
  /// Of the start's whole orbit.
  double roomOf(int start) const;

 private:
  struct Slot {
    int pool = 0;
    TileId tile;
    std::vector<Traits> wishes;
    double wishCost = 0;
    double pressure = 0;  ///< added to its room when moves are judged
  };

  void scatter(const std::vector<TileId>& middles);
  void pressOnRooms();
  void takeTurn(int start, bool mustLeave);
  void moveAll(const std::vector<TileId>& tiles);
  void aimAtCommonValue();
  int worstPlaced() const;
  TileId propose(int pool, TileId near);
  double cost() const;
  bool isSettled(int pool, int round) const;

  bool alone(const Slot& slot) const { return sites_.pools[slot.pool].starts == 1; }
  double siteCost(const Slot& slot, TileId tile) const;
  double crowdingCost(int start, TileId tile) const;
  double roomCost(double room) const;
  double poolRoomCost(int pool, std::span<const double> rooms) const;

  const Grid& grid_;
  const Symmetry& symmetry_;
  const StartSites& sites_;
  SearchGoals goals_;
  Random random_;
  std::vector<Slot> slots_;
  TerritoryTracker territories_;
  double meanRoom_ = 1;
  double spacing_ = 1;  ///< the steps between starts if they were spread evenly
  double commonValue_ = 0;
};

}  // namespace mapgen
