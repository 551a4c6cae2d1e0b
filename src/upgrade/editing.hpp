#pragma once

#include <string_view>
#include <vector>

#include "mapgen/core/json.hpp"

// The parts of the upgrade step, and the small edits of JSON that they are made of.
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

bool memberEquals(const Json& object, std::string_view key, const Json& value);

/// Moves the member `from` to the path `to`, if it is there. Refuses two different values from one file.
void moveMember(Json& object, std::string_view from, std::string_view to);

// In format 1, a board's "rules" could be an object with the settings of nine fixed rules, H3 to S7.

/// Turns that object into the list of rules that it stood for.
void upgradeBoardRules(Json& preset, Defaults defaults);

/// For one file of format 1, before it is merged with its base. Among its rules it may set `far_away`, which
/// is no rule, and write null for the default of a fixed rule.
void upgradeBoardRuleChanges(Json& file);

/// In format 1, food, production and trade had keys of their own: on each row, in `tiles.weights`, and as
/// `min_food` and `min_production`. This moves them into the tables that all yields share.
void upgradeWorldYields(Json& preset, Defaults defaults);

/// For the `fairness` section of one file of format 1, before it is merged with a base that has these
/// tallies.
void upgradeTallyChanges(Json& fairness, const Json::List& inherited);

}  // namespace mapgen::upgrade
