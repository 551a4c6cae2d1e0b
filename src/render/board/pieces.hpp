#pragma once

#include "icons/icon_set.hpp"
#include "mapgen/map/map.hpp"
#include "render/layout/view.hpp"

// What lies on a board besides its tiles.
namespace mapgen {

/// How far the border pieces reach beyond the fields, in tiles.
inline constexpr double kBorderWidth = 0.62;

/// A disc with a border piece's symbol and label.
void drawBorderPiece(Painter& painter, const IconSet& icons, const LegendEntry& piece, Vec2 centre,
                     double radius);
/// A disc with a seat's number. That of a seat's first pick is filled, and those of its later ones are
/// hollow.
void drawSeatMarker(Painter& painter, int seat, bool first, Vec2 centre, double radius, bool colour);
/// A disc with the letter of one of the map's "links".
void drawLinkBadge(Painter& painter, const Json& link, Vec2 centre, double radius, bool colour);

/// The number tokens, the links' badges, the border pieces and the lanes' lines.
void drawBoardPieces(Painter& painter, const Map& map, const View& view, bool colour);
/// A marker on each corner that the opening draft takes.
void drawDraftPicks(Painter& painter, const Map& map, const View& view, bool colour);

}  // namespace mapgen
