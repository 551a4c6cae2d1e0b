#include "core/json_view.hpp"
#include "core/text.hpp"
#include "core/xml_file.hpp"
#include "formats/tiled/map_document.hpp"

namespace mapgen {
namespace {

/// XML 1.0 cannot hold control characters or U+FFFE and U+FFFF, even escaped.
std::string xmlValue(const Json& value) {
  const std::string* given = value.as<std::string>();
  if (given == nullptr) return toText(value, JsonLayout::line);
  std::string text;
  for (std::size_t position = 0; position < given->size();) {
    const std::size_t start = position;
    const char32_t letter = nextCodePoint(*given, position);
    text +=
        letter < ' ' || letter == 0xfffe || letter == 0xffff ? " " : given->substr(start, position - start);
  }
  return text;
}

const Json::List& listIn(const Json& object, std::string_view key) {
  static const Json::List kNone;
  const Json* member = object.find(key);
  return member != nullptr ? *member->as<Json::List>() : kNone;
}

/// TMX names its attributes as the JSON format does its members, but writes 1 and 0 for true and false.
pugi::xml_node addElement(pugi::xml_node parent, const char* tag, const Json& object,
                          std::initializer_list<const char*> attributes) {
  pugi::xml_node node = parent.append_child(tag);
  for (const char* name : attributes) {
    const Json* value = object.find(name);
    if (value == nullptr) continue;
    const bool* flag = value->as<bool>();
    node.append_attribute(name) = flag != nullptr ? (*flag ? "1" : "0") : xmlValue(*value).c_str();
  }
  if (!listIn(object, "properties").empty()) {
    const pugi::xml_node properties = node.append_child("properties");
    for (const Json& property : listIn(object, "properties")) {
      addElement(properties, "property", property, {"name", "type"}).append_attribute("value") =
          xmlValue(*property.find("value")).c_str();
    }
  }
  return node;
}

void addTileData(pugi::xml_node node, const Json& holder) {
  const auto width = static_cast<std::size_t>(*holder.find("width")->as<double>());
  const std::vector<double> tiles = JsonView(holder).at("data").numbers();
  std::string text = "\n";
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    text += std::to_string(static_cast<std::uint32_t>(tiles[index]));
    if (index + 1 < tiles.size()) text += ',';
    if ((index + 1) % width == 0) text += '\n';
  }
  node.text() = text.c_str();
}

void addTilesetElement(pugi::xml_node map, const Json& tileset) {
  pugi::xml_node node = addElement(map, "tileset", tileset,
                                   {"firstgid", "source", "name", "tilewidth", "tileheight", "spacing",
                                    "margin", "tilecount", "columns", "objectalignment"});
  if (const Json* grid = tileset.find("grid"))
    addElement(node, "grid", *grid, {"orientation", "width", "height"});
  if (const Json* source = tileset.find("image")) {
    pugi::xml_node image = node.append_child("image");
    image.append_attribute("source") = xmlValue(*source).c_str();
    image.append_attribute("width") = xmlValue(*tileset.find("imagewidth")).c_str();
    image.append_attribute("height") = xmlValue(*tileset.find("imageheight")).c_str();
  }
  for (const Json& tile : listIn(tileset, "tiles")) addElement(node, "tile", tile, {"id", "type"});
}

void addLayerElement(pugi::xml_node map, const Json& layer) {
  if (layer.find("objects") != nullptr) {
    const pugi::xml_node group =
        addElement(map, "objectgroup", layer, {"id", "name", "color", "visible", "draworder"});
    for (const Json& object : listIn(layer, "objects")) {
      pugi::xml_node node =
          addElement(group, "object", object, {"id", "name", "type", "gid", "x", "y", "width", "height"});
      if (object.find("point") != nullptr) node.append_child("point");
    }
    return;
  }
  pugi::xml_node data =
      addElement(map, "layer", layer, {"id", "name", "width", "height", "visible", "opacity"})
          .append_child("data");
  data.append_attribute("encoding") = "csv";
  if (layer.find("data") != nullptr) addTileData(data, layer);
  for (const Json& chunk : listIn(layer, "chunks"))
    addTileData(addElement(data, "chunk", chunk, {"x", "y", "width", "height"}), chunk);
}

}  // namespace

std::string tiledJsonToTmx(const Json& map) {
  pugi::xml_document document;
  const pugi::xml_node root =
      addElement(document, "map", map,
                 {"version", "orientation", "renderorder", "width", "height", "tilewidth", "tileheight",
                  "infinite", "hexsidelength", "staggeraxis", "staggerindex", "nextlayerid", "nextobjectid"});
  for (const Json& tileset : listIn(map, "tilesets")) addTilesetElement(root, tileset);
  for (const Json& layer : listIn(map, "layers")) addLayerElement(root, layer);
  return xmlText(root);
}

}  // namespace mapgen
