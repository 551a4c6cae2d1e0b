#include "growth/spine.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "core/math.hpp"

namespace mapgen::growth {

Vec2 turned(Vec2 heading, double turns) {
  return heading * cosTurns(turns) + Vec2{-heading.y, heading.x} * sinTurns(turns);
}

Spine::Spine(const SpineShape& shape, Vec2 axis, double area, Stream stream) {
  constexpr int kBonesOfHalf = 3;
  constexpr int kBonesOfLimb = 2;
  constexpr double kLimbWidth = 0.65;
  constexpr double kChanceOfArc = 0.65;
  Random random(stream);
  const double whole =
      std::sqrt(area / std::numbers::pi) * shape.length * (1 + random.uniform(-shape.variety, shape.variety));
  const double turn = random.uniform(-shape.bend, shape.bend) / (2 * kBonesOfHalf);
  const Bone first{{}, axis, whole / (2 * kBonesOfHalf), 1, 1};
  addBones(first, kBonesOfHalf, turn, 1 - shape.taper);
  // The other half continues the arc, or makes an S.
  const double otherTurn = random.chance(kChanceOfArc) ? -turn : turn;
  addBones({{}, axis * -1, first.length, 1, 1}, kBonesOfHalf, otherTurn,
           1 + shape.taper * random.uniform(-1, 0.6));
  const int limbs = floorToInt(shape.limbs * random.uniform(0.4, 1) + random.unit());
  for (int limb = 0; limb < limbs; ++limb) {
    const Bone root = bones_[random.below(2 * kBonesOfHalf)];
    const double side = limb % 2 == 0 ? 1 : -1;
    const Vec2 heading = turned(root.heading, side * random.uniform(0.14, 0.3));
    const double length = whole * random.uniform(0.25, 0.5) / kBonesOfLimb;
    addBones({root.from + root.heading * root.length, heading, length, kLimbWidth, kLimbWidth}, kBonesOfLimb,
             random.uniform(-shape.bend, shape.bend) / 3, kLimbWidth * (1 - shape.taper));
  }
  // The area is that of the flanks and of two round ends: flanks * width + pi * width^2.
  double flanks = 0;
  for (const Bone& bone : bones_) flanks += bone.length * (bone.fromWidth + bone.toWidth);
  meanWidth_ = (std::sqrt(square(flanks) + 4 * std::numbers::pi * area) - flanks) / (2 * std::numbers::pi);
}

void Spine::addBones(Bone bone, int count, double turn, double lastWidth) {
  const double narrowing = (bone.fromWidth - lastWidth) / count;
  for (int index = 0; index < count; ++index) {
    bone.heading = turned(bone.heading, index == 0 ? turn / 2 : turn);
    bone.toWidth = bone.fromWidth - narrowing;
    bones_.push_back(bone);
    bone.from = bone.from + bone.heading * bone.length;
    bone.fromWidth = bone.toWidth;
  }
}

double Spine::remoteness(Vec2 position) const {
  double least = std::numeric_limits<double>::max();
  for (const Bone& bone : bones_) {
    const Vec2 from = position - bone.from;
    const double along = std::clamp(dot(from, bone.heading), 0.0, bone.length);
    least = std::min(least, length(from - bone.heading * along) / meanWidth_ -
                                mix(bone.fromWidth, bone.toWidth, along / bone.length));
  }
  return 1 + least;
}

}  // namespace mapgen::growth
