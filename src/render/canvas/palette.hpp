#pragma once

#include <span>
#include <string>
#include <vector>

#include "mapgen/core/colour.hpp"

namespace mapgen {

inline constexpr Colour kPaper = rgb(0xf7f5ef);
inline constexpr Colour kInk = rgb(0x1d2530);
inline constexpr Colour kFaintInk = rgb(0x5c6672);
inline constexpr Colour kWhite = rgb(0xffffff);
inline constexpr Colour kAlarm = rgb(0xc81e1e);

/// Colours for things that are merely different: plates, players, zones. The first eight stay apart for
/// colour-blind viewers.
Colour distinctColour(int index);
/// Ink or white, whichever reads better on a ground.
Colour inkOn(Colour ground);
inline Colour lighter(Colour colour, double share) { return blend(colour, kWhite, share); }
inline Colour darker(Colour colour, double share) { return blend(colour, rgb(0x000000), share); }

/// Colours for a quantity, blended between stops.
struct ColourScale {
  struct Stop {
    double value;
    Colour colour;
  };
  std::vector<Stop> stops;  ///< at least one, rising; two at one value make a step
  std::string label;

  Colour at(double value) const;
};

/// Spreads colours evenly from `low` to `high`.
ColourScale evenScale(double low, double high, std::span<const Colour> colours, std::string label);
/// Dark to light, so that it reads without hue.
ColourScale plainScale(double low, double high, std::string label);

}  // namespace mapgen
