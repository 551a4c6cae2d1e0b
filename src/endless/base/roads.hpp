#pragma once

#include "endless/base/landform.hpp"

namespace mapgen::endless {

/// Roads run between the nodes of a lattice that is `pitch` tiles wide.
constexpr Point tileOfNode(Point node, int pitch) { return {node.x * pitch, node.y * pitch}; }

/// One step of a road, between neighbouring nodes of the lattice.
struct RoadStep {
  Point node;
  int side = kEast;

  Point end() const { return node + kSteps[side]; }
};

/// A path through the lattice, in which each node is one step from the previous one.
using Course = std::vector<Point>;

/// For each tile, which of its corners lie in a river, as in BaseCell::river.
using RiverPatch = Patch<std::uint8_t>;

/// Finds the courses of roads and trails.
class RoadFinder {
 public:
  RoadFinder(const BaseSettings& settings, const Landform& land, Stream stream);

  /// The tiles over which a search among some nodes must know the rivers.
  Area tilesRead(const Area& nodes) const;
  int pitch() const { return settings_.roads.pitch; }
  Point tileOf(Point node) const { return tileOfNode(node, pitch()); }
  double heightAt(Point node) const { return land_.height(tileOf(node)); }
  /// Whether the land lets a road pass a node.
  bool allowsRoad(Point node, double height) const;
  /// How many tiles of a stretch lie in a river, not counting its first.
  int wetTilesOf(const RiverPatch& rivers, const RoadStep& stretch) const;

  /// Both are empty where there is no way among `nodes`. A road crosses rivers by straight bridges, if the
  /// tileset has any. A trail crosses none, and keeps out of the areas that are `barred`.
  Course road(Point from, Point to, const Area& nodes, const RiverPatch& rivers) const;
  Course trail(Point from, Point to, const Area& nodes, const RiverPatch& rivers,
               const std::vector<Area>& barred) const;

 private:
  template <class ExtraCost>
  Course search(Point from, Point to, const Area& nodes, ExtraCost extraCost) const;

  const BaseSettings& settings_;
  const Landform& land_;
  Noise roughGround_;
};

}  // namespace mapgen::endless
