#include "render/scenery/scenery_picture.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/random.hpp"
#include "geometry/space.hpp"
#include "render/scenery/art.hpp"

namespace mapgen {
namespace {

using obstacles::Look;
using obstacles::Symbol;
using scenery_art::Pen;

constexpr int kSpriteVariants = 4;
constexpr std::array<double, kSpriteVariants> kSpriteHeights{1, 1.14, 0.92, 1.06};
/// In tiles. Only a damaged map goes beyond these.
constexpr int kLargestSpan = 24;
constexpr int kLargestDrawnLake = 256;
constexpr Colour kBlockedGround = rgb(0x1c2418, 84);
/// Below this many pixels a tile, a drawing would be a smudge.
constexpr double kLeastSpritePixels = 3;
constexpr double kAtlasSpriteGrowth = 1.28;
// How far drawings stray from their tiles' centres, in tiles.
constexpr double kAtlasSpriteShake = 0.13;
constexpr double kLooseSpriteShake = 0.35;

/// A damaged or newer map may name a symbol that we do not have.
Look lookOfSet(const ZoneSet& set) {
  const auto& symbols = obstacles::kSymbolNames;
  if (const auto match = std::find(symbols.begin(), symbols.end(), set.symbol); match != symbols.end())
    return {static_cast<Symbol>(match - symbols.begin()), set.colour};
  const auto& types = obstacles::kTypeNames;
  const auto type = std::find(types.begin(), types.end() - 1, set.type);
  return obstacles::guessLook(set.id, static_cast<obstacles::ObjectType>(type - types.begin()), {});
}

/// One sheet of water from overlapping pools: every bank first, and then the water over them.
void drawWater(const Pen& pen, Points pools, Vec2 radii) {
  for (const Vec2 pool : pools) pen.oval(pool, radii + Vec2{0.05, 0.05}, darker(pen.main, 0.4));
  for (const Vec2 pool : pools) pen.oval(pool, radii, darker(pen.main, 0.12));
  for (const Vec2 pool : pools) pen.oval(pool + Vec2{0.01, 0.04}, radii - Vec2{0.03, 0.04}, pen.main);
  pen.stroke({pools.front() + Vec2{-0.1, 0}, pools.front() + Vec2{0.1, 0}}, 0.05, lighter(pen.main, 0.55));
}

void drawGrove(const Pen& pen, Symbol symbol, int variant, bool dense) {
  const double side = variant % 2 == 0 ? 1 : -1;
  if (dense || variant < 2) scenery_art::drawTree(pen.moved({-0.02 * side, -0.22}, 0.74), symbol);
  scenery_art::drawTree(pen.moved({0.23 * side, variant < 2 || dense ? 0.04 : -0.12}, 0.74), symbol);
  scenery_art::drawTree(pen.moved({-0.2 * side, 0.08}, 0.82), symbol);
}

/// What blocks fills its tile; mere scenery is smaller, and off the centre.
void drawSprite(const Pen& pen, Symbol symbol, int variant, bool blocks) {
  constexpr std::array<Vec2, kSpriteVariants> kNudges{
      {{-0.1, 0.06}, {0.12, -0.04}, {0.04, 0.12}, {-0.06, -0.1}}};
  if (symbol <= Symbol::spire) {
    scenery_art::drawMountain(
        pen.moved(kNudges[variant] * 0.3, kSpriteHeights[variant] * (blocks ? 1.12 : 0.95)), symbol);
  } else if (symbol <= Symbol::toadstool) {
    drawGrove(pen.moved({}, blocks ? 1.12 : 0.92), symbol, variant, blocks);
  } else if (symbol == Symbol::pond) {
    drawWater(pen, {{-0.12, -0.06}, {0.14, 0.08}}, {0.3, 0.2});
  } else if (blocks || symbol <= Symbol::chasm) {
    scenery_art::drawSmallThing(pen.moved({}, blocks ? 1.05 : 0.85), symbol);
  } else {
    scenery_art::drawSmallThing(pen.moved(kNudges[variant], 0.66), symbol);
  }
}

/// The drawings of one picture, and which is on each tile.
class SpriteSheet {
 public:
  SpriteSheet(Painter& painter, const Grid& grid, const View& view, SceneryStyle style)
      : painter_(painter),
        grid_(grid),
        view_(view),
        loose_(style == SceneryStyle::loose && view.scale >= kLeastSpritePixels),
        growth_(style == SceneryStyle::atlas ? kAtlasSpriteGrowth : 1),
        shake_(loose_                         ? kLooseSpriteShake
               : style == SceneryStyle::atlas ? kAtlasSpriteShake
                                              : 0),
        placed_(grid.tileCount()) {}

