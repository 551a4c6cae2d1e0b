#pragma once

#include <vector>

#include "render/world/atlas/block.hpp"
#include "render/world/facts.hpp"

namespace mapgen::atlas {

/// A piece of ridge or river: a line segment with a radius ("reach") at each end, in pixels. Its height at a
/// pixel is how far that pixel lies inside its outline.
struct Capsule {
  Vec2 from;
  Vec2 to;
  double fromReach = 0;
  double toReach = 0;
  double steepness = 1;
  double rounding = 0;  ///< the width of a rounded crest; 0 for a sharp one
};

/// Capsules sorted by the blocks that they touch, with copies across the wrap.
class Capsules {
 public:
  /// A capsule within one block.
  struct Piece {
    float x, y, alongX, alongY, reach, widening, steepness, rounding;
    int left, top, right, bottom;
  };

  /// `slack` is the most that the shading moves a pixel.
  Capsules(const Canvas& canvas, double slack);

  void add(const Capsule& capsule);
  const std::vector<Piece>& in(const Block& block) const { return byBlock_[block.index]; }

 private:
  void addCopy(const Capsule& capsule, Vec2 shift);

  Canvas canvas_;
  double slack_;
  std::vector<std::vector<Piece>> byBlock_;
};

/// Crests that join neighbouring mountains and hills, and the branching spurs that run down from them. Noise
/// alone gives crumpled paper; it is this skeleton that reads as a range.
void addRidges(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas);

/// The map's rivers, meandering between their banks.
void addRivers(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas);

/// Banks with no water between them, wherever the elevation gathers rain on its way to a river. They show the
/// branches of a basin, which would otherwise be a blank plain.
void addDryValleys(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas);

}  // namespace mapgen::atlas
