#pragma once

#include <vector>

#include "core/random.hpp"
#include "mapgen/geometry/vec2.hpp"

namespace mapgen::growth {

struct SpineShape {
  double length = 3;   ///< in radii of a disc of the same area
  double bend = 0.25;  ///< the most that it turns from end to end, in full turns
  double limbs = 2;    ///< the most; a fraction is a chance of one more
  double taper = 0.6;  ///< the share of its width that it loses toward one end, and a limb toward its tip
  double variety = 0;  ///< how much shorter or longer one may be, as a share
};

/// The skeleton of a body of land: a bent, tapering backbone with limbs, fleshed out to an area. Positions
/// are relative to its middle.
class Spine {
 public:
  Spine() = default;
  Spine(const SpineShape& shape, Vec2 axis, double area, Stream stream);

  /// 0 along the skeleton and 1 at the outline, where it is of mean width.
  double remoteness(Vec2 position) const;

 private:
  struct Bone {
    Vec2 from;
    Vec2 heading;
    double length;
    double fromWidth;  ///< from the bone to the outline
    double toWidth;
  };

  void addBones(Bone bone, int count, double turn, double lastWidth);

  std::vector<Bone> bones_;
  double meanWidth_ = 1;
};

/// A direction turned clockwise, by an angle in full turns.
Vec2 turned(Vec2 heading, double turns);

}  // namespace mapgen::growth
