#pragma once

#include "mapgen/core/colour.hpp"
#include "render/canvas/lanes.hpp"

namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE {

using namespace lanes;

/// The colours of a few pixels, from 0 to 255.
struct Paint {
  Lanes red;
  Lanes green;
  Lanes blue;
};

inline Paint paintOf(unsigned hex) {
  return {allLanes(static_cast<float>(hex >> 16)), allLanes(static_cast<float>(hex >> 8 & 255)),
          allLanes(static_cast<float>(hex & 255))};
}
inline Paint paintOf(Colour colour) {
  return {allLanes(colour.red), allLanes(colour.green), allLanes(colour.blue)};
}
inline Paint operator*(const Paint& paint, Lanes gain) {
  return {paint.red * gain, paint.green * gain, paint.blue * gain};
}
inline Paint mixed(const Paint& from, const Paint& to, Lanes share) {
  return {from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
          from.blue + (to.blue - from.blue) * share};
}

/// Each lane of one or the other, with no rounding: what is skipped for whole groups of pixels must leave no
/// trace in a mixed group, or the picture would depend on the number of lanes.
inline Paint chosen(WholeLanes first, const Paint& one, const Paint& other) {
  return {first ? one.red : other.red, first ? one.green : other.green, first ? one.blue : other.blue};
}

/// From 0 to 255.
inline Lanes brightnessOf(const Paint& paint) {
  return paint.red * 0.3F + paint.green * 0.6F + paint.blue * 0.1F;
}
/// A colour that a field holds multiplied by a share.
inline Paint unweighted(const Paint& paint, Lanes share) { return paint * (1 / larger(share, 0.01F)); }

/// Rises from 0 at `from` to `most` at `to`.
struct Ramp {
  float from;
  float to;
  float most = 1;

  Lanes operator()(Lanes value) const { return ease(from, to, value) * most; }
  Lanes straight(Lanes value) const { return clampUnit((value - from) * (1 / (to - from))) * most; }
};

/// The noise at a few pixels, each from about -1 to 1. The drifts are a grain or more across, and the speckle
/// less.
struct Noises {
  Lanes driftX;
  Lanes driftY;
  Lanes speckle;
};

}  // namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE
