#pragma once

#include <functional>
#include <vector>

#include "core/noise.hpp"
#include "world/4_islands/islands.hpp"

// A belt is a strip of folded ground along a crest line. On a standard map it is one range; on a larger one
// its folds are ranges of their own, with valleys between them.
namespace mapgen::world {

struct CrestPoint {
  Vec2 at;  ///< not wrapped, so that a crest is continuous
  Vec2 heading;
  CellId cell;
};

/// Points one tile width apart.
using Crest = std::vector<CrestPoint>;

struct Course {
  double length = 0;  ///< in tile widths
  double bend = 0;    ///< the curve that it keeps where nothing steers it, from -1 (left) to 1 (right)
  bool bothWays = true;
  /// How well a cell suits the crest; kVeto ends it there.
  std::function<double(CellId)> suits;
};

/// Steers a line from `start` toward the cells that suit it, until it is long enough or can go no further.
Crest traceCrest(const Mesh& mesh, double scale, CrestPoint start, const Course& course);

struct Belt {
  Crest crest;
  double halfWidth = 1;
  bool worn = false;  ///< down to hills, but for its highest folds
  double plateauMetres = 0;
  double plateauWidth = 0;  ///< to the right of the crest, or to the left if negative
};

/// What the belts have made of the ground.
class Folds {
 public:
  static constexpr float kNone = -1;

  Folds(const LandScene& scene, Stream stream);

  /// Folds the cells near a belt for which `mayFold`. Those that `mayPeak` refuses can only be foothills.
  void add(const Belt& belt, const std::function<bool(CellId)>& mayFold,
           const std::function<bool(CellId)>& mayPeak);

  /// The higher, the sooner a cell is a mountain: about 1 on a crest, and kNone where it never is.
  float prominence(CellId cell) const { return prominence_[cell]; }
  PerCell<Upland> takeUpland() { return std::move(upland_); }

 private:
  /// Where a cell lies by its nearest point of a crest, in tile widths.
  struct Bearing {
    double along;
    double across;
    double distance;
  };

  void fold(const Belt& belt, CellId cell, Bearing bearing, const std::function<bool(CellId)>& mayPeak);

  const LandScene& scene_;
  Noise strata_;  ///< in a belt's own coordinates, which stretch it along the crest
  Noise swell_;   ///< along a belt
  Noise gaps_;
  double ridgeSpacing_;
  int belts_ = 0;
  PerCell<int> lastBelt_;
  PerCell<float> prominence_;
  PerCell<Upland> upland_;
};

}  // namespace mapgen::world
