#include "render/world/zones/zones_picture.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/random.hpp"
#include "core/ranges.hpp"
#include "geometry/space.hpp"
#include "render/canvas/icon_pen.hpp"
#include "render/canvas/shifted_painter.hpp"
#include "render/layout/crop.hpp"
#include "render/overlays/curves.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/roads.hpp"
#include "render/overlays/sites.hpp"
#include "render/world/river_courses.hpp"
#include "render/world/symbols.hpp"
#include "render/world/zones/smooth_outlines.hpp"

namespace mapgen {
namespace {

constexpr Colour kParchment = rgb(0xf6ecd0);
constexpr Colour kPlanInk = rgb(0x2f2a22);
constexpr Colour kPlanSea = rgb(0x9dbfc4);
constexpr Colour kPlanRipple = rgb(0xe4f1ea, 70);
constexpr Colour kPlanRiver = rgb(0x5b9bb5);
constexpr Colour kWallGround = rgb(0x565640);
constexpr Colour kWallRock = rgb(0x9d957e);
constexpr Colour kWallTrees = rgb(0x6f9358);
constexpr Colour kPassColour = rgb(0xc4261d);
/// How far a terrain's colour fades into the parchment, so that all open ground is paler than any wall.
constexpr double kGroundFading = 0.52;

// In tiles.
constexpr double kHomeBandWidth = 0.3;
constexpr double kPlanRoadWidth = 0.27;
constexpr double kPlanSiteSize = 1.4;
constexpr double kPassDotRadius = 0.2;
constexpr double kGuardedPassRadius = 0.64;
// In pixels.
constexpr double kLeastWallIconPixels = 6;
constexpr double kLeastPlanSitePixels = 11;

Colour groundColour(const LegendEntry& terrain) { return blend(terrain.colour, kParchment, kGroundFading); }

void drawWallIcon(Painter& painter, const IconSet& icons, bool trees, int variant, Vec2 at, double size) {
  drawIcon(painter, icons.at(IconFamily::marks, trees ? "wall/trees" : "wall/rock"), at, size,
           {.main = trees ? kWallTrees : kWallRock, .variant = variant});
}

void drawPassMark(Painter& painter, Vec2 at, double radius) {
  painter.circle(at, radius * 1.14, kPassColour);
  painter.circle(at, radius * 0.8, kWhite);
}

class ZonesPicture {
 public:
  ZonesPicture(Painter& painter, const View& view, const WorldFacts& facts)
      : painter_(painter),
        inTiles_(painter, view.origin, view.scale),
        view_(view),
        facts_(facts),
        map_(facts.map()),
        grid_(facts.grid()),
        zones_(map_.findLayer("zone")),
        icons_(map_.recipe.preset),
        diagonalSteps_(grid_.diagonals() == Diagonals::yes) {}

  void paint(bool homes) {
    painter_.clip(view_.area);
    const std::vector<Outline> coasts =
        smoothOutlines(grid_, [&](TileId tile) { return facts_.isLand(tile); }, {diagonalSteps_});
    paintSea(coasts);
    paintGround(coasts);
    if (homes) paintHomes();
    paintWalls();
    paintRivers();
    stroke(coasts, {kPlanInk, 0.075});
    paintWallIcons();
    drawRoads(painter_, view_, map_, {std::max(kPlanRoadWidth, 2 / view_.scale), 0.12});
    paintPasses();
    paintWonders();
    drawSites(painter_, view_, map_, std::max(view_.scale * kPlanSiteSize, kLeastPlanSitePixels),
              SiteGlow::no);
  }

 private:
  bool isWall(TileId tile) const { return facts_.wall(tile) != WorldFacts::Wall::none; }
  bool isOpen(TileId tile) const { return facts_.isLand(tile) && !isWall(tile); }
  int zoneOf(TileId tile) const { return zones_ != nullptr && tile.valid() ? zones_->values[tile] : -1; }

  void stroke(const std::vector<Outline>& outlines, Stroke pen) {
    for (const Outline& outline : outlines) inTiles_.outline(outline, pen);
  }

