#include "render/scenery/scenery_picture.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/random.hpp"
#include "core/ranges.hpp"
#include "geometry/paths.hpp"
#include "geometry/space.hpp"
#include "obstacles/looks.hpp"
#include "render/canvas/icon_pen.hpp"
#include "render/canvas/palette.hpp"
#include "render/canvas/shifted_painter.hpp"

namespace mapgen {
namespace {

using obstacles::ObjectType;

constexpr int kSpriteVariants = 4;
constexpr std::array<double, kSpriteVariants> kSpriteHeights{1, 1.14, 0.92, 1.06};
/// In tiles. Only a damaged map goes beyond these.
constexpr int kLargestSpan = 24;
constexpr int kLargestDrawnLake = 256;
constexpr Colour kBlockedGround = rgb(0x1c2418, 84);
/// Below this many pixels a tile, a drawing would be a smudge.
constexpr double kLeastSpritePixels = 3;
/// How far drawings stray from their tiles' centres, in tiles.
constexpr double kLooseSpriteShake = 0.35;

/// How an obstacle set is drawn. Its type decides how the icon is laid out on a tile.
struct SetLook {
  const Icon* icon;
  Colour colour;
  ObjectType type;
  bool isWater;  ///< the built-in pond, which joins up over several tiles
};

SetLook lookOfSet(const IconSet& icons, const ZoneSet& set) {
  const auto& types = obstacles::kTypeNames;
  const auto type =
      static_cast<ObjectType>(std::find(types.begin(), types.end() - 1, set.type) - types.begin());
  obstacles::Look look{set.symbol, set.colour};
  // A damaged or newer map may name a symbol that we do not have.
  if (icons.find(IconFamily::scenery, look.symbol, set.id) == nullptr) look = guessLook(set.id, type, {});
  const Icon* icon = icons.find(IconFamily::scenery, look.symbol, set.id);
  return {icon, look.colour, type, icon == IconSet().find(IconFamily::scenery, "pond")};
}

/// An obstacle that blocks fills its tile. One that only decorates is smaller and off centre.
void drawSprite(Painter& painter, const SetLook& look, Vec2 at, double size, int variant, bool blocks) {
  constexpr std::array<Vec2, kSpriteVariants> kNudges{
      {{-0.1, 0.06}, {0.12, -0.04}, {0.04, 0.12}, {-0.06, -0.1}}};
  const auto draw = [&](Vec2 offset, double scale) {
    drawIcon(painter, *look.icon, at + offset * size, size * scale,
             {.main = look.colour, .variant = variant, .stream = Stream(variant)});
  };
  if (look.type == ObjectType::mountain) {
    draw(kNudges[variant] * 0.3, kSpriteHeights[variant] * (blocks ? 1.12 : 0.95));
  } else if (look.type == ObjectType::tree) {
    size *= blocks ? 1.12 : 0.92;
    const double side = variant % 2 == 0 ? 1 : -1;
    const bool three = blocks || variant < 2;
    if (three) draw({-0.02 * side, -0.22}, 0.74);
    draw({0.23 * side, three ? 0.04 : -0.12}, 0.74);
    draw({-0.2 * side, 0.08}, 0.82);
  } else if (blocks || look.type <= ObjectType::crater) {
    draw({}, blocks || look.isWater ? 1.05 : 0.85);
  } else {
    draw(kNudges[variant], 0.66);
  }
}

/// The drawings of one picture, and which is on each tile.
class SpriteSheet {
 public:
  SpriteSheet(Painter& painter, const Map& map, const View& view, SceneryStyle style)
      : painter_(painter),
        grid_(map.grid),
        icons_(map.recipe.preset),
        view_(view),
        loose_(style == SceneryStyle::loose && view.scale >= kLeastSpritePixels),
        placed_(grid_.tileCount()) {}

