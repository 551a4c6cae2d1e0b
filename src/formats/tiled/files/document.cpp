#include "formats/tiled/files/document.hpp"

#include <array>
#include <memory>

#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::tiled {
namespace {

constexpr auto kNumberAttributes = std::to_array<std::string_view>(
    {"x", "y", "width", "height", "id", "gid", "firstgid", "tileid", "tilewidth", "tileheight", "spacing",
     "margin", "tilecount", "columns", "probability", "hexsidelength", "opacity", "offsetx", "offsety"});
constexpr auto kFlagAttributes = std::to_array<std::string_view>(
    {"visible", "infinite", "hflip", "vflip", "dflip", "rotate", "preferuntransformed"});

/// An element that is an item of one of its owner's lists.
struct Listed {
  std::string_view tag;
  std::string_view list;
  std::string_view type = {};
};
constexpr auto kListedElements = std::to_array<Listed>({{"tileset", "tilesets"},
                                                        {"tile", "tiles"},
                                                        {"terrain", "terrains"},
                                                        {"wangset", "wangsets"},
                                                        {"wangcolor", "colors"},
                                                        {"wangcornercolor", "cornercolors"},
                                                        {"wangedgecolor", "edgecolors"},
                                                        {"wangtile", "wangtiles"},
                                                        {"property", "properties"},
                                                        {"object", "objects"},
                                                        {"chunk", "chunks"},
                                                        {"layer", "layers", "tilelayer"},
                                                        {"objectgroup", "layers", "objectgroup"},
                                                        {"group", "layers", "group"}});
/// XML elements that only wrap their parent's content, and those that become a member of the parent.
constexpr auto kWrappers =
    std::to_array<std::string_view>({"properties", "wangsets", "terraintypes", "data"});
constexpr auto kMembers = std::to_array<std::string_view>({"grid", "tileoffset", "transformations"});

class XmlConverter {
 public:
  explicit XmlConverter(const XmlFile& file)
      : file_(file), source_(std::make_shared<const std::string>(file.source())) {}

  Json element(pugi::xml_node node, int depth) const {
    Json object = placed(Json::object(), node);
    addContent(object, node, depth);
    return object;
  }

 private:
  Json placed(Json value, pugi::xml_node node) const {
    value.setPlace({source_, file_.lineOf(node)});
    return value;
  }

  double number(pugi::xml_node node, std::string_view name, std::string_view text) const {
    const std::optional<double> value = parseNumber(trimmed(text));
    if (!value) {
      file_.fail(node, formatted("{} is {}; expected a number, with a point for decimals", name,
                                 inQuotes(trimmed(text))));
    }
    return *value;
  }

  /// Numbers between commas. A tile's terrain leaves a corner that has none empty.
  Json numberList(pugi::xml_node node, std::string_view name, std::string_view text) const {
    Json::Numbers values;
    for (const std::string_view part : split(text, ','))
      values.push_back(name == "terrain" && trimmed(part).empty() ? -1 : number(node, name, part));
    return values;
  }

