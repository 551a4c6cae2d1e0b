#include "render/world/tiles_picture.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "render/frame.hpp"
#include "render/layer_picture.hpp"
#include "render/markers.hpp"
#include "render/raster_painter.hpp"
#include "render/scenery/scenery_picture.hpp"
#include "render/shifted_painter.hpp"
#include "render/tile_fill.hpp"
#include "render/world/river_courses.hpp"
#include "render/world/symbols.hpp"

namespace mapgen {
namespace {

constexpr Colour kTileLines = rgb(0x10202c, 36);
constexpr Colour kBrook = rgb(0x2877c2);
constexpr Colour kWaterway = rgb(0xa8dcf7);
/// In pixels a tile. Below it, relief and features only tint their tiles.
constexpr double kLeastSymbolScale = 7;

class TilesPicture {
 public:
  TilesPicture(const WorldFacts& facts, const std::string& title, int width)
      : facts_(facts), map_(facts.map()), grid_(facts.grid()), terrain_(map_.layer("terrain")) {
    std::array<int, 2> counts{};
    for (const LegendEntry& type : terrain_.legend) patterns_.push_back(counts[type.is("water") ? 1 : 0]++);
    if (width == 0 && grid_.width() > 50 && grid_.height() < 2 * grid_.width())
      width = std::min(grid_.width() * 32, 4800);
    const double roughScale = (width == 0 ? kDefaultPictureWidth : width) / (grid_.width() + 0.5);
    symbols_ = roughScale >= kLeastSymbolScale;
    frame_ = Frame(Caption{title, describeMap(map_), legend()}, tileBounds(grid_), width);
  }

  Image image() const {
    PerTile<Colour> colours(grid_.tileCount());
    for (const TileId tile : grid_.tiles()) colours[tile] = colourOf(tile);
    Image picture = frame_.blank();
    fillTiles(picture, view(), grid_, colours, kTileLines);
    RasterPainter painter(picture);
    painter.clip(view().area);
    drawContent(painter);
    return picture;
  }

  std::string svg() const {
    return frame_.svg([&](Painter& painter) {
      for (const TileId tile : grid_.tiles()) {
        const Colour colour = colourOf(tile);
        if (colour.alpha == 0) continue;
        painter.stamp(toHex(colour), view().centre(grid_, tile), view().scale, [&](Painter& inner) {
          inner.polygon(view().shapeAt(grid_, {}), colour);
          inner.outline(view().shapeAt(grid_, {}), {blend(colour, kTileLines, 0.14), view().scale / 24});
        });
      }
      painter.clip(view().area);
      drawContent(painter);
    });
  }

  const View& view() const { return frame_.view(); }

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
    drawTerrainMark(painter, patterns_[terrain], type.is("water"),
                    blend(type.colour, inkOn(type.colour), 0.34));
  }

  std::vector<LegendItem> legend() const {
    std::vector<LegendItem> items;
    for (const std::string_view name : {"terrain", "relief", "feature", "resource"}) {
      const Layer* layer = map_.findLayer(name);
      if (layer == nullptr || !layer->hasLegend) continue;
      if (name == "resource") addRiverKeys(items);
      std::vector<Flag> used(layer->legend.size() + 1);
      for (const std::int32_t value : layer->values) used[value + 1] = 1;
      for (int index = 0; index < std::ssize(layer->legend); ++index) {
        const LegendEntry& entry = layer->legend[index];
        if (used[index + 1] == 0 || (name == "relief" && entry.id == "flat") ||
            (name == "resource" && !symbols_))
          continue;
        items.push_back({entry.name.empty() ? entry.id : entry.name, entry.colour});
        if (!symbols_) continue;
        items.back().icon = [this, name, index, &entry](Painter& painter, Vec2 at, double size) {
          ShiftedPainter key(painter, at, size * 1.1);
          if (name == "resource") return drawResourceSymbol(key, entry);
          key.polygon(View{}.shapeAt(grid_, {}, 0.9), name == "terrain" ? entry.colour : rgb(0xb9c8c4));
          name == "terrain" ? drawMark(key, index) : drawLandSymbol(key, entry);
        };
      }
      if (name == "resource" && symbols_) addClassKeys(items);
    }
    if (symbols_) addSceneryKeys(items);
    return items;
  }

  /// One example of each type of obstacle.
  void addSceneryKeys(std::vector<LegendItem>& items) const {
    std::set<std::string> types;
    for (const Obstacle& obstacle : map_.scenery.obstacles) {
      if (obstacle.zone < 0 || obstacle.zone >= std::ssize(map_.scenery.zones) ||
          types.contains(obstacle.type))
        continue;
      for (const ZoneSet& set : map_.scenery.zones[obstacle.zone].sets) {
        if (set.id != obstacle.set || !types.insert(obstacle.type).second) continue;
        items.push_back({"Scenery: " + obstacle.type, kInk, [&set](Painter& painter, Vec2 at, double size) {
                           drawSetSample(painter, set, at, size);
                         }});
      }
    }
  }

  static void addRiverKeys(std::vector<LegendItem>& items) {
    items.push_back(lineItem("River", kBrook));
    items.push_back({"Navigable", kBrook, [](Painter& painter, Vec2 at, double size) {
                       const Vec2 half{size * 0.35, 0};
                       painter.line(at - half, at + half, {kBrook, size * 0.32});
                       painter.line(at - half, at + half, {kWaterway, size * 0.12});
                     }});
  }

