#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "core/json_view.hpp"
#include "preset/merge.hpp"
#include "upgrade/editing.hpp"

namespace mapgen::upgrade {
namespace {

constexpr auto kFixedRuleIds =
    std::to_array<std::string_view>({"H3", "H4", "H5", "H6", "S1", "S4", "S5", "S6", "S7"});

/// Stored maps are judged by this list, so it must not follow changes to presets/board.json.
constexpr const char* kFixedRules = R"([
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

const Json& fixedRules() {
  static const Json rules = parseJson(kFixedRules, "the default rules");
  return rules;
}

bool hasCapitalType(Json& preset) {
  return std::ranges::any_of(objectsAt(preset, "types.*"),
                             [](const Json* type) { return memberEquals(*type, "role", "capital"); });
}

void fillNulls(Json& rule, const Json& fixed) {
  if (gives(rule, "kind") && !memberEquals(rule, "kind", *fixed.find("kind"))) return;
  for (const Json::Member& setting : *fixed.as<Json::Object>()) {
    if (memberEquals(rule, setting.key, Json())) rule.set(setting.key, setting.value);
  }
}

}  // namespace

void upgradeBoardRuleChanges(Json& file) {
  Json* rules = file.find("rules");
  if (rules == nullptr) return;
  for (const Json& fixed : *fixedRules().as<Json::List>()) {
    if (Json* rule = rules->find(*fixed.find("id")->as<std::string>())) fillNulls(*rule, fixed);
    for (Json* rule : objectsAt(*rules, "*")) {
      if (memberEquals(*rule, "id", *fixed.find("id"))) fillNulls(*rule, fixed);
    }
  }
  if (const Json* given = rules->find("far_away")) {
    Json farAway = *given;
    rules->erase("far_away");
    file.set("far_away", std::move(farAway));
  }
}

void upgradeBoardRules(Json& preset, Defaults defaults) {
  // Without any rules, a game with capitals had the fixed ones.
  const bool leftOut = preset.find("rules") == nullptr ? defaults == Defaults::old : !gives(preset, "rules");
  if (leftOut && hasCapitalType(preset)) preset.set("rules", Json::object());
  const bool asObject = !objectsAt(preset, "rules").empty();
  if (asObject || defaults == Defaults::old) upgradeBoardRuleChanges(preset);
  if (asObject) {
    Json changes = *preset.find("rules");
    JsonView(changes, "rules").allowKeys(kFixedRuleIds);
    std::erase_if(*changes.as<Json::Object>(), [](const Json::Member& rule) { return rule.value.isNull(); });
    mergePreset(preset.set("rules", fixedRules()), changes);
  }
  for (Json* rule : objectsAt(preset, "rules.*")) {
    if (gives(*rule, "title") && !memberEquals(*rule, "title", "")) rule->set("text", *rule->find("title"));
    rule->erase("title");
  }
}

}  // namespace mapgen::upgrade