  /// Before Tiled 1.5 it was eight hex digits, the last one first.
  Json wangId(pugi::xml_node node, std::string_view text) const {
    if (!text.starts_with("0x")) return numberList(node, "wangid", text);
    std::uint32_t packed = 0;
    const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), packed, 16);
    if (error != std::errc() || end != text.data() + text.size())
      file_.fail(node, formatted("wangid is {}; expected 8 colours", inQuotes(text)));
    Json::Numbers colours;
    for (int index = 0; index < 8; ++index) colours.push_back((packed >> (4 * index)) & 0xf);
    return colours;
  }

  Json attribute(pugi::xml_node node, const char* key) const {
    const std::string_view name = key;
    const std::string_view text = node.attribute(key).value();
    if (validUtf8Length(text) != text.size())
      file_.fail(node, formatted("{} is not valid text; retype it", name));
    const std::string_view type = name == "value" ? node.attribute("type").value() : "";
    if (contains(kFlagAttributes, name) || type == "bool") return file_.flag(node, key);
    if (contains(kNumberAttributes, name) || type == "int" || type == "float")
      return number(node, name, text);
    if (name == "wangid") return wangId(node, trimmed(text));
    if (name == "terrain") return numberList(node, name, text);
    return text;
  }

  /// What <data> or <chunk> holds, in any of the three encodings.
  Json cells(pugi::xml_node node, std::string_view encoding) const {
    if (encoding == "csv") return numberList(node, "a tile", node.text().get());
    if (!encoding.empty()) return node.text().get();
    Json::Numbers ids;
    for (const pugi::xml_node tile : node.children("tile"))
      ids.push_back(number(tile, "gid", tile.attribute("gid").as_string("0")));
    return ids;
  }

  void addContent(Json& object, pugi::xml_node node, int depth) const {
    if (depth > limits::kNestingDepth)
      file_.fail(node, formatted("nested more than {} deep, which is the limit", limits::kNestingDepth));
    for (const pugi::xml_attribute given : node.attributes())
      object.set(given.name(), placed(attribute(node, given.name()), node));
    const std::string_view tag = node.name();
    if (tag == "property" && !node.attribute("value")) object.set("value", node.text().get());
    if (tag == "chunk" || (tag == "data" && !node.child("chunk"))) {
      const pugi::xml_node data = tag == "chunk" ? node.parent() : node;
      if (node.first_child())
        object.set("data", placed(cells(node, data.attribute("encoding").value()), node));
      return;
    }
    for (const pugi::xml_node child : node.children()) addChild(object, child, depth + 1);
  }

  void addChild(Json& object, pugi::xml_node child, int depth) const {
    const std::string_view tag = child.name();
    if (contains(kWrappers, tag)) return addContent(object, child, depth);
    if (contains(kMembers, tag) ||
        (tag == "objectgroup" && std::string_view(child.parent().name()) == "tile")) {
      object.set(tag, element(child, depth));
      return;
    }
    if (tag == "image") {
      for (const auto& [from, to] :
           {std::pair("source", "image"), std::pair("width", "imagewidth"),
            std::pair("height", "imageheight"), std::pair("trans", "transparentcolor")}) {
        if (child.attribute(from)) object.set(to, placed(attribute(child, from), child));
      }
    }
    for (const Listed& listed : kListedElements) {
      if (listed.tag != tag) continue;
      Json item = element(child, depth);
      if (!listed.type.empty()) item.set("type", listed.type);
      Json* list = object.find(listed.list);
      if (list == nullptr || !list->is<Json::List>())
        list = &object.set(listed.list, placed(Json::list(), child));
      list->push(std::move(item));
    }
  }

  const XmlFile& file_;
  std::shared_ptr<const std::string> source_;
};

}  // namespace

Json readDocument(const InputFile& file) {
  std::string text = decodeText(file.bytes, file.location);
  if (!isXml(text)) return parseJson(std::move(text), file.location);
  const XmlFile xml(std::move(text), file.location);
  const std::string_view root = xml.root().name();
  Json document =
      root == "map" || root == "tileset" ? XmlConverter(xml).element(xml.root(), 0) : Json::object();
  document.set("type", root);
  return document;
}

bool isMapDocument(const Json& document) {
  if (const Json* type = document.find("type")) return *type == Json("map");
  return document.find("tilesets") != nullptr && document.find("tilewidth") != nullptr;
}

bool isTilesetDocument(const Json& document) {
  const Json* type = document.find("type");
  return !isMapDocument(document) &&
         ((type != nullptr && *type == Json("tileset")) || document.find("wangsets") != nullptr ||
          document.find("tilewidth") != nullptr);
}

std::string pathFrom(const std::string& folder, const std::string& name) {
  return folder.empty() ? name : (pathOf(folder) / pathOf(name)).lexically_normal().generic_string();
}

Json propertiesOf(const JsonView& owner) {
  const std::optional<JsonView> given = owner.find("properties");
  // Before Tiled 1.2, its JSON held them as an object.
  if (given && given->is<Json::Object>()) return given->json();
  Json properties = Json::object();
  for (const JsonView& item : owner.itemsAt("properties")) {
    if (const auto value = item.find("value")) properties.set(item.at("name").text(), value->json());
  }
  properties.setPlace(owner.json().place());
  return properties;
}

std::string typeOf(const JsonView& owner) { return owner.textOr("type", owner.textOr("class")); }

}  // namespace mapgen::tiled
