#include "formats/tiled/tilesets.hpp"

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "endless/tilesets/tileset_file.hpp"
#include "formats/common/mapping.hpp"
#include "formats/tiled/files/document.hpp"

namespace mapgen {
namespace {

constexpr int kOurSheet = 0;
constexpr int kOwnTileset = 1;
constexpr int kFirstPaintedTileset = 2;

std::string stemOfExport(const ExportJob& job) {
  std::string stem = job.options.fileName.substr(0, job.options.fileName.rfind('.'));
  // Tiled would take a name with a colon for a URL.
  std::ranges::replace(stem, ':', '_');
  return stem;
}

std::string pathFromExport(const ExportJob& job, const std::filesystem::path& path) {
  const auto whole = [](const std::filesystem::path& given) {
    return std::filesystem::absolute(given.empty() ? "." : given).lexically_normal();
  };
  return whole(path).lexically_proximate(whole(job.options.folder)).generic_string();
}

Coord placeOfItem(const Map& map, LayerForm form, std::size_t item) {
  if (form == LayerForm::obstacles) return map.scenery.obstacles[item].at;
  return form == LayerForm::sites ? map.sites[item].at : map.grid.coord(TileId(static_cast<int>(item)));
}

/// The choice depends on the position in the world, so that overlapping windows agree. If the list is as long
/// as the tile's own variants, the tile's variant is used.
int pickVariant(const TileRow& row, const Sprite& sprite, Stream place) {
  const Json count(row.variants.size());
  const Json* variants = sprite.entry != nullptr ? sprite.entry->properties.find("variants") : nullptr;
  const Json* variant = sprite.properties.find("variant");
  if (variant != nullptr && variants != nullptr && *variants == count)
    return row.variants[static_cast<std::size_t>(*variant->as<double>())];
  return row.variants[place.bits() % row.variants.size()];
}

}  // namespace

std::optional<tiled::Tileset> openOwnTileset(const ExportJob& job) {
  const std::optional<JsonView> name = job.mapping.find("tileset");
  if (!name) return std::nullopt;
  return tiled::openTileset(plainName(*name), *name,
                            {{}, (job.options.folder / pathOf(job.options.fileName)).string()}, job.files);
}

TiledTilesets::TiledTilesets(const ExportJob& job, const CellShape& shape, const tiled::Tileset* own,
                             const tiled::PaintedMap* painted)
    : job_(job), stem_(stemOfExport(job)), sheet_(shape, stem_ + ".tiles.png"), tilesets_{nullptr, own} {
  if (painted == nullptr) return;
  for (const tiled::Tileset& tileset : painted->tilesets) tilesets_.push_back(&tileset);
}

std::vector<ChosenLayer> TiledTilesets::choose(std::span<const SpriteLayer> layers, Losses& losses) {
  std::vector<ChosenLayer> chosen;
  std::map<std::string, TileTable> tables;
  for (const SpriteLayer& layer : layers) {
    if (!tables.try_emplace(layer.table, job_, layer, tilesets_[kOwnTileset], losses)
             .first->second.omitsAll())
      chosen.push_back({&layer, {}, layer.choices});
  }
  // The legends come first, so that their tile ids are the same on every seed of a preset.
  for (const bool fromLegend : {true, false}) {
    for (ChosenLayer& layer : chosen) {
      const Layer* source = job_.map.findLayer(layer.source->table);
      if ((source != nullptr && source->hasLegend) == fromLegend)
        fillPalette(layer, tables.at(layer.source->table));
    }
  }
  for (ChosenLayer& layer : chosen) {
    if (const TileTable& table = tables.at(layer.source->table); !table.empty()) applyRows(layer, table);
  }
  number(chosen);
  return chosen;
}

void TiledTilesets::fillPalette(ChosenLayer& layer, const TileTable& table) {
  for (const Sprite& sprite : layer.source->sprites) {
    tiled::Cell& cell = layer.palette.emplace_back(sprite.painted.value_or(tiled::Cell{kOurSheet}));
    if (sprite.painted) cell.tileset += kFirstPaintedTileset;
    if (sprite.image.width == 0) continue;
    const TileRow* row = table.find(sprite.keys);
    cell.id = sheet_.add(*layer.source, sprite, row != nullptr ? row->name : "");
  }
}

void TiledTilesets::applyRows(ChosenLayer& layer, const TileTable& table) {
  const Map& map = job_.map;
  const SpriteLayer& source = *layer.source;
  const Stream stream = Stream().named(map.recipe.seed.text()).named(source.table);
  // By sprite, and then by name or by the number of a tile.
  std::map<std::tuple<int, std::string, int>, int> added;
  for (std::size_t item = 0; item < layer.choices.size(); ++item) {
    std::int32_t& choice = layer.choices[item];
    if (choice < 0) continue;
    const Sprite& sprite = source.sprites[choice];
    const Coord at = placeOfItem(map, source.form, item);
    std::vector<std::string> keys = sprite.keys;
    if (source.form == LayerForm::obstacles)
      keys.insert(keys.begin(), map.scenery.obstacles[item].templateId);
    const TileRow* row = table.find(keys, map.grid.at(at));
    if (row == nullptr || (!row->name.empty() && (sprite.painted || row == table.find(sprite.keys))))
      continue;
    if (row->omits()) {
      choice = -1;
      continue;
    }
    const int own =
        row->variants.empty()
            ? -1
            : pickVariant(*row, sprite,
                          stream.at(std::int64_t{map.origin.x} + at.x, std::int64_t{map.origin.y} + at.y));
    const auto [known, fresh] =
        added.try_emplace({choice, row->name, own}, static_cast<int>(layer.palette.size()));
    choice = known->second;
    if (!fresh) continue;
    layer.palette.push_back(own < 0 ? tiled::Cell{kOurSheet, sheet_.add(source, sprite, row->name)}
                                    : tiled::Cell{kOwnTileset, own});
    if (own < 0) continue;
    Json* meanings = ownTiles_.find(source.name);
    if (meanings == nullptr) meanings = &ownTiles_.set(source.name, Json::object());
    if (meanings->find(std::to_string(own)) == nullptr) meanings->set(std::to_string(own), sprite.id);
  }
}

void TiledTilesets::number(std::span<const ChosenLayer> layers) {
  std::vector<int> spans(tilesets_.size());
  for (const ChosenLayer& layer : layers) {
    for (const tiled::Cell& cell : layer.palette)
      spans[cell.tileset] = std::max(spans[cell.tileset], cell.id + 1);
  }
  for (std::size_t index = kOwnTileset; index < spans.size(); ++index) {
    if (index != kOwnTileset && spans[index] == 0) tilesets_[index] = nullptr;
    if (const tiled::Tileset* tileset = tilesets_[index])
      spans[index] = std::max(
          {1, spans[index], tileset->count, tileset->tiles.empty() ? 0 : tileset->tiles.rbegin()->first + 1});
  }
  spans[kOurSheet] = sheet_.tileCount();
  std::uint32_t next = 1;
  for (const int span : spans) firstIds_.push_back(std::exchange(next, next + span));
}

/// Tiled cannot refer to a tileset inside another map, and the copies in a map's folder have lost their
/// folders. Those are written beside the export, with their images.
std::string TiledTilesets::referTo(std::size_t index, Export& result) const {
  const tiled::Tileset& tileset = *tilesets_[index];
  if (index == kOwnTileset) return tileset.file;
  const FileRecord& record = *endless::tilesetRecord(job_.map.recipe);
  const InputFile source = job_.files.open(record.role, record.name);
  const bool original = pathOf(source.location).parent_path().filename() != record.hash;
  if (original && !tileset.insideMap) return pathFromExport(job_, pathOf(tileset.source));
  const int number = static_cast<int>(index) - kFirstPaintedTileset;
  const std::string stem = formatted("{}.tiles{}", stem_, number + 1);
  const std::string folder = pathOf(tileset.file).parent_path().generic_string();
  std::map<std::string, std::string> names;
  const auto copyImage = [&](const std::string& given) {
    const auto [name, fresh] = names.try_emplace(given, given);
    if (!fresh) return name->second;
    if (std::optional<std::string> bytes = job_.files.companion(source, tiled::pathFrom(folder, given))) {
      name->second =
          formatted("{}-{}-{}", stem, names.size(), safeFileName(pathOf(given).filename().string()));
      result.files.push_back({name->second, std::move(*bytes)});
    } else {
      result.notes.push_back(formatted("the tileset's image {} is not there", inQuotes(given)));
    }
    return name->second;
  };
  const InputFile holder =
      tileset.file.empty()
          ? source
          : InputFile{{}, tileset.source, job_.files.companion(source, tileset.file).value_or("")};
  tiled::TilesetFile copy =
      tiled::copyTileset(holder, tileset.insideMap ? std::optional(number) : std::nullopt, copyImage);
  if (!tileset.insideMap) {
    result.notes.push_back(
        formatted("{} is a copy of your tileset; to refer to the original, add --{} and its path",
                  stem + copy.extension, record.role));
  }
  return result.files.emplace_back(ExportedFile{stem + copy.extension, std::move(copy.bytes)}).name;
}

Json TiledTilesets::toJson(Export& result) const {
  Json list = Json::list();
  if (!sheet_.empty()) {
    list.push(sheet_.toJson());
    result.files.push_back(sheet_.image());
  }
  for (std::size_t index = kOwnTileset; index < tilesets_.size(); ++index) {
    if (tilesets_[index] != nullptr)
      list.push(Json::object({{"firstgid", firstIds_[index]}, {"source", referTo(index, result)}}));
  }
  return list;
}

}  // namespace mapgen
