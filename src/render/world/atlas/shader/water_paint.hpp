#pragma once

#include <array>

#include "render/world/atlas/shader/paint.hpp"
#include "render/world/atlas/surface.hpp"

// The colours of sea, lakes and rivers, from what the fields and the noise say at a few pixels.
namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE {

class WaterPaints {
 public:
  explicit WaterPaints(const Surface& surface)
      : beach_(paintOf(blend(surface.shallows, rgb(0xd8f4e8), kSandInBeachWater))),
        shallows_(paintOf(surface.shallows)),
        slope_(paintOf(blend(surface.ocean, surface.shallows, kShallowsInSlope))),
        ocean_(paintOf(surface.ocean)),
        trench_(paintOf(blend(surface.ocean, rgb(0x06142e), kDarkInTrench))) {}

  /// `beach` is 1 at the shore and 0 at the centre of a tile of water.
  Paint open(Lanes fieldDepth, Lanes beach, const Noises& noise) const {
    constexpr float kSpeckleInDepth = 0.016F;
    constexpr float kDriftInDepth = 0.02F;
    constexpr float kShoaling = 0.6F;
    // These ramps take the field sea::depth.
    constexpr Ramp kToShallows{-0.02F, 0.3F};
    constexpr Ramp kToSlope{0.22F, 0.52F, 0.8F};
    constexpr Ramp kShelfEdge{0.395F, 0.415F, 0.2F};
    constexpr Ramp kToOcean{0.48F, 0.68F};
    constexpr Ramp kToTrench{0.66F, 1};
    const Lanes depth = (fieldDepth + noise.speckle * kSpeckleInDepth + noise.driftY * kDriftInDepth) *
                        (1 - kShoaling * beach);
    Paint paint = mixed(beach_, shallows_, kToShallows(depth));
    paint = mixed(paint, slope_, kToSlope(depth) + kShelfEdge(depth));
    paint = mixed(paint, ocean_, kToOcean.straight(depth));
    return mixed(paint, trench_, kToTrench.straight(depth));
  }

  /// Dark on bright ground and pale on dark, and like the shallows where `middle` is 1.
  Paint river(const Paint& ground, Lanes middle) const {
    constexpr Ramp kInShade{136, 118};  // by the ground's brightness
    const Paint edge = mixed(paintOf(0x2a6a9e), paintOf(0x74c0e4), kInShade(brightnessOf(ground)));
    return mixed(edge, shallows_, middle);
  }

 private:
  static constexpr double kSandInBeachWater = 0.62;
  static constexpr double kShallowsInSlope = 0.3;
  static constexpr double kDarkInTrench = 0.68;

  Paint beach_, shallows_, slope_, ocean_, trench_;
};

inline Paint dyed(const Paint& open, const std::array<Lanes, dye::count>& field, Lanes beach) {
  constexpr Ramp kDyeing{0.2F, 0.7F};
  constexpr float kBeachGain = 0.15F;
  const Paint own = unweighted({field[dye::red], field[dye::green], field[dye::blue]}, field[dye::share]);
  return mixed(open, own * (1 + beach * kBeachGain), kDyeing(field[dye::share]));
}

/// The light on the sea floor, and on the ripples over it.
inline Paint rippled(const Paint& open, Lanes light, Lanes ripples) {
  constexpr float kFloorGain = 0.2F;
  constexpr float kRipplesOnLevel = 0.012F;
  constexpr float kRipplesOnSlopes = 0.04F;
  return open * (1 + light * kFloorGain + ripples * (kRipplesOnLevel + magnitude(light) * kRipplesOnSlopes));
}

/// A smooth lagoon, within a broken line of surf.
inline Paint overReef(const Paint& open, Lanes reef, float tilePixels, const Noises& noise) {
  // These apply to the field sea::reef.
  constexpr Ramp kLagoon{0.05F, 0.9F, 0.5F};
  constexpr float kSurfAt = 0.42F;
  constexpr float kSurfWidth = 0.07F;
  constexpr float kSurfWobble = 0.05F;
  constexpr Ramp kUnbroken{-0.25F, 0.15F, 0.42F};  // by noise
  const float width = std::max(kSurfWidth, 1 / tilePixels);
  const Lanes surf = ease(width, 0, magnitude(reef - kSurfAt + noise.speckle * kSurfWobble)) *
                     kUnbroken(noise.driftX - noise.driftY) * ease(0, kSurfAt / 2, reef);
  return mixed(mixed(open, paintOf(0x62d6cc), kLagoon(reef)), paintOf(0xe6faf2), surf);
}

/// Pack ice, which breaks into floes towards its edge.
inline Paint frozen(const Paint& open, Lanes ice, const Noises& noise) {
  constexpr float kCrackWobble = 0.06F;
  constexpr Ramp kCracking{0.09F, 0, 0.3F};  // by the distance from a noise's zero
  // These apply to the field sea::ice.
  constexpr float kRaggedness = 0.16F;
  constexpr Ramp kSlush{0.05F, 0.6F, 0.35F};
  constexpr Ramp kFloes{0.4F, 0.47F};
  constexpr Ramp kSnowCover{0.5F, 1.17F};
  constexpr float kSnowDrifts = 0.23F;
  const Lanes wobble = noise.speckle * kCrackWobble;
  const Lanes crack = smaller(magnitude(noise.driftX + wobble), magnitude(noise.driftY - wobble));
  const Lanes solid = ice + noise.speckle * kRaggedness - kCracking(crack);
  const Paint pack =
      mixed(paintOf(0xcfe2ec), paintOf(0xf1f6f9), kSnowCover.straight(solid + noise.driftX * kSnowDrifts));
  return mixed(mixed(open, paintOf(0x9cc4da), kSlush(ice)), pack, kFloes(solid));
}

}  // namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE
