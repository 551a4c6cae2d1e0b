#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "formats/common/signature.hpp"
#include "mapgen/io/preset_file.hpp"
#include "preset/merge.hpp"
#include "world/settings.hpp"

namespace mapgen::games {
namespace {

Json resolvedWorld(std::string_view name) {
  return writeSettings(readSettings<world::WorldSettings>(loadPreset(std::string(name))));
}

/// Null where the object lacks it.
const Json& memberOf(const Json& object, std::string_view key) {
  static const Json kMissing;
  const Json* member = object.find(key);
  return member != nullptr ? *member : kMissing;
}

const Json& tableOf(const Json& preset, std::string_view table) {
  return memberOf(memberOf(preset, "tiles"), table);
}

bool haveSameTables(const Json& one, const Json& other) {
  constexpr std::array<std::string_view, 6> kTables{"yields",  "river_yields", "terrains",
                                                    "reliefs", "features",     "resources"};
  return std::ranges::all_of(
      kTables, [&](std::string_view table) { return tableOf(one, table) == tableOf(other, table); });
}

/// Whether every row of one preset's table has a row of the same id in the other's.
bool hasOnlyRowsOf(const Json& own, const Json& game, std::string_view table) {
  const auto* rows = tableOf(own, table).as<Json::List>();
  const auto* known = tableOf(game, table).as<Json::List>();
  if (rows == nullptr || known == nullptr) return rows == known;
  const auto idOf = [](const Json& row) -> const Json& { return memberOf(row, "id"); };
  return std::ranges::all_of(*rows, [&](const Json& row) { return contains(*known, idOf(row), idOf); });
}

bool usesTilesOf(const Json& own, const Json& game) {
  return hasOnlyRowsOf(own, game, "yields") && hasOnlyRowsOf(own, game, "resources");
}

void listDifferences(const Json& own, const Json& usual, const std::string& path,
                     std::vector<std::string>& settings) {
  // The import takes these from the file's starts.
  if (own == usual || path == "fairness.teams" || path == "fairness.pins") return;
  const auto* members = own.as<Json::Object>();
  const auto* usualMembers = usual.as<Json::Object>();
  if (members == nullptr || usualMembers == nullptr) {
    settings.push_back(formatted("{}={}", path, toText(own, JsonLayout::line)));
    return;
  }
  for (const Json::Member& member : *members)
    listDifferences(member.value, memberOf(usual, member.key), path + "." + member.key, settings);
  for (const Json::Member& member : *usualMembers) {
    if (own.find(member.key) == nullptr && !member.value.isNull())
      settings.push_back(formatted("{}.{}=null", path, member.key));
  }
}

}  // namespace

std::vector<std::string> settingsThatApply(const Map& map, const std::string& name,
                                           const std::vector<std::string>& settings) {
  Json preset = loadPreset(name);
  setByPath(preset, "players", map.starts.size(), name);
  const auto applies = [&](std::span<const std::string> some) {
    Json changed = preset;
    try {
      for (const std::string& setting : some) applySetting(changed, setting);
      readSettings<world::WorldSettings>(changed);
    } catch (const InputError&) {
      return false;
    }
    preset = std::move(changed);
    return true;
  };
  if (settings.empty() || applies(settings)) return settings;
  return filtered(settings, [&](const std::string& setting) { return applies({&setting, 1}); });
}

Rules rulesFor(const Map& map, std::span<const std::string_view> editions) {
  const Json& own = map.recipe.preset;
  Rules rules{std::string(editions.front())};
  Json game = resolvedWorld(rules.preset);
  // The editions of Civilization V can be told apart by what a river yields.
  for (const std::string_view edition : editions.subspan(1)) {
    Json other = resolvedWorld(edition);
    if (!usesTilesOf(own, other) || tableOf(own, "river_yields") != tableOf(other, "river_yields")) continue;
    rules.preset = edition;
    game = std::move(other);
  }
  std::string origin = isBuiltInCombination(map.presetName()) ? map.presetName() : "continents";
  Json usual;
  try {
    usual = resolvedWorld(origin);
  } catch (const InputError&) {
    // A user's own preset may have the name of a built-in one of another kind.
    origin = "continents";
    usual = resolvedWorld(origin);
  }
  if (haveSameTables(usual, game)) {
    rules.preset = origin;
  } else if (usesTilesOf(own, game)) {
    usual = std::move(game);
  }
  std::vector<std::string> settings;
  listDifferences(memberOf(own, "fairness"), memberOf(usual, "fairness"), "fairness", settings);
  rules.settings = settingsThatApply(map, rules.preset, settings);
  return rules;
}

}  // namespace mapgen::games
