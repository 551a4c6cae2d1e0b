#pragma once

#include <map>
#include <string>
#include <string_view>

namespace mapgen::importing {

/// What we need of a scenario in Wesnoth's markup, WML.
struct WesnothScenario {
  std::string mapData;
  int mapLine = 1;  ///< where the map's text begins
  std::string name;
  std::string description;
  std::map<int, std::string> teamOfSide;
  std::map<std::string, int> otherTags;  ///< how many there are of each
};

/// Whether a line of the text gives a scenario's map.
bool isWesnothScenario(std::string_view text);

/// Macros are not expanded. Throws InputError, also for a scenario whose map is in another file.
WesnothScenario readWesnothScenario(std::string_view text, std::string_view source);

}  // namespace mapgen::importing
