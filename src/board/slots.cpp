#include "board/slots.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/json_view.hpp"
#include "preset/merge.hpp"

namespace mapgen::board {
namespace {

constexpr auto kSlotKeys =
    std::to_array<std::string_view>({"far_away", "H3", "H4", "H5", "H6", "S1", "S4", "S5", "S6", "S7"});

/// Stored maps are judged by this list, so it must not follow changes to presets/board.json.
constexpr const char* kSlotDefaults = R"([
  {"id": "H1", "kind": "connected"},
  {"id": "H2", "kind": "box"},
  {"id": "H3", "kind": "count", "group": "", "zone": "exclusive", "least": 1,
   "text": "Each capital owns {an} exclusive {tile}"},
  {"id": "H4", "kind": "count", "group": "", "steps": 2, "least": 1,
   "text": "Each capital has {tiles} within {steps}"},
  {"id": "H5", "kind": "count", "group": "", "steps": 1, "most": 3,
   "text": "A capital borders {most} {tiles} at most"},
  {"id": "H6", "kind": "centre"},
  {"id": "balance", "kind": "balance", "tier": "goal"},
  {"id": "S1", "kind": "spread", "tier": "score", "value": "weight", "text": "Fairness spread"},
  {"id": "S4", "kind": "place", "tier": "score", "group": "", "claimed": 1, "even": true,
   "text": "Victory point placement"},
  {"id": "S5", "kind": "place", "tier": "score", "tiles": ["promo"], "most": 0, "exclusive": 2,
   "text": "Promo placement"},
  {"id": "S6", "kind": "count", "tier": "score", "group": "", "each": true, "steps": 3, "least": 1,
   "text": "Missing {tiles}"},
  {"id": "S7", "kind": "touch", "tier": "score", "first": true, "like": "tile", "text": "Twins"}
])";

bool hasMember(const Json& row, std::string_view key, const Json& value) {
  return row.find(key) != nullptr && *row.find(key) == value;
}

bool namesCapitals(const Json& preset) {
  const Json* types = preset.find("types");
  const Json::List* rows = types != nullptr ? types->as<Json::List>() : nullptr;
  return rows != nullptr && std::any_of(rows->begin(), rows->end(),
                                        [](const Json& type) { return hasMember(type, "role", "capital"); });
}

/// Null restores a default, and a slot has defaults of its own.
void restoreSlotDefaults(Json::List& rules, const Json::List& slots) {
  for (Json& rule : rules) {
    for (const Json& slot : slots) {
      if (!hasMember(rule, "id", *slot.find("id")) || !hasMember(rule, "kind", *slot.find("kind"))) continue;
      for (const Json::Member& setting : *slot.as<Json::Object>()) {
        if (hasMember(rule, setting.key, Json())) rule.set(setting.key, setting.value);
      }
    }
  }
}

}  // namespace

Json withRuleList(Json preset) {
  static const Json slots = parseJson(kSlotDefaults, "the default rules");
  const std::optional<JsonView> given = JsonView(preset).find("rules");
  if (given ? given->json().as<Json::Object>() != nullptr : namesCapitals(preset)) {
    Json rules = slots;
    Json farAway;
    if (given) {
      given->allowKeys(kSlotKeys);
      Json changes = Json::object();
      for (const auto& [key, change] : given->members()) {
        if (key == "far_away") farAway = change.json();
        if (key != "far_away" && !change.json().isNull()) changes.set(key, change.json());
      }
      mergePreset(rules, changes);
    }
    preset.set("rules", std::move(rules));
    if (!farAway.isNull()) preset.set("far_away", std::move(farAway));
  }
  if (Json* rules = preset.find("rules"); rules != nullptr && rules->as<Json::List>() != nullptr)
    restoreSlotDefaults(*rules->as<Json::List>(), *slots.as<Json::List>());
  return preset;
}

}  // namespace mapgen::board
