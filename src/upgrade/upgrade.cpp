#include "upgrade/upgrade.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "mapgen/core/version.hpp"
#include "upgrade/editing.hpp"

namespace mapgen {
namespace upgrade {
namespace {

/// A setting that has a new name or a new place. `section` is a path for objectsAt, and `to` starts there.
struct Renamed {
  std::string_view kind;
  std::string_view section;
  std::string_view from;
  std::string_view to;
};

/// A setting that no longer exists. A stored file loses it, and --set refuses it with the advice.
struct Dropped {
  std::string_view kind;
  std::string_view section;
  std::string_view key;
  std::string_view advice;
};

/// A setting whose default has changed, under its old name, with the old default as JSON.
struct OldDefault {
  std::string_view kind;
  std::string_view section;
  std::string_view key;
  std::string_view value;
};

constexpr auto kRenamedSettings = std::to_array<Renamed>({
    {"world", "fairness", "value_spread", "goals.value_spread"},
    {"world", "fairness", "room_spread", "goals.room_spread"},
    {"world", "fairness", "team_value_spread", "goals.team_value_spread"},
    {"world", "fairness", "team_room_spread", "goals.team_room_spread"},
});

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
    {"world", "fairness", "value_spread", "0.03"},
    {"world", "fairness", "room_spread", "0.15"},
    {"world", "fairness", "team_value_spread", "0.02"},
    {"world", "fairness", "team_room_spread", "0.1"},
});

bool isOfKind(const Json& preset, std::string_view kind) { return memberEquals(preset, "kind", kind); }

const Renamed* findRenamed(const OldDefault& setting) {
  for (const Renamed& row : kRenamedSettings) {
    if (row.kind == setting.kind && row.section == setting.section && row.from == setting.key) return &row;
  }
  return nullptr;
}

bool hasPath(const Json& section, std::string_view path) {
  const Json* value = &section;
  for (const std::string_view key : split(path, '.')) value = value != nullptr ? value->find(key) : nullptr;
  return value != nullptr;
}

void addSection(Json& preset, std::string_view path) {
  if (path.empty() || path.find('*') != std::string_view::npos) return;
  Json* parent = &preset;
  for (const std::string_view key : split(path, '.')) parent = &objectUnder(*parent, key);
}

/// An old preset gets the old default of all that it leaves out. So does a null under an old name.
void restoreOldDefaults(Json& preset, Defaults defaults) {
  for (const OldDefault& row : kOldDefaults) {
    if (!isOfKind(preset, row.kind)) continue;
    if (defaults == Defaults::old) addSection(preset, row.section);
    const Renamed* renamed = findRenamed(row);
    for (Json* section : objectsAt(preset, row.section)) {
      if (gives(*section, row.key)) continue;
      const bool nullUnderOldName = renamed != nullptr && section->find(row.key) != nullptr;
      const bool leftOut = renamed == nullptr || !hasPath(*section, renamed->to);
      if (nullUnderOldName || (leftOut && defaults == Defaults::old))
        section->set(row.key, parseJson(std::string(row.value), "an old default"));
    }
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
  restoreOldDefaults(preset, defaults);
  if (isOfKind(preset, "world")) {
    upgradeWorldYields(preset, defaults);
    keepWholeGlobe(preset);
  }
  if (isOfKind(preset, "board")) upgradeBoardRules(preset, defaults);
  for (const Renamed& row : kRenamedSettings) {
    if (!isOfKind(preset, row.kind)) continue;
    for (Json* section : objectsAt(preset, row.section)) moveMember(*section, row.from, row.to);
  }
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
