#include "endless/tilesets/tileset_file.hpp"

#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "core/xml_file.hpp"
#include "endless/samples/sample.hpp"
#include "endless/tilesets/own_format.hpp"
#include "endless/tilesets/tiled_tiles.hpp"
#include "endless/tilesets/wang.hpp"
#include "formats/tiled/files/document.hpp"
#include "formats/tiled/files/painted_map.hpp"

namespace mapgen::endless {

bool isTilesetJson(const Json& document) {
  if (document.find("kind") != nullptr || document.find("extends") != nullptr) return false;
  const auto hasList = [&](std::string_view key) {
    return document.find(key) != nullptr && document.find(key)->is<Json::List>();
  };
  return tiled::isMapDocument(document) || tiled::isTilesetDocument(document) || hasList("tiles") ||
         hasList("materials");
}

Tileset readTilesetFile(const InputFile& file, const TilesetChoice& choice, FileSource& files) {
  const std::optional<tiled::PaintedMap> source = tiled::readMapOrTileset(file, files);
  if (source && !choice.learn) {
    requireSquares(*source);
    return wangTileset(*source, choice.subset, choice.colours);
  }
  if (!choice.colours.empty())
    refuse("{}: only a Wang set has colours to choose; leave --colours out", file.location);
  if (source) return readSample(*source, choice.subset).tileset;
  if (choice.learn)
    refuse("{}: a sample is a map painted in Tiled (.tmx or .tmj), and this is none", file.location);
  std::string text = decodeText(file.bytes, file.location);
  if (isXml(text)) {
    const XmlFile xml(std::move(text), file.location);
    if (std::string_view(xml.root().name()) == "set") return readSimpleTiled(xml, choice.subset);
    xml.fail(xml.root(),
             "this is not a tileset; expected Tiled's <tileset> or <map>, or a simple-tiled <set>");
  }
  if (!choice.subset.empty()) refuse("{}: a JSON tileset has no subsets; leave --subset out", file.location);
  const Json document = parseJson(std::move(text), file.location);
  return readOwnTileset(JsonView(document));
}

const FileRecord* tilesetRecord(const Recipe& recipe) {
  for (const FileRecord& record : recipe.files) {
    if (record.role == kTilesetRole || record.role == kSampleRole) return &record;
  }
  return nullptr;
}

}  // namespace mapgen::endless
