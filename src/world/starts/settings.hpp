#pragma once

#include <optional>

#include "fairness/measure.hpp"
#include "fairness/seating.hpp"
#include "world/tables.hpp"

namespace mapgen::world {

inline constexpr int kMostKeyResources = 8;

/// The hard rules for every start. Steps are straight ones.
struct StartRules {
  int minDistance = 6;
  int minLand = 40;
  int minFood = 16;
  int minProduction = 6;
  int yieldSteps = 2;
  int waterSteps = 2;
  std::vector<std::string> keyResourceNames;
  std::vector<ResourceId> keyResources;
  std::vector<std::string> barredGround;  ///< ids of terrains, reliefs and features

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
  double food = 1;
  double production = 0;
  double rank = 0.7;
  double tolerance = 0.1;
};

struct FairnessSettings {
  std::optional<Seed> seed;
  Reach reach;
  double valueSpread = 0.03;
  double roomSpread = 0.15;
  int editsPerStart = 4;
  int retries = 12;
  StartRules rules;
  std::vector<Hinterland> hinterlands;
  Teams teams;
  double teamValueSpread = 0.02;
  std::vector<std::string> biasNames;
  std::vector<Bias> biases;  ///< by seat; later seats may be left out

  Bias biasOf(int seat) const { return seat < static_cast<int>(biases.size()) ? biases[seat] : Bias(); }
};

/// The "fairness" section. The tables and the player count are read before it.
void describe(Fields& fields, FairnessSettings& settings, const Tables& tables, int players);

}  // namespace mapgen::world
