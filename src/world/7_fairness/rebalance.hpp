#pragma once

#include "mapgen/map/map.hpp"

namespace mapgen::world {

enum class KeptStarts : std::uint8_t {
  none,
  ifFair,  ///< as many as can stay while every goal is met
  places,
  placesAndTeams,
};

/// Whether the resources of an imported map keep their numbers, as its author chose them. Those of a map on
/// its way into another game need not.
enum class AuthorsCounts : bool { kept, free };

/// Runs stage 7 on a stored world, by `preset` in place of its recipe's. Coasts, ranges and rivers stay, and
/// so do layers that mapgen does not know. The result is never worse, and balancing it again changes
/// nothing. Throws InputError and RuleError.
Map balanceMap(Map map, const Json& preset, KeptStarts kept, AuthorsCounts counts = AuthorsCounts::kept);

}  // namespace mapgen::world
