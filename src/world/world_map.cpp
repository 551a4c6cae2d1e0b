#include "world/world_map.hpp"

#include "core/ranges.hpp"
#include "map/compare.hpp"
#include "map/imported.hpp"
#include "obstacles/choice.hpp"
#include "world/3_landmasses/shortfalls.hpp"
#include "world/7_fairness/starts.hpp"
#include "world/content/layers.hpp"
#include "world/judge/geography.hpp"
#include "world/judge/judge.hpp"
#include "world/layout/followed.hpp"

namespace mapgen::world {

namespace {

/// How a map was made cannot be worked out from its tiles, and no rule depends on it.
void keepHistory(const Report& stored, Report& report) {
  for (const std::string_view name : kHistoryKeys) {
    if (const std::optional<double> count = stored.metric(name)) report.setMetric(name, *count);
    if (const Json* list = stored.details.find(name)) report.details.set(name, *list);
  }
}

/// What a preset asks of the land that it grows does not bind another program's, which gets the metrics
/// alone.
void surveyLandOf(const Map& map, const Frame& frame, const PerTile<Tile>& tiles,
                  const WorldSettings& settings, Report& report) {
  if (isImported(map)) {
    Report unbound;
    surveyGeography(frame, tiles, settings, unbound);
    append(report.metrics, unbound.metrics);
    return;
  }
  surveyGeography(frame, tiles, settings, report);
  judgeLayout(map, frame, tiles, settings, report);
}

/// All that follows from a map's tiles.
struct Findings {
  std::vector<Start> starts;
  Report report;
  std::vector<Layer> layers;
};

Findings findingsOf(const Map& stored) {
  const auto settings = readSettings<WorldSettings>(stored.recipe.preset);
  Frame frame = frameOf(settings);
  if (frame.grid != stored.grid) {
    JsonView(stored.recipe.preset, "recipe.preset")
        .fail("its size, grid or wrap differs from the map's grid; make them agree");
  }
  frame.grid = stored.grid;  // One table of neighbours is enough.
  const Tables& tables = settings.tiles.tables;
  const PerTile<Tile> tiles = tilesOf(stored, tables);
  const PerTile<std::int32_t> noZones;
  const Layer* zones = stored.findLayer("zone");
  const StartContext context{frame, tables, settings.fairness, zones != nullptr ? zones->values : noZones};
  Findings found{stored.starts};
  reportStarts(context, tiles, judgeStarts(context, tiles, stored.starts, stored.sites), found.starts,
               found.report);
  keepHistory(stored.report, found.report);
  surveyLandOf(stored, frame, tiles, settings, found.report);
  obstacles::reportScenery(stored.scenery, found.report);
  found.layers = derivedLayers(stored.grid, tiles, tables);
  return found;
}

}  // namespace

void takeFairness(const Frame& frame, const WorldSettings& settings, const Fairness& fairness, Map& map) {
  const Tiles& tiles = fairness.repaired;
  const Tables& tables = settings.tiles.tables;
  std::erase_if(map.layers, [](const Layer& layer) { return layer.name == "road"; });
  for (Layer& layer : contentLayers(tiles.tiles, tables)) map.setLayer(std::move(layer));
  for (Layer& layer : derivedLayers(map.grid, tiles.tiles, tables)) map.setLayer(std::move(layer));
  if (!tiles.zone.empty()) map.setLayer(numberLayer("zone", tiles.zone));
  map.scenery = tiles.scenery;
  map.starts = fairness.starts;
  map.sites = fairness.sites;
  for (LegendEntry& type : settings.fairness.sites.legend()) {
    std::erase_if(map.siteTypes, [&](const LegendEntry& old) { return old.id == type.id; });
    map.siteTypes.push_back(std::move(type));
  }
  map.report = fairness.report;
  surveyLandOf(map, frame, tiles.tiles, settings, map.report);
  obstacles::reportScenery(map.scenery, map.report);
}

Map assembleMap(const World& world, const WorldSettings& settings, Recipe recipe) {
  const Tables& tables = settings.tiles.tables;
  Map map;
  map.recipe = std::move(recipe);
  map.grid = world.frame.grid;
  if (!world.landmasses.layout.isNull()) map.details.set("layout", world.landmasses.layout);
  // The layout's rule reads these two, which the file has after the tiles' own layers.
  map.layers = originLayers(world);
  const auto origins = static_cast<std::ptrdiff_t>(map.layers.size());
  takeFairness(world.frame, settings, world.fairness, map);
  const auto derived = std::ranges::find(map.layers, "landmass", &Layer::name);
  std::rotate(map.layers.begin(), map.layers.begin() + origins, derived);
  append(map.report.warnings, tables.warnings);
  append(map.report.warnings, settings.tiles.scenery.catalogue->warnings);
  append(map.report.warnings,
         landShortfalls(world.frame, settings, world.plates, world.landmasses, world.hexes, map.starts));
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
  map.siteTypes = settings.fairness.sites.legend();
  append(map.layers, derivedLayers(map.grid, tiles, settings.tiles.tables));
  return map;
}

Map judgeMap(Map map) {
  Map judged = judgementOf(map);
  return withOtherLayers(std::move(judged), std::move(map.layers));
}

Map judgementOf(const Map& stored) {
  // The tiles are gone before the rest is copied, which lowers a large map's peak of memory.
  Findings found = findingsOf(stored);
  Map map = withoutLayers(stored);
  map.starts = std::move(found.starts);
  map.report = std::move(found.report);
  map.layers = std::move(found.layers);
  return map;
}

}  // namespace mapgen::world
