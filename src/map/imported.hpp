#pragma once

#include <string_view>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// A member of an imported map's `imported`: its game scatters the resources when play begins.
inline constexpr std::string_view kResourcesLeftToGame = "resources_left_to_game";

/// A layer of an imported map: 1 on the tiles that its file lacks and our rectangle needs.
inline constexpr std::string_view kPaddingLayer = "padding";

inline bool isImported(const Map& map) { return map.details.find("imported") != nullptr; }

inline bool leavesResourcesToGame(const Map& map) {
  const Json* imported = map.details.find("imported");
  const Json* flag = imported != nullptr ? imported->find(kResourcesLeftToGame) : nullptr;
  return flag != nullptr && *flag == Json(true);
}

}  // namespace mapgen
