#pragma once

#include <string_view>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// A member of an imported map's `imported`: its game scatters the resources when play begins.
inline constexpr std::string_view kResourcesLeftToGame = "resources_left_to_game";

inline bool leavesResourcesToGame(const Map& map) {
  const Json* imported = map.details.find("imported");
  const Json* flag = imported != nullptr ? imported->find(kResourcesLeftToGame) : nullptr;
  return flag != nullptr && *flag == Json(true);
}

}  // namespace mapgen
