#include <iterator>

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "formats/tiled/files/document.hpp"
#include "formats/tiled/files/painted_map.hpp"

namespace mapgen::tiled {
namespace {

TilesetFile copyTsx(const XmlFile& holder, std::optional<int> index, const ImageNamer& rename) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_copy(
      index ? *std::next(holder.root().children("tileset").begin(), *index) : holder.root());
  root.remove_attribute("firstgid");
  const auto moveImage = [&](pugi::xml_node owner) {
    if (pugi::xml_attribute name = owner.child("image").attribute("source"))
      name = rename(name.value()).c_str();
  };
  moveImage(root);
  for (const pugi::xml_node tile : root.children("tile")) moveImage(tile);
  return {".tsx", xmlText(root)};
}

TilesetFile copyTsj(const Json& holder, std::optional<int> index, const ImageNamer& rename) {
  Json root = index ? JsonView(holder).at("tilesets").items()[*index].json() : holder;
  root.erase("firstgid");
  root.set("type", "tileset");
  const auto moveImage = [&](Json& owner) {
    if (const auto name = JsonView(owner).find("image")) owner.set("image", rename(name->text()));
  };
  moveImage(root);
  if (Json* tiles = root.find("tiles"); tiles != nullptr && tiles->is<Json::List>()) {
    for (Json& tile : *tiles->as<Json::List>()) moveImage(tile);
  }
  return {".tsj", toText(root)};
}

}  // namespace

std::optional<PaintedMap> readMapOrTileset(const InputFile& file, FileSource& files) {
  const Json document = readDocument(file);
  if (isMapDocument(document)) return readMap(document, file, files);
  if (!isTilesetDocument(document)) return std::nullopt;
  PaintedMap map{file.location};
  map.layout = map.tilesets.emplace_back(readTileset(JsonView(document), file.location)).grid;
  return map;
}

TilesetFile copyTileset(const InputFile& holder, std::optional<int> index, const ImageNamer& rename) {
  std::string text = decodeText(holder.bytes, holder.location);
  if (isXml(text)) return copyTsx(XmlFile(std::move(text), holder.location), index, rename);
  return copyTsj(parseJson(std::move(text), holder.location), index, rename);
}

}  // namespace mapgen::tiled
