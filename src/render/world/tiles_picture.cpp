#include "render/world/tiles_picture.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/text.hpp"
#include "geometry/paths.hpp"
#include "render/canvas/icon_pen.hpp"
#include "render/canvas/shifted_painter.hpp"
#include "render/layers/layer_meaning.hpp"
#include "render/layers/tile_fill.hpp"
#include "render/layout/crop.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/curves.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/roads.hpp"
#include "render/overlays/sites.hpp"
#include "render/scenery/scenery_picture.hpp"
#include "render/world/river_courses.hpp"
#include "render/world/symbols.hpp"

namespace mapgen {
namespace {

constexpr Colour kTileLines = rgb(0x10202c, 36);
constexpr Colour kBrook = rgb(0x2877c2);
constexpr Colour kWaterway = rgb(0xa8dcf7);
constexpr Colour kShoreInk = rgb(0x1d3a45);
/// With fewer pixels a tile than this, relief and features only tint their tiles.
constexpr double kLeastSymbolScale = 7;

// The default picture of a map with more columns than this is wider than others, so that symbols can be read.
constexpr int kMostColumnsAtDefaultWidth = 50;
constexpr int kReadableTilePixels = 32;
constexpr int kWidestDefaultTiles = 4800;

/// In tiles.
struct LineWidths {
  double brook;
  double waterway;
  double waterwayMiddle;
  double road;
};
constexpr LineWidths kAmongSymbols{0.12, 0.28, 0.1, 0.22};
constexpr LineWidths kOnSides{0.17, 0.29, 0.1, 0.22};
constexpr LineWidths kOnSmallTiles{0.6, 1, 0, 0.7};
constexpr double kSiteTiles = 1.12;
constexpr double kLeastSitePixels = 12;

class TilesPicture {
 public:
  /// `scale` is in pixels a tile.
  TilesPicture(const WorldFacts& facts, double scale)
      : facts_(facts),
        map_(facts.map()),
        grid_(facts.grid()),
        terrain_(groundLayerOf(map_)),
        icons_(map_.recipe.preset),
        symbols_(scale >= kLeastSymbolScale) {
    std::array<int, 2> counts{};
    for (const LegendEntry& type : terrain_.legend) patterns_.push_back(counts[type.is("water") ? 1 : 0]++);
  }

  /// Each key holds a copy of what it draws with, so it may outlive this object.
  std::vector<LegendItem> legend() const {
    std::vector<LegendItem> items;
    for (const std::string_view name : {"terrain", "relief", "feature", "resource"}) {
      if (name == "resource") addRiverKeys(items);
      const Layer* layer = map_.findLayer(name);
      if (layer == nullptr || !layer->hasLegend) continue;
      std::vector<Flag> used(layer->legend.size() + 1);
      for (const std::int32_t value : layer->values) used[value + 1] = 1;
      for (int index = 0; index < std::ssize(layer->legend); ++index) {
        const LegendEntry& entry = layer->legend[index];
        if (used[index + 1] == 0 || (name == "relief" && entry.id == "flat") ||
            (name == "resource" && !symbols_))
          continue;
        items.push_back({nameOf(entry), entry.colour});
        if (!symbols_) continue;
        items.back().icon = [*this, name, index, &entry](Painter& painter, Vec2 at, double size) {
          ShiftedPainter key(painter, at, size * 1.1);
          if (name == "resource") return drawResource(key, entry);
          key.polygon(View{}.shapeAt(grid_, {}, 0.9), name == "terrain" ? entry.colour : rgb(0xb9c8c4));
          name == "terrain" ? drawMark(key, index) : drawLandSymbol(key, icons_, entry);
        };
      }
      if (name == "resource" && symbols_) addClassKeys(items);
    }
    if (symbols_) addSceneryKeys(items);
    addRoadAndSiteKeys(items, map_);
    return items;
  }

