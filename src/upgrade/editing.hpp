#pragma once

#include <string_view>
#include <vector>

#include "mapgen/core/json.hpp"

// Small edits of a preset's JSON, which the upgrades are made of.
namespace mapgen::upgrade {

/// A preset that stands alone and was written for an earlier format relies on that format's defaults.
enum class Defaults : bool { current, old };

/// The objects at a path such as "tiles.terrains.*", in which * stands for every row of a list. The empty
/// path is the preset itself.
std::vector<Json*> objectsAt(Json& preset, std::string_view path);

/// The member `key`, which becomes an empty object if it is missing or null. Throws if it is anything else.
Json& objectUnder(Json& parent, std::string_view key);

/// Whether the object has this member, and it is not null.
bool gives(const Json& object, std::string_view key);

/// Moves the member `from` to the path `to`, if it is there. Refuses two different values from one file.
void moveMember(Json& object, std::string_view from, std::string_view to);

}  // namespace mapgen::upgrade