  void add(const Obstacle& obstacle, const ZoneSet& set) {
    if (obstacle.footprint.empty()) return;
    const int tiles = static_cast<int>(obstacle.footprint.size());
    const int span = loose_ && set.type == nameOf(obstacles::ObjectType::mountain) ? tiles : 1;
    const auto [known, isNew] = indexOf_.try_emplace(
        {set.id, set.symbol, set.colour.red << 16 | set.colour.green << 8 | set.colour.blue, span,
         obstacle.blocks},
        static_cast<int>(sprites_.size()));
    if (isNew) sprites_.push_back(makeSprite(lookOfSet(set), span, obstacle.blocks));
    const Look& look = sprites_[known->second].look;
    if (look.symbol == Symbol::pond && tiles > 1 && tiles <= kLargestDrawnLake &&
        view_.scale >= kLeastSpritePixels) {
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
    std::vector<TileId> tiles;
    for (const TileId tile : grid_.tiles()) {
      if (placed_[tile].sprite >= 0) tiles.push_back(tile);
    }
    // A row of flat-top hexes is not level.
    std::stable_sort(tiles.begin(), tiles.end(),
                     [&](TileId a, TileId b) { return grid_.centre(a).y < grid_.centre(b).y; });
    for (const TileId tile : tiles) {
      const Placed& placed = placed_[tile];
      Random random{Stream(tile.index())};
      const int variant = random.below(kSpriteVariants);
      Vec2 at = grid_.centre(tile) + Vec2{placed.x, placed.y};
      at.x += random.uniform(-shake_, shake_);
      at.y += random.uniform(-shake_, shake_);
      view_.eachCopy(grid_, at, 1, [&](Vec2 pixel) { stampSprite(sprites_[placed.sprite], variant, pixel); });
    }
  }

 private:
  struct Sprite {
    Look look;
    bool blocks;
    double pixels;
    std::array<std::string, kSpriteVariants> keys;
  };
  struct Placed {
    int sprite = -1;
    float x = 0;  ///< from the tile's centre
    float y = 0;
  };

  Sprite makeSprite(Look look, int span, bool blocks) const {
    const double size = loose_ ? 1.35 * std::sqrt(std::min(span, kLargestSpan)) : growth_;
    Sprite sprite{look, blocks, size * view_.scale, {}};
    for (int variant = 0; variant < kSpriteVariants; ++variant) {
      sprite.keys[variant] =
          formatted("obstacle-{}-{}-{}{}-{:.2f}", static_cast<int>(look.symbol), toHex(look.colour).substr(1),
                    variant, blocks ? "b" : "", sprite.pixels);
    }
    return sprite;
  }

  void stampSprite(const Sprite& sprite, int variant, Vec2 pixel) const {
    const double size = sprite.pixels;
    const Symbol symbol = sprite.look.symbol;
    if (size < kLeastSpritePixels) {
      if (sprite.blocks || symbol <= Symbol::pond)
        painter_.rectangle({pixel.x - size / 2, pixel.y - size / 2, size, size},
                           darker(sprite.look.colour, 0.2));
      return;
    }
    painter_.stamp(sprite.keys[variant], pixel, size * 0.9 + 1, [&](Painter& target) {
      const Pen pen(target, {}, size, sprite.look.colour);
      if (loose_ && symbol > Symbol::spire && symbol <= Symbol::toadstool) {
        scenery_art::drawTree(pen.moved({0, -0.1}, kSpriteHeights[variant] * 1.1), symbol);
      } else {
        drawSprite(pen, symbol, variant, sprite.blocks);
      }
    });
  }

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
        if (next < tile ||
            std::count(obstacle.footprint.begin(), obstacle.footprint.end(), grid_.coord(next)) == 0)
          continue;
        const Vec2 halfway = centre + space.offset(grid_.centre(tile), grid_.centre(next)) * 0.5;
        pools.push_back(halfway + Vec2{0, random.uniform(-0.14, 0.14)});
      }
    }
    const Vec2 radii = obstacle.footprint.size() > 2 ? Vec2{0.46, 0.4} : Vec2{0.38, 0.28};
    view_.eachCopy(grid_, origin, static_cast<double>(obstacle.footprint.size()),
                   [&](Vec2 pixel) { drawWater(Pen(painter_, pixel, view_.scale, water), pools, radii); });
  }

  Painter& painter_;
  const Grid& grid_;
  const View& view_;
  bool loose_;
  double growth_;
  double shake_;
  PerTile<Placed> placed_;
  std::vector<Sprite> sprites_;
  std::map<std::tuple<std::string_view, std::string_view, int, int, bool>, int> indexOf_;
};

/// Dark ground under all that blocks, so that a wall reads as one band and a pass as a gap in it.
void shadeBlockedGround(Painter& painter, const Grid& grid, const View& view, const Scenery& scenery) {
  const auto blocks = [](const Obstacle& obstacle) { return obstacle.blocks; };
  if (std::none_of(scenery.obstacles.begin(), scenery.obstacles.end(), blocks)) return;
  const PerTile<Flag> blocked = tilesUnderScenery(grid, scenery, SceneryShown::blocking);
  for (const TileId tile : grid.tiles()) {
    if (blocked[tile] == 0) continue;
    view.eachCopy(grid, grid.centre(tile), 1,
                  [&](Vec2 pixel) { painter.polygon(view.shapeAt(grid, pixel), kBlockedGround); });
  }
}

}  // namespace

void drawScenery(Painter& painter, const Grid& grid, const View& view, const Scenery& scenery,
                 SceneryStyle style) {
  if (scenery.obstacles.empty()) return;
  if (style == SceneryStyle::tiles) shadeBlockedGround(painter, grid, view, scenery);
  SpriteSheet sheet(painter, grid, view, style);
  for (const Obstacle& obstacle : scenery.obstacles) {
    if (style == SceneryStyle::atlas && !obstacle.blocks) continue;
    const std::vector<ZoneSet>& sets = scenery.zones[obstacle.zone].sets;
    const auto set =
        std::find_if(sets.begin(), sets.end(), [&](const ZoneSet& one) { return one.id == obstacle.set; });
    if (set != sets.end()) sheet.add(obstacle, *set);
  }
  sheet.draw();
}

void drawSetSample(Painter& painter, const ZoneSet& set, Vec2 at, double size) {
  const Look look = lookOfSet(set);
  drawSprite(Pen(painter, at, size * 0.9, look.colour), look.symbol, 0, true);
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