  /// "x,y" on every tile where there is room, and otherwise on the bare tiles of every fifth row and column.
  void drawCoordinates(Painter& painter) const {
    constexpr double kLeastScaleForAll = 54;
    constexpr double kLeastScaleForSome = 24;
    if (view_.scale < kLeastScaleForSome) return;
    const bool all = view_.scale >= kLeastScaleForAll;
    for (const TileId tile : grid_.tiles()) {
      if (!view_.area.grown(-0.3 * view_.scale).contains(view_.centre(grid_, tile))) continue;
      const Coord at = coordinatesInWhole(map_, grid_.coord(tile));
      const bool bare = facts_.resource(tile) == nullptr && facts_.feature(tile) == nullptr &&
                        shownRelief(tile) == nullptr && facts_.wall(tile) == WorldFacts::Wall::none;
      if (!all && (at.x % 5 != 0 || at.y % 5 != 0 || !bare)) continue;
      const Colour ground = colourOf(tile);
      painter.text(view_.toPixel(grid_.centre(tile) - Vec2{0, all ? 0.36 : 0.26}),
                   formatted("{},{}", at.x, at.y),
                   {view_.scale * (all ? 0.15 : 0.27), blend(ground, inkOn(ground), 0.75), Align::centre,
                    false, ground});
    }
  }

  void paint(Painter& painter, const View& view) {
    view_ = view;
    const PerTile<Colour> colours = tabulate(grid_.tiles(), [&](TileId tile) { return colourOf(tile); });
    fillTiles(painter, view, grid_, colours, kTileLines);
    drawContent(painter);
  }

 private:
  const LegendEntry* shownRelief(TileId tile) const {
    const LegendEntry* relief = facts_.reliefEntry(tile);
    return relief != nullptr && relief->id != "flat" ? relief : nullptr;
  }

  Colour colourOf(TileId tile) const {
    if (facts_.terrain(tile) == nullptr) return {0, 0, 0, 0};
    Colour colour = facts_.terrain(tile)->colour;
    const LegendEntry* feature = facts_.feature(tile);
    if (symbols_)
      return feature != nullptr && feature->symbol == "ice" ? blend(colour, feature->colour, 0.85) : colour;
    for (const LegendEntry* entry : {feature, shownRelief(tile)}) {
      if (entry != nullptr) colour = blend(colour, entry->colour, 0.75);
    }
    return colour;
  }

  void drawMark(Painter& painter, int terrain) const {
    const LegendEntry& type = terrain_.legend[terrain];
    const Icon& pattern = icons_.at(IconFamily::marks, type.is("water") ? "water_pattern" : "land_pattern");
    drawIcon(painter, pattern, {}, 1,
             {.main = blend(type.colour, inkOn(type.colour), 0.34), .variant = patterns_[terrain]});
  }

  /// A resource that would look like an earlier row of its table gets its first two letters beside it.
  void drawResource(Painter& painter, const LegendEntry& resource) const {
    drawResourceSymbol(painter, icons_, resource);
    const std::vector<LegendEntry>& rows = map_.layer("resource").legend;
    const auto first =
        std::ranges::find_if(rows, [&](const LegendEntry& row) { return lookAlike(icons_, row, resource); });
    if (first == rows.end() || first->id == resource.id) return;
    painter.roundedRectangle({-0.02, 0.14, 0.48, 0.32}, 0.08, kInk);
    painter.text({0.22, 0.3}, firstLetters(titleOf(nameOf(resource)), 2),
                 {0.28, kWhite, Align::centre, true});
  }

  void nameWonders(Painter& painter) const {
    for (const TileId tile : grid_.tiles()) {
      const LegendEntry* feature = facts_.wonder(tile);
      const Vec2 centre = view_.centre(grid_, tile);
      if (feature == nullptr || !view_.area.grown(1).contains(centre)) continue;
      const TextStyle style{std::clamp(view_.scale * 0.42, 9.0, 18.0), kInk, Align::centre, true};
      const Vec2 reach{textWidth(nameOf(*feature), style) / 2 + 0.3 * style.size, 0.65 * style.size};
      const Vec2 drop{0, view_.scale * 0.5 + reach.y};
      const bool fitsBelow = centre.y + drop.y + reach.y <= view_.area.bottom();
      const Vec2 at = keptInside(fitsBelow ? centre + drop : centre - drop, reach, view_.area);
      painter.roundedRectangle(Rect::around(at, reach), 0.3 * style.size, withAlpha(kWhite, 215));
      painter.text(at, nameOf(*feature), style);
    }
  }