  void paintSea(const std::vector<Outline>& coasts) {
    painter_.rectangle(view_.area, kPlanSea);
    for (const double width : {1.5, 0.7}) stroke(coasts, {kPlanRipple, width});
  }

  void paintGround(const std::vector<Outline>& coasts) {
    inTiles_.polygon(joinOutlines(coasts), kParchment);
    for (int terrain = 0; terrain < std::ssize(facts_.terrains()); ++terrain) {
      if (facts_.terrains()[terrain].is("water")) continue;
      const auto isOwn = [&](TileId tile) { return facts_.terrainIndex(tile) == terrain; };
      inTiles_.polygon(joinOutlines(smoothOutlines(grid_, isOwn, {diagonalSteps_})),
                       groundColour(facts_.terrains()[terrain]));
    }
  }

  /// A band of the player's colour inside the edge of each zone that holds a start.
  void paintHomes() {
    const std::vector<Colour> colours = territoryColours(map_.starts);
    std::set<int> painted{-1};
    for (std::size_t index = 0; index < map_.starts.size(); ++index) {
      const int zone = zoneOf(grid_.at(map_.starts[index].at));
      if (!painted.insert(zone).second) continue;
      const auto isHome = [&](TileId tile) { return zoneOf(tile) == zone && isOpen(tile); };
      std::vector<Outline> edge = smoothOutlines(grid_, isHome, {diagonalSteps_, kHomeBandWidth / 2});
      inTiles_.polygon(joinOutlines(edge), withAlpha(colours[index], 40));
      std::erase_if(edge, isHole);
      stroke(edge, {colours[index], kHomeBandWidth});
    }
  }

  void paintWalls() {
    const std::vector<Outline> walls =
        smoothOutlines(grid_, [&](TileId tile) { return isWall(tile); }, {!diagonalSteps_});
    inTiles_.polygon(joinOutlines(walls), kWallGround);
    stroke(walls, {kPlanInk, 0.075});
  }

  void paintRivers() {
    for (RiverCourse& river : traceRivers(facts_, {0.12, 4})) {
      stopAtShore(facts_, river.points, 0.1);
      strokeAcrossWrap(painter_, view_, grid_, river.points, {kPlanRiver, 0.17});
    }
  }

  void paintWallIcons() {
    constexpr int kVariants = 3;
    if (view_.scale < kLeastWallIconPixels) return;
    for (const TileId tile : grid_.tiles()) {
      if (!isWall(tile)) continue;
      const bool trees = facts_.wall(tile) == WorldFacts::Wall::trees;
      const int variant = Random(Stream(tile.index())).below(kVariants);
      const std::string key = formatted("wall-{}-{}", trees, variant);
      view_.eachCopy(grid_, grid_.centre(tile) + wanderOf(tile.index(), 0.08), 1, [&](Vec2 pixel) {
        painter_.stamp(key, pixel, view_.scale, [&](Painter& inner) {
          drawWallIcon(inner, icons_, trees, variant, {}, view_.scale * 0.92);
        });
      });
    }
  }

  /// A dot on each step from one zone into another, and a ring under a guard who stands at such a step.
  void paintPasses() {
    if (!facts_.hasWalls()) return;
    const Space space(grid_);
    PerTile<Flag> inPass(grid_.tileCount());
    for (const TileId tile : grid_.tiles()) {
      for (const TileId next : grid_.neighbours(tile)) {
        if (next < tile || !isOpen(tile) || !isOpen(next) || zoneOf(tile) == zoneOf(next)) continue;
        inPass[tile] = inPass[next] = 1;
        const Vec2 step = space.offset(grid_.centre(tile), grid_.centre(next));
        view_.eachCopy(grid_, grid_.centre(tile) + step * 0.5, 1,
                       [&](Vec2 pixel) { drawPassMark(painter_, pixel, kPassDotRadius * view_.scale); });
      }
    }
    for (const Site& site : map_.sites) {
      const TileId tile = grid_.at(site.at);
      if (!tile.valid() || inPass[tile] == 0 || siteTypeOf(map_, site.type).symbol != "guard") continue;
      view_.eachCopy(grid_, grid_.centre(tile), 1,
                     [&](Vec2 pixel) { drawPassMark(painter_, pixel, kGuardedPassRadius * view_.scale); });
    }
  }

