#include "endless/scenery.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/noise.hpp"
#include "endless/clearance.hpp"
#include "endless/refine.hpp"
#include "geometry/paths.hpp"
#include "obstacles/placing.hpp"

namespace mapgen::endless {
namespace {

/// Equal on the tiles of one terrain in one cell, and the seed of their sets.
using ZoneKey = std::uint64_t;
constexpr ZoneKey kNoZone = 0;

/// The connected tiles of one key, numbered in the order of their first tiles.
PerTile<int> numberZones(const Grid& grid, const Patch<ZoneKey>& keys) {
  const auto keyAt = [&](TileId tile) { return keys.values[tile.index()]; };
  return findComponents(
             grid, [&](TileId tile) { return keyAt(tile) != kNoZone; },
             [&](TileId a, TileId b) { return keyAt(a) == keyAt(b); })
      .of;
}

class SceneryPlotter {
 public:
  /// The tiles cover whole plots.
  SceneryPlotter(const Model& model, const Streams& streams, const BaseField& base, const TilePatch& tiles)
      : model_(model),
        rules_(model.scenery()),
        base_(base),
        tiles_(tiles),
        stream_(streams.variants.named("scenery")),
        cellStream_(stream_.named("cells")),
        plotStream_(stream_.named("plots")),
        spacing_(std::max(2, static_cast<int>(std::sqrt(rules_.catalogue().settings.zoneTiles / 2.0)))),
        swayX_(stream_.named("sway").at(0), {spacing_ / 2.5, 2}),
        swayY_(stream_.named("sway").at(1), {spacing_ / 2.5, 2}) {}

  PlacedScenery place(const Area& area, const Grid& grid) const {
    Patch<ZoneKey> keys(area);
    PlacedScenery result{.blocked = Patch<Flag>(area)};
    std::vector<Obstacle>& obstacles = result.scenery.obstacles;
    area.squares(kPlotSide).forEach([&](Point square) {
      const Patch<ZoneKey> plot = keysOver(Area::ofSquare(square, kPlotSide));
      keys.paste(plot);
      const auto moved = [&](Coord at) {
        return Coord{static_cast<int>(plot.area.x - area.x) + at.x,
                     static_cast<int>(plot.area.y - area.y) + at.y};
      };
      Patch<Flag> blocked(plot.area);
      for (Obstacle& obstacle : fillPlot(plot, blocked)) {
        obstacle.at = moved(obstacle.at);
        for (Coord& at : obstacle.footprint) at = moved(at);
        if (grid.at(obstacle.at).valid()) obstacles.push_back(std::move(obstacle));
      }
      result.blocked.paste(blocked);
    });
    result.zone = numberZones(grid, keys);
    for (const obstacles::ZoneChoice& choice : zoneChoicesOf(result.zone, keys))
      result.scenery.zones.push_back(zoneOf(rules_.catalogue(), choice));
    for (Obstacle& obstacle : obstacles) {
      obstacle.zone = result.zone[grid.at(obstacle.at)];
      std::erase_if(obstacle.footprint, [&](Coord at) {
        return !grid.at(at).valid() || result.zone[grid.at(at)] != obstacle.zone;
      });
    }
    std::erase_if(obstacles, [](const Obstacle& obstacle) { return obstacle.footprint.empty(); });
    return result;
  }

  Patch<Flag> blockedIn(const Area& plot) const {
    Patch<Flag> blocked(plot);
    fillPlot(keysOver(plot), blocked);
    return blocked;
  }

 private:
  struct CellSeed {
    Point at;
    Stream stream;
  };

  Patch<ZoneKey> keysOver(const Area& plot) const {
    Patch<CellSeed> seeds(plot.squares(spacing_).grown(1));
    seeds.area.forEach([&](Point cell) {
      const Stream stream = cellStream_.at(cell.x, cell.y);
      Random random(stream);
      const auto shaken = [&](std::int64_t index) {
        return index * spacing_ + spacing_ / 5 + random.below(spacing_ * 3 / 5);
      };
      seeds[cell].at.x = shaken(cell.x);
      seeds[cell].at.y = shaken(cell.y);
      seeds[cell].stream = stream;
    });
    Patch<ZoneKey> keys(plot, kNoZone);
    plot.squares(spacing_).forEach([&](Point cell) {
      plot.within(Area::ofSquare(cell, spacing_)).forEach([&](Point at) {
        const int terrain = rules_.groundOf(tiles_[at]).terrain;
        if (terrain >= 0) keys[at] = nearestSeed(seeds, cell, swayed(at)).stream.at(terrain).bits() | 1;
      });
    });
    return keys;
  }

  /// So that the borders between cells are not straight.
  Point swayed(Point at) const {
    const auto sway = [&](const Noise& noise) { return roundToInt(0.3 * spacing_ * noiseAt(noise, at)); };
    return at + Point{sway(swayX_), sway(swayY_)};
  }

  static const CellSeed& nearestSeed(const Patch<CellSeed>& seeds, Point cell, Point at) {
    const CellSeed* nearest = &seeds[cell];
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    Area::around(cell, 1).forEach([&](Point other) {
      const Point from = seeds[other].at;
      const std::int64_t distance = (at.x - from.x) * (at.x - from.x) + (at.y - from.y) * (at.y - from.y);
      if (distance >= least) return;
      least = distance;
      nearest = &seeds[other];
    });
    return *nearest;
  }