  /// One example of each type of obstacle.
  void addSceneryKeys(std::vector<LegendItem>& items) const {
    std::set<std::string> types;
    for (const Obstacle& obstacle : map_.scenery.obstacles) {
      const ZoneSet* set = setOf(map_.scenery, obstacle);
      if (set == nullptr || !types.insert(obstacle.type).second) continue;
      items.push_back(
          {"Scenery: " + obstacle.type, kInk, [*this, set](Painter& painter, Vec2 at, double size) {
             drawSetSample(painter, icons_, *set, at, size);
           }});
    }
  }

  void addRiverKeys(std::vector<LegendItem>& items) const {
    const auto anyTile = [&](bool (WorldFacts::*has)(TileId) const) {
      return !idsWhere(grid_.tiles(), [&](TileId tile) { return (facts_.*has)(tile); }).empty();
    };
    if (anyTile(&WorldFacts::hasRiver)) items.push_back(lineItem("River", kBrook));
    if (anyTile(&WorldFacts::navigable)) items.push_back(casedLineItem("Navigable", kBrook, kWaterway));
  }

  void addClassKeys(std::vector<LegendItem>& items) const {
    for (const std::string_view name : {"bonus", "strategic", "luxury"}) {
      items.push_back(
          {titleOf(name) + " resource", kInk, [*this, name](Painter& painter, Vec2 at, double size) {
             ShiftedPainter key(painter, at, size);
             drawResourceBadge(key, icons_, name);
           }});
    }
  }

  void drawRivers(Painter& painter, const LineWidths& widths) const {
    const auto stroke = [&](Points points, Stroke pen) {
      strokeAcrossWrap(painter, view_, grid_, points, pen);
    };
    std::vector<std::vector<Vec2>> waterways;
    for (RiverCourse& course : traceRivers(facts_, {0, symbols_ ? 4 : 1, true})) {
      std::vector<Vec2>& points = course.points;
      if (!facts_.hasRiverEdges()) stopAtShore(facts_, points, 0.15);
      stroke(points, {kBrook, widths.brook});
      if (course.navigableFrom + 1 < points.size())
        waterways.emplace_back(points.begin() + course.navigableFrom, points.end());
    }
    for (const std::vector<Vec2>& points : waterways) stroke(points, {kBrook, widths.waterway});
    for (const std::vector<Vec2>& points : waterways) stroke(points, {kWaterway, widths.waterwayMiddle});
  }

  template <class Draw>
  void stamp(Painter& painter, const std::string& key, TileId tile, Vec2 offset, double size,
             Draw draw) const {
    const double scale = view_.scale * size;
    painter.stamp(key, view_.toPixel(grid_.centre(tile) + offset), scale * 0.55, [&](Painter& inner) {
      ShiftedPainter sized(inner, {}, scale);
      draw(sized);
    });
  }

  /// Alone, a symbol fills its tile. Two or three shrink and share it.
  void drawSymbols(Painter& painter, TileId tile, bool underScenery) const {
    const LegendEntry* relief =
        underScenery && facts_.relief(tile) != world::Relief::hills ? nullptr : shownRelief(tile);
    const LegendEntry* feature = facts_.feature(tile);
    const LegendEntry* resource = facts_.resource(tile);
    if (underScenery && feature != nullptr && isWoods(*feature)) feature = nullptr;
    const int count =
        (relief != nullptr ? 1 : 0) + (feature != nullptr ? 1 : 0) + (resource != nullptr ? 1 : 0);
    if (const int terrain = terrain_.values[tile];
        terrain >= 0 && (patterns_[terrain] > 0 || facts_.isLand(tile))) {
      const bool bare = count == 0 && facts_.river(tile) < 0 && !underScenery;
      stamp(painter, formatted("t{}{}", terrain, bare), tile,
            {0, bare                          ? 0
                : grid_.shape() == Shape::hex ? 0.41
                                              : 0.37},
            bare ? 1 : 0.7, [&](Painter& sized) { drawMark(sized, terrain); });
    }
    constexpr std::array<std::array<Vec2, 3>, 3> kPlaces{
        {{}, {{{-0.1, -0.15}, {0.12, 0.12}}}, {{{-0.19, -0.14}, {0.19, -0.18}, {0, 0.18}}}}};
    int place = 0;
    for (const LegendEntry* entry : {relief, feature, resource}) {
      if (entry == nullptr) continue;
      const bool badge = entry == resource || entry->symbol == "wonder";
      const double size = badge ? (count == 1 ? 1 : 0.85) : 1.25 - 0.25 * count;
      const std::string key = formatted("{}{}{}",
                                        entry == relief    ? 'r'
                                        : entry == feature ? 'f'
                                                           : 'g',
                                        count, entry->id);
      stamp(painter, key, tile, kPlaces[count - 1][place++], size, [&](Painter& sized) {
        entry == resource ? drawResource(sized, *entry) : drawLandSymbol(sized, icons_, *entry);
      });
    }
  }

