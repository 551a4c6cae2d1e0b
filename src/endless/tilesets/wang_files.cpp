#include "core/format.hpp"
#include "core/text.hpp"
#include "core/xml_file.hpp"
#include "endless/tilesets/wang.hpp"

namespace mapgen::endless {
namespace {

constexpr std::string_view kOldWangSet =
    "this Wang set is from before Tiled 1.5; save it again in a newer Tiled";

/// Tiled writes #aarrggbb for a colour that is not opaque.
Colour wangColour(std::string text, const std::string& name) {
  if (text.size() == 9) text.erase(1, 2);
  return parseColour(text).value_or(colourOfName(name));
}

WangTile readWangTile(const XmlFile& file, pugi::xml_node node, int colourCount) {
  WangTile tile{file.integer(node, "tileid", kMaxWangTileId)};
  const std::string given = file.text(node, "wangid");
  if (given.starts_with("0x")) file.fail(node, kOldWangSet);
  const std::vector<std::string_view> parts = split(given, ',');
  for (std::size_t index = 0; index < tile.colours.size(); ++index) {
    const int colour = parts.size() == 8 ? parseInteger<int>(trimmed(parts[index])).value_or(-1) : -1;
    if (colour < 0 || colour > colourCount) {
      file.fail(node,
                formatted("wangid is {}; expected 8 colours from 0 to {}", inQuotes(given), colourCount));
    }
    tile.colours[index] = colour;
  }
  return tile;
}

WangSet readWangSet(const XmlFile& file, pugi::xml_node node) {
  WangSet set{node.attribute("name").value()};
  if (node.attribute("type")) {
    const std::string type = file.text(node, "type");
    const auto* match = std::find(kWangTypeNames.begin(), kWangTypeNames.end(), lowerCase(type));
    if (match == kWangTypeNames.end()) {
      file.fail(node, formatted("unknown type {}; {}", inQuotes(type), suggestName(type, kWangTypeNames)));
    }
    set.type = static_cast<WangType>(match - kWangTypeNames.begin());
  }
  for (const pugi::xml_node colour : node.children("wangcolor")) {
    const std::string name =
        trimmed(colour.attribute("name").value()).empty() ? "" : file.text(colour, "name");
    set.colours.push_back({name, wangColour(colour.attribute("color").value(), name),
                           file.number(colour, "probability", 1e6, 1)});
  }
  for (const pugi::xml_node tile : node.children("wangtile")) {
    set.tiles.push_back(readWangTile(file, tile, static_cast<int>(set.colours.size())));
  }
  return set;
}

double probabilityOf(const JsonView& item) {
  const std::optional<JsonView> given = item.find("probability");
  return given ? given->number(0, 1e6) : 1;
}

WangSet readWangSet(const JsonView& source) {
  if (!source.find("colors") && (source.find("cornercolors") || source.find("edgecolors")))
    source.fail(kOldWangSet);
  const auto textOf = [](const JsonView& item, std::string_view key) {
    const std::optional<JsonView> given = item.find(key);
    return given ? given->text() : std::string();
  };
  WangSet set{textOf(source, "name")};
  if (const auto type = source.find("type")) set.type = static_cast<WangType>(type->choice(kWangTypeNames));
  for (const JsonView& colour : source.at("colors").items()) {
    const std::string name = textOf(colour, "name");
    set.colours.push_back({name, wangColour(textOf(colour, "color"), name), probabilityOf(colour)});
  }
  for (const JsonView& item : source.at("wangtiles").items()) {
    WangTile tile{item.at("tileid").integer(0, kMaxWangTileId)};
    const std::vector<std::int32_t> colours =
        item.at("wangid").column(8, 0, static_cast<double>(set.colours.size()));
    std::copy(colours.begin(), colours.end(), tile.colours.begin());
    set.tiles.push_back(tile);
  }
  return set;
}

}  // namespace

TiledTileset readTsx(const XmlFile& file) {
  const pugi::xml_node root = file.root();
  const auto size = [&](const char* name) { return file.integer(root, name, kMaxWangPixels, 0); };
  const pugi::xml_node image = root.child("image");
  TiledTileset tiled{file.source(),     image.attribute("source") ? file.text(image, "source") : "",
                     size("tilewidth"), size("tileheight"),
                     size("spacing"),   size("margin"),
                     size("columns")};
  const pugi::xml_node transformations = root.child("transformations");
  tiled.flipsAcross = file.flag(transformations, "hflip");
  tiled.flipsDown = file.flag(transformations, "vflip");
  tiled.rotates = file.flag(transformations, "rotate");
  tiled.prefersUntransformed = file.flag(transformations, "preferuntransformed");
  for (const pugi::xml_node tile : root.children("tile")) {
    const int id = file.integer(tile, "id", kMaxWangTileId);
    tiled.probabilities[id] = file.number(tile, "probability", 1e6, 1);
    if (tile.child("image").attribute("source"))
      tiled.tileImages[id] = file.text(tile.child("image"), "source");
  }
  for (const pugi::xml_node set : root.child("wangsets").children("wangset"))
    tiled.sets.push_back(readWangSet(file, set));
  return tiled;
}

TiledTileset readTsj(const JsonView& document, const std::string& source) {
  const auto size = [&](std::string_view key) {
    const std::optional<JsonView> given = document.find(key);
    return given ? given->integer(0, kMaxWangPixels) : 0;
  };
  const auto allows = [&](std::string_view key) {
    const std::optional<JsonView> transformations = document.find("transformations");
    return transformations && transformations->find(key) && transformations->at(key).flag();
  };
  const std::optional<JsonView> image = document.find("image");
  TiledTileset tiled{source,
                     image ? image->text() : "",
                     size("tilewidth"),
                     size("tileheight"),
                     size("spacing"),
                     size("margin"),
                     size("columns"),
                     allows("hflip"),
                     allows("vflip"),
                     allows("rotate"),
                     allows("preferuntransformed")};
  if (const auto tiles = document.find("tiles")) {
    for (const JsonView& tile : tiles->items()) {
      const int id = tile.at("id").integer(0, kMaxWangTileId);
      tiled.probabilities[id] = probabilityOf(tile);
      if (const auto own = tile.find("image")) tiled.tileImages[id] = own->text();
    }
  }
  if (const auto sets = document.find("wangsets")) {
    for (const JsonView& set : sets->items()) tiled.sets.push_back(readWangSet(set));
  }
  return tiled;
}

}  // namespace mapgen::endless
