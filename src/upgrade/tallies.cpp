#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "core/embedded.hpp"
#include "upgrade/editing.hpp"

namespace mapgen::upgrade {
namespace {

/// The built-in worlds of version 1 had no tallies, so a list of them replaced nothing. It becomes a change
/// that adds its rows.
void addListToInherited(Json& tallies) {
  Json rows = Json::object();
  for (const Json& row : *tallies.as<Json::List>()) {
    const Json* id = row.find("id");
    if (id == nullptr || !id->is<std::string>() || rows.find(*id->as<std::string>()) != nullptr) return;
    rows.set(*id->as<std::string>(), row);
  }
  rows.setPlace(tallies.place());
  tallies = std::move(rows);
}

/// Whether a row is a tally by itself, and not a change to an inherited one.
bool isWhole(const Json& row) { return gives(row, "each") || gives(row, "yields"); }

/// The Freeciv presets of version 1 had other tallies, which added up to an outlook. A file that changes one
/// of them, or gives it or the outlook a goal, gets them back.
void restoreFreecivTallies(Json& fairness, const Json::List& inherited) {
  const auto isInherited = [&](std::string_view id) {
    return std::ranges::any_of(inherited, [&](const Json& row) { return memberEquals(row, "id", Json(id)); });
  };
  // Of the built-in worlds, only Freeciv's have this tally.
  if (!isInherited("good_near")) return;
  const auto hasGoal = [&](std::string_view id) {
    return gives(fairness, "goals") && gives(*fairness.find("goals"), std::string(id) + "_gap");
  };
  const auto hasOutlook = [](const Json& row) { return isWhole(row) && gives(row, "outlook"); };
  Json& own = objectUnder(fairness, "tallies");
  const bool needsOutlook = hasGoal("outlook") && std::ranges::none_of(inherited, hasOutlook) &&
                            std::ranges::none_of(*own.as<Json::Object>(), hasOutlook, &Json::Member::value);
  constexpr const char* kFile = "src/upgrade/freeciv_tallies.json";
  const Json released = parseJson(std::string(findEmbedded(kFile).value_or("")), kFile);
  for (const auto& [id, old] : *released.as<Json::Object>()) {
    const Json* change = own.find(id);
    const bool isGone = !isInherited(id);
    if (change != nullptr && (!change->is<Json::Object>() || isWhole(*change))) {
      if (isGone && change->isNull()) own.erase(id);
      continue;
    }
    const bool isStillNamed = isGone && (change != nullptr || hasGoal(id));
    if (!needsOutlook && !isStillNamed) continue;
    Json& row = objectUnder(own, id);
    for (const auto& [key, value] : *old.as<Json::Object>()) {
      if (row.find(key) == nullptr && (key == "outlook" ? needsOutlook : isGone)) row.set(key, value);
    }
  }
}

}  // namespace

void upgradeTallyChanges(Json& fairness, const Json::List& inherited) {
  Json* tallies = fairness.find("tallies");
  if (tallies == nullptr || tallies->is<Json::Object>()) {
    restoreFreecivTallies(fairness, inherited);
  } else if (tallies->is<Json::List>()) {
    addListToInherited(*tallies);
  }
}

}  // namespace mapgen::upgrade
