#include "capi/menu.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "formats/exporter.hpp"
#include "mapgen/export/export.hpp"
#include "pipeline/choices.hpp"

namespace mapgen::capi {
namespace {

constexpr std::string_view kLandPlaceholder = "LAND";

JsonView menuData() {
  static const Json menu =
      parseJson(std::string(findEmbedded("src/capi/menu.json").value_or("")), "the menu");
  return JsonView(menu);
}

std::string nameForPlayers(std::string preset) {
  if (const std::optional<JsonView> name = menuData().at("names").find(preset)) return name->text();
  std::ranges::replace(preset, '-', ' ');
  return titleOf(preset);
}

/// The built-in presets that hold a game's tiles.
std::set<std::string> presetsOfGame(const JsonView& game) {
  std::set<std::string> presets;
  const auto add = [&](const JsonView& sum, std::string_view land) {
    for (const std::string_view part : split(sum.text(), '+')) {
      if (part != land) presets.emplace(part);
    }
  };
  add(game.at("preset"), kLandPlaceholder);
  if (const std::optional<JsonView> own = game.find("own_land")) add(own->at("preset"), "");
  for (const auto& [land, preset] : game.at("instead").givenMembers()) add(preset, land);
  return presets;
}

Json landsOfGame(const JsonView& game, std::vector<JsonView> lands) {
  const JsonView instead = game.at("instead");
  const std::string usual = instead.members().front().first;
  std::ranges::stable_partition(lands, [&](const JsonView& land) { return land.at("name").text() == usual; });
  Json offered = Json::list();
  if (const std::optional<JsonView> own = game.find("own_land")) offered.push(own->json());
  for (const JsonView& land : lands) {
    const std::string id = land.at("name").text();
    std::string sum = game.at("preset").text();
    sum.replace(sum.find(kLandPlaceholder), kLandPlaceholder.size(), id);
    const Json* other = instead.json().find(id);
    if (other != nullptr && other->isNull()) continue;
    offered.push(Json::object({{"id", id},
                               {"name", nameForPlayers(id)},
                               {"description", land.at("description").json()},
                               {"preset", other != nullptr ? *other : Json(sum)}}));
  }
  return offered;
}

/// Empty for a map that was made for no game in particular.
std::string ownFormatOf(const Map& map) {
  const std::string name = map.presetName();
  for (const JsonView& game : menuData().at("games").items()) {
    const std::set<std::string> presets = presetsOfGame(game);
    for (const std::string_view part : split(name, '+')) {
      if (presets.contains(std::string(part))) return game.at("export").text();
    }
  }
  return {};
}

bool isGameFormat(std::string_view format) {
  return std::ranges::any_of(menuData().at("games").items(),
                             [&](const JsonView& game) { return game.textOr("export") == format; });
}

/// Only a game's writer knows the grids, sizes and numbers of players that the game takes.
bool gameTakes(std::string_view format, const Map& map, FileSource& files) {
  try {
    exportMap(map, format, {.fileName = "trial" + std::string(usualExtension(format)), .asIs = true}, files);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Json gamesMenu() {
  const Json summaries = presetSummaries();
  std::set<std::string> ofGames;
  for (const JsonView& game : menuData().at("games").items()) ofGames.merge(presetsOfGame(game));
  std::vector<JsonView> lands;
  std::vector<JsonView> others;
  for (const JsonView& preset : JsonView(summaries).items()) {
    if (ofGames.contains(preset.at("name").text())) continue;
    (preset.at("kind").text() == "world" ? lands : others).push_back(preset);
  }
  Json games = Json::list();
  for (const JsonView& game : menuData().at("games").items()) {
    games.push(Json::object({{"id", game.at("id").json()},
                             {"name", game.at("name").json()},
                             {"kind", "world"},
                             {"description", game.at("description").json()},
                             {"lands", landsOfGame(game, lands)}}));
  }
  for (const JsonView& preset : others) {
    const std::string id = preset.at("name").text();
    const Json onlyLand = Json::object({{"id", ""}, {"name", ""}, {"description", ""}, {"preset", id}});
    games.push(Json::object({{"id", id},
                             {"name", nameForPlayers(id)},
                             {"kind", preset.at("kind").json()},
                             {"description", preset.at("description").json()},
                             {"lands", Json::list({onlyLand})}}));
  }
  return games;
}

Json exportsMenu(const Map& map, FileSource& files) {
  const std::string own = ownFormatOf(map);
  Json offers = Json::list();
  for (const std::string_view format : exportFormatsOf(map.kind)) {
    const bool game = isGameFormat(format);
    // The map's own game is always offered, so that a refusal can tell the player what to change.
    if (game && format != own && (!own.empty() || !gameTakes(format, map, files))) continue;
    const std::optional<JsonView> words = menuData().at("exports").find(format);
    offers.push(Json::object({{"to", format},
                              {"name", words ? words->at("name").text() : titleOf(format)},
                              {"description", words ? words->at("description").text() : ""},
                              {"game", game},
                              {"own", format == own}}));
  }
  return offers;
}

}  // namespace mapgen::capi
