#pragma once

#include <optional>

#include "fairness/measure.hpp"
#include "fairness/seating.hpp"
#include "world/judge/measures.hpp"
#include "world/judge/site_settings.hpp"
#include "world/judge/tally.hpp"

namespace mapgen::world {

inline constexpr int kMostKeyResources = 8;

inline std::string keyRuleName(const std::string& resource) { return "key_" + resource; }

/// The hard rules for every start. Steps are straight ones, unless they say otherwise.
struct StartRules {
  int minDistance = 6;
  int minLand = 40;
  Table<double> namedFloors;
  ByYield floors;  ///< 0 for a yield that has none
  int yieldSteps = 2;
  int waterSteps = 2;
  std::vector<std::string> keyResourceNames;
  std::vector<ResourceId> keyResources;
  bool keysOnFoot = true;
  std::vector<std::string> barredGround;  ///< ids of terrains, reliefs and features

  bool hasFloor(std::string_view yield) const;
  bool bars(const Tables& tables, const Tile& tile) const;
};

/// What some players would like to start on.
struct Bias {
  std::string name;
  std::vector<int> seats{};
  FigureId figure{};  ///< it is met where this figure is at least `least`
  double least = 1;
};

struct Pin {
  int start = 1;  ///< from 1
  Coord at;
  bool isInRecipe = true;  ///< one that is not excuses its start from no goal
};

struct FairnessSettings {
  std::optional<Seed> seed;
  Reach reach;
  int editsPerStart = 16;
  int retries = 64;
  StartRules rules;
  std::vector<std::string> springs{"oasis"};  ///< features that give fresh water to the tiles beside them
  bool ownLuxury = true;
  Teams teams;
  std::vector<std::string> biasNames;  ///< by seat; later seats may be left out
  std::vector<Pin> pins;
  SiteSettings sites;
  std::vector<Tally> tallies;
  Table<double> namedGoals;
  std::vector<int> teamOfSeat;  ///< where a stored map's teams are kept; it is no setting
  // These follow from the rest.
  std::vector<Bias> biases;
  FigureTable figures;
  std::vector<Measure> measures;

  /// The goal of the measure with this name, if it has one in this game.
  std::optional<double> goalOf(std::string_view name) const;
};

/// The "fairness" section. The tables and the player count are read before it.
void describe(Fields& fields, FairnessSettings& settings, const Tables& tables, int players, Coord mapSize);

}  // namespace mapgen::world
