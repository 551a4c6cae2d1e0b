#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/random.hpp"
#include "icons/icon_set.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen::endless {

/// A material at a corner or across a side.
struct Surface {
  Colour colour;
  std::string symbol;
  bool operator==(const Surface&) const = default;
};

/// Where an imported tile's picture is.
struct ImagePart {
  std::string file;
  std::optional<std::array<int, 4>> part;  ///< left, top, width and height; the whole image if left out
  int turns = 0;                           ///< clockwise
  bool mirrored = false;                   ///< east to west, after the turns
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
  std::optional<ImagePart> image;
  Stream stream;  ///< for the details that differ between tiles
  IconSet icons;
};

/// Throws InputError if a stored map's entry is damaged.
TileLook lookOf(const LegendEntry& entry, const IconSet& icons = {});

}  // namespace mapgen::endless