  void add(const Obstacle& obstacle, const ZoneSet& set) {
    if (obstacle.footprint.empty()) return;
    const int tiles = static_cast<int>(obstacle.footprint.size());
    const int span = loose_ && set.type == nameOf(ObjectType::mountain) ? tiles : 1;
    const auto [known, isNew] = indexOf_.try_emplace(
        {set.id, set.symbol, set.colour.red << 16 | set.colour.green << 8 | set.colour.blue, span,
         obstacle.blocks},
        static_cast<int>(sprites_.size()));
    if (isNew) sprites_.push_back(makeSprite(set, span, obstacle.blocks));
    const SetLook& look = sprites_[known->second].look;
    if (look.isWater && tiles > 1 && tiles <= kLargestDrawnLake && view_.scale >= kLeastSpritePixels) {
      drawLake(obstacle, look.colour);
    } else if (span > 1) {
      const Coord last = obstacle.footprint.back();
      Vec2 middle;
      for (const Coord at : obstacle.footprint)
        middle = middle + Vec2{1.0 * (at.x - last.x), 1.0 * (at.y - last.y)} * (1.0 / tiles);
      placed_[grid_.at(last)] = {known->second, static_cast<float>(middle.x), static_cast<float>(middle.y)};
    } else {
      for (const Coord at : obstacle.footprint) placed_[grid_.at(at)] = {known->second};
    }
  }

  void draw() const {
    std::vector<TileId> tiles =
        idsWhere(grid_.tiles(), [&](TileId tile) { return placed_[tile].sprite >= 0; });
    // A row of flat-top hexes is not level.
    std::stable_sort(tiles.begin(), tiles.end(),
                     [&](TileId a, TileId b) { return grid_.centre(a).y < grid_.centre(b).y; });
    for (const TileId tile : tiles) {
      const Placed& placed = placed_[tile];
      Random random{Stream(tile.index())};
      const int variant = random.below(kSpriteVariants);
      const Vec2 shake = randomOffset(random, loose_ ? kLooseSpriteShake : 0);
      const Vec2 at = grid_.centre(tile) + Vec2{placed.x, placed.y} + shake;
      view_.eachCopy(grid_, at, 1, [&](Vec2 pixel) { stampSprite(sprites_[placed.sprite], variant, pixel); });
    }
  }

 private:
  struct Sprite {
    SetLook look;
    bool blocks;
    double pixels;
    std::array<std::string, kSpriteVariants> keys;
  };
  struct Placed {
    int sprite = -1;
    float x = 0;  ///< from the tile's centre
    float y = 0;
  };

  Sprite makeSprite(const ZoneSet& set, int span, bool blocks) const {
    const double size = loose_ ? 1.35 * std::sqrt(std::min(span, kLargestSpan)) : 1;
    Sprite sprite{lookOfSet(icons_, set), blocks, size * view_.scale, {}};
    for (int variant = 0; variant < kSpriteVariants; ++variant) {
      sprite.keys[variant] = formatted("obstacle-{}-{}-{}-{}-{}-{:.2f}", set.id, set.symbol,
                                       toHex(set.colour), variant, blocks, sprite.pixels);
    }
    return sprite;
  }

  void stampSprite(const Sprite& sprite, int variant, Vec2 pixel) const {
    const double size = sprite.pixels;
    const SetLook& look = sprite.look;
    if (size < kLeastSpritePixels) {
      if (sprite.blocks || look.type <= ObjectType::lake)
        painter_.rectangle(Rect::around(pixel, size / 2), darker(look.colour, 0.2));
      return;
    }
    const double reach = size * std::max(0.9, 1.3 * reachOf(*look.icon) + 0.1) + 1;
    painter_.stamp(sprite.keys[variant], pixel, reach, [&](Painter& target) {
      if (loose_ && look.type == ObjectType::tree) {
        drawIcon(target, *look.icon, {0, -0.1 * size}, size * kSpriteHeights[variant] * 1.1, {look.colour});
      } else {
        drawSprite(target, look, {}, size, variant, sprite.blocks);
      }
    });
  }

