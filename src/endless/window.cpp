#include "endless/window.hpp"

#include "core/parallel.hpp"
#include "endless/refine.hpp"
#include "endless/window_report.hpp"
#include "obstacles/choice.hpp"

namespace mapgen::endless {
namespace {

constexpr int kBaseTaskSide = 256;

BasePatch readBase(const BaseField& fresh, const Area& area, int jobs) {
  BasePatch base(area);
  const Area tasks = area.squares(kBaseTaskSide);
  parallelFor(tasks.count(), jobs, [&](int index) {
    const Point task = tasks.pointAt(index);
    base.paste(BaseField(fresh).read(
        area.within({task.x * kBaseTaskSide, task.y * kBaseTaskSide, kBaseTaskSide, kBaseTaskSide})));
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

}  // namespace

void runStage(Stage stage, Window& window, const Model& model, const Streams& streams, int jobs) {
  switch (stage) {
    case Stage::base:
      window.base = readBase({model.settings().base, streams.base}, window.area.grown(1), jobs);
      break;
    case Stage::collapse:
      window.collapsed = collapse(model, streams, window.area, jobs);
      break;
    case Stage::refine:
      window.tiles = refine(model, streams.refine, window.collapsed.tiles, window.base, jobs);
      break;
    case Stage::variants:
      window.variants = chooseVariants(model.tileset(), streams.variants, window.tiles);
      break;
  }
}

Window makeWindow(const Model& model, const Seed& seed, const Area& area, int jobs) {
  Window window{area};
  for (const Stage stage : {Stage::base, Stage::collapse, Stage::refine, Stage::variants}) {
    runStage(stage, window, model, model.streams(seed), jobs);
  }
  return window;
}

PlacedScenery sceneryOn(const Model& model, const Streams& streams, const TilePatch& tiles,
                        const TilePatch& plots, const Grid& grid) {
  const Stream stream = streams.variants.named("scenery");
  const Area& area = tiles.area;
  const Area whole = plotsAround(area);
  if (whole == area) return placeScenery(model.scenery(), stream, tiles, area, grid);
  const TilePatch collapsed = plots.values.empty() ? collapse(model, streams, whole, 1).tiles : plots;
  const auto span = [](std::int64_t from, std::int64_t to) { return static_cast<int>(to - from); };
  TilePatch around(whole);
  around.paste(tiles);
  for (const Area& strip : {Area{whole.x, whole.y, whole.width, span(whole.y, area.y)},
                            Area{whole.x, area.bottom(), whole.width, span(area.bottom(), whole.bottom())},
                            Area{whole.x, area.y, span(whole.x, area.x), area.height},
                            Area{area.right(), area.y, span(area.right(), whole.right()), area.height}}) {
    if (strip.count() == 0) continue;
    TilePatch input(strip.grown(kRefineMargin));
    input.paste(collapsed);
    around.paste(refine(model, streams.refine, input,
                        readBase({model.settings().base, streams.base}, strip.grown(1), 1), 1));
  }
  return placeScenery(model.scenery(), stream, around, area, grid);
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
  map.layers.push_back(
      numberLayer("variant", valuesOver(area, [&](Point at) { return window.variants[at]; })));
  map.layers.push_back(
      numberLayer("height", valuesOver(area, [&](Point at) { return window.base[at].height; })));
  map.layers.push_back(
      numberLayer("moisture", valuesOver(area, [&](Point at) { return window.base[at].moisture; })));
  if (model.scenery().active()) {
    PlacedScenery placed =
        sceneryOn(model, model.streams(seed), window.tiles, window.collapsed.plots, map.grid);
    map.scenery = std::move(placed.scenery);
    map.layers.push_back(numberLayer("zone", std::move(placed.zone)));
  }
  map.report = reportOn(model, window);
  obstacles::reportScenery(map.scenery, map.report);
  for (const std::string& warning : model.scenery().catalogue().warnings)
    map.report.warnings.push_back(warning);
  return map;
}

}  // namespace mapgen::endless
