#include "world/images/loosen.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>
#include <vector>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "geometry/routes.hpp"
#include "world/5_hexes/hexes.hpp"

namespace mapgen::world {
namespace {

const Stroke kSeaStroke{Footing::sea, {}, {}, {}};

/// A symmetric map has no land on its rim, where a tile has no image.
bool liesOnRim(const Frame& frame, TileId tile) {
  const auto outside = [&](TileId next) { return !frame.symmetry.inside(next); };
  return frame.symmetry.active() && (outside(tile) || countAround(frame.grid, tile, outside) > 0);
}

/// For each tile, a shift of about a third of a tile width. The field is smooth, and has the map's symmetry.
PerTile<Vec2> bendingField(const Frame& frame, Stream stream) {
  const Space& space = frame.space;
  const Noise east = noiseOver(space, stream.named("east"), 20 * frame.scale, 2.4 * frame.scale, 0.5);
  const Noise south = noiseOver(space, stream.named("south"), 20 * frame.scale, 2.4 * frame.scale, 0.5);
  const int order = frame.symmetry.order();
  PerTile<Vec2> shifts(frame.grid.tileCount());
  for (const TileId tile : frame.grid.tiles()) {
    const Vec2 centre = frame.grid.centre(tile);
    for (int copy = 0; copy < order && frame.symmetry.leads(tile); ++copy) {
      const Vec2 at = frame.symmetry.image(centre, copy);
      const Vec2 moved = at + Vec2{east.at(at.x, at.y), south.at(at.x, at.y)};
      const Vec2 back = space.wrapped(frame.symmetry.image(moved, (order - copy) % order));
      shifts[tile] = shifts[tile] + space.offset(centre, back) * (1 / std::sqrt(order));
    }
  }
  return shifts;
}

/// Moves everything along the field. It goes in small steps, and a tile changes between land and water only
/// if that neither joins nor cuts any land, so that a thin isthmus or strait survives.
void bend(const Frame& frame, double tiles, Stream stream, PerTile<Stroke>& strokes) {
  constexpr int kSteps = 10;
  const Grid grid = frame.grid.with(Diagonals::yes);
  const PerTile<Vec2> shifts = bendingField(frame, stream);
  const PerTile<Stroke> painted = strokes;
  const auto isLand = [&](TileId tile) { return strokes[tile].footing == Footing::land; };
  const std::vector<TileId> movable = idsWhere(
      grid.tiles(), [&](TileId tile) { return frame.symmetry.leads(tile) && !liesOnRim(frame, tile); });
  for (int step = 1; step <= kSteps; ++step) {
    const auto tryToMove = [&](TileId tile) {
      const TileId source =
          grid.tileAt(frame.space.wrapped(grid.centre(tile) + shifts[tile] * (tiles * step / kSteps)));
      if (!source.valid()) return true;
      const bool flips = isLand(tile) != (painted[source].footing == Footing::land);
      if (flips && arcsAround(grid, tile, isLand) != 1) return false;
      for (const TileId image : frame.symmetry.orbit(tile)) strokes[image] = painted[source];
      return true;
    };
    // A tile that must wait may be free once its neighbours have moved.
    for (std::vector<TileId> waiting = movable; !waiting.empty();) {
      if (std::erase_if(waiting, tryToMove) == 0) break;
    }
  }
}

/// The sea takes a part of each land, and the land takes as much back elsewhere.
class CoastCarver {
 public:
  CoastCarver(const Frame& frame, double looseness, Stream stream, PerTile<Stroke>& strokes)
      : frame_(frame),
        grid_(frame.grid.with(Diagonals::yes)),
        strokes_(strokes),
        lands_(findComponents(grid_, [&](TileId tile) { return isLand(tile); })),
        seas_(findComponents(grid_, [&](TileId tile) { return !isLand(tile); })),
        height_(grid_.tileCount()),
        looseness_(looseness) {
    const Noise swell = noiseOver(frame.space, stream.named("swell"), 11 * frame.scale, 2, 0.62);
    const Noise inlets = noiseOver(frame.space, stream.named("inlets"), 14 * frame.scale, 7 * frame.scale);
    const auto stepsTo = [&](bool land) {
      return stepsFrom(grid_, idsWhere(grid_.tiles(), [&](TileId tile) { return isLand(tile) == land; }));
    };
    const PerTile<int> toLand = stepsTo(true);
    const PerTile<int> toSea = stepsTo(false);
    for (const TileId tile : grid_.tiles()) {
      const double inland = isLand(tile) ? toSea[tile] - 0.5 : 0.5 - toLand[tile];
      // Inlets follow the zero lines of their noise.
      const double inlet = clamp01(1 - 9 * std::abs(noiseAt(inlets, grid_, frame.symmetry, tile)));
      const double noise = noiseAt(swell, grid_, frame.symmetry, tile) - 0.4 * inlet + 0.1;
      height_[tile] = static_cast<float>(inland + 17 * looseness * frame.scale * noise);
    }
  }

