#include "endless/country/blueprint.hpp"

#include <algorithm>
#include <cstdlib>

namespace mapgen::endless {
namespace {

/// Terrains that lie deeper in the tree than this are left to the solver, which draws what fits.
constexpr int kWidestBands = 4;
constexpr int kAnyDepth = 1000;
constexpr unsigned kEastWest = 1U << kEast | 1U << kWest, kNorthSouth = 1U << kSouth | 1U << kNorth;

int kingSteps(Point a, Point b) {
  return static_cast<int>(std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)));
}

}  // namespace

/// The corners of one area. A corner has the place of the tile south-east of it.
class Blueprint::Painter {
 public:
  Painter(const Blueprint& blueprint, const BasePatch& base, Stream stream)
      : blueprint_(blueprint),
        country_(blueprint.country_),
        tree_(country_.tree),
        base_(base),
        area_(base.area.grown(-1)),
        corners_(blueprint.regions_.over(area_, base, stream)),
        toRiver_(area_, kAnyDepth),
        riverBands_(country_.vergeOf(Role::water, country_.river)) {
    if (country_.river == Laying::corners) paintRivers();
    paintWalls();
    paintRoads();
    keepApart();
  }

  TileWish wishAt(Point at) const {
    const BaseCell& cell = base_[at];
    TileWish wish;
    for (int corner = 0; corner < kSides; ++corner)
      wish.terrains[kFirstCornerSlot + corner] = corners_[at + kCornerPlaces[corner]];
    const bool bridge = isBridge(at);
    for (int side = 0; side < kSides; ++side) wish.terrains[side] = lineAcross(at, side);
    if (cell.building != 0) {
      wish.cover = Cover::building;
    } else if (bridge && country_.bridge == Laying::cover) {
      wish.cover = cell.roads == kEastWest ? Cover::bridgeEastWest : Cover::bridgeNorthSouth;
      std::fill_n(wish.terrains.begin(), kSides, kNoTerrain);
    } else if (cell.roads != 0) {
      if (country_.road == Laying::cover) wish.cover = Cover::road;
    } else if (cell.walls != 0 && country_.wall == Laying::cover) {
      wish.cover = Cover::wall;
    }
    return wish;
  }

 private:
  TerrainIndex terrainOf(Role role) const { return country_.roles[role].terrain; }
  bool spansRivers() const { return country_.bridge == Laying::cover || country_.bridge == Laying::sides; }
  bool isInRiver(Point corner) const { return toRiver_[corner] < riverBands_; }
  bool isStraightRoad(Point at) const {
    return base_[at].roads == kEastWest || base_[at].roads == kNorthSouth;
  }

  bool isBridge(Point at) const {
    return spansRivers() && isStraightRoad(at) &&
           std::ranges::any_of(kCornerPlaces, [&](Point step) { return isInRiver(at + step); });
  }

  /// Whether a corner belongs to a tile for which `test` holds.
  template <class Test>
  bool touches(Point corner, Test test) const {
    return std::ranges::any_of(kCornerPlaces, [&](Point step) { return test(corner - step); });
  }

  /// Paints the corners that are `chosen`, and around them a band of each terrain out to the ground.
  template <class Chosen>
  void paint(TerrainIndex terrain, bool spareRivers, Chosen chosen) {
    area_.forEach([&](Point at) {
      if (!chosen(at)) return;
      Area::around(at, tree_.depth(terrain)).within(area_).forEach([&](Point near) {
        const int band = kingSteps(at, near);
        // Deep water stays where a river runs into it, and a band does not cover the one inside it.
        const bool stays = (band > 0 || terrain == terrainOf(Role::water)) &&
                           tree_.isWithin(corners_[near], tree_.ancestor(terrain, band - 1));
        if (!stays && !(spareRivers && isInRiver(near))) corners_[near] = tree_.ancestor(terrain, band);
      });
    });
  }

  void paintRivers() {
    const TerrainIndex water = terrainOf(Role::water);
    // Without tiles for its banks, a river must be a whole tile wide to show.
    const bool wholeTiles = tree_.worstBorder(water) == Border::hard;
    const auto hasRiver = [&](Point at) { return (base_[at].river & 1) != 0; };
    const auto isRiver = [&](Point corner) {
      return wholeTiles ? touches(corner, hasRiver) : hasRiver(corner);
    };
    paint(water, false, isRiver);
    area_.forEach([&](Point at) {
      if (!isRiver(at)) return;
      Area::around(at, riverBands_ + blueprint_.reach_).within(area_).forEach([&](Point near) {
        toRiver_[near] = std::min(toRiver_[near], kingSteps(at, near));
      });
    });
  }

  void paintWalls() {
    if (country_.wall == Laying::none) return;
    paint(country_.wall == Laying::corners ? terrainOf(Role::wall) : tree_.root(), false,
          [&](Point corner) { return touches(corner, [&](Point at) { return base_[at].walls != 0; }); });
  }

