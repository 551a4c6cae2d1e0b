#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/map.hpp"

// No game's file has a place for our start numbers, teams or goals. An export writes them in a signature: the
// last sentence of the map's description, which the games' editors keep. An import reads them from there.
namespace mapgen::games {

/// The preset and the goals that a game's file is judged by.
struct Rules {
  std::string preset;                 ///< a built-in one, or a sum of them; empty for the format's own
  std::vector<std::string> settings;  ///< changes to its fairness section, as --set takes them
};

struct Signature {
  Rules rules;
  std::vector<Coord> starts;  ///< in the order of their numbers
  std::vector<int> teams;     ///< of each start, from 0; empty if everyone plays alone
};

/// Whether a name such as "pangaea+civ5" combines only built-in presets.
bool isBuiltInCombination(std::string_view name);

/// "A world for 2 players, made by mapgen 1.0 (preset civ5; starts 3,4 20,9)."
std::string signatureText(const Map& map, const Rules& rules);

/// Removes the signature from a description and returns it. Any part that cannot be parsed is left empty.
std::optional<Signature> takeSignature(std::string& description);

/// Drops the settings that name a yield, a resource or a site which the preset called `name` does not have.
std::vector<std::string> settingsThatApply(const Map& map, const std::string& name,
                                           const std::vector<std::string>& settings);

/// The rules by which a world is judged in a game. `editions` are the presets with that game's tables, the
/// usual one first. The tables are always the game's. A map that was made with the game's tiles keeps its own
/// fairness section; any other gets the game's, with the changes that its user made to its own.
Rules rulesFor(const Map& map, std::span<const std::string_view> editions);

}  // namespace mapgen::games
