#include "render/endless/scene.hpp"

#include "core/math.hpp"
#include "core/parallel.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/endless/lighting.hpp"
#include "render/scenery/scenery_picture.hpp"

namespace mapgen::endless {
namespace {

/// Below this many pixels a tile, a tile is its mean colour.
constexpr double kLeastDetailedScale = 2;
/// Larger sprites would cost much memory and show nothing more.
constexpr int kLargestSprite = 512;

struct TileSprites {
  Image ground;
  PropSprite prop;
};

/// Each tile and variant that a scene uses, drawn once.
class SpriteCache {
 public:
  SpriteCache(const Scene& scene, const TileArt& art, double scale) : scene_(scene), art_(art) {
    int count = 0;
    for (int entry = 0; entry < art.entryCount(); ++entry)
      firsts_.push_back(std::exchange(count, count + art.variantCount(entry)));
    sprites_.resize(count);
    for (int tile = 0; tile < std::ssize(scene.tiles); ++tile) {
      TileSprites& own = sprites_[firsts_[scene.tiles[tile]] + variantOf(tile)];
      if (own.ground.width == 0) own = draw(scene.tiles[tile], variantOf(tile), scale);
    }
  }

  const TileSprites& at(int tile) const { return sprites_[firsts_[scene_.tiles[tile]] + variantOf(tile)]; }

 private:
  int variantOf(int tile) const {
    return scene_.variants.empty() ? 0 : scene_.variants[tile] % art_.variantCount(scene_.tiles[tile]);
  }

  TileSprites draw(int entry, int variant, double scale) const {
    if (scale < kLeastDetailedScale) return {Image(1, 1, meanColour(art_.sprite(entry, variant, 8)))};
    const int pixels = std::min(-floorToInt(-scale), kLargestSprite);
    return {art_.ground(entry, variant, pixels),
            drawPropSprite(art_.look(entry), variant, std::min(scale, 2.0 * kLargestSprite))};
  }

  static Colour meanColour(const Image& image) {
    Colour mean = image.pixels[0];
    int seen = 0;
    for (const Colour pixel : image.pixels) mean = blend(mean, pixel, 1.0 / ++seen);
    return mean;
  }

  const Scene& scene_;
  const TileArt& art_;
  std::vector<int> firsts_;
  std::vector<TileSprites> sprites_;
};

void paintGround(Image& picture, const View& view, const Scene& scene, const SpriteCache& sprites, int jobs) {
  const auto left = static_cast<int>(view.area.x);
  const auto top = static_cast<int>(view.area.y);
  parallelFor(static_cast<int>(view.area.height), jobs, [&](int row) {
    const double y = std::min((row + 0.5) / view.scale, scene.height - 1e-6);
    const std::vector<Tint> tints = reliefAlong(scene, y);
    for (int column = 0; column < view.area.width; ++column) {
      const double x = std::min((column + 0.5) / view.scale, scene.width - 1e-6);
      const Image& ground = sprites.at(static_cast<int>(y) * scene.width + static_cast<int>(x)).ground;
      const auto within = [&](double at) {
        return static_cast<int>((at - static_cast<int>(at)) * ground.width);
      };
      const Colour colour = ground.at(within(x), within(y));
      picture.at(left + column, top + row) = tints.empty() ? colour : tinted(colour, tints, x);
    }
  });
}

void paintProps(Image& picture, const View& view, const Scene& scene, const SpriteCache& sprites,
                Image PropSprite::* part) {
  if (view.scale < kLeastDetailedScale) return;
  RasterPainter painter(picture);
  painter.clip(view.area);
  PerTile<Flag> covered;
  if (const Map* map = scene.decorated; map != nullptr && part == &PropSprite::body) {
    drawScenery(painter, view, *map);
    covered = tilesUnderScenery(map->grid, map->scenery);
  }
  for (int y = 0; y < scene.height; ++y) {
    for (int x = 0; x < scene.width; ++x) {
      const PropSprite& prop = sprites.at(y * scene.width + x).prop;
      if ((prop.*part).width == 0 || (!covered.empty() && covered[TileId(y * scene.width + x)])) continue;
      const Vec2 centre = view.toPixel({x + 0.5, y + 0.5});
      painter.paste(prop.*part, floorToInt(centre.x) + prop.left, floorToInt(centre.y) + prop.top);
    }
  }
}

}  // namespace

void paintScene(Image& picture, const View& view, const Scene& scene, const TileArt& art, bool night,
                int jobs) {
  const SpriteCache sprites(scene, art, view.scale);
  paintGround(picture, view, scene, sprites, jobs);
  paintProps(picture, view, scene, sprites, &PropSprite::body);
  if (!night) return;
  castNight(picture, view, scene, art);
  paintProps(picture, view, scene, sprites, &PropSprite::glow);
}

}  // namespace mapgen::endless
