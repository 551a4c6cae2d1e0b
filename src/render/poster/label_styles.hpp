#pragma once

#include <cstdint>
#include <span>

#include "places/place.hpp"
#include "render/poster/lettering.hpp"

// How each kind of place is lettered. Lengths are in pixels of a poster 1600 wide.
namespace mapgen::poster {

enum class Placing : std::uint8_t {
  across,          ///< over the place
  acrossOrBeside,  ///< next to it, if it is too small for that
  along,           ///< over its spine
  alongside,       ///< on one bank
  beside           ///< next to a single tile
};

struct InkPair {
  Colour onLight;
  Colour onDark;
};

struct LabelStyle {
  places::PlaceKind kind;
  Placing placing;
  Type type;  ///< at its least size and widest spacing
  double mostSize;
  double growth;     ///< the size over the square root of the place's span, which is the root of its area
  double leastSpan;  ///< a smaller place gets no label
  double leastFit;   ///< from 0 to 1: how much of a label across it must lie on the place
  InkPair ink;
  int most = 1 << 30;  ///< labels of this kind on a poster 1600 wide
};

/// In the order in which they choose their room. A map of provinces leaves out most of the land's other
/// names.
std::span<const LabelStyle> labelStyles(bool ofProvinces);

}  // namespace mapgen::poster
