#include "endless/tilesets/tileset_file.hpp"

#include "core/format.hpp"
#include "core/text.hpp"
#include "endless/tilesets/own_format.hpp"
#include "endless/tilesets/simple_tiled.hpp"
#include "endless/tilesets/wang.hpp"

namespace mapgen::endless {
namespace {

bool isTiledJson(const Json& document) {
  return document.find("wangsets") != nullptr || document.find("tilewidth") != nullptr;
}

Tileset readXmlTileset(const XmlFile& file, const std::string& subset) {
  const std::string_view root = file.root().name();
  if (root == "set") return readSimpleTiled(file, subset);
  if (root == "tileset") return wangTileset(readTsx(file), subset);
  file.fail(file.root(), "this is not a tileset; expected Tiled's <tileset> or a simple-tiled <set>");
}

}  // namespace

bool isTilesetJson(const Json& document) {
  if (document.find("kind") != nullptr || document.find("extends") != nullptr) return false;
  const auto hasList = [&](std::string_view key) {
    return document.find(key) != nullptr && document.find(key)->as<Json::List>() != nullptr;
  };
  return isTiledJson(document) || hasList("tiles") || hasList("materials");
}

Tileset readTilesetFile(const InputFile& file, const std::string& subset) {
  std::string text = decodeText(file.bytes, file.location);
  if (trimmed(text).starts_with('<')) return readXmlTileset(XmlFile(std::move(text), file.location), subset);
  const Json document = parseJson(std::move(text), file.location);
  if (isTiledJson(document)) return wangTileset(readTsj(JsonView(document), file.location), subset);
  if (!subset.empty()) refuse("{}: a JSON tileset has no subsets; leave --subset out", file.location);
  return readOwnTileset(JsonView(document));
}

}  // namespace mapgen::endless