  void carve() {
    constexpr double kMostOfLand = 0.36;
    constexpr double kMostOfSea = 0.3;
    std::vector<int> lost(lands_.count());
    sweep(-1, [&](TileId tile) {
      if (!isLand(tile) || height_[tile] >= 0 || touchesMountain(tile)) return false;
      const int land = lands_.of[tile];
      if (lost[land] + 1 > kMostOfLand * looseness_ * lands_.sizes[land]) return false;
      for (const TileId image : frame_.symmetry.orbit(tile)) {
        ++lost[lands_.of[image]];
        strokes_[image] = kSeaStroke;
      }
      return true;
    });
    std::vector<int> filled(seas_.count());
    sweep(1, [&](TileId tile) {
      if (strokes_[tile].footing != Footing::sea || liesOnRim(frame_, tile)) return false;
      const auto around = grid_.sides(tile);
      const auto shore = std::ranges::find_if(around, [&](TileId next) { return isLand(next); });
      if (shore == around.end()) return false;
      const TileId from = *shore;
      const int sea = seas_.of[tile];
      if (lost[lands_.of[from]] <= 0 || narrowsStrait(tile, lands_.of[from]) ||
          (sea >= 0 && filled[sea] + 1 > kMostOfSea * seas_.sizes[sea]))
        return false;
      for (int copy = 0; copy < frame_.symmetry.order(); ++copy) {
        const TileId image = frame_.symmetry.image(tile, copy);
        if (isLand(image)) continue;
        lands_.of[image] = lands_.of[frame_.symmetry.image(from, copy)];
        --lost[lands_.of[image]];
        if (sea >= 0) ++filled[seas_.of[image]];
        strokes_[image] = strokes_[from];
        if (strokes_[image].relief) strokes_[image].relief = Relief::flat;
      }
      return true;
    });
  }

 private:
  bool isLand(TileId tile) const { return strokes_[tile].footing == Footing::land; }
  bool touchesMountain(TileId tile) const {
    return std::ranges::any_of(grid_.within(tile, 1), [&](TileId near) {
      return isPeak(strokes_[near].relief.value_or(Relief::flat));
    });
  }
  /// Deep ocean must stay where the sketch has room for it.
  bool narrowsStrait(TileId tile, int land) const {
    return std::ranges::any_of(grid_.within(tile, kRegionGap - 1),
                               [&](TileId near) { return isLand(near) && lands_.of[near] != land; });
  }

  /// Offers the tiles of the painted coast to `flip`, the highest first, or the lowest for a `sign` of -1.
  template <class Flip>
  void sweep(float sign, Flip flip) {
    std::priority_queue<Scored<TileId>> queue;
    const auto land = [&](TileId tile) { return isLand(tile); };
    const auto open = [&](TileId tile) { return strokes_[tile].footing == Footing::open; };
    // A tile with one arc of land around it can change without joining or cutting anything.
    const auto isFree = [&](TileId tile) {
      return arcsAround(grid_, tile, land) == 1 && countAround(grid_, tile, open) == 0;
    };
    for (const TileId tile : idsWhere(grid_.tiles(), isFree)) queue.push({sign * height_[tile], tile});
    while (!queue.empty()) {
      const TileId tile = queue.top().id;
      queue.pop();
      if (!isFree(tile) || touchesImage(tile) || !flip(tile)) continue;
      for (const TileId next : grid_.neighbours(tile)) queue.push({sign * height_[next], next});
    }
  }

  bool touchesImage(TileId tile) const {
    const TileId leader = frame_.symmetry.leader(tile);
    return countAround(grid_, tile, [&](TileId next) { return frame_.symmetry.leader(next) == leader; }) > 0;
  }

  const Frame& frame_;
  Grid grid_;
  PerTile<Stroke>& strokes_;
  Components<TileId> lands_;
  Components<TileId> seas_;
  PerTile<float> height_;  ///< in tiles inland of where the coast would like to be
  double looseness_;
};

}  // namespace

void makeSymmetric(const Frame& frame, Drawing& drawing) {
  const auto detail = [](const Stroke& stroke) {
    return std::tuple(stroke.footing, stroke.relief.value_or(Relief::flat), stroke.feature.valid(),
                      stroke.terrain.valid());
  };
  PerTile<Stroke>& strokes = drawing.strokes;
  for (const TileId tile : frame.grid.tiles()) {
    if (!frame.symmetry.leads(tile)) continue;
    for (const TileId image : frame.symmetry.orbit(tile)) {
      if (detail(strokes[tile]) < detail(strokes[image])) strokes[tile] = strokes[image];
    }
    if (liesOnRim(frame, tile)) strokes[tile] = kSeaStroke;
  }
  frame.symmetry.copyFromLeaders(strokes);
}

void loosenSketch(const Frame& frame, double looseness, Stream stream, Drawing& drawing) {
  bend(frame, 11 * looseness * frame.scale, stream.named("bend"), drawing.strokes);
  CoastCarver(frame, looseness, stream.named("coast"), drawing.strokes).carve();
}

}  // namespace mapgen::world
