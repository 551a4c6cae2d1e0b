#include "formats/tiled/sprites.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "endless/tilesets/tiled_tiles.hpp"
#include "formats/common/mapping.hpp"
#include "render/board/pieces.hpp"
#include "render/board/tiles.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/canvas/shifted_painter.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/sites.hpp"
#include "render/scenery/scenery_picture.hpp"
#include "render/world/symbols.hpp"

namespace mapgen {
namespace {

constexpr Colour kClearPixel{0, 0, 0, 0};
constexpr Colour kBoardGround = rgb(0x1d2530);
constexpr Colour kNumberToken = rgb(0x5a4632);
constexpr Colour kBlockedShade = rgb(0xd92b2b, 110);
constexpr std::uint8_t kOverlayAlpha = 128;

/// Colours every pixel that the cell touches, since soft edges would let the background through between
/// tiles.
Image cellSprite(const CellShape& shape, const std::function<Colour(Vec2)>& colourAt) {
  Image image(shape.layout().width, shape.spriteHeight(), kClearPixel);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Vec2 at = Vec2{x + 0.5, y + 0.5} - shape.middle();
      bool touched = true;
      for (int side = 0; side < shape.sides(); ++side) {
        const Vec2 along = shape.corner(side + 1) - shape.corner(side);
        touched = touched &&
                  cross(along, at - shape.corner(side)) + (std::abs(along.x) + std::abs(along.y)) / 2 > 0;
      }
      if (touched) image.at(x, y) = colourAt(at);
    }
  }
  return image;
}

Image solidSprite(const CellShape& shape, Colour colour) {
  return cellSprite(shape, [colour](Vec2) { return colour; });
}

/// A square picture laid flat on a square, oblong or diamond.
Image laidFlat(const CellShape& shape, const Image& square) {
  const tiled::Layout& layout = shape.layout();
  const Vec2 cell = layout.centre({1, 1}) - layout.centre({0, 0});
  const auto pixel = [&](double share) {
    return std::clamp(floorToInt((share + 0.5) * square.width), 0, square.width - 1);
  };
  return cellSprite(shape, [&](Vec2 at) {
    const Vec2 position = layout.positionOf(at);
    return square.at(pixel(position.x / cell.x), pixel(position.y / cell.y));
  });
}

/// `draw` gets a painter in tile widths, with 0,0 where a symbol stands.
Image symbolSprite(const CellShape& shape, const Painter::Drawing& draw) {
  return paintSprite(shape, [&](Painter& painter) {
    ShiftedPainter sized(painter, shape.symbolPlace() - shape.middle(), shape.symbolSize());
    draw(sized);
  });
}

Sprite entrySprite(const LegendEntry& entry, Image image) {
  Sprite sprite{entry.id, {entry.id}, std::move(image), Json::object(), &entry};
  if (!classOf(entry).empty()) sprite.keys.emplace_back(classOf(entry));
  return sprite;
}

/// Makes a sprite for every legend entry, used or not, so that tile ids are the same on every seed.
SpriteLayer legendSprites(const Layer& layer, const std::function<Image(const LegendEntry&)>& draw) {
  SpriteLayer result{layer.name, layer.name, {}, layer.values.raw()};
  for (const LegendEntry& entry : layer.legend) result.sprites.push_back(entrySprite(entry, draw(entry)));
  return result;
}

SpriteLayer obstacleSprites(const Map& map, const CellShape& shape) {
  SpriteLayer layer{"obstacles", "obstacles", {}, {}, LayerForm::obstacles};
  const IconSet icons(map.recipe.preset);
  std::map<std::string, int> known;
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    const ZoneSet* own = findBy(map.scenery.zones[obstacle.zone].sets, obstacle.set, &ZoneSet::id);
    const ZoneSet set = own != nullptr ? *own : ZoneSet{obstacle.set, obstacle.type};
    layer.choices.push_back(spriteIndex(layer, known, set.id + toHex(set.colour), [&] {
      return Sprite{set.id, {set.id, set.type}, paintSprite(shape, [&](Painter& painter) {
                      drawSetSample(painter, icons, set, shape.symbolPlace() - shape.middle(),
                                    0.9 * shape.symbolSize());
                    })};
    }));
  }
  return layer;
}

