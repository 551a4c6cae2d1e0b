#pragma once

#include "mapgen/core/colour.hpp"
#include "render/world/atlas/block.hpp"

namespace mapgen::atlas {

/// The colours of four pixels, from 0 to 255.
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

}  // namespace mapgen::atlas
