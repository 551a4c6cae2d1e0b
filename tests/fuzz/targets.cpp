#include "targets.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

#include "cli/summary/summary.hpp"
#include "core/json_view.hpp"
#include "endless/model.hpp"
#include "endless/stamp_file.hpp"
#include "endless/tilesets/tileset_file.hpp"
#include "formats/common/unpack.hpp"
#include "formats/readers.hpp"
#include "io/height_file.hpp"
#include "io/stage_file.hpp"
#include "mapgen/core/error.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "obstacles/biome_file.hpp"
#include "pipeline/kind.hpp"
#include "preset/merge.hpp"
#include "upgrade/upgrade.hpp"

namespace mapgen::fuzz {
namespace {

/// Keeps the names in fuzzed input away from the disk.
class NoFiles final : public FileSource {
 public:
  InputFile open(std::string_view /*role*/, const std::string& name) override { throw InputError(name); }
  std::vector<InputFile> openAll(std::string_view role, const std::string& name) override {
    return {open(role, name)};
  }
  std::optional<std::string> companion(const InputFile& /*file*/, const std::string& /*name*/) override {
    return {};
  }
};

NoFiles noFiles;

void fuzzJson(const InputFile& file) {
  const std::string text = toText(parseJson(file.bytes, file.location));
  if (toText(parseJson(text, "written")) != text)
    throw std::logic_error("the written JSON reads back differently");
}

void fuzzPreset(const InputFile& file) {
  static const Json base = loadPreset("continents");
  Json preset = parseJson(file.bytes, file.location);
  if (preset.find("kind") == nullptr) {
    const Json patch = std::exchange(preset, base);
    mergePreset(preset, patch);
    upgradeChanges(preset);
  }
  makeGenerator(preset, noFiles);
}

void fuzzMap(const InputFile& file) {
  const Map map = mapFromJson(parseJson(file.bytes, file.location));
  toText(mapToJson(map));
  const KindInfo& info = infoOf(map.kind);
  cli::summaryOf(info.judge(map, noFiles));
  info.draw(map, {.width = 400}, noFiles);
}

void fuzzStage(const InputFile& file) {
  const StageFile stored = stageFromJson(parseJson(file.bytes, file.location));
  const int stage = JsonView(stored.stage).choice(infoOf(stored.envelope.kind).stages);
  const auto generator = makeGenerator(stored.envelope.recipe.preset, noFiles);
  generator->run(stored.envelope.recipe.seed, {std::nullopt, Resume{stage, &stored.data}});
}

void fuzzTileset(const InputFile& file) { endless::readTilesetFile(file, {}, noFiles); }

void fuzzSample(const InputFile& file) { endless::readTilesetFile(file, {.learn = true}, noFiles); }

void fuzzStamp(const InputFile& file) {
  static const endless::Model model(loadPreset("endless"), noFiles);
  endless::readStamp(file, {}, model.tileset(), noFiles);
}

void fuzzBiomes(const InputFile& file) { obstacles::readBiomes({&file, 1}, {}); }

void fuzzObjects(const InputFile& file) {
  obstacles::Masks masks;
  obstacles::readMasks(file, masks);
}

/// Whatever is not a TIFF is read as raw values.
void fuzzHeights(const InputFile& given) {
  InputFile file = given;
  if (!isTiff(file.bytes)) file.location = "input.raw";
  world::PictureSettings settings;
  HeightFile heights = readHeightFile(file, noFiles, settings);
  convertToMetres(heights, settings, file.location);
}

/// Whatever an importer accepts must be a map that can be stored and read again.
void fuzzImporter(InputFile file, const Importer& importer) {
  file.bytes = unpacked(std::move(file.bytes), file.location);
  // As in importMap, a binary file goes to Civilization V's reader and to no other.
  if (importing::isCiv5(file.bytes) ? importer.format != "civ5" : !importer.recognises(file.bytes))
    throw InputError("this is another format");
  const Map map = importer.read({file, {}, importer.preset, noFiles}).map;
  try {
    mapFromJson(parseJson(toText(mapToJson(map)), "stored"));
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
}

}  // namespace

const std::vector<Target>& targets() {
  using namespace importing;
  static const std::vector<Target> rows{
      {"json", fuzzJson, {}},
      {"preset", fuzzPreset, {"cli/version-1/preset.json"}},
      {"map",
       fuzzMap,
       {"cli/version-1/world.json", "cli/version-1/board.json", "cli/version-1/endless.json"}},
      {"stage",
       fuzzStage,
       {"cli/version-1/world-stage.json", "cli/version-1/board-stage.json",
        "cli/version-1/endless-stage.json"}},
      {"tileset", fuzzTileset, {}},
      {"sample", fuzzSample, {"import/fixtures/isle.tmx", "import/fixtures/isle.tmj"}},
      {"stamp", fuzzStamp, {"endless/fixtures/outpost.json"}},
      {"biomes", fuzzBiomes, {}},
      {"objects", fuzzObjects, {}},
      {"heights", fuzzHeights, {}},
      {"civ5",
       [](const InputFile& file) { fuzzImporter(file, {"civ5", isCiv5, "civ5", readCiv5}); },
       {"import/fixtures/isle.Civ5Map"}},
      {"civ7", [](const InputFile& file) { fuzzImporter(file, {"civ7", isCiv7, "civ7", readCiv7}); }, {}},
      {"freeciv",
       [](const InputFile& file) { fuzzImporter(file, {"freeciv", isFreeciv, "freeciv", readFreeciv}); },
       {"import/fixtures/isle.sav"}},
      {"tiled",
       [](const InputFile& file) { fuzzImporter(file, {"tiled", isTiled, "continents", readTiled}); },
       {"import/fixtures/isle.tmx", "import/fixtures/isle.tmj"}},
      {"tile_string",
       [](const InputFile& file) {
         fuzzImporter(file, {"tile string", isTileString, "ti4", readTileString});
       },
       {"import/fixtures/galaxy.txt"}},
      {"unciv",
       [](const InputFile& file) { fuzzImporter(file, {"unciv", isUnciv, "unciv", readUnciv}); },
       {"import/fixtures/isle.unciv"}},
      {"wesnoth",
       [](const InputFile& file) { fuzzImporter(file, {"wesnoth", isWesnoth, "wesnoth", readWesnoth}); },
       {"import/fixtures/skirmish.map", "import/fixtures/skirmish.cfg"}},
  };
  return rows;
}

bool feed(const Target& target, std::string bytes) {
  try {
    target.read({{"fuzz", "input", "0"}, "input", std::move(bytes)});
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const RuleError&) {
    return false;
  }
}

}  // namespace mapgen::fuzz
