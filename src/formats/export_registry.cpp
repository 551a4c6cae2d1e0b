#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/exporter.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

const std::vector<Exporter>& exporters() {
  static const std::vector<Exporter> rows{
      {.format = "tiled", .extension = ".tmj", .write = exportTiled, .worldsOnly = false},
      {.format = "freeciv", .extension = ".sav", .write = exportFreeciv, .editions = {"civ2civ3"}},
      {.format = "wesnoth", .extension = ".map", .write = exportWesnoth, .editions = {"wesnoth"}},
      {.format = "civ5", .extension = ".Civ5Map", .write = exportCiv5, .editions = {"civ5", "civ5-bnw"}},
      {.format = "unciv", .write = exportUnciv, .editions = {"unciv"}},
      {.format = "civ7", .write = exportCiv7, .editions = {"civ7"}},
      {.format = "geojson", .extension = ".geojson", .write = exportGeoJson},
      {.format = "csv", .extension = ".csv", .write = exportCsv, .worldsOnly = false},
      {.format = "heightmap", .extension = ".png", .write = exportHeightmap}};
  return rows;
}

const Exporter& exporterOf(std::string_view format) {
  if (const Exporter* exporter = findBy(exporters(), format, &Exporter::format)) return *exporter;
  refuse("unknown format {}; {}", inQuotes(format), suggestName(format, exportFormats()));
}

std::optional<std::string_view> mappingText(std::string_view format) {
  return findEmbedded(formatted("src/formats/{0}/{0}_mapping.json", exporterOf(format).format));
}

}  // namespace

Json mappingFor(std::string_view format, const std::optional<Json>& own) {
  if (!own && !mappingText(format)) return Json::object();
  Json mapping = defaultMapping(format);
  if (own) {
    if (!own->is<Json::Object>())
      JsonView(*own).fail(R"(a mapping is an object, such as {"terrain": {"grassland": "Meadow"}})");
    mergePreset(mapping, *own);
    mapping.setPlace(own->place());
  }
  return mapping;
}

std::vector<std::string_view> exportFormats() { return transformed(exporters(), &Exporter::format); }

std::vector<std::string_view> exportFormatsOf(Kind kind) {
  return filtered(exportFormats(), [kind](std::string_view format) {
    return kind == Kind::world || !exporterOf(format).worldsOnly;
  });
}

std::string_view usualExtension(std::string_view format) { return exporterOf(format).extension; }

Json defaultMapping(std::string_view format) {
  const std::optional<std::string_view> text = mappingText(format);
  if (!text) refuse("the {} format holds no ids, so it takes no mapping", format);
  return parseJson(std::string(*text), formatted("the built-in {} mapping", format));
}

Export exportMap(const Map& map, std::string_view format, const ExportOptions& options, FileSource& files) {
  const Exporter& exporter = exporterOf(format);
  if (exporter.worldsOnly && map.kind != Kind::world) {
    refuse("the {} format takes only worlds, and this map's kind is {}; export it to tiled or csv", format,
           kKindNames[static_cast<int>(map.kind)]);
  }
  if (format != "heightmap" && (options.width != 0 || options.square))
    refuse("--{} is for heightmaps, and means nothing to the {} format; leave it out",
           options.width != 0 ? "width" : "square", format);
  if (!exporter.editions.empty()) return exportFairly(map, exporter, options, files);
  if (options.preset)
    refuse("--preset names the tables of a game, and the {} format is no game; leave it out", format);
  const Json mapping = mappingFor(format, options.mapping);
  return exporter.write({map, options, JsonView(mapping), files});
}

Json exportSummary(const Export& result) {
  Json fairness;
  if (result.verdict) {
    const Report& report = result.verdict->report;
    Json missed = Json::list();
    for (const RuleResult& rule : report.rules) {
      if (!rule.ok) missed.push(rule.id);
    }
    fairness = Json::object({{"preset", result.verdict->preset},
                             {"ok", report.ok},
                             {"balanced", report.balanced},
                             {"value_spread", report.metric("value_spread").value_or(0)},
                             {"missed", missed},
                             {"changes", Json::listOf(result.verdict->changes)}});
  }
  return Json::object({{"notes", Json::listOf(result.notes)},
                       {"facts", result.facts},
                       {"instructions", Json::object({{"folder", result.instructions.folder},
                                                      {"lobby", Json::listOf(result.instructions.lobby)}})},
                       {"fairness", fairness},
                       {"errors", Json::listOf(result.errors)}});
}

}  // namespace mapgen
