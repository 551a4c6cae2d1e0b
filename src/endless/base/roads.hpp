#pragma once

#include "endless/base/landform.hpp"

namespace mapgen::endless {

/// Roads run on a lattice this many tiles wide, so two of them either meet or leave room for houses.
inline constexpr int kRoadPitch = 3;

constexpr Point tileOfNode(Point node) { return {node.x * kRoadPitch, node.y * kRoadPitch}; }

/// One step of a road, between neighbouring nodes of the lattice.
struct Stretch {
  Point node;
  int side = kEast;
};

/// Nodes, each one step from the last.
using Course = std::vector<Point>;

/// The bits of BaseCell::river.
using RiverPatch = Patch<std::uint8_t>;

/// Finds the courses of roads and trails.
class Surveyor {
 public:
  Surveyor(const BaseSettings& settings, const Landform& land, Stream stream);

  /// The tiles over which a search among some nodes must know the rivers.
  static Area tilesRead(const Area& nodes);
  double heightAt(Point node) const { return land_.height(tileOfNode(node)); }
  /// Whether the land lets a road pass a node.
  bool bears(Point node, double height) const;

  /// Both are empty where there is no way among `nodes`. A road crosses rivers by straight bridges. A trail
  /// crosses none, and keeps out of the areas that are `barred`.
  Course road(Point from, Point to, const Area& nodes, const RiverPatch& rivers) const;
  Course trail(Point from, Point to, const Area& nodes, const RiverPatch& rivers,
               const std::vector<Area>& barred) const;

 private:
  template <class ExtraToll>
  Course search(Point from, Point to, const Area& nodes, ExtraToll extraToll) const;

  const BaseSettings& settings_;
  const Landform& land_;
  Noise roughGoing_;
};

}  // namespace mapgen::endless