  static void addClassKeys(std::vector<LegendItem>& items) {
    for (const std::string_view name : {"bonus", "strategic", "luxury"}) {
      items.push_back({titleOf(name) + " resource", kInk, [name](Painter& painter, Vec2 at, double size) {
                         ShiftedPainter key(painter, at, size);
                         drawResourceBadge(key, name);
                       }});
    }
  }

  void drawRivers(Painter& painter) const {
    const double scale = view().scale;
    const std::vector<RiverCourse> courses = traceRivers(facts_, {0, scale < kLeastSymbolScale ? 1 : 4});
    const auto stroke = [&](Points points, Stroke pen) {
      // A river may run beyond a wrap, so each copy of it that shows is drawn.
      std::set<std::pair<int, int>> laps;
      for (const Vec2 point : points) {
        view().eachCopy(grid_, point, 1, [&](Vec2 pixel) {
          const Vec2 shift = view().toMap(pixel) - point;
          laps.emplace(roundToInt(shift.x / grid_.extent().x), roundToInt(shift.y / grid_.extent().y));
        });
      }
      for (const auto& [across, down] : laps) {
        ShiftedPainter(painter, view().toPixel({across * grid_.extent().x, down * grid_.extent().y}), scale)
            .polyline(points, pen);
      }
    };
    std::vector<std::vector<Vec2>> waterways;
    for (const RiverCourse& course : courses) {
      std::vector<Vec2> points = course.points;
      // It stops just beyond the shore, short of the middle of the water.
      const TileId mouth = grid_.tileAt(points.back());
      if (mouth.valid() && !facts_.isLand(mouth))
        points.back() = points.back() * 0.15 + points[points.size() - 2] * 0.85;
      stroke(points, {kBrook, symbols_ ? 0.12 : 0.6});
      if (course.navigableFrom < points.size())
        waterways.emplace_back(points.begin() + course.navigableFrom, points.end());
    }
    for (const std::vector<Vec2>& points : waterways) stroke(points, {kBrook, symbols_ ? 0.28 : 1});
    for (const std::vector<Vec2>& points : waterways) stroke(points, {kWaterway, symbols_ ? 0.1 : 0});
  }

  template <class Draw>
  void stamp(Painter& painter, const std::string& key, TileId tile, Vec2 offset, double size,
             Draw draw) const {
    const double scale = view().scale * size;
    painter.stamp(key, view().toPixel(grid_.centre(tile) + offset), scale * 0.55, [&](Painter& inner) {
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
      stamp(painter, formatted("t{}{}", terrain, bare), tile, {0, bare ? 0 : 0.41}, bare ? 1 : 0.7,
            [&](Painter& sized) { drawMark(sized, terrain); });
    }
    constexpr std::array<std::array<Vec2, 3>, 3> kPlaces{
        {{}, {{{-0.1, -0.15}, {0.12, 0.12}}}, {{{-0.19, -0.14}, {0.19, -0.18}, {0, 0.18}}}}};
    int place = 0;
    for (const LegendEntry* entry : {relief, feature, resource}) {
      if (entry == nullptr) continue;
      const double size = entry == resource ? (count == 1 ? 1 : 0.85) : 1.25 - 0.25 * count;
      const std::string key = formatted("{}{}{}",
                                        entry == relief    ? 'r'
                                        : entry == feature ? 'f'
                                                           : 'g',
                                        count, entry->id);
      stamp(painter, key, tile, kPlaces[count - 1][place++], size, [&](Painter& sized) {
        entry == resource ? drawResourceSymbol(sized, *entry) : drawLandSymbol(sized, *entry);
      });
    }
  }

  void drawContent(Painter& painter) const {
    const double scale = view().scale;
    strokeSides(painter, view(), grid_, {rgb(0x1d3a45), scale * 0.055}, [&](TileId tile, TileId next) {
      return symbols_ && next.valid() && facts_.isLand(tile) && !facts_.isLand(next);
    });
    drawRivers(painter);
    if (symbols_) {
      drawScenery(painter, grid_, view(), map_.scenery);
      const PerTile<Flag> covered = tilesUnderScenery(grid_, map_.scenery);
      for (const TileId tile : grid_.tiles()) drawSymbols(painter, tile, covered[tile] != 0);
    }
    drawStartMarkers(painter, view(), map_, std::max(scale * 0.52, 9 * frame_.unit()));
  }

  const WorldFacts& facts_;
  const Map& map_;
  const Grid& grid_;
  const Layer& terrain_;
  std::vector<int> patterns_;  ///< by terrain: its place among those of land, or those of water
  bool symbols_ = true;
  Frame frame_{{}, {0, 0, 1, 1}};
};

}  // namespace

Image drawTiles(const WorldFacts& facts, const std::string& title, int width) {
  return TilesPicture(facts, title, width).image();
}

View tilesView(const WorldFacts& facts, const std::string& title, int width) {
  return TilesPicture(facts, title, width).view();
}

std::string drawTilesSvg(const WorldFacts& facts, const std::string& title, int width) {
  checkSvgSize(facts.grid());
  return TilesPicture(facts, title, width).svg();
}

}  // namespace mapgen