  void paintRoads() {
    if (country_.road == Laying::none) return;
    const auto isOnRoad = [&](Point corner) {
      return touches(corner, [&](Point at) { return base_[at].roads != 0; });
    };
    const auto isByRiver = [&](Point corner, int verge) { return toRiver_[corner] < riverBands_ + verge; };
    // Trails and the ways round buildings keep any terrain that can be walked on.
    paint(tree_.root(), false, [&](Point corner) {
      const bool wet = tree_.isWithin(corners_[corner], terrainOf(Role::water));
      return touches(corner, [&](Point at) {
        const BaseCell& cell = base_[at];
        if (cell.roads != 0) return !(spansRivers() && isStraightRoad(at) && isInRiver(corner));
        return cell.building != 0 || (wet && cell.footing == Footing::kept);
      });
    });
    if (country_.road == Laying::corners) {
      const int verge = country_.vergeOf(Role::road, country_.road);
      paint(terrainOf(Role::road), spansRivers(),
            [&](Point corner) { return isOnRoad(corner) && !(spansRivers() && isByRiver(corner, verge)); });
    }
    if (country_.bridge == Laying::corners)
      paint(terrainOf(Role::bridge), false,
            [&](Point corner) { return isByRiver(corner, 1) && isOnRoad(corner); });
  }

  void keepApart() {
    const Patch<TerrainIndex> painted = corners_;
    area_.forEach([&](Point at) {
      const TerrainIndex own = painted[at];
      const int depth = tree_.depth(own);
      if (depth == 0) return;
      int allowed = depth;
      Area::around(at, std::min(depth, blueprint_.reach_)).within(area_).forEach([&](Point near) {
        if (painted[near] != own)
          allowed = std::min(allowed, blueprint_.depthBeside_[own * blueprint_.count_ + painted[near]] +
                                          kingSteps(at, near) - 1);
      });
      corners_[at] = tree_.ancestor(own, depth - allowed);
    });
  }

  /// The terrain of the road, wall or river that crosses one side of a tile, if it is drawn on sides.
  TerrainIndex lineAcross(Point at, int side) const {
    const Point next = at + kSteps[side];
    if ((base_[at].roads >> side & 1) != 0)
      return country_.road == Laying::sides ? terrainOf(Role::road) : kNoTerrain;
    const auto isClear = [&](Point tile) {
      return base_[tile].roads == 0 && base_[tile].footing != Footing::kept;
    };
    if (country_.wall == Laying::sides && (base_[at].walls >> side & 1) != 0 && isClear(at) && isClear(next))
      return terrainOf(Role::wall);
    const auto carriesWater = [&](Point tile) {
      return ((base_[tile].river & 1) != 0 || base_[tile].height < 0) &&
             (isClear(tile) || (spansRivers() && isStraightRoad(tile)));
    };
    return country_.river == Laying::sides && carriesWater(at) && carriesWater(next) ? terrainOf(Role::water)
                                                                                     : kNoTerrain;
  }

  const Blueprint& blueprint_;
  const Country& country_;
  const TerrainTree& tree_;
  const BasePatch& base_;
  Area area_;
  Patch<TerrainIndex> corners_;
  Patch<int> toRiver_;  ///< in steps that may be diagonal; only known near one
  int riverBands_;      ///< the water, and the terrains between it and the ground
};

Blueprint::Blueprint(const Country& country, const Tileset& tileset, const BaseSettings& base,
                     const SteeredTerrains& steered)
    : country_(country), regions_(country_, tileset, base, steered), count_(tileset.terrains.size()) {
  const TerrainTree& tree = country_.tree;
  depthBeside_.assign(count_ * count_, kAnyDepth);
  for (const TerrainIndex a : tree.terrains()) {
    reach_ = std::max(reach_, std::min(tree.depth(a), kWidestBands));
    for (const TerrainIndex b : tree.terrains()) {
      TerrainIndex shared = a;
      while (!tree.isWithin(b, shared)) shared = tree.parent(shared);
      if (shared != a)
        depthBeside_[a * count_ + b] = tree.depth(shared) + (shared == b || tree.mayTouch(a, b) ? 1 : 0);
    }
  }
  // A corner depends on those that may push it back, they on the lines near them, and those on nearby rivers.
  margin_ = 3 + reach_;
  if (country_.river != Laying::none || country_.road != Laying::none) margin_ += reach_;
  if (country_.bridge != Laying::none) margin_ += country_.vergeOf(Role::water, country_.river) + reach_;
}

Patch<TileWish> Blueprint::wishes(const Area& area, const BasePatch& base, Stream stream) const {
  const Painter painter(*this, base, stream);
  Patch<TileWish> wishes(area);
  area.forEach([&](Point at) { wishes[at] = painter.wishAt(at); });
  return wishes;
}

TerrainRules terrainRulesOf(const Country& country, const Tileset& tileset) {
  TerrainRules rules;
  for (std::size_t index = 0; index < tileset.terrains.size(); ++index) {
    const auto terrain = static_cast<TerrainIndex>(index);
    rules.push_back(
        {country.tree.parent(terrain), country.tree.depth(terrain), country.isLineOnSides(terrain)});
  }
  return rules;
}

}  // namespace mapgen::endless
