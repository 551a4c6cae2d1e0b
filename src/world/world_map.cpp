#include "world/world_map.hpp"

#include "core/format.hpp"
#include "obstacles/choice.hpp"
#include "world/land/shortfalls.hpp"
#include "world/layers.hpp"
#include "world/starts/starts.hpp"
#include "world/survey.hpp"

namespace mapgen::world {

namespace {

/// How a map was made cannot be worked out from its tiles, and no rule depends on it.
void keepHistory(const Report& stored, Report& report) {
  for (const std::string_view name : {"retries", "edits"}) {
    if (const std::optional<double> count = stored.metric(name)) report.setMetric(name, *count);
  }
  if (const Json* edits = stored.details.find("edits")) report.details.set("edits", *edits);
}

}  // namespace

Map assembleMap(const World& world, const WorldSettings& settings, Recipe recipe) {
  const Tiles& tiles = world.fairness.repaired;
  const Tables& tables = settings.tiles.tables;
  Map map;
  map.recipe = std::move(recipe);
  map.grid = world.frame.grid;
  map.layers = contentLayers(tiles.tiles, tables);
  for (Layer& layer : originLayers(world)) map.layers.push_back(std::move(layer));
  for (Layer& layer : derivedLayers(map.grid, tiles.tiles, tables)) map.layers.push_back(std::move(layer));
  if (!tiles.zone.empty()) map.layers.push_back(numberLayer("zone", tiles.zone));
  map.scenery = tiles.scenery;
  map.starts = world.fairness.starts;
  map.report = world.fairness.report;
  surveyGeography(world.frame, tiles.tiles, settings, map.report);
  obstacles::reportScenery(map.scenery, map.report);
  for (const std::string& warning : tables.warnings) map.report.warnings.push_back(warning);
  for (const std::string& warning : settings.tiles.scenery.catalogue->warnings)
    map.report.warnings.push_back(warning);
  for (std::string& warning :
       landShortfalls(world.frame, settings, world.plates, world.landmasses, world.hexes, map.starts))
    map.report.warnings.push_back(std::move(warning));
  return map;
}

Map mapFromTiles(Recipe recipe, const PerTile<Tile>& tiles, std::vector<Start> starts,
                 std::vector<Site> sites) {
  const auto settings = readSettings<WorldSettings>(recipe.preset);
  Map map;
  map.recipe = std::move(recipe);
  map.grid = frameOf(settings).grid;
  map.layers = contentLayers(tiles, settings.tiles.tables);
  map.starts = std::move(starts);
  map.sites = std::move(sites);
  return judgeMap(std::move(map));
}

Map judgeMap(Map map) {
  const auto settings = readSettings<WorldSettings>(map.recipe.preset);
  const Frame frame = frameOf(settings);
  if (frame.grid != map.grid) {
    JsonView(map.recipe.preset, "recipe.preset")
        .fail("its size, grid or wrap differs from the map's grid; make them agree");
  }
  const Tables& tables = settings.tiles.tables;
  const PerTile<Tile> tiles = tilesOf(map, tables);
  for (Layer& layer : derivedLayers(map.grid, tiles, tables)) map.setLayer(std::move(layer));
  const Report stored = std::exchange(map.report, {});
  judgeStarts(frame, tiles, tables, settings.fairness, map.starts, map.report);
  keepHistory(stored, map.report);
  surveyGeography(frame, tiles, settings, map.report);
  obstacles::reportScenery(map.scenery, map.report);
  return map;
}

}  // namespace mapgen::world