SpriteLayer siteSprites(const Map& map, const CellShape& shape) {
  SpriteLayer layer{"sites", "sites", {}, {}, LayerForm::sites};
  const IconSet icons(map.recipe.preset);
  std::map<std::string, int> known;
  const auto draw = [&](const LegendEntry& type) {
    return paintSprite(shape, [&](Painter& painter) {
      if (map.kind == Kind::board) {
        drawBorderPiece(painter, icons, type, {}, 0.24 * shape.symbolSize());
      } else {
        drawSiteSymbol(painter, icons, type, shape.symbolPlace() - shape.middle(), 0.85 * shape.symbolSize());
      }
    });
  };
  for (const LegendEntry& type : map.siteTypes)
    spriteIndex(layer, known, type.id, [&] { return entrySprite(type, draw(type)); });
  for (const Site& site : map.sites)
    layer.choices.push_back(spriteIndex(layer, known, site.type, [&] {
      return Sprite{site.type, {site.type}, draw(siteTypeOf(map, site.type))};
    }));
  return layer;
}

void addStanding(std::vector<SpriteLayer>& layers, const Map& map, const CellShape& shape) {
  if (map.findLayer("road") != nullptr) layers.push_back(roadSprites(map, shape));
  if (!map.scenery.obstacles.empty()) layers.push_back(obstacleSprites(map, shape));
}

std::vector<SpriteLayer> worldSprites(const Map& map, const CellShape& shape) {
  const auto ground = [&](const LegendEntry& entry) { return solidSprite(shape, entry.colour); };
  std::vector<SpriteLayer> layers{legendSprites(map.layer("terrain"), ground)};
  layers.push_back(riverSprites(map, shape));
  const IconSet icons(map.recipe.preset);
  // Each symbol has its own part of the tile, so that all three can be seen on one.
  const auto addSymbols = [&](std::string_view name, Vec2 offset, double size,
                              void (*draw)(Painter&, const IconSet&, const LegendEntry&)) {
    layers.push_back(legendSprites(map.layer(name), [&](const LegendEntry& entry) {
      if (entry.symbol == "ice") return solidSprite(shape, withAlpha(entry.colour, 220));
      return symbolSprite(shape, [&](Painter& painter) {
        ShiftedPainter sized(painter, offset, size);
        if (entry.id != "flat") draw(sized, icons, entry);
      });
    }));
  };
  addSymbols("relief", {0, -0.1}, 0.9, drawLandSymbol);
  addSymbols("feature", {-0.04, 0.08}, 0.8, drawLandSymbol);
  addStanding(layers, map, shape);
  addSymbols("resource", {0.17, 0.15}, 0.75, drawResourceSymbol);
  return layers;
}

Image boardSprite(const Grid& grid, const IconSet& icons, const CellShape& shape, const LegendEntry& entry) {
  const bool squares = grid.shape() == Shape::square;
  const int width = shape.layout().width;
  Image image = squares ? Image(width, width, kBoardGround) : solidSprite(shape, kBoardGround);
  RasterPainter painter(image);
  drawBoardTile(painter, icons, grid, entry, {image.width / 2.0, image.height / 2.0},
                std::min(image.width * grid.columnWidth(), image.height * grid.rowHeight()));
  return squares ? laidFlat(shape, image) : image;
}

SpriteLayer numberSprites(const Layer& numbers, const CellShape& shape) {
  SpriteLayer layer{numbers.name, numbers.name};
  std::map<int, int> known;
  for (const int number : numbers.values) {
    const std::string text = std::to_string(number);
    const auto draw = [&](Painter& painter) {
      drawMarker(painter, shape.corner(1) * 0.25 + shape.corner(2) * 0.25, 0.15 * shape.symbolSize(), text,
                 kNumberToken);
    };
    const auto make = [&] {
      return Sprite{text, {text}, paintSprite(shape, draw), Json::object({{"number", number}})};
    };
    layer.choices.push_back(number == 0 ? -1 : spriteIndex(layer, known, number, make));
  }
  return layer;
}

/// On a diamond, what stands on a tile stays upright.
Image endlessSprite(const CellShape& shape, const endless::TileArt& art, int entry, int variant) {
  const int width = shape.layout().width;
  if (!shape.isometric()) return laidFlat(shape, art.sprite(entry, variant, width));
  Image image = laidFlat(shape, art.ground(entry, variant, width));
  const endless::PropSprite prop = drawPropSprite(art.look(entry), variant, 0.8 * shape.symbolSize());
  RasterPainter(image).paste(prop.body, width / 2 + prop.left, floorToInt(shape.symbolPlace().y) + prop.top);
  return image;
}

