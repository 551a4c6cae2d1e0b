#include <algorithm>
#include <array>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/exporter.hpp"
#include "formats/offer.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

struct Exporter {
  std::string_view format;
  std::string_view extension;
  Export (*run)(const ExportJob&);
  bool worldsOnly = false;
  bool takesWidth = false;
};

constexpr std::array kExporters{
    Exporter{.format = "tiled", .extension = ".tmj", .run = exportTiled},
    Exporter{.format = "freeciv", .extension = ".sav", .run = exportFreeciv, .worldsOnly = true},
    Exporter{.format = "wesnoth", .extension = ".map", .run = exportWesnoth, .worldsOnly = true},
    Exporter{.format = "civ5", .extension = ".Civ5Map", .run = exportCiv5, .worldsOnly = true},
    Exporter{.format = "unciv", .run = exportUnciv, .worldsOnly = true},
    Exporter{.format = "civ7", .run = exportCiv7, .worldsOnly = true},
    Exporter{.format = "geojson", .extension = ".geojson", .run = exportGeoJson, .worldsOnly = true},
    Exporter{.format = "csv", .extension = ".csv", .run = exportCsv},
    Exporter{.format = "heightmap",
             .extension = ".png",
             .run = exportHeightmap,
             .worldsOnly = true,
             .takesWidth = true},
};

const Exporter& exporterOf(std::string_view format) {
  for (const Exporter& exporter : kExporters) {
    if (exporter.format == format) return exporter;
  }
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
    if (own->as<Json::Object>() == nullptr)
      JsonView(*own).fail(R"(a mapping is an object, such as {"terrain": {"grassland": "Meadow"}})");
    mergePreset(mapping, *own);
    mapping.setPlace(own->place());
  }
  return mapping;
}

std::vector<std::string_view> exportFormats() {
  std::vector<std::string_view> formats;
  formats.reserve(kExporters.size());
  for (const Exporter& exporter : kExporters) formats.push_back(exporter.format);
  return formats;
}

std::vector<std::string_view> exportFormatsOf(Kind kind) {
  std::vector<std::string_view> formats = exportFormats();
  std::erase_if(formats, [kind](std::string_view format) {
    return exporterOf(format).worldsOnly && kind != Kind::world;
  });
  return formats;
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
  if (options.width != 0 && !exporter.takesWidth)
    refuse("--width is for heightmaps, and means nothing to the {} format; leave it out", format);
  if (options.square && !exporter.takesWidth)
    refuse("--square is for heightmaps, and means nothing to the {} format; leave it out", format);
  const Json mapping = mappingFor(format, options.mapping);
  return exporter.run({map, options, JsonView(mapping), files});
}

}  // namespace mapgen
