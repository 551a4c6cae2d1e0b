#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "fairness/districts.hpp"
#include "fairness/territory.hpp"
#include "geometry/paths.hpp"

// The search for start positions that are fair on all measures together, on any grid and for any weights.
namespace mapgen {

/// Bits whose meaning the caller chooses, such as "on a river".
using Traits = std::uint32_t;

/// The cost of breaking a hard rule. An ordinary flaw costs about 1.
inline constexpr float kBreachCost = 1e5F;

/// A tile as a place for a start.
struct StartSite {
  int pool = -1;   ///< none where no start may stand
  float cost = 0;  ///< of all that is wrong with it, apart from its figures
  Traits traits = 0;
  int zone = -1;  ///< no two starts may share one
};

/// Something that all starts should have about as much of, such as their value.
struct SiteFigure {
  float amount = 0;  ///< as it will be after the edits that hard rules need
  /// How far below and above the others' it may lie and still be repaired.
  float below = 1;
  float above = 1;
};

/// Land that is cut off from all other pools, and its share of the starts.
struct SitePool {
  std::vector<TileId> sites;  ///< at least as many orbits as starts
  int tiles = 0;
  int starts = 0;              ///< orbits of them, with a symmetry
  double worth = 0;            ///< the weight of its tiles
  std::vector<TileId> pinned;  ///< where the first of them must stand
};

struct StartSites {
  PerTile<StartSite> at;
  std::vector<SitePool> pools;
  std::vector<PerTile<SiteFigure>> figures;
};

struct SearchGoals {
  int leastDistance = 1;
  double roomSpread = 0.15;
  std::optional<double> worthSpread;  ///< of the ground's weight in each room
  std::optional<double> rivalRatio;   ///< of the longest walk to a nearest other start, over the shortest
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
  /// Begins again in the pools whose starts have not settled, and keeps the others.
  void rescatter(Stream stream);
  /// Each wish costs `cost` while the start's site lacks those traits.
  void setWishes(int start, std::vector<Traits> wishes, double cost);
  std::vector<TileId> starts() const;
  /// Of the start's whole orbit.
  double roomOf(int start) const { return estateOf(start).room; }
  /// How far a site's figures lie from the starts' common ones; up to about 1 for each that can be repaired.
  double unlikeness(TileId tile) const;

 private:
  using Estate = TerritoryTracker::Estate;

  static constexpr int kAnyPool = -1;

  struct Slot {
    int pool = 0;
    TileId tile;
    std::vector<Traits> wishes;
    double wishCost = 0;
    Estate pressure;     ///< added to its own when moves are judged
    double urgency = 1;  ///< of its site's figures and its walk
    bool pinned = false;
    int walk = kUnreached;  ///< to the nearest other start, when last measured
  };

  void scatter(int pool, Districts& districts);
  void press();
  /// With `towards`, the start must leave its place for one around there.
  void takeTurn(int start, double heat, TileId towards = {});
  void shakeUp();
  void moveAll(const std::vector<TileId>& tiles);
  void aimAtCommonFigures();
  void measureWalks();
  int worstPlaced() const;
  TileId propose(int pool, TileId near, bool widely = false);
  double cost() const;
  bool isSettled(int pool, int round) const;
  bool allSettled(int round);
  bool isAlike(TileId tile, double tolerance) const;
  bool missesWalk(const Slot& slot) const;
  bool isTroubled(int start, int round) const;
  bool isNearTrouble(int start, int round) const;
  Estate estateOf(int start) const;

  bool alone(const Slot& slot) const { return sites_.pools[slot.pool].starts == 1; }
  double siteCost(const Slot& slot, TileId tile) const;
  double crowdingCost(int start, TileId tile) const;
  double walkCost(int walk) const;
  double estateCost(Estate estate) const;
  double poolCost(int pool, std::span<const Estate> estates) const;

  const Ground& ground_;
  const Grid& grid_;
  const Symmetry& symmetry_;
  const StartSites& sites_;
  SearchGoals goals_;
  Random random_;
  std::vector<Slot> slots_;
  TerritoryTracker territories_;
  std::vector<Estate> poolEstates_;
  Estate mean_;
  double spacing_ = 1;  ///< the steps between starts if they were spread evenly
  std::vector<double> commonFigures_;
  double commonWalk_ = 1;
};

}  // namespace mapgen