  std::vector<obstacles::ZoneChoice> zoneChoicesOf(const PerTile<int>& zones,
                                                   const Patch<ZoneKey>& keys) const {
    std::vector<obstacles::ZoneChoice> zoneChoices;
    for (const TileId tile : zones.ids()) {
      if (zones[tile] != std::ssize(zoneChoices)) continue;
      const SceneryRules::Ground& ground = rules_.groundOf(tiles_[keys.area.pointAt(tile.index())]);
      zoneChoices.push_back(chooseSets(rules_.catalogue(), ground.biomeTerrain, ground.water,
                                       Stream(keys.values[tile.index()])));
    }
    return zoneChoices;
  }

  /// The tiles of a plot that take no obstacle: those of stamps, and of roads if obstacles block.
  Patch<Flag> keptClear(const Area& plot) const {
    Patch<Flag> clear(plot);
    const TilePatch fixed = model_.stamps().fixedOver(plot);
    plot.forEach([&](Point at) { clear[at] = isFixed(fixed, at) ? 1 : 0; });
    if (!rules_.blocks()) return clear;
    for (const WorldRoute& route : base_.roadMap(plot).routes)
      forEachTileOn(route, plot, [&](Point at) { clear[at] = 1; });
    return clear;
  }

  std::vector<Obstacle> fillPlot(const Patch<ZoneKey>& keys, Patch<Flag>& blocked) const {
    obstacles::PlacementArea site{plotGrid_, {}, {}, {}, {}};
    std::vector<obstacles::Spot>& spots = site.spots.raw();
    spots.reserve(keys.values.size());
    const Patch<Flag> clear = keptClear(keys.area);
    keys.area.forEach([&](Point at) {
      spots.push_back(clear[at] != 0 ? obstacles::Spot::closed : rules_.groundOf(tiles_[at]).spot);
    });
    if (std::ranges::count(spots, obstacles::Spot::closed) == std::ssize(spots)) return {};
    site.zone = numberZones(plotGrid_, keys);
    const std::vector<obstacles::ZoneChoice> zoneChoices = zoneChoicesOf(site.zone, keys);
    // With no tile to keep open, the placer marks what is solid, and leaves the ways to us.
    if (rules_.blocks()) site.walkable = PerTile<Flag>(plotGrid_.tileCount());
    std::vector<Obstacle> kept;
    for (Obstacle& obstacle : placeObstacles(std::move(site), rules_.catalogue(), zoneChoices,
                                             plotStream_.at(keys.area.x, keys.area.y))) {
      if (!obstacle.blocks || blockTiles(obstacle, blocked)) kept.push_back(std::move(obstacle));
    }
    return kept;
  }

  /// False, with nothing changed, if that would cut a way.
  bool blockTiles(Obstacle& obstacle, Patch<Flag>& blocked) const {
    const auto placeOf = [&](Coord at) { return Point{blocked.area.x + at.x, blocked.area.y + at.y}; };
    const auto isThin = [&](Coord at) { return rules_.groundOf(tiles_[placeOf(at)]).thin; };
    obstacle.blocks = std::ranges::none_of(obstacle.footprint, isThin);
    if (!obstacle.blocks) return true;
    Patch<Flag> after = blocked;
    const auto isOpen = [&](Point at) { return model_.clearance().isPassable(tiles_[at]) && after[at] == 0; };
    for (const Coord covered : obstacle.footprint) {
      const Point at = placeOf(covered);
      if (isOpen(at) && !(blocked.area.grown(-1).contains(at) && cutsNoWay(ringWhere(at, isOpen))))
        return false;
      after[at] = 1;
    }
    blocked = std::move(after);
    return true;
  }

  const Model& model_;
  const SceneryRules& rules_;
  const BaseField& base_;
  const TilePatch& tiles_;
  Stream stream_;
  Stream cellStream_;
  Stream plotStream_;
  int spacing_;
  Noise swayX_;
  Noise swayY_;
  Grid plotGrid_{Shape::square, kPlotSide, kPlotSide};
};

}  // namespace

Area plotsAround(const Area& area) { return area.squares(kPlotSide).tilesOfSquares(kPlotSide); }

PlacedScenery sceneryOn(const Model& model, const Streams& streams, const BaseField& base,
                        const TilePatch& tiles, const TilePatch& plots, const Grid& grid) {
  const Area& area = tiles.area;
  const Area whole = plotsAround(area);
  if (whole == area) return SceneryPlotter(model, streams, base, tiles).place(area, grid);
  const TilePatch collapsed = plots.values.empty() ? collapse(model, streams, base, whole, 1).tiles : plots;
  const auto span = [](std::int64_t from, std::int64_t to) { return static_cast<int>(to - from); };
  TilePatch around(whole);
  around.paste(tiles);
  for (const Area& strip : {Area{whole.x, whole.y, whole.width, span(whole.y, area.y)},
                            Area{whole.x, area.bottom(), whole.width, span(area.bottom(), whole.bottom())},
                            Area{whole.x, area.y, span(whole.x, area.x), area.height},
                            Area{area.right(), area.y, span(area.right(), whole.right()), area.height}}) {
    if (strip.count() == 0) continue;
    const TilePatch input = collapsed.cut(strip.grown(kRefineMargin));
    around.paste(refine(model, streams.refine, input, base.read(strip.grown(1)), 1));
  }
  return SceneryPlotter(model, streams, base, around).place(area, grid);
}

Patch<Flag> blockedByScenery(const Model& model, const Streams& streams, const BaseField& base,
                             const TilePatch& tiles, const Area& plot) {
  return SceneryPlotter(model, streams, base, tiles).blockedIn(plot);
}

}  // namespace mapgen::endless
