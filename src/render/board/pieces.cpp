#include "render/board/pieces.hpp"

#include <algorithm>
#include <set>

#include "board/settings.hpp"
#include "board/summary.hpp"
#include "render/board/tiles.hpp"
#include "render/canvas/palette.hpp"
#include "render/overlays/curves.hpp"

// Lengths here are in tile widths.
namespace mapgen {
namespace {

constexpr Colour kTokenFace = rgb(0xfffaf0);
constexpr Colour kLaneLine = rgb(0x9fe3ff);
constexpr double kTokenRadius = 0.18;
constexpr double kTokenDrop = 0.035;
constexpr double kBorderPieceRadius = 0.235;
constexpr double kSeatRadius = 0.105;
constexpr double kBadgeRadius = 0.115;
// The same sizes in large print.
constexpr double kLargeTokenRadius = 0.3;
constexpr double kLargeTokenDrop = 0.14;
constexpr double kLargeBorderPieceRadius = 0.33;
constexpr double kLargeBadgeRadius = 0.15;

void drawRimmedDisc(Painter& painter, Vec2 centre, double radius, Colour face, double rim) {
  painter.circle(centre, radius, kInk);
  painter.circle(centre, radius - rim, face);
}

/// A number of another colour than the ink has a heavier rim too, which lasts in print.
void drawNumberToken(Painter& painter, const JsonView& token, Vec2 centre, double radius, bool colour) {
  const Colour own = token.at("colour").colour();
  const Colour ink = colour ? own : kInk;
  const int pips = token.at("pips").integer(0, board::kMostPips);
  painter.circle(centre, radius, ink);
  painter.circle(centre, radius * (own == kInk ? 0.95 : 0.86), colour ? kTokenFace : kWhite);
  painter.text(centre - Vec2{0, pips > 0 ? 0.15 * radius : 0}, std::to_string(token.at("number").integer()),
               {radius, ink, Align::centre, true});
  const double gap = radius * std::min(0.23, 1.15 / std::max(pips, 1));
  for (int pip = 0; pip < pips; ++pip)
    painter.circle(centre + Vec2{(pip - (pips - 1) / 2.0) * gap, 0.47 * radius}, 0.36 * gap, ink);
}

void drawNumberTokens(Painter& painter, const Map& map, const View& view, BoardStyle style) {
  const double drop = style.largePrint ? kLargeTokenDrop : kTokenDrop;
  const double radius = style.largePrint ? kLargeTokenRadius : kTokenRadius;
  for (const JsonView& token : JsonView(map.details).itemsAt("numbers")) {
    for (const TileId tile : map.grid.tiles()) {
      if (map.layer("number").values[tile] != token.at("number").integer()) continue;
      drawNumberToken(painter, token, view.centre(map.grid, tile) + Vec2{0, drop * view.scale},
                      radius * view.scale, style.colour);
    }
  }
}

/// Relative to the tile's centre, each line as a curve from the middle of one side to the middle of another.
std::vector<std::vector<Vec2>> laneCurves(const Grid& grid, const JsonView& lane) {
  constexpr int kSegments = 12;
  std::vector<std::vector<Vec2>> curves;
  for (const JsonView& line : lane.at("lines").items()) {
    const std::vector<std::int32_t> sides = line.column(2, 0, grid.directionCount() - 1);
    curves.push_back(bendBetween(sideStep(grid, sides[0]) * 0.5, sideStep(grid, sides[1]) * 0.5, kSegments));
  }
  return curves;
}

/// Of a few places on the tile, the one that is furthest from its lines.
Vec2 placeClearOf(const std::vector<std::vector<Vec2>>& curves) {
  Vec2 best;
  double widest = -1;
  for (const Vec2 place : {Vec2{0, -0.33}, {0, 0.33}, {-0.28, 0}, {0.28, 0}, {0, 0}}) {
    double nearest = 1;
    for (const std::vector<Vec2>& curve : curves) {
      // A label is wider than it is high.
      for (const Vec2 point : curve)
        nearest = std::min(nearest, length({(point.x - place.x) / 2, point.y - place.y}));
    }
    if (nearest > widest) best = place;
    widest = std::max(widest, nearest);
  }
  return best;
}

/// A lane is labelled as in a tile string: by its tile, its side and its turns.
void drawLanes(Painter& painter, const Map& map, const View& view, BoardStyle style) {
  const double labelScale = (style.largePrint ? 2 : 1) * view.scale;
  for (const JsonView& lane : JsonView(map.details).itemsAt("lanes")) {
    const TileId field = board::fieldNamedBy(map.grid, lane);
    const LegendEntry* tile = map.layer("tile").entry(field);
    if (tile == nullptr) continue;
    const Vec2 centre = map.grid.centre(field);
    const std::vector<std::vector<Vec2>> curves = laneCurves(map.grid, lane);
    for (std::vector<Vec2> curve : curves) {
      for (Vec2& point : curve) point = view.toPixel(centre + point);
      painter.polyline(curve, {style.colour ? kLaneLine : kInk, 0.04 * view.scale});
    }
    const Vec2 at = view.toPixel(centre + placeClearOf(curves) * (style.largePrint ? 0.5 : 1));
    const Vec2 half = Vec2{0.19, 0.075} * labelScale;
    painter.roundedRectangle(Rect::around(at, half), half.y, kWhite);
    const TextStyle lettering{0.105 * labelScale, kInk, Align::centre, true};
    const std::string label = board::printedId(tile->id) + std::to_string(lane.at("turns").integer());
    painter.text(at, fitText(label, lettering, 2 * half.x), lettering);
  }
}

/// Two piers lead from each piece to the corners that it serves.
void drawBorderPieces(Painter& painter, const Map& map, const View& view, BoardStyle style) {
  const Grid& grid = map.grid;
  const IconSet icons(map.recipe.preset);
  for (const board::BorderSite& site : board::borderOf(map)) {
    const Vec2 field = grid.centre(grid.at(site.at));
    const Vec2 from = grid.corner(site.side);
    const Vec2 to = grid.corner(site.side + 1);
    const Vec2 centre = view.toPixel(field + (from + to) * kBorderPieceReach);
    for (const Vec2 end : {from, to})
      painter.line(view.toPixel(field + end), centre, {kInk, 0.04 * view.scale});
    drawBorderPiece(painter, icons, style.colour ? *site.type : withoutColour(*site.type), centre,
                    (style.largePrint ? kLargeBorderPieceRadius : kBorderPieceRadius) * view.scale);
  }
}

}  // namespace

void drawBorderPiece(Painter& painter, const IconSet& icons, const LegendEntry& piece, Vec2 centre,
                     double radius) {
  const std::string label = board::textOf(piece, "label");
  drawRimmedDisc(painter, centre, radius, piece.colour, 0.07 * radius);
  drawBoardSymbol(painter, icons, piece.symbol, centre - Vec2{0, label.empty() ? 0 : 0.26 * radius},
                  (label.empty() ? 1.35 : 0.95) * radius, piece.colour);
  const TextStyle style{0.46 * radius, inkOn(piece.colour), Align::centre, true};
  if (!label.empty())
    painter.text(centre + Vec2{0, 0.52 * radius}, fitText(label, style, 1.3 * radius), style);
}

void drawSeatMarker(Painter& painter, int seat, bool first, Vec2 centre, double radius, bool colour) {
  const Colour own = colour ? darker(distinctColour(seat - 1), 0.15) : kInk;
  painter.circle(centre, radius * 1.14, first ? kWhite : kInk);
  painter.circle(centre, radius, own);
  if (!first) painter.circle(centre, radius * (colour ? 0.76 : 0.96), kWhite);
  painter.text(centre, std::to_string(seat), {1.15 * radius, first ? inkOn(own) : kInk, Align::centre, true});
}

void drawLinkBadge(Painter& painter, const Json& link, Vec2 centre, double radius, bool colour) {
  const JsonView source(link, "links");
  const Colour face = colour ? source.at("colour").colour() : kInk;
  drawRimmedDisc(painter, centre, radius, face, 0.1 * radius);
  const TextStyle style{1.25 * radius, inkOn(face), Align::centre, true};
  painter.text(centre - Vec2{0, 0.08 * radius}, fitText(source.at("symbol").text(), style, 1.8 * radius),
               style);
}

void drawBoardPieces(Painter& painter, const Map& map, const View& view, BoardStyle style) {
  const Grid& grid = map.grid;
  drawNumberTokens(painter, map, view, style);
  drawBorderPieces(painter, map, view, style);
  drawLanes(painter, map, view, style);
  const Vec2 beside = style.largePrint                 ? Vec2{0.3, 0.13}
                      : grid.shape() == Shape::hexFlat ? Vec2{0.35, -0.03}
                                                       : Vec2{0.31, -0.13};
  for (const JsonView& link : JsonView(map.details).itemsAt("links")) {
    for (const JsonView& field : link.at("fields").items()) {
      drawLinkBadge(painter, link.json(),
                    view.toPixel(grid.centre(board::fieldNamedBy(grid, field)) + beside),
                    (style.largePrint ? kLargeBadgeRadius : kBadgeRadius) * view.scale, style.colour);
    }
  }
}

void drawDraftPicks(Painter& painter, const Map& map, const View& view, bool colour) {
  const Grid& grid = map.grid;
  std::set<int> seated;
  for (const JsonView& pick : board::draftOf(map)) {
    const int seat = pick.at("seat").integer(1, board::kMostPlayers);
    const Vec2 corner = grid.corner(pick.at("corner").integer(0, grid.directionCount() - 1));
    drawSeatMarker(painter, seat, seated.insert(seat).second,
                   view.toPixel(grid.centre(board::fieldNamedBy(grid, pick)) + corner),
                   kSeatRadius * view.scale, colour);
  }
}

}  // namespace mapgen
