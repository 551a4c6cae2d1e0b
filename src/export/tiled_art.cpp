#include "export/tiled_art.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "render/board/tiles.hpp"
#include "render/endless/tile_art.hpp"
#include "render/raster_painter.hpp"
#include "render/scenery/scenery_picture.hpp"
#include "render/shifted_painter.hpp"
#include "render/world/symbols.hpp"

namespace mapgen {
namespace {

constexpr Colour kClearPixel{0, 0, 0, 0};

/// `draw` gets the middle of the sprite.
Image paintSprite(const TileMetrics& metrics, const std::function<void(Painter&, Vec2)>& draw) {
  Image image(metrics.width, metrics.height, kClearPixel);
  RasterPainter painter(image);
  draw(painter, metrics.centre({0, 0}));
  return image;
}

/// Every pixel that the tile touches, since soft edges would let the background through between tiles.
Image solidSprite(const TileMetrics& metrics, Colour colour) {
  Image image(metrics.width, metrics.height, colour);
  const double tip = metrics.side == 0 ? 0 : (metrics.height - metrics.side) / 2.0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const double inset = tip * std::abs(2 * (x + 0.5) / image.width - 1);
      if (std::min(y + 1, image.height - y) <= inset) image.at(x, y) = kClearPixel;
    }
  }
  return image;
}

/// A sprite for every legend entry, used or not, so that tile ids are the same on every seed.
SpriteLayer legendSprites(const Layer& layer, const std::function<Image(const LegendEntry&)>& draw) {
  SpriteLayer result{layer.name, {}, layer.values.raw()};
  for (const LegendEntry& entry : layer.legend)
    result.sprites.push_back({entry.id, static_cast<int>(result.sprites.size()), draw(entry)});
  return result;
}

/// The sprites that differ, made when their key first comes up.
template <class Key, class Make>
int spriteIndex(SpriteLayer& layer, std::map<Key, int>& known, const Key& key, Make make) {
  const auto [entry, fresh] = known.try_emplace(key, static_cast<int>(layer.sprites.size()));
  if (fresh) layer.sprites.push_back(make());
  return entry->second;
}

struct RiverPiece {
  int downstream = -1;  ///< none at a mouth
  int inflows = 0;      ///< a bit for each direction
  bool navigable = false;
  auto operator<=>(const RiverPiece&) const = default;
};

Sprite riverSprite(const TileMetrics& metrics, RiverPiece piece) {
  const double width = metrics.width;
  const double row = metrics.rowStep();
  const std::array<Vec2, 6> sides{{{width / 2, 0},
                                   {width / 4, row / 2},
                                   {-width / 4, row / 2},
                                   {-width / 2, 0},
                                   {-width / 4, -row / 2},
                                   {width / 4, -row / 2}}};
  const Stroke water{rgb(0x2877c2), width * (piece.navigable ? 0.15 : 0.09)};
  Image image = paintSprite(metrics, [&](Painter& painter, Vec2 middle) {
    const Vec2 end = piece.downstream < 0 ? Vec2() : sides[piece.downstream];
    if (piece.inflows == 0) painter.line(middle, middle + end, water);
    for (int side = 0; side < 6; ++side) {
      if (((piece.inflows >> side) & 1) == 0) continue;
      std::vector<Vec2> bend;
      for (int step = 0; step <= (piece.downstream < 0 ? 1 : 8); ++step) {
        const double along = step / 8.0;
        bend.push_back(middle + sides[side] * ((1 - along) * (1 - along)) + end * (along * along));
      }
      painter.polyline(bend, water);
    }
  });
  return {
      piece.downstream < 0 ? "river_mouth" : "river", -1, std::move(image),
      Json::object(
          {{"downstream", piece.downstream}, {"inflows", piece.inflows}, {"navigable", piece.navigable}})};
}

SpriteLayer riverSprites(const Map& map, const TileMetrics& metrics) {
  const Layer* navigable = map.findLayer("navigable");
  PerTile<RiverPiece> pieces(map.grid.tileCount());
  for (const TileId tile : map.grid.tiles()) {
    const int direction = pieces[tile].downstream = map.layer("river").values[tile];
    if (direction < 0) continue;
    pieces[tile].navigable = navigable != nullptr && navigable->values[tile] != 0;
    if (const TileId next = map.grid.step(tile, direction); next.valid())
      pieces[next].inflows |= 1 << map.grid.opposite(direction);
  }
  SpriteLayer layer{"river"};
  std::map<RiverPiece, int> known;
  for (const RiverPiece& piece : pieces)
    layer.choices.push_back(piece == RiverPiece() ? -1 : spriteIndex(layer, known, piece, [&] {
      return riverSprite(metrics, piece);
    }));
  return layer;
}

