#pragma once

#include <array>

#include "render/world/atlas/shader/paint.hpp"
#include "render/world/atlas/surface.hpp"

// The colours of land, from what the fields and the noise say at a few pixels.
namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE {

struct LandPixels {
  std::array<Lanes, land::count> field;
  Paint open;   ///< the colour of bare ground
  Lanes ridge;  ///< its height, in grains
  Lanes banks;  ///< 1 at the edge of a river
  Noises noise;
};

/// How far trees cover the ground.
inline Lanes woodsOn(const LandPixels& here) {
  constexpr Ramp kBelowTreeLine{0.55F, 0.25F};  // by the ridge
  constexpr Ramp kCanopy{0.36F, 0.58F};
  constexpr float kRaggedness = 0.55F;
  constexpr float kClearedBanks = 0.25F;
  return kCanopy(here.field[land::woods] * kBelowTreeLine(here.ridge) *
                     (1 + here.noise.speckle * kRaggedness) -
                 here.banks * kClearedBanks);
}

/// Open ground with its green banks and pools.
inline Paint lowlandPaint(const LandPixels& here) {
  constexpr float kBroadMottle = 0.03F;
  constexpr float kFineMottle = 0.025F;
  constexpr float kUnnaturalMottle = 0.09F;      // such terrains have no climate to vary them
  constexpr Ramp kGreenBanks{0.5F, 0.7F, 0.4F};  // by the snow line, which stands for warmth
  constexpr Ramp kMarshPools{0.55F, 0.75F, 0.7F};
  const Noises& noise = here.noise;
  const Lanes unnatural = here.field[land::unnatural];
  const Paint open = here.open * (1 + noise.driftY * kBroadMottle +
                                  noise.speckle * (kFineMottle + unnatural * kUnnaturalMottle));
  const Lanes green = here.banks * here.banks * (1 - unnatural) * kGreenBanks(here.field[land::snowLine]);
  return mixed(mixed(open, paintOf(0x6a9e52), green), paintOf(0x5b9aa0),
               kMarshPools(here.field[land::marsh] * (0.5F + noise.speckle)));
}

/// Woods, rock and snow over the lowland.
inline Paint landPaint(const LandPixels& here, Lanes woods) {
  constexpr float kWoodsOpacity = 0.72F;
  // These ramps take the ridge's height.
  constexpr Ramp kScree{0.2F, 0.6F, 0.85F};
  constexpr Ramp kCrags{0.4F, 0.8F};
  constexpr Ramp kAboveSnowLine{-0.04F, 0.05F};
  constexpr float kRockRaggedness = 0.06F;
  constexpr float kSnowRaggedness = 0.09F;
  constexpr Ramp kNotSnowField{250, 205};  // by the ground's blue
  constexpr float kUnnaturalInRock = 0.6F;
  const auto& field = here.field;
  const Lanes speckle = here.noise.speckle;
  const Paint leaves =
      unweighted({field[land::woodRed], field[land::woodGreen], field[land::woodBlue]}, field[land::woods]);
  Paint paint = mixed(lowlandPaint(here), leaves, woods * kWoodsOpacity);
  const Paint rock = mixed(mixed(paintOf(0x9c8a6e), paintOf(0xa39c96), kCrags(here.ridge)), here.open,
                           field[land::unnatural] * kUnnaturalInRock);
  paint = mixed(paint, rock, kScree(here.ridge + speckle * kRockRaggedness) * kNotSnowField(paint.blue));
  return mixed(paint, paintOf(0xfafbfd),
               kAboveSnowLine(here.ridge + speckle * kSnowRaggedness - field[land::snowLine]));
}

/// A warm sun in the north-west, and blue sky in the shadows. Level ground keeps its colour.
inline Paint lit(const Paint& paint, Lanes east, Lanes south) {
  constexpr float kSunFromWest = 0.85F;
  constexpr float kSunFromNorth = 0.7F;
  constexpr float kShadowGain = 0.8F;
  constexpr float kShadowCurve = 0.45F;
  constexpr std::array kLostInShadow{0.65F, 0.57F, 0.45F};  // of red, green and blue
  constexpr float kSunGain = 0.3F;
  constexpr float kSunGlare = 0.32F;
  const Lanes facing =
      (1 + east * kSunFromWest + south * kSunFromNorth) / squareRoot(1 + east * east + south * south);
  const Lanes shadow = clampUnit((1 - facing) * kShadowGain);
  const Lanes depth = shadow * (1 + kShadowCurve * (1 - shadow));
  const Paint shaded{paint.red * (1 - depth * kLostInShadow[0]), paint.green * (1 - depth * kLostInShadow[1]),
                     paint.blue * (1 - depth * kLostInShadow[2])};
  const Lanes sun = larger(facing - 1, 0);
  return mixed(shaded * (1 + sun * kSunGain), paintOf(0xfff6dc), sun * kSunGlare);
}

}  // namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE
