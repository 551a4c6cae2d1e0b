#include "mapgen/io/map_file.hpp"

#include "core/format.hpp"
#include "core/text.hpp"
#include "io/envelope.hpp"
#include "io/files.hpp"
#include "io/map_parts.hpp"

namespace mapgen {
namespace {

/// What the format fixes about a layer. Others are read as they come.
struct LayerRule {
  std::string_view name;
  bool hasLegend = false;
  double low = -1;
  double high = 1e9;
  int decimals = 0;
};

constexpr LayerRule kPassableRule{"passable", false, 0, 1};
constexpr LayerRule kWeightRule{"weight", false, -1e5, 1e5, kWeightDecimals};

std::vector<LayerRule> requiredLayers(Kind kind) {
  if (kind == Kind::board) return {{"tile", true}, kPassableRule, kWeightRule};
  if (kind == Kind::endless) return {{"tile", true, 0}, {"variant", false, 0}};
  return {{"terrain", true, 0},
          {"relief", true},
          {"feature", true},
          {"resource", true},
          {"region", true},
          {"elevation", false, -1e5, 1e5},
          {"temperature", false, -1e3, 1e3, 1},
          {"rainfall", false, 0, 1e6},
          {"plate"},
          {"continent"},
          {"landmass"},
          {"river", false, -1, 5},
          {"flow", false, 0},
          {"food", false, -1e4, 1e4},
          {"production", false, -1e4, 1e4},
          {"trade", false, -1e4, 1e4},
          kPassableRule,
          kWeightRule};
}

std::vector<LegendEntry> readLegend(const JsonView& source) {
  std::vector<LegendEntry> legend;
  for (const JsonView& item : source.items()) {
    LegendEntry entry;
    entry.id = item.at("id").text();
    entry.name = titleOf(entry.id);
    if (const auto name = item.find("name")) entry.name = name->text();
    if (const auto colour = item.find("colour")) entry.colour = colour->colour();
    if (const auto symbol = item.find("symbol")) entry.symbol = symbol->text();
    if (const auto rule = item.find("rule")) entry.rule = rule->text();
    entry.properties = otherMembers(item, {"id", "name", "colour", "symbol", "rule"});
    legend.push_back(std::move(entry));
  }
  return legend;
}

/// The lengths are checked before the grid is built, so that a damaged size costs no memory.
Grid readGrid(const JsonView& source, const JsonView& anyLayer) {
  const auto shape = static_cast<Shape>(source.at("shape").choice(kShapeNames));
  const int width = source.at("width").integer(1, limits::kMapSide);
  const int height = source.at("height").integer(1, limits::kMapSide);
  const auto wrap = static_cast<Wrap>(source.at("wrap").choice(kWrapNames));
  anyLayer.column(static_cast<std::size_t>(width) * height, -1e9, 1e9);
  try {
    return {shape, width, height, wrap};
  } catch (const InputError& error) {
    source.fail(error.what());
  }
}

Layer readLayer(const std::string& name, const JsonView& values, const JsonView& legends, const Map& map) {
  LayerRule rule{name, false, -1e9};
  if (name == "zone") rule = {name, false, -1, static_cast<double>(map.scenery.zones.size()) - 1};
  for (const LayerRule& required : requiredLayers(map.kind)) {
    if (required.name == name) rule = required;
  }
  Layer layer{name, {}, rule.decimals, rule.hasLegend || legends.find(name), {}};
  if (layer.hasLegend) {
    layer.legend = readLegend(legends.at(name));
    rule.low = std::max(rule.low, -1.0);
    rule.high = static_cast<double>(layer.legend.size()) - 1;
  }
  layer.values =
      PerTile<std::int32_t>(values.column(map.grid.tileCount(), rule.low, rule.high, rule.decimals));
  return layer;
}

}  // namespace

Json mapToJson(const Map& map) {
  Json document = envelopeToJson(kMapFormat, {map.kind, map.generatorVersion, map.revision, map.recipe});
  Json& grid = document.set("grid", Json::object({{"shape", kShapeNames[static_cast<int>(map.grid.shape())]},
                                                  {"width", map.grid.width()},
                                                  {"height", map.grid.height()},
                                                  {"wrap", kWrapNames[static_cast<int>(map.grid.wrap())]}}));
  if (map.kind == Kind::endless) grid.set("origin", Json::list({map.origin.x, map.origin.y}));
  Json legends = Json::object();
  Json layers = Json::object();
  for (const Layer& layer : map.layers) {
    if (layer.hasLegend) legends.set(layer.name, legendToJson(layer.legend));
    layers.set(layer.name, Json::Column{layer.values.raw(), layer.decimals});
  }
  document.set("legend", std::move(legends));
  document.set("layers", std::move(layers));
  document.set("starts", startsToJson(map.starts));
  addScenery(document, map.scenery);
  document.set("report", reportToJson(map.report));
  return document;
}

Map mapFromJson(const Json& document) {
  const JsonView source(document);
  Envelope envelope = readEnvelope(source, kMapFormat);
  Map map;
  map.kind = envelope.kind;
  map.generatorVersion = std::move(envelope.generatorVersion);
  map.revision = envelope.revision;
  map.recipe = std::move(envelope.recipe);
  const JsonView layers = source.at("layers");
  const JsonView grid = source.at("grid");
  for (const LayerRule& required : requiredLayers(map.kind)) layers.at(required.name);
  map.grid = readGrid(grid, layers.at(requiredLayers(map.kind).front().name));
  if (map.kind == Kind::world && map.grid.shape() != Shape::hex) grid.fail("a world is made of hexes");
  if (map.kind != Kind::world && map.grid.wrapsX()) grid.fail("only a world can wrap");
  if (map.kind == Kind::endless) {
    if (map.grid.shape() != Shape::square) grid.fail("an endless map is made of squares");
    const std::vector<JsonView> origin = grid.at("origin").items();
    if (origin.size() != 2) grid.at("origin").fail("expected [x, y]");
    map.origin = {origin[0].integer(JsonView::kLowest, JsonView::kHighest - (map.grid.width() - 1)),
                  origin[1].integer(JsonView::kLowest, JsonView::kHighest - (map.grid.height() - 1))};
  }
  map.scenery = readScenery(source, map.grid);
  for (const auto& [name, values] : layers.members())
    map.layers.push_back(readLayer(name, values, source.at("legend"), map));
  map.starts = readStarts(source.at("starts"), map.grid);
  map.report = readReport(source.at("report"));
  return map;
}

Map readMap(const std::filesystem::path& file) {
  return mapFromJson(readJsonFile(file, limits::kMapFileBytes));
}

}  // namespace mapgen