SpriteLayer obstacleSprites(const Map& map, const TileMetrics& metrics) {
  SpriteLayer layer{"obstacles"};
  std::map<std::string, int> known;
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    const std::vector<ZoneSet>& sets = map.scenery.zones[obstacle.zone].sets;
    const auto own =
        std::find_if(sets.begin(), sets.end(), [&](const ZoneSet& set) { return set.id == obstacle.set; });
    const ZoneSet set = own != sets.end() ? *own : ZoneSet{obstacle.set, obstacle.type};
    layer.choices.push_back(spriteIndex(layer, known, set.id + toHex(set.colour), [&] {
      return Sprite{set.id, -1, paintSprite(metrics, [&](Painter& painter, Vec2 middle) {
                      drawSetSample(painter, set, middle, 0.9 * std::min(metrics.width, metrics.height));
                    })};
    }));
  }
  return layer;
}

std::vector<SpriteLayer> worldSprites(const Map& map, const TileMetrics& metrics) {
  const auto ground = [&](const LegendEntry& entry) { return solidSprite(metrics, entry.colour); };
  std::vector<SpriteLayer> layers{legendSprites(map.layer("terrain"), ground)};
  layers.push_back(riverSprites(map, metrics));
  // Each symbol has its own part of the hex, so that all three can be seen on one tile.
  const auto addSymbols = [&](std::string_view name, Vec2 offset, double size,
                              void (*draw)(Painter&, const LegendEntry&)) {
    layers.push_back(legendSprites(map.layer(name), [&](const LegendEntry& entry) {
      if (entry.symbol == "ice") return solidSprite(metrics, withAlpha(entry.colour, 220));
      return paintSprite(metrics, [&](Painter& painter, Vec2 middle) {
        const double tile = std::min(metrics.width, metrics.height);
        ShiftedPainter sized(painter, middle + offset * tile, size * tile);
        if (entry.id != "flat") draw(sized, entry);
      });
    }));
  };
  addSymbols("relief", {0, -0.1}, 0.9, drawLandSymbol);
  addSymbols("feature", {-0.04, 0.08}, 0.8, drawLandSymbol);
  addSymbols("resource", {0.17, 0.15}, 0.75, drawResourceSymbol);
  layers.push_back(legendSprites(map.layer("region"), [&](const LegendEntry& entry) {
    return solidSprite(metrics, withAlpha(entry.colour, 128));
  }));
  layers.back().visible = false;
  return layers;
}

SpriteLayer boardSprites(const Map& map, const TileMetrics& metrics) {
  return legendSprites(map.layer("tile"), [&](const LegendEntry& entry) {
    Image image = solidSprite(metrics, rgb(0x1d2530));
    RasterPainter painter(image);
    drawBoardTile(painter, map.grid, entry, metrics.centre({0, 0}),
                  std::min<double>(metrics.width, metrics.height * map.grid.rowHeight()));
    return image;
  });
}

SpriteLayer endlessSprites(const Map& map, const TileMetrics& metrics, FileSource& files) {
  const endless::TileArt art(map, files);
  const Layer& tiles = map.layer("tile");
  SpriteLayer layer{tiles.name};
  std::vector<int> firstSprite;
  for (int entry = 0; entry < art.entryCount(); ++entry) {
    firstSprite.push_back(static_cast<int>(layer.sprites.size()));
    for (int variant = 0; variant < art.variantCount(entry); ++variant) {
      const Image square = art.sprite(entry, variant, metrics.width);
      Image image(metrics.width, metrics.height);
      for (int y = 0; y < image.height; ++y)
        std::copy_n(&square.at(0, y * square.height / image.height), image.width, &image.at(0, y));
      layer.sprites.push_back(
          {tiles.legend[entry].id, entry, std::move(image), Json::object({{"variant", variant}})});
    }
  }
  const Layer& variants = map.layer("variant");
  for (const TileId tile : map.grid.tiles())
    layer.choices.push_back(firstSprite[tiles.values[tile]] +
                            variants.values[tile] % art.variantCount(tiles.values[tile]));
  return layer;
}

}  // namespace

int defaultTileWidth(const Map& map, FileSource& files) {
  if (map.kind != Kind::endless) return map.kind == Kind::board ? 128 : 64;
  const int native = endless::TileArt(map, files).nativePixels();
  return native == 0 ? 32 : std::min(native, 512);
}

TileSprites drawTileSprites(const Map& map, const TileMetrics& metrics, FileSource& files) {
  TileSprites art{{}, obstacleSprites(map, metrics)};
  if (map.kind == Kind::world) {
    art.layers = worldSprites(map, metrics);
  } else {
    art.layers.push_back(map.kind == Kind::board ? boardSprites(map, metrics)
                                                 : endlessSprites(map, metrics, files));
  }
  return art;
}

}  // namespace mapgen
