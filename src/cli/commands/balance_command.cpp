#include "world/7_fairness/rebalance.hpp"

#include <array>

#include "cli/arguments/shared_options.hpp"
#include "cli/commands/balance_changes.hpp"
#include "cli/commands/commands.hpp"
#include "cli/files/deliver_map.hpp"
#include "cli/files/open_map.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "flags/shorthand.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/kind.hpp"
#include "preset/header.hpp"
#include "preset/merge.hpp"

namespace mapgen::cli {
namespace {

constexpr std::array<std::string_view, 6> kValueTables{"yields",  "river_yields", "terrains",
                                                       "reliefs", "features",     "resources"};

/// The settings that made the land. Changing one would only falsify the recipe, since the land stays.
Json landSettingsOf(Json preset) {
  preset.erase("fairness");
  preset.erase("players");
  if (Json* tiles = preset.find("tiles"); tiles != nullptr && tiles->is<Json::Object>()) {
    for (const std::string_view table : kValueTables) tiles->erase(table);
  }
  return preset;
}

Json presetToBalanceBy(const Map& map, const Arguments& arguments) {
  Json preset = map.recipe.preset;
  if (const auto name = arguments.text("goals")) {
    const Json other = loadPreset(*name);
    if (kindOf(other) != Kind::world) refuse("--goals: {} is not a preset for worlds", inQuotes(*name));
    Json fairness = Json::object();
    if (const auto section = JsonView(other).find("fairness")) fairness = section->json();
    for (const char* key : {"teams", "biases", "pins"}) {
      if (const auto own = JsonView(preset).at("fairness").find(key); own && fairness.find(key) == nullptr)
        fairness.set(key, own->json());
    }
    preset.set("fairness", std::move(fairness));
  }
  // A start that was pinned may since have been dragged elsewhere.
  if (arguments.has("keep-starts")) setByPath(preset, "fairness.pins", Json::list(), "--keep-starts");
  if (const auto players = arguments.text("players");
      players && parseInteger<int>(*players) != std::ssize(map.starts))
    setByPath(preset, "fairness.teams", Json::list(), "--players");
  for (const Shorthand& flag : startShorthands()) {
    if (arguments.has(flag.flag)) flag.apply(preset, arguments.values(flag.flag));
  }
  if (const auto seed = arguments.text("seed"))
    setByPath(preset, "fairness.seed", Seed::parse(*seed).text(), "--seed");
  for (const std::string& assignment : arguments.values("set")) {
    const Json land = landSettingsOf(preset);
    applySetting(preset, assignment);
    if (assignment == "symmetry=none" || landSettingsOf(preset) == land) continue;
    refuse(
        "--set {}: the land of a stored map stays as it is; balance takes symmetry=none, and paths under "
        "fairness, players, tiles.{}",
        inQuotes(assignment), joined(kValueTables, ", tiles."));
  }
  return preset;
}

world::KeptStarts startsToKeep(const Map& map, const Json& preset, const Arguments& arguments) {
  const auto differs = [&](std::string_view key) {
    const auto valueIn = [&](const Json& recipe) {
      const std::optional<JsonView> value = JsonView(recipe).at("fairness").find(key);
      return value ? value->json() : Json();
    };
    return valueIn(preset) != valueIn(map.recipe.preset);
  };
  using enum world::KeptStarts;
  if (arguments.has("keep-starts"))
    return arguments.has("teams") || differs("teams") ? places : placesAndTeams;
  return arguments.has("seed") || differs("teams") || differs("teammates") || differs("biases") ? none
                                                                                                : ifFair;
}

void noteWhatStaysUnequal(Map& map, const Arguments& arguments) {
  std::vector<std::string> missed;
  for (const RuleResult& rule : map.report.rules) {
    if (!rule.ok && !rule.hard && map.report.metric(rule.id)) missed.push_back(rule.id);
  }
  if (missed.empty()) return;
  const bool fixed = arguments.has("keep-starts") || arguments.has("start");
  map.report.warnings.push_back(formatted(
      "these could not be made equal on this land{}: {}; {}", fixed ? " with the starts where they are" : "",
      joined(missed), fixed ? "let them move" : "another --seed or number of --players may suit it better"));
}

Exit runBalance(const Arguments& arguments) {
  OpenedMap opened = openMap(arguments.operands.front(), arguments);
  const Map& stored = opened.map;
  if (stored.kind != Kind::world)
    refuse("{}: only a world can be balanced, and this map is of kind \"{}\"", arguments.operands.front(),
           nameOf(stored.kind));
  checkDelivery(arguments);
  const Json preset = presetToBalanceBy(stored, arguments);
  showStep("Balancing the starts");
  Map balanced = world::balanceMap(stored, preset, startsToKeep(stored, preset, arguments));
  noteWhatStaysUnequal(balanced, arguments);
  const Json changes = listChanges(stored, balanced);
  return deliverMap(balanced, opened.files, arguments, changes, changesText(changes));
}

}  // namespace

Command balanceCommand() {
  OptionGroup starts{"Starts", transformed(startShorthands(), optionOf)};
  findBy(starts.options, "players", &Option::flag)->help =
      "The number of players. By default, as many as the map has starts.";
  append(starts.options,
         std::vector<Option>{
             {"keep-starts", "", "Repair around the starts that are there."},
             {"goals", "NAME|FILE", "Use this preset's fairness section in place of the map's own."},
             {"seed", "S", "Search for new starts with this seed, even if the old ones would do."},
             {"set", "PATH=VALUE", "Override a goal, or a value of the map's tables.", true}});
  return {.name = "balance",
          .usage = "MAP --out DIR [--keep-starts] [options]",
          .summary = "Make a stored world fair. No coast, range or river moves.",
          .leastOperands = 1,
          .mostOperands = 1,
          .groups = {std::move(starts), deliveryOptions(), pictureOptions(), outsideFileOptions()},
          .examples = {"mapgen balance imported/map.json --teams 3v3 --out fair",
                       "mapgen balance edited/map.json --keep-starts --out fair"},
          .run = runBalance};
}

}  // namespace mapgen::cli
