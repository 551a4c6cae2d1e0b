#pragma once

#include <array>
#include <string>

#include "core/random.hpp"
#include "icons/icon_set.hpp"
#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"
#include "render/canvas/painter.hpp"

namespace mapgen::endless {

/// A material at a corner or across a side.
struct Surface {
  Colour colour;
  std::string symbol;
  bool operator==(const Surface&) const = default;
};

/// How a tile is drawn, read from its legend entry.
struct TileLook {
  Colour colour;
  std::string symbol;
  std::array<Surface, 4> corners;  ///< clockwise from the north-west
  std::array<Surface, 4> edges;    ///< clockwise from the east
  int turns = 0;
  int variants = 1;
  double light = 0;
  Colour glow = rgb(0xffc878);
  Stream stream;  ///< for the details that differ between tiles
  IconSet icons;
};

/// Throws InputError if a stored map's entry is damaged.
TileLook lookOf(const LegendEntry& entry, const IconSet& icons = {});

/// All of a tile that lies flat: its materials, and the roads that cross it. It is opaque, and joins the
/// ground of any tile that fits beside it.
Image drawGround(const TileLook& look, int variant, int pixels);

/// What can cross the sides of a tile. A rampart stands up, and so is drawn with the props.
inline constexpr std::array<std::string_view, 3> kLinkSymbols{"rails", "road", "rampart"};

/// Tufts, ripples, pebbles, roads and rails. The unit is a tile, with (0, 0) at its centre.
void drawGroundMarks(Painter& painter, const TileLook& look, int variant);

/// A prop stays within this many tiles of its tile's centre.
inline constexpr double kPropReach = 1.5;

/// Draws what stands on a tile: a town wall, and its symbol or else what grows on its ground. The unit is a
/// tile, with (0, 0) at its centre. `glow` gets what stays bright at night. An unknown symbol draws nothing.
void drawProps(Painter& body, Painter& glow, const TileLook& look, int variant);

/// A warning for each symbol in a legend that the renderer has no drawing for.
std::vector<std::string> unknownSymbols(const std::vector<LegendEntry>& legend);

}  // namespace mapgen::endless
