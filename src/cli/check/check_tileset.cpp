#include "cli/check/check.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/diagnosis.hpp"
#include "endless/settings.hpp"
#include "endless/tilesets/tileset_file.hpp"
#include "endless/tilesets/wang.hpp"
#include "mapgen/io/disk_files.hpp"
#include "render/endless/tile_look.hpp"

namespace mapgen::cli {
namespace {

void reportBackground(Verdict& verdict, const endless::Tileset& tileset,
                      const endless::Background& background) {
  if (!background.valid()) {
    verdict.errors.emplace_back(endless::kNoBackground);
    verdict.details.set("background", Json());
    return;
  }
  const std::vector<std::string> ids = transformed(
      background.pattern.values, [&](endless::TileIndex tile) { return tileset.tiles[tile].legend.id; });
  verdict.lines.push_back("background: " + joined(ids));
  verdict.details.set("background", Json::listOf(ids));
}

}  // namespace

std::optional<Verdict> checkTileset(const CheckedFile& file, const Arguments& arguments) {
  if (file.json && !endless::isTilesetJson(*file.json)) return std::nullopt;
  const InputFile input{{}, file.path, file.bytes};
  DiskFiles files;
  // A map with no Wang set can only be meant as a sample.
  const bool learn = tiled::looksLikeMap(input) && !endless::hasWangSet(tiled::readMap(input, files));
  endless::TilesetChoice choice{arguments.text("subset").value_or(""), {}, learn};
  if (const auto given = arguments.text("colours")) {
    for (const std::string_view colour : split(*given, ',')) choice.colours.emplace_back(colour);
  }
  endless::Tileset tileset = endless::readTilesetFile(input, choice, files);
  const endless::Adjacency adjacency(tileset);
  const endless::CollapseSettings defaults;
  const endless::Background background =
      chooseBackground(tileset, adjacency, defaults.block, defaults.retries);
  const std::vector<endless::UnplaceableTile> unplaceable =
      findUnplaceable(tileset, adjacency, background, defaults.block);

  warnOfAbsentColours(tileset, adjacency, background, defaults.block);

  Verdict verdict{"tileset"};
  verdict.warnings = tileset.warnings;
  append(verdict.warnings, endless::unknownSymbols(tileset.legend()));
  verdict.lines = {formatted("tiles, counting each orientation: {}; rules: {}; refine rules: {}",
                             tileset.count(), tileset.constraints.size(), tileset.refineRules.size())};
  verdict.details.set("tiles", tileset.count());
  reportBackground(verdict, tileset, background);
  Json& listed = verdict.details.set("never_placed", Json::list());
  for (const auto& [tile, reason] : unplaceable) {
    const std::string& id = tileset.tiles[tile].legend.id;
    verdict.lines.push_back(formatted("tile {} can never be placed: {}", inQuotes(id), reason));
    listed.push(Json::object({{"id", id}, {"reason", reason}}));
  }
  return verdict;
}

}  // namespace mapgen::cli
