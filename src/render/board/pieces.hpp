#pragma once

#include <string_view>
#include "icons/icon_set.hpp"
#include "mapgen/map/map.hpp"
#include "render/canvas/painter.hpp"
#include "render/layout/view.hpp"

// What lies on a board besides its tiles.
namespace mapgen {

/// How far the border pieces reach beyond the fields, in tiles.
inline constexpr double kBorderWidth = 0.62;

/// How far beyond its field's centre a border piece lies, in steps to the next field.
inline constexpr double kBorderPieceReach = 0.86;

/// A disc with a border piece's symbol and label.
void drawBorderPiece(Painter& painter, const IconSet& icons, const LegendEntry& piece, Vec2 centre,
                     double radius);
/// A disc with a seat's number. That of a seat's first pick is filled, and those of its later ones are
/// hollow.
void drawSeatMarker(Painter& painter, int seat, bool first, Vec2 centre, double radius, bool colour);
/// A disc with the letter of one of the map's "links".
void drawLinkBadge(Painter& painter, const Json& link, Vec2 centre, double radius, bool colour);

/// How a board is drawn.
struct BoardStyle {
  bool colour = true;
  bool lineNumbers = true;  ///< of the rows and columns, in the margin
  bool largePrint = false;  ///< only symbols and large numbers, for a small screen
};

/// The number tokens, the links' badges, the border pieces and the lanes' lines.
void drawBoardPieces(Painter& painter, const Map& map, const View& view, BoardStyle style);
/// A marker on each corner that the opening draft takes.
void drawDraftPicks(Painter& painter, const Map& map, const View& view, bool colour);

/// Draws an icon within a square of `size` pixels, in whichever of black and white reads on `ground`. A
/// symbol that has no icon is printed as its first two letters.
void drawBoardSymbol(Painter& painter, const IconSet& icons, std::string_view symbol, Vec2 centre,
                     double size, Colour ground);

}  // namespace mapgen
