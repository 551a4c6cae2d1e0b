#include "pipeline/choices.hpp"

#include <array>
#include <set>

#include "core/json_view.hpp"
#include "core/text.hpp"
#include "formats/exporter.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/kind.hpp"
#include "preset/header.hpp"
#include "world/settings.hpp"

namespace mapgen {
namespace {

constexpr std::array<std::string_view, 5> kSimpleKnobs{"landmasses.sea_level", "islands.world_age",
                                                       "tiles.climate.temperature", "tiles.climate.rainfall",
                                                       "tiles.resource_abundance"};

Json knobToJson(std::string_view path, JsonView schema, JsonView value) {
  const std::vector<std::string_view> keys = split(path, '.');
  for (const std::string_view key : keys) {
    schema = schema.at("properties").at(key);
    value = value.at(key);
  }
  return Json::object({{"path", path},
                       {"name", titleOf(keys.back())},
                       {"help", schema.at("description").json()},
                       {"low", schema.at("minimum").json()},
                       {"high", schema.at("maximum").json()},
                       {"value", value.json()}});
}

Json worldChoices(const Json& preset) {
  const auto settings = readSettings<world::WorldSettings>(preset);
  const Json resolved = writeSettings(settings);
  static const Json schema = worldKind().schema();
  Json sizes = Json::list();
  for (const world::NamedSize& size : settings.sizes) {
    sizes.push(Json::object(
        {{"id", size.id}, {"width", size.width}, {"height", size.height}, {"players", size.players}}));
  }
  Json knobs = Json::list();
  for (const std::string_view path : kSimpleKnobs)
    knobs.push(knobToJson(path, JsonView(schema), JsonView(resolved)));
  return Json::object({{"players", settings.players},
                       {"teams", JsonView(resolved).at("fairness").at("teams").json()},
                       {"width", settings.width},
                       {"height", settings.height},
                       {"sizes", std::move(sizes)},
                       {"knobs", std::move(knobs)}});
}

Json boardChoices(const Json& preset) {
  const board::Game game = board::readGameWithAnyModifiers(preset);
  std::set<int> counts;
  Json layouts = Json::list();
  for (const board::Layout& layout : game.layouts) {
    for (int players = layout.players; players <= layout.playerCounts().high; ++players)
      counts.insert(players);
    if (layout.playerCounts().contains(game.players))
      layouts.push(Json::object(
          {{"id", layout.id}, {"name", layout.name.empty() ? titleOf(layout.id) : layout.name}}));
  }
  Json modifiers = Json::list();
  for (const board::ModifierSteps& modifier : board::listModifiers(game)) {
    Json steps = Json::list();
    for (const board::ModifierStep& step : modifier.steps)
      steps.push(modifierStepToJson(modifier.name, step));
    const int group = game.groupIndex(modifier.name);
    modifiers.push(Json::object({{"id", modifier.name},
                                 {"name", group >= 0 ? game.groups[group].name : titleOf(modifier.name)},
                                 {"steps", std::move(steps)}}));
  }
  return Json::object(
      {{"players", game.players},
       {"player_counts", Json::listOf(counts)},
       {"layout", game.layout.id},
       {"layouts", std::move(layouts)},
       {"shape", board::kFormNames[static_cast<int>(game.shape.form)]},
       {"shape_names", Json::listOf(board::kFormNames)},
       {"holes", board::kHolesNames[static_cast<int>(game.shape.holes)]},
       {"holes_names", Json::listOf(board::kHolesNames)},
       {"promos", game.typesWith(board::Role::promo).empty() ? Json() : Json(game.tiles.promos)},
       {"modifiers", std::move(modifiers)}});
}

}  // namespace

Json presetSummaries() {
  Json summaries = Json::list();
  for (const std::string& name : builtInPresets()) {
    const Json preset = loadPreset(name);
    summaries.push(Json::object({{"name", name},
                                 {"kind", nameOf(kindOf(preset))},
                                 {"description", JsonView(preset).textOr("description")}}));
  }
  return summaries;
}

Json choicesOf(const Json& preset) {
  const Kind kind = kindOf(preset);
  Json choices = kind == Kind::world   ? worldChoices(preset)
                 : kind == Kind::board ? boardChoices(preset)
                                       : Json::object();
  choices.set("kind", nameOf(kind));
  choices.set("exports", Json::listOf(exportFormatsOf(kind)));
  return choices;
}

Json modifierStepToJson(const std::string& modifier, const board::ModifierStep& step) {
  return Json::object({{"modifier", modifier},
                       {"step", step.step},
                       {"chosen", step.chosen},
                       {"possible", step.possible},
                       {step.possible ? "gives" : "cause", step.outcome}});
}

}  // namespace mapgen