  void drawContent(Painter& painter) const {
    const double scale = view_.scale;
    const LineWidths& widths = !symbols_ ? kOnSmallTiles : facts_.hasRiverEdges() ? kOnSides : kAmongSymbols;
    painter.clip(view_.area);
    strokeSides(painter, view_, grid_, {kShoreInk, scale * 0.055}, [&](TileId tile, TileId next) {
      return symbols_ && next.valid() && facts_.isLand(tile) && !facts_.isLand(next);
    });
    // Trees and peaks overhang their tiles, and would hide a river along the sides.
    const bool sceneryFirst = facts_.hasRiverEdges();
    if (symbols_ && sceneryFirst) drawScenery(painter, view_, map_, SceneryStyle::tiles);
    drawRivers(painter, widths);
    if (symbols_ && !sceneryFirst) drawScenery(painter, view_, map_, SceneryStyle::tiles);
    drawRoads(painter, view_, map_, {widths.road});
    if (symbols_) {
      const PerTile<Flag> covered = tilesUnderScenery(grid_, map_.scenery);
      for (const TileId tile : grid_.tiles()) drawSymbols(painter, tile, covered[tile] != 0);
    }
    drawSites(painter, view_, map_, std::max(scale * kSiteTiles, kLeastSitePixels));
    if (symbols_) nameWonders(painter);
  }

  const WorldFacts& facts_;
  const Map& map_;
  const Grid& grid_;
  const Layer& terrain_;
  IconSet icons_;
  bool symbols_;
  std::vector<int> patterns_;  ///< for each terrain, which of the land or water patterns marks it
  View view_;
};

}  // namespace

int tilesPictureWidth(const Grid& grid, int width) {
  const bool wide = grid.width() > kMostColumnsAtDefaultWidth && grid.height() < 2 * grid.width();
  return width == 0 && wide ? std::min(grid.width() * kReadableTilePixels, kWidestDefaultTiles) : width;
}

FramedPicture tilesPicture(const WorldFacts& facts, const std::string& title, const PictureOptions& options) {
  const Map& map = facts.map();
  const Rect bounds = shownBounds(map.grid, options);
  TilesPicture picture(facts, PictureFrame({}, bounds, options.width).view().scale);
  return {{Caption{title, describeMap(map), picture.legend()}, bounds, options.width},
          [&map, picture, starts = options.starts](Painter& painter, const PictureFrame& frame) mutable {
            const View& view = frame.view();
            picture.paint(painter, view);
            painter.clip(view.area);
            picture.drawCoordinates(painter);
            painter.clip(std::nullopt);
            if (starts) drawStartMarkers(painter, view, map, std::max(view.scale * 0.52, 9 * frame.unit()));
            drawRulers(painter, frame, map);
          }};
}

std::vector<LegendItem> tilesLegend(const WorldFacts& facts) {
  return TilesPicture(facts, kReadableTilePixels).legend();
}

void paintTiles(Painter& painter, const View& view, const WorldFacts& facts) {
  TilesPicture(facts, view.scale).paint(painter, view);
}

}  // namespace mapgen