SpriteLayer endlessSprites(const Map& map, const CellShape& shape, const endless::TileArt& art) {
  const Layer& tiles = map.layer("tile");
  SpriteLayer layer{tiles.name, tiles.name};
  std::vector<int> firstSprite;
  for (int entry = 0; entry < art.entryCount(); ++entry) {
    firstSprite.push_back(static_cast<int>(layer.sprites.size()));
    for (int variant = 0; variant < art.variantCount(entry); ++variant) {
      layer.sprites.push_back(entrySprite(tiles.legend[entry], endlessSprite(shape, art, entry, variant)));
      layer.sprites.back().properties.set("variant", variant);
    }
  }
  const Layer& variants = map.layer("variant");
  for (const TileId tile : map.grid.tiles())
    layer.choices.push_back(firstSprite[tiles.values[tile]] +
                            variants.values[tile] % art.variantCount(tiles.values[tile]));
  return layer;
}

/// A layer for each that the sample had, or one for a Wang set.
std::vector<SpriteLayer> paintedSprites(const Map& map, const tiled::PaintedMap& source) {
  const Layer& tiles = map.layer("tile");
  std::map<int, SpriteLayer> layers;
  for (std::size_t entry = 0; entry < tiles.legend.size(); ++entry) {
    for (const auto& [index, cell] : endless::cellsOf(tiles.legend[entry])) {
      if (cell.tileset >= std::ssize(source.tilesets)) continue;
      layers[index].sprites.resize(tiles.legend.size());
      (layers[index].sprites[entry] = entrySprite(tiles.legend[entry], {})).painted = cell;
    }
  }
  std::vector<SpriteLayer> result;
  for (auto& [index, layer] : layers) {
    const bool named = layers.size() > 1 && index < std::ssize(source.layers);
    layer.name = named                              ? source.layers[index].name
                 : index == 0 || layers.size() == 1 ? tiles.name
                                                    : formatted("{} {}", tiles.name, index + 1);
    layer.table = tiles.name;
    if (named) layer.opacity = source.layers[index].opacity;
    for (const std::int32_t entry : tiles.values)
      layer.choices.push_back(layer.sprites[entry].painted ? entry : -1);
    result.push_back(std::move(layer));
  }
  return result;
}

/// Adds hidden layers for what a game can use but would cover the map: the remaining layers with a legend,
/// and the blocked tiles of an endless map.
void addHidden(std::vector<SpriteLayer>& layers, const Map& map, const CellShape& shape) {
  for (const Layer& layer : map.layers) {
    if (!layer.hasLegend || contains(layers, layer.name, &SpriteLayer::table)) continue;
    layers.push_back(legendSprites(layer, [&](const LegendEntry& entry) {
      return solidSprite(shape, withAlpha(entry.colour, kOverlayAlpha));
    }));
    layers.back().visible = false;
  }
  if (const Layer* passable = map.findLayer("passable"); passable != nullptr && map.kind == Kind::endless) {
    SpriteLayer& layer =
        layers.emplace_back(SpriteLayer{.name = passable->name, .table = passable->name, .visible = false});
    layer.sprites.push_back(
        {"blocked", {"blocked"}, solidSprite(shape, kBlockedShade), Json::object({{"passable", false}})});
    for (const std::int32_t open : passable->values) layer.choices.push_back(open != 0 ? -1 : 0);
  }
}

}  // namespace

Image paintSprite(const CellShape& shape, const Painter::Drawing& draw) {
  Image image(shape.layout().width, shape.spriteHeight(), kClearPixel);
  RasterPainter raster(image);
  ShiftedPainter painter(raster, shape.middle());
  draw(painter);
  return image;
}

std::vector<SpriteLayer> drawSprites(const Map& map, const CellShape& shape, const endless::TileArt* art,
                                     bool painted) {
  std::vector<SpriteLayer> layers;
  if (map.kind == Kind::world) {
    layers = worldSprites(map, shape);
  } else if (map.kind == Kind::board) {
    const IconSet icons(map.recipe.preset);
    layers.push_back(legendSprites(map.layer("tile"), [&](const LegendEntry& entry) {
      return boardSprite(map.grid, icons, shape, entry);
    }));
  } else if (painted) {
    layers = paintedSprites(map, *art->imported().source());
  } else {
    layers.push_back(endlessSprites(map, shape, *art));
  }
  if (map.kind != Kind::world) addStanding(layers, map, shape);
  if (const Layer* numbers = map.findLayer("number"); numbers != nullptr && map.kind == Kind::board)
    layers.push_back(numberSprites(*numbers, shape));
  if (!map.sites.empty()) layers.push_back(siteSprites(map, shape));
  addHidden(layers, map, shape);
  return layers;
}

}  // namespace mapgen
