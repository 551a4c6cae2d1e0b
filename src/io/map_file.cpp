#include "mapgen/io/map_file.hpp"

#include "core/format.hpp"
#include "core/json_columns.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "io/envelope.hpp"
#include "io/files.hpp"
#include "io/map_parts.hpp"
#include "map/layer_table.hpp"

namespace mapgen {
namespace {

LegendEntry readLegendEntry(const JsonView& item) {
  const std::string id = item.at("id").text();
  LegendEntry entry{.id = id,
                    .name = item.textOr("name", titleOf(id)),
                    .symbol = item.textOr("symbol"),
                    .rule = item.textOr("rule")};
  if (const auto colour = item.find("colour")) entry.colour = colour->colour();
  entry.properties = otherMembers(item, {"id", "name", "colour", "symbol", "rule"});
  return entry;
}

std::vector<LegendEntry> readLegend(const JsonView& source) {
  return transformed(source.items(), readLegendEntry);
}

/// The lengths are checked before the grid is built, so that a damaged size costs no memory.
Grid readGrid(const JsonView& source, const JsonView& anyLayer) {
  const auto shape = static_cast<Shape>(source.at("shape").choice(kShapeNames));
  const int width = source.at("width").integer(1, limits::kMapSide);
  const int height = source.at("height").integer(1, limits::kMapSide);
  const auto wrap = static_cast<Wrap>(source.at("wrap").choice(kWrapNames));
  Diagonals diagonals = Diagonals::no;
  if (const auto neighbours = source.find("neighbours")) {
    const int count = neighbours->integer();
    if (isSquare(shape) ? count != 4 && count != 8 : count != 6)
      neighbours->fail("squares have 4 or 8 neighbours, and hexes 6");
    if (count == 8) diagonals = Diagonals::yes;
  }
  anyLayer.column(static_cast<std::size_t>(width) * height, -1e9, 1e9);
  try {
    return {shape, width, height, wrap, diagonals};
  } catch (const InputError& error) {
    source.fail(error.what());
  }
}

Layer readLayer(const std::string& name, const JsonView& values, const JsonView& legends, const Map& map) {
  const std::optional<JsonView> legend = legends.find(name);
  const LayerSpec* spec = findLayerSpec(map.kind, name);
  const bool hasLegend = legend || (spec != nullptr && spec->hasLegend);
  return readLayerValues(name, values, hasLegend ? std::optional(readLegend(legends.at(name))) : std::nullopt,
                         {map.kind, map.grid, map.scenery});
}

/// `done(name)` is called once a layer has been read, so that its column can be freed.
Map readDocument(const Json& document, const std::function<void(const std::string&)>& done) {
  const JsonView source(document);
  Envelope envelope = readEnvelope(source, kMapFormat);
  Map map{envelope.kind, std::move(envelope.generatorVersion), envelope.revision, std::move(envelope.recipe)};
  const JsonView layers = source.at("layers");
  const JsonView grid = source.at("grid");
  for (const LayerSpec& spec : layerSpecs(map.kind)) {
    if (spec.required) layers.at(spec.name);
  }
  map.grid = readGrid(grid, layers.at(layerSpecs(map.kind).front().name));
  if (map.kind != Kind::world && map.grid.wrapsX()) grid.fail("only a world can wrap");
  if (map.kind == Kind::endless) {
    if (map.grid.shape() != Shape::square) grid.fail("an endless map is made of squares");
    const std::vector<JsonView> origin = grid.at("origin").items();
    if (origin.size() != 2) grid.at("origin").fail("expected [x, y]");
    map.origin = {origin[0].integer(JsonView::kLowest, JsonView::kHighest - (map.grid.width() - 1)),
                  origin[1].integer(JsonView::kLowest, JsonView::kHighest - (map.grid.height() - 1))};
  }
  map.scenery = readScenery(source, map.grid);
  for (const auto& [name, values] : layers.members()) {
    map.layers.push_back(readLayer(name, values, source.at("legend"), map));
    done(name);
  }
  map.starts = readStarts(source.at("starts"), map.grid);
  map.report = readReport(source.at("report"));
  map.sites = readSites(source, map.grid);
  if (const auto types = source.at("legend").find("sites")) map.siteTypes = readLegend(*types);
  map.details = otherMembers(source, {"format", "format_version", "kind", "generator", "recipe", "grid",
                                      "legend", "layers", "starts", "sites", "zones", "obstacles", "report"});
  return map;
}

}  // namespace

Json mapToJson(const Map& map) {
  Json document = envelopeToJson(kMapFormat, {map.kind, map.generatorVersion, map.revision, map.recipe});
  Json& grid = document.set("grid", Json::object({{"shape", kShapeNames[static_cast<int>(map.grid.shape())]},
                                                  {"width", map.grid.width()},
                                                  {"height", map.grid.height()},
                                                  {"wrap", kWrapNames[static_cast<int>(map.grid.wrap())]}}));
  if (isSquare(map.grid.shape()) && (map.kind == Kind::world || map.grid.neighbourCount() == 8))
    grid.set("neighbours", map.grid.neighbourCount());
  if (map.kind == Kind::endless) grid.set("origin", Json::list({map.origin.x, map.origin.y}));
  Json legends = Json::object();
  Json layers = Json::object();
  for (const Layer& layer : map.layers) {
    if (layer.hasLegend) legends.set(layer.name, legendToJson(layer.legend));
    layers.set(layer.name, Json::Column{layer.values.raw(), layer.decimals});
  }
  if (!map.siteTypes.empty()) legends.set("sites", legendToJson(map.siteTypes));
  document.set("legend", std::move(legends));
  document.set("layers", std::move(layers));
  document.set("starts", startsToJson(map.starts));
  if (!map.sites.empty() || !map.siteTypes.empty()) document.set("sites", sitesToJson(map.sites));
  addScenery(document, map.scenery);
  document = withMembers(std::move(document), map.details);
  document.set("report", reportToJson(map.report));
  return document;
}

Map mapFromJson(const Json& document) {
  return readDocument(document, [](const std::string& /*name*/) {});
}

Map parseMap(std::string bytes, std::string_view source) {
  ColumnDocument document = parseJsonColumns(std::move(bytes), source, "layers");
  return readDocument(document.json, [&](const std::string& name) { document.columns.erase(name); });
}

Map readMap(const std::filesystem::path& file) {
  return parseMap(readFile(file, limits::kMapFileBytes), file.string());
}

}  // namespace mapgen
