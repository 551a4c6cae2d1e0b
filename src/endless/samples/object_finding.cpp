#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/format.hpp"
#include "endless/base/search.hpp"
#include "endless/clearance.hpp"
#include "endless/diagnosis.hpp"
#include "endless/samples/ground_finding.hpp"
#include "endless/tilesets/tiled_tiles.hpp"

namespace mapgen::endless {
namespace {

Area boundsOf(const Cluster& shape) {
  Area bounds;
  for (const Point at : shape) bounds = bounds.joinedWith(Area::around(at, 0));
  return bounds;
}

bool isTooLarge(const Area& bounds) { return std::max(bounds.width, bounds.height) > kLargestObject; }

class ObjectFinder {
 public:
  ObjectFinder(Tileset& tileset, const tiled::PaintedMap& map, const SampleLayers& sample)
      : tileset_(tileset), map_(map), sample_(sample), area_(sample.ground.area), looks_(area_, -1) {
    std::map<std::string, int> known;
    area_.forEach([&](Point at) {
      if (sample.painted[at] == sample.ground[at]) return;
      const std::string id = idOfStack(map, cellsAbove(at), -1);
      looks_[at] = known.try_emplace(id, static_cast<int>(known.size())).first->second;
    });
    area_.forEach([&](Point at) {
      for (int side = 0; side < kSides && looks_[at] >= 0; ++side) {
        if (area_.contains(at + kSteps[side]) && looks_[at + kSteps[side]] < 0)
          ends_.emplace(looks_[at], side);
      }
    });
  }

  void findInGround() {
    const auto isPart = [&](Point at) { return sample_.unexplained[at] != 0; };
    for (const Cluster& shape : clustersIn(area_, isPart)) {
      const Area bounds = boundsOf(shape);
      if (isTooLarge(bounds) || !area_.covers(bounds.grown(1))) continue;
      std::set<TerrainIndex> around;
      for (const Point at : shape) {
        for (const Point step : kRing) {
          if (!isPart(at + step)) around.insert(plainTerrainOf(groundAt(at + step)));
        }
      }
      if (around.size() != 1 || *around.begin() == kNoTerrain) continue;
      SampleObject object = blankObject(bounds);
      object.ground = TilePatch(object.ground.area, plainTileOf(tileset_, *around.begin()));
      for (const Point at : shape) {
        object.tiles[at - bounds.corner()] = sample_.ground[at];
        Tile& tile = tileset_.tiles[sample_.ground[at]];
        if (--tile.weight == 0) tile.cover = Cover::object;
      }
      add(std::move(object));
    }
  }

  /// Two tiles that are each seen to end on that side elsewhere belong to two objects that touch.
  void findAboveGround() {
    const auto joins = [&](Point at, Point next) {
      const int side = sideTowards(at, next);
      return !ends_.contains({looks_[at], side}) || !ends_.contains({looks_[next], oppositeSide(side)});
    };
    const std::vector<Cluster> shapes = clustersIn(area_, [&](Point at) { return looks_[at] >= 0; }, joins);
    std::set<int> shown;
    std::vector<std::pair<const Cluster*, std::string>> dropped;
    for (const Cluster& shape : shapes) {
      if (std::string reason = reasonToDrop(shape); !reason.empty()) {
        dropped.emplace_back(&shape, std::move(reason));
        continue;
      }
      add(objectAbove(shape));
      for (const Point at : shape) shown.insert(looks_[at]);
    }
    std::map<std::string, std::vector<std::string>> placesByReason;
    for (const auto& [shape, reason] : dropped) {
      if (std::ranges::all_of(*shape, [&](Point at) { return shown.contains(looks_[at]); })) continue;
      const Point first = shape->front();
      placesByReason[reason].push_back(
          formatted("({},{})", first.x + map_.origin.x, first.y + map_.origin.y));
    }
    for (const auto& [reason, places] : placesByReason) {
      tileset_.warnings.push_back(
          formatted("the sample's objects at {} never appear, since {}", firstFewOf(places), reason));
    }
  }

 private:
  const Tile& groundAt(Point at) const { return tileset_.tiles[sample_.ground[at]]; }

