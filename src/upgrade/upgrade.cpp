#include "upgrade/upgrade.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "mapgen/core/version.hpp"
#include "upgrade/editing.hpp"

namespace mapgen {
namespace upgrade {
namespace {

/// A setting that no longer exists. A stored file loses it, and --set refuses it with the advice.
struct Dropped {
  std::string_view kind;
  std::string_view section;
  std::string_view key;
  std::string_view advice;
};

/// A setting whose default has changed, with the old default as JSON.
struct OldDefault {
  std::string_view kind;
  std::string_view section;
  std::string_view key;
  std::string_view value;
};

constexpr auto kDroppedSettings = std::to_array<Dropped>({
    {"world", "", "latitudes_by_size", "to show the whole globe on a small map, use --latitudes -90..90"},
    {"world", "fairness", "hinterlands", "to keep the land around the starts alike, give a tally a goal"},
});

constexpr auto kOldDefaults = std::to_array<OldDefault>({
    {"endless", "collapse", "planned", "false"},
    {"world", "", "latitudes_by_size", "false"},
    {"world", "landmasses", "fewest_players_per_landmass", "1"},
    {"world", "landmasses", "latitude_tolerance", "90"},
    {"world", "landmasses", "looseness", "0"},
    {"world", "hexes", "longest_bank", "0"},
    {"world", "hexes", "largest_sealed_area", "2"},
    {"world", "fairness", "edits_per_start", "4"},
    {"world", "fairness", "retries", "12"},
    {"world", "fairness", "keys_on_foot", "false"},
});

bool isOfKind(const Json& preset, std::string_view kind) { return memberEquals(preset, "kind", kind); }

/// An old preset gets the old default of all that it leaves out.
void restoreOldDefaults(Json& preset) {
  for (const OldDefault& row : kOldDefaults) {
    if (!isOfKind(preset, row.kind)) continue;
    Json& section = row.section.empty() ? preset : objectUnder(preset, row.section);
    if (!gives(section, row.key)) section.set(row.key, parseJson(std::string(row.value), "an old default"));
  }
}

/// Four goals had keys of their own, under which null meant the default.
void moveSpreads(Json& fairness, Defaults defaults) {
  for (const auto& [key, oldDefault] :
       {std::pair("value_spread", 0.03), std::pair("room_spread", 0.15), std::pair("team_value_spread", 0.02),
        std::pair("team_room_spread", 0.1)}) {
    const Json* goals = fairness.find("goals");
    const bool isLeftOut = defaults == Defaults::old && (goals == nullptr || goals->find(key) == nullptr);
    if (!gives(fairness, key) && (isLeftOut || fairness.find(key) != nullptr)) fairness.set(key, oldDefault);
    moveMember(fairness, key, formatted("goals.{}", key));
  }
}

/// Without latitudes_by_size, a world that gave no latitudes showed the whole globe.
void keepWholeGlobe(Json& preset) {
  const Json* bySize = preset.find("latitudes_by_size");
  if (bySize != nullptr && *bySize != Json(true) && !gives(preset, "latitudes"))
    preset.set("latitudes", Json::list({-90, 90}));
}

void drop(Json& section, const Dropped& setting) {
  const Json* value = section.find(setting.key);
  if (value != nullptr && value->place().source && *value->place().source == "--set") {
    JsonView(*value, std::string(setting.key))
        .fail(formatted("this setting no longer exists; {}", setting.advice));
  }
  section.erase(setting.key);
}

void respell(Json& preset, Defaults defaults) {
  if (defaults == Defaults::old) restoreOldDefaults(preset);
  if (isOfKind(preset, "world")) {
    upgradeWorldYields(preset, defaults);
    keepWholeGlobe(preset);
    for (Json* fairness : objectsAt(preset, "fairness")) moveSpreads(*fairness, defaults);
  }
  if (isOfKind(preset, "board")) upgradeBoardRules(preset, defaults);
  for (const Dropped& row : kDroppedSettings) {
    if (!isOfKind(preset, row.kind)) continue;
    for (Json* section : objectsAt(preset, row.section)) drop(*section, row);
  }
  preset.set("format_version", kPresetVersion);
}

/// A preset without a format_version has version 1.
int versionOf(const Json& preset) {
  const std::optional<JsonView> given = JsonView(preset).find("format_version");
  if (!given) return 1;
  const int version = given->integer(1);
  if (version > kPresetVersion) {
    given->fail(formatted("version {} is newer than the {} that this mapgen reads; upgrade mapgen", version,
                          kPresetVersion));
  }
  return version;
}

}  // namespace
}  // namespace upgrade

void upgradePreset(Json& preset) {
  if (preset.find("kind") == nullptr) return;
  const bool old = upgrade::versionOf(preset) < kPresetVersion;
  upgrade::respell(preset, old ? upgrade::Defaults::old : upgrade::Defaults::current);
}

void upgradeBeforeMerging(Json& changes, const Json& base) {
  if (upgrade::isOfKind(base, "board") && upgrade::versionOf(changes) == 1)
    upgrade::upgradeBoardRuleChanges(changes);
  if (!upgrade::isOfKind(base, "world") || upgrade::versionOf(changes) > 1) return;
  const Json* inherited = base.find("fairness");
  if (inherited != nullptr) inherited = inherited->find("tallies");
  if (inherited == nullptr || !inherited->is<Json::List>()) return;
  for (Json* fairness : upgrade::objectsAt(changes, "fairness"))
    upgrade::upgradeTallyChanges(*fairness, *inherited->as<Json::List>());
}

void upgradeChanges(Json& preset) {
  if (preset.find("kind") == nullptr) return;
  upgrade::versionOf(preset);
  upgrade::respell(preset, upgrade::Defaults::current);
}

}  // namespace mapgen
