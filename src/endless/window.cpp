#include "endless/window.hpp"

#include "core/parallel.hpp"
#include "core/ranges.hpp"
#include "endless/refine.hpp"
#include "endless/road_map_json.hpp"
#include "endless/window_report.hpp"
#include "obstacles/choice.hpp"

namespace mapgen::endless {
namespace {

constexpr int kBaseTaskSide = 256;

BasePatch readBase(const BaseField& field, const Area& area, int jobs) {
  BasePatch base(area);
  const Area tasks = area.squares(kBaseTaskSide);
  parallelFor(tasks.count(), jobs, [&](int index) {
    base.paste(field.read(area.within(Area::ofSquare(tasks.pointAt(index), kBaseTaskSide))));
  });
  return base;
}

template <class Value>
PerTile<std::int32_t> valuesOver(const Area& area, Value value) {
  std::vector<std::int32_t> values;
  values.reserve(area.count());
  area.forEach([&](Point at) { values.push_back(value(at)); });
  return PerTile<std::int32_t>(std::move(values));
}

std::shared_ptr<const BaseField> fieldOf(const Window& window, const Model& model, const Streams& streams) {
  return window.field ? window.field : std::make_shared<BaseField>(model.base(), streams.base);
}

}  // namespace

std::uint8_t variantOf(const Model& model, Stream stream, Point at, TileIndex tile) {
  const std::vector<double>& weights = model.tileset().tiles[tile].variants;
  const int drawn = weights.size() == 1 ? 0 : Random(stream.at(at.x, at.y)).weighted(weights);
  return model.stamps().variantAt(at, tile).value_or(static_cast<std::uint8_t>(drawn));
}

void runStage(Stage stage, Window& window, const Model& model, const Streams& streams, int jobs) {
  window.field = fieldOf(window, model, streams);
  switch (stage) {
    case Stage::base:
      window.base = readBase(*window.field, window.area.grown(1), jobs);
      break;
    case Stage::collapse:
      window.collapsed = collapse(model, streams, *window.field, window.area, jobs);
      break;
    case Stage::refine:
      window.tiles = refine(model, streams.refine, window.collapsed.tiles, window.base, jobs);
      break;
    case Stage::variants:
      window.variants = VariantPatch(window.area);
      window.area.forEach(
          [&](Point at) { window.variants[at] = variantOf(model, streams.variants, at, window.tiles[at]); });
      break;
  }
}

Map toMap(const Model& model, const Seed& seed, const Window& window) {
  const Area& area = window.area;
  Map map;
  map.kind = Kind::endless;
  map.recipe = model.recipe(seed);
  map.grid = Grid(Shape::square, area.width, area.height);
  map.origin = {static_cast<int>(area.x), static_cast<int>(area.y)};
  map.layers.push_back(legendLayer("tile", valuesOver(area, [&](Point at) { return window.tiles[at]; }),
                                   model.tileset().legend()));
  const auto addLayer = [&](const char* name, auto valueAt) {
    map.layers.push_back(numberLayer(name, valuesOver(area, valueAt)));
  };
  addLayer("variant", [&](Point at) { return window.variants[at]; });
  addLayer("height", [&](Point at) { return window.base[at].height; });
  addLayer("moisture", [&](Point at) { return window.base[at].moisture; });
  const std::shared_ptr<const BaseField> field = fieldOf(window, model, model.streams(seed));
  Patch<Flag> blocked(area);
  if (model.scenery().active()) {
    PlacedScenery placed =
        sceneryOn(model, model.streams(seed), *field, window.tiles, window.collapsed.plots, map.grid);
    map.scenery = std::move(placed.scenery);
    map.layers.push_back(numberLayer("zone", std::move(placed.zone)));
    blocked = std::move(placed.blocked);
  }
  addLayer("passable", [&](Point at) {
    return model.clearance().isPassable(window.tiles[at]) && blocked[at] == 0 ? 1 : 0;
  });
  const RoadMap roadMap = field->roadMap(area);
  map.sites = sitesFrom(roadMap.sites, {map.origin.x, map.origin.y});
  map.siteTypes = siteTypesOf(model.base().sites);
  addRoutesAndRivers(map.details, roadMap);
  map.report = reportOn(model, window);
  if (const std::optional<WorldSite> spawn = field->spawn())
    map.report.details.set("spawn", Json::list({spawn->at.x, spawn->at.y}));
  reportWalking(map, model, window.tiles);
  obstacles::reportScenery(map.scenery, map.report);
  append(map.report.warnings, model.scenery().catalogue().warnings);
  return map;
}

}  // namespace mapgen::endless