  /// One sheet of water from overlapping pools: every bank first, and then the water over them.
  void drawLake(const Obstacle& obstacle, Colour water) const {
    const Space space(grid_);
    const Vec2 origin = grid_.centre(grid_.at(obstacle.footprint.front()));
    std::vector<Vec2> pools;
    for (const Coord at : obstacle.footprint) {
      const TileId tile = grid_.at(at);
      const Vec2 centre = space.offset(origin, grid_.centre(tile));
      Random random{Stream(tile.index())};
      pools.push_back(centre + Vec2{0, random.uniform(-0.08, 0.08)});
      for (const TileId next : grid_.sides(tile)) {
        if (next < tile || !contains(obstacle.footprint, grid_.coord(next))) continue;
        const Vec2 halfway = centre + space.offset(grid_.centre(tile), grid_.centre(next)) * 0.5;
        pools.push_back(halfway + Vec2{0, random.uniform(-0.14, 0.14)});
      }
    }
    const Vec2 radii = obstacle.footprint.size() > 2 ? Vec2{0.46, 0.4} : Vec2{0.38, 0.28};
    view_.eachCopy(grid_, origin, static_cast<double>(obstacle.footprint.size()), [&](Vec2 pixel) {
      ShiftedPainter sized(painter_, pixel, view_.scale);
      for (const Vec2 pool : pools) sized.ellipse(pool, radii + Vec2{0.05, 0.05}, darker(water, 0.4));
      for (const Vec2 pool : pools) sized.ellipse(pool, radii, darker(water, 0.12));
      for (const Vec2 pool : pools) sized.ellipse(pool + Vec2{0.01, 0.04}, radii - Vec2{0.03, 0.04}, water);
    });
  }

  Painter& painter_;
  const Grid& grid_;
  IconSet icons_;
  const View& view_;
  bool loose_;
  PerTile<Placed> placed_;
  std::vector<Sprite> sprites_;
  std::map<std::tuple<std::string_view, std::string_view, int, int, bool>, int> indexOf_;
};

/// Dark ground under all that blocks, so that a wall reads as one band and a pass as a gap in it.
void shadeBlockedGround(Painter& painter, const Grid& grid, const View& view, const Scenery& scenery) {
  if (std::ranges::none_of(scenery.obstacles, &Obstacle::blocks)) return;
  const PerTile<Flag> blocked = tilesUnderScenery(grid, scenery, SceneryShown::blocking);
  for (const TileId tile : grid.tiles()) {
    if (blocked[tile] == 0) continue;
    view.eachCopy(grid, grid.centre(tile), 1,
                  [&](Vec2 pixel) { painter.polygon(view.shapeAt(grid, pixel), kBlockedGround); });
  }
}

}  // namespace

const ZoneSet* setOf(const Scenery& scenery, const Obstacle& obstacle) {
  const bool known = obstacle.zone >= 0 && obstacle.zone < std::ssize(scenery.zones);
  return known ? findBy(scenery.zones[obstacle.zone].sets, obstacle.set, &ZoneSet::id) : nullptr;
}

void drawScenery(Painter& painter, const View& view, const Map& map, SceneryStyle style) {
  const Scenery& scenery = map.scenery;
  if (scenery.obstacles.empty()) return;
  if (style == SceneryStyle::tiles) shadeBlockedGround(painter, map.grid, view, scenery);
  SpriteSheet sheet(painter, map, view, style);
  for (const Obstacle& obstacle : scenery.obstacles) {
    if (const ZoneSet* set = setOf(scenery, obstacle)) sheet.add(obstacle, *set);
  }
  sheet.draw();
}

void drawSetSample(Painter& painter, const IconSet& icons, const ZoneSet& set, Vec2 at, double size) {
  drawSprite(painter, lookOfSet(icons, set), at, size * 0.9, 0, true);
}

PerTile<Flag> tilesUnderScenery(const Grid& grid, const Scenery& scenery, SceneryShown shown) {
  PerTile<Flag> covered(grid.tileCount());
  for (const Obstacle& obstacle : scenery.obstacles) {
    if (shown == SceneryShown::blocking && !obstacle.blocks) continue;
    for (const Coord at : obstacle.footprint) covered[grid.at(at)] = 1;
  }
  return covered;
}

}  // namespace mapgen
