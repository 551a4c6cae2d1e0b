#pragma once

#include "mapgen/map/map.hpp"

namespace mapgen::world {

enum class KeptStarts : std::uint8_t {
  none,
  ifFair,  ///< as many as can stay while every goal is met
  places,
  placesAndTeams,
};

/// Runs stage 7 on a stored world, by `preset` in place of its recipe's. Coasts, ranges and rivers stay, and
/// so do layers that mapgen does not know. Throws InputError and RuleError.
Map balanceMap(Map map, const Json& preset, KeptStarts kept);

}  // namespace mapgen::world
