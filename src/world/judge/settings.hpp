#pragma once

#include <optional>

#include "fairness/measure.hpp"
#include "fairness/seating.hpp"
#include "world/7_fairness/site_settings.hpp"
#include "world/judge/measures.hpp"
#include "world/judge/tally.hpp"

namespace mapgen::world {

inline constexpr int kMostKeyResources = 8;

/// The steps within which a yield or a wonder is near a start.
inline constexpr int kNearSteps = 2;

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

/// What a player would like to start on.
struct Bias {
  enum class Kind : std::uint8_t { none, coast, river, terrain, relief, feature };

  Kind kind = Kind::none;
  int row = 0;  ///< in the table of terrains, reliefs or features

  bool operator==(const Bias&) const = default;
};

/// A measure of the land that a start will grow into. Starts are sought where it is alike.
struct Hinterland {
  int steps = 7;
  double land = 0;
  ByYield perYield;
  double rank = 0.7;
  double tolerance = 0.1;
};

struct Pin {
  int start = 1;  ///< from 1
  Coord at;
};

struct FairnessSettings {
  std::optional<Seed> seed;
  Reach reach;
  int editsPerStart = 12;
  int retries = 32;
  StartRules rules;
  std::vector<Hinterland> hinterlands;
  Teams teams;
  std::vector<std::string> biasNames;
  std::vector<Bias> biases;  ///< by seat; later seats may be left out

  std::vector<Pin> pins;
  PlaceSettings places;
  std::vector<Tally> ownTallies;
  Table<double> namedGoals;
  std::vector<int> teamOfSeat;  ///< where a stored map's starts are kept; it is no setting
  // These follow from the rest.
  std::vector<Tally> tallies;  ///< one for each yield, and then the preset's own
  std::vector<Measure> measures;
  /// What the search aims for: the goals of these names, or a spread that any map meets.
  double valueSpread = 0;
  double roomSpread = 0;
  double teamValueSpread = 0;

  /// The goal of the measure with this subject, if it has one. `index` tells yields, classes or types apart.
  std::optional<double> goalOf(Subject subject, int index = 0) const;
  Bias biasOf(int seat) const { return seat < static_cast<int>(biases.size()) ? biases[seat] : Bias(); }
};

/// The "fairness" section. The tables and the player count are read before it.
void describe(Fields& fields, FairnessSettings& settings, const Tables& tables, int players, Coord mapSize);

}  // namespace mapgen::world
