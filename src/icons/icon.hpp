#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/json_view.hpp"
#include "icons/icon_set.hpp"
#include "mapgen/geometry/vec2.hpp"

// docs/icons.md describes the format that these structs hold.
namespace mapgen {

/// An icon's own square is this many units wide, with (0, 0) at its centre.
inline constexpr double kIconUnits = 100;

/// A fixed colour, or one that is supplied when the icon is drawn.
struct IconColour {
  enum class Source : std::uint8_t { main, contrast, lamp, fixed };
  Source source = Source::main;
  Colour fixed;
  double lightening = 0;  ///< from -1 for black to 1 for white
};

/// One shape, or a group of shapes. A whole icon is a group.
struct Icon {
  enum class Type : std::uint8_t { polygon, line, circle, group, variants };
  Type type = Type::group;
  std::vector<Vec2> points;  ///< a circle has its centre here
  double radius = 0;
  std::vector<std::shared_ptr<const Icon>> parts;

  std::optional<IconColour> fill;
  std::optional<IconColour> stroke;
  std::optional<IconColour> night;
  std::vector<IconColour> mainColours;  ///< the parts' main colour, by variant
  double width = 5;
  double edge = 0;
  double opacity = 1;

  Vec2 at;
  double scale = 1;
  double degrees = 0;
  bool mirror = false;
  double scatter = 0;
  double scaleSpread = 0;

  double reach = 0;    ///< nothing is drawn farther than this from the origin, along either axis
  int shapeCount = 1;  ///< with every "use" expanded
  int depth = 1;
};

/// Reads an object of icons by name. Throws InputError.
IconTable readIcons(const JsonView& source);

}  // namespace mapgen