  void paintWonders() {
    for (const TileId tile : grid_.tiles()) {
      const LegendEntry* feature = facts_.wonder(tile);
      if (feature == nullptr) continue;
      ShiftedPainter sized(painter_, view_.centre(grid_, tile), view_.scale * 1.2);
      drawLandSymbol(sized, icons_, *feature);
    }
  }

  Painter& painter_;
  ShiftedPainter inTiles_;
  const View& view_;
  const WorldFacts& facts_;
  const Map& map_;
  const Grid& grid_;
  const Layer* zones_;
  IconSet icons_;
  bool diagonalSteps_;
};

LegendItem wallKey(const IconSet& icons, bool trees) {
  return {trees ? "Wall of trees" : "Wall of rock", kWallGround, [=](Painter& painter, Vec2 at, double size) {
            painter.roundedRectangle(Rect::around(at, size / 2), size / 4, kWallGround);
            drawWallIcon(painter, icons, trees, 0, at, size * 0.85);
          }};
}

LegendItem homeKey() {
  return {"A player's zone", kParchment, [](Painter& painter, Vec2 at, double size) {
            const Rect box = Rect::around(at, size * 0.45);
            painter.roundedRectangle(box, size / 4, distinctColour(0));
            painter.roundedRectangle(box.grown(-size * 0.16), size / 8, kParchment);
          }};
}

LegendItem passKey() {
  return {"Pass", kPassColour,
          [](Painter& painter, Vec2 at, double size) { drawPassMark(painter, at, size * 0.3); }};
}

}  // namespace

std::vector<LegendItem> zonesLegend(const WorldFacts& facts, const PictureOptions& options) {
  const Map& map = facts.map();
  const IconSet icons(map.recipe.preset);
  std::set<int> terrains;
  std::set<WorldFacts::Wall> walls;
  std::vector<LegendItem> wonders;
  std::set<std::string> wonderIds;
  bool rivers = false;
  for (const TileId tile : facts.grid().tiles()) {
    if (facts.isLand(tile)) terrains.insert(facts.terrainIndex(tile));
    walls.insert(facts.wall(tile));
    rivers = rivers || facts.hasRiver(tile);
    const LegendEntry* feature = facts.wonder(tile);
    if (feature == nullptr || !wonderIds.insert(feature->id).second) continue;
    wonders.push_back(
        {nameOf(*feature), feature->colour, [icons, feature](Painter& painter, Vec2 at, double size) {
           ShiftedPainter key(painter, at, size);
           drawLandSymbol(key, icons, *feature);
         }});
  }
  std::vector<LegendItem> keys;
  if (options.starts && !map.starts.empty() && map.findLayer("zone") != nullptr) keys.push_back(homeKey());
  if (walls.contains(WorldFacts::Wall::rock)) keys.push_back(wallKey(icons, false));
  if (walls.contains(WorldFacts::Wall::trees)) keys.push_back(wallKey(icons, true));
  if (facts.hasWalls()) keys.push_back(passKey());
  if (rivers) keys.push_back(lineItem("River", kPlanRiver));
  addRoadAndSiteKeys(keys, map);
  append(keys, wonders);
  for (const int terrain : terrains)
    keys.push_back({nameOf(facts.terrains()[terrain]), groundColour(facts.terrains()[terrain])});
  return keys;
}

void paintZones(Painter& painter, const View& view, const WorldFacts& facts, const PictureOptions& options) {
  ZonesPicture(painter, view, facts).paint(options.starts);
}

FramedPicture zonesPicture(const WorldFacts& facts, const PictureOptions& options) {
  const Map& map = facts.map();
  Caption caption{"Zones", describeMap(map), zonesLegend(facts, options)};
  return {{std::move(caption), shownBounds(map.grid, options), options.width},
          [&, starts = options.starts](Painter& painter, const PictureFrame& frame) {
            ZonesPicture(painter, frame.view(), facts).paint(starts);
            const double radius = std::max(frame.view().scale * 0.62, 10 * frame.unit());
            if (starts) drawStartMarkers(painter, frame.view(), map, radius, territoryColours(map.starts));
          }};
}

}  // namespace mapgen
