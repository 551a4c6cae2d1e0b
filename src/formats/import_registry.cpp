
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "formats/common/unpack.hpp"
#include "formats/readers.hpp"
#include "io/files.hpp"
#include "mapgen/io/preset_file.hpp"
#include "preset/header.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

/// A file is read by the first importer that recognises it.
std::vector<Importer> importers() {
  using namespace importing;
  return {{"civ5", isCiv5, "civ5", readCiv5},
          {"civ7", isCiv7, "civ7", readCiv7},
          {"tiled", isTiled, "continents", readTiled},
          {"unciv", isUnciv, "unciv", readUnciv},
          {"tile string", isTileString, "ti4", readTileString},
          {"freeciv", isFreeciv, "civ2civ3", readFreeciv},
          {"wesnoth", isWesnoth, "wesnoth", readWesnoth}};
}

}  // namespace

Json ImportJob::preset(Kind kind, std::string_view own) const {
  const std::string name = options.preset.value_or(std::string(own.empty() ? ownPreset : own));
  Json result = loadPreset(name);
  for (const std::string& setting : options.settings) applySetting(result, setting);
  if (kindOf(result) != kind) {
    refuse("--preset: {} holds a {}, and {} is of another kind; see `mapgen presets`", file.location,
           kKindNames[static_cast<int>(kind)], inQuotes(name));
  }
  return result;
}

Imported importMap(InputFile file, const ImportOptions& options, FileSource& files) {
  const std::string hash = contentHash(file.bytes);
  const std::string name = pathOf(file.location).filename().string();
  file.bytes = unpacked(std::move(file.bytes), file.location);
  std::vector<std::string_view> formats;
  for (const Importer& importer : importers()) {
    formats.push_back(importer.format);
    if (!importer.recognises(file.bytes)) continue;
    Imported result = importer.read({file, options, importer.preset, files});
    result.format = importer.format;
    if (!options.teams.empty() && result.map.kind != Kind::world)
      refuse("--teams: {} holds a board, which has no teams; leave it out", file.location);
    Json source = Json::object({{"format", importer.format},
                                {"file", storableName(name)},
                                {"hash", hash},
                                {"notes", Json::listOf(result.notes)}});
    // The reader has put there what an export of the map gives back.
    if (const Json* kept = result.map.details.find("imported")) mergePreset(source, *kept);
    result.map.details.set("imported", std::move(source));
    return result;
  }
  refuse("{}: this is not a map that mapgen can import; it reads {}. A map.json needs no import.",
         file.location, joined(formats));
}

}  // namespace mapgen