  std::vector<LayerCell> cellsAbove(Point at) const {
    std::vector<LayerCell> cells = cellsOf(tileset_.tiles[sample_.painted[at]].legend);
    for (const LayerCell& below : cellsOf(groundAt(at).legend)) std::erase(cells, below);
    return cells;
  }

  std::string reasonToDrop(const Cluster& shape) const {
    if (isTooLarge(boundsOf(shape)))
      return formatted("they are more than {} tiles across; paint their parts apart", kLargestObject);
    for (const Point at : shape) {
      for (int side = 0; side < kSides; ++side) {
        if (!area_.contains(at + kSteps[side]) && !ends_.contains({looks_[at], side}))
          return "its edge may cut them off; paint them further in";
      }
    }
    if (tileset_.count() + std::ssize(shape) > kMaxTiles - kTilesForRoles)
      return formatted("they would pass the limit of {} tiles; paint fewer kinds", kMaxTiles);
    return {};
  }

  static SampleObject blankObject(const Area& bounds) {
    const Area own{0, 0, bounds.width, bounds.height};
    return {TilePatch(own, kNoTile), TilePatch(own.grown(1), kNoTile)};
  }

  /// The terrain that most of an object stands on, its foot included. A pier has none.
  TerrainIndex footingOf(const Cluster& shape) const {
    std::map<TerrainIndex, int> all;
    std::map<TerrainIndex, int> foot;
    const std::int64_t lastRow = boundsOf(shape).bottom() - 1;
    int footCorners = 0;
    for (const Point at : shape) {
      for (int slot = kFirstCornerSlot; slot < kMiddleSlot; ++slot) {
        ++all[groundAt(at).terrains[slot]];
        if (at.y != lastRow) continue;
        ++foot[groundAt(at).terrains[slot]];
        ++footCorners;
      }
    }
    for (const auto& [terrain, corners] : all) {
      if (3 * corners >= 2 * kSides * std::ssize(shape) && 4 * foot[terrain] >= 3 * footCorners)
        return terrain;
    }
    return kNoTerrain;
  }

  /// An object with a footing may stand anywhere on that terrain. Any other needs the border that it was
  /// painted on.
  SampleObject objectAbove(const Cluster& shape) {
    const Area bounds = boundsOf(shape);
    const TileIndex plain = plainTileOf(tileset_, footingOf(shape));
    SampleObject object = blankObject(bounds);
    for (const Point at : shape) {
      const Point own = at - bounds.corner();
      object.ground[own] = plain != kNoTile ? plain : groundAt(at).family;
      object.tiles[own] =
          plain != kNoTile ? addOnTop(tileset_, map_, plain, cellsAbove(at)) : sample_.painted[at];
      tileset_.tiles[object.tiles[own]].cover = Cover::object;
    }
    if (plain != kNoTile && standsAlone(shape, plain)) object.ground = TilePatch(object.ground.area, plain);
    return object;
  }

  /// An object that was painted with bare ground all round it keeps that distance.
  bool standsAlone(const Cluster& shape, TileIndex plain) const {
    const Area around = boundsOf(shape).grown(1).within(area_);
    std::ptrdiff_t covered = 0;
    bool level = true;
    around.forEach([&](Point at) {
      covered += looks_[at] >= 0 ? 1 : 0;
      level = level && isSameGround(groundAt(at), tileset_.tiles[plain]);
    });
    return level && covered == std::ssize(shape);
  }

  void add(SampleObject object) {
    std::vector<SampleObject>& objects = tileset_.objects;
    auto same = std::ranges::find_if(objects, [&](const SampleObject& other) {
      return other.tiles == object.tiles && other.ground == object.ground;
    });
    if (same == objects.end()) same = objects.insert(objects.end(), std::move(object));
    same->density += 1.0 / area_.count();
  }

  Tileset& tileset_;
  const tiled::PaintedMap& map_;
  SampleLayers sample_;
  Area area_;
  Patch<int> looks_;                    ///< a number for what lies above the ground, or -1
  std::set<std::pair<int, int>> ends_;  ///< the looks that somewhere have nothing on a side, with that side
};

}  // namespace

void findObjects(Tileset& tileset, const tiled::PaintedMap& map, const SampleLayers& sample) {
  ObjectFinder finder(tileset, map, sample);
  finder.findInGround();
  finder.findAboveGround();
}

}  // namespace mapgen::endless
