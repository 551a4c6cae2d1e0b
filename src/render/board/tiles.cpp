#include "render/board/tiles.hpp"

#include <algorithm>
#include <set>

#include "board/board.hpp"
#include "board/settings.hpp"
#include "board/summary.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "render/board/pieces.hpp"
#include "render/canvas/palette.hpp"
#include "render/layout/view.hpp"
#include "render/overlays/markers.hpp"

// Lengths here are in tile widths.
namespace mapgen {
namespace {

constexpr double kWidestTile = 190;
constexpr double kLabelRoom = 0.3;
constexpr Colour kBorderWater = rgb(0xbcd9ec);
constexpr double kMatOverhang = 0.09;

TileShape tileOutline(const Grid& grid, Vec2 centre, double width) {
  return View{{}, width, {}}.shapeAt(grid, centre);
}

std::string_view symbolOf(const LegendEntry& tile) { return tile.symbol.empty() ? tile.name : tile.symbol; }

void drawTileFace(Painter& painter, const Grid& grid, Colour colour, Vec2 centre, double width) {
  const bool dark = inkOn(colour) == kWhite;
  painter.polygon(tileOutline(grid, centre, width * 0.965), colour);
  painter.outline(tileOutline(grid, centre, width * 0.89),
                  {lighter(colour, dark ? 0.4 : 0.55), width * 0.012});
}

/// Shrinks long names a little before it cuts them.
void drawFittedName(Painter& painter, Vec2 at, const std::string& name, TextStyle style, double room) {
  const double natural = textWidth(name, style);
  if (natural > room) style.size *= std::max(0.7, 0.999 * room / natural);
  painter.text(at, fitText(name, style, room), style);
}

/// Where the line x + y = sum crosses a shape's sides.
std::vector<Vec2> diagonalThrough(const TileShape& shape, double sum) {
  std::vector<Vec2> crossings;
  for (std::size_t side = 0; side < shape.count; ++side) {
    const Vec2 from = shape.corners[side];
    const Vec2 to = shape.corners[(side + 1) % shape.count];
    const double before = from.x + from.y - sum;
    const double after = to.x + to.y - sum;
    if ((before < 0) != (after < 0)) crossings.push_back(from + (to - from) * (before / (before - after)));
  }
  return crossings;
}

/// Such as "3 res" and "1 inf": those of some amounts whose values have a label.
std::vector<std::string> labelledAmounts(const Map& map, const Json* amounts, int decimals) {
  std::vector<std::string> parts;
  for (const JsonView& value : JsonView(map.details).itemsAt("values")) {
    const Json* amount = amounts != nullptr ? amounts->find(value.at("id").text()) : nullptr;
    const std::string label = value.at("label").text();
    if (amount == nullptr || label.empty()) continue;
    const double shown = roundTo(JsonView(*amount).number(), std::max(decimals, 1));
    parts.push_back(decimals > 0 ? formatted("{:.{}f} {}", shown, decimals, label)
                                 : formatted("{} {}", shown, label));
  }
  return parts;
}

struct BoardScene {
  Painter& painter;
  const Map& map;
  bool inColour;
  bool hasBorder;
  View view;
  IconSet icons{map.recipe.preset};

  Vec2 at(TileId tile, double down = 0) const {
    return view.centre(map.grid, tile) + Vec2{0, down * view.scale};
  }
  TextStyle lettering(double size, Colour colour) const {
    return {size * view.scale, colour, Align::centre, true};
  }

  void drawSymbol(TileId field, const LegendEntry& tile, Colour ground, double down, double size) const {
    drawBoardSymbol(painter, icons, symbolOf(tile), at(field, down), size * view.scale, ground);
  }

  bool hasNumberToken(TileId field) const {
    const Layer* numbers = map.findLayer("number");
    return numbers != nullptr && numbers->values[field] != 0;
  }

  void drawWater(const std::vector<TileId>& fields) const {
    for (const TileId field : fields)
      painter.polygon(view.shape(map.grid, field, 1 + kMatOverhang + 2 * kBorderWidth), kBorderWater);
  }

  void drawMat(const std::vector<TileId>& fields) const {
    const double size = 1 + kMatOverhang;
    for (const TileId field : fields) {
      if (inColour && !hasBorder)
        painter.polygon(view.shapeAt(map.grid, at(field, 0.05), size), rgb(0xd9d3c3));
    }
    for (const TileId field : fields)
      painter.polygon(view.shape(map.grid, field, inColour ? size : 1.01), kInk);
  }

  /// Hatched, so that it cannot pass for a pale tile in print.
  void drawHole(TileId hole) const {
    const TileShape shape = view.shape(map.grid, hole, 0.86);
    const Vec2 centre = at(hole);
    for (int line = -9; line <= 9; ++line) {
      const std::vector<Vec2> ends = diagonalThrough(shape, centre.x + centre.y + 0.11 * line * view.scale);
      if (ends.size() == 2) painter.polyline(ends, {lighter(kFaintInk, 0.5), 0.009 * view.scale});
    }
    const Rect label = Rect::around(centre, Vec2{0.19, 0.1} * view.scale);
    painter.roundedRectangle(label, label.height / 2, inColour ? kPaper : kWhite);
    painter.text(centre, "hole", {0.12 * view.scale, kFaintInk, Align::centre});
  }

  void drawField(TileId field, const LegendEntry& tile, bool capital) const {
    const Colour colour = tile.colour;
    const Colour ink = inkOn(colour);
    drawTileFace(painter, map.grid, colour, at(field), view.scale);
    if (capital || board::textOf(tile, "role") == "lane") return;
    // A field with no tile yet is named for its place among the capitals.
    if (tile.id.empty())
      return drawFittedName(painter, at(field), tile.name, {0.125 * view.scale, ink, Align::centre},
                            0.79 * view.scale);
    const std::string caption = board::textOf(tile, "caption");
    const std::string amounts = joined(labelledAmounts(map, tile.properties.find("values"), 0), " · ");
    const auto line = [&](double down, double size, const std::string& text, double room, bool bold = true) {
      if (!text.empty())
        drawFittedName(painter, at(field, down), text, {size * view.scale, ink, Align::centre, bold},
                       room * view.scale);
    };
    const std::string& name = caption.empty() ? tile.name : caption;
    if (hasNumberToken(field)) {
      drawSymbol(field, tile, colour, map.grid.shape() == Shape::hex ? -0.3 : -0.28, 0.26);
      line(0.305, 0.098, name, 0.62);
    } else if (board::isNumbered(tile)) {
      line(-0.3, 0.185, tile.id, 0.5);
      drawSymbol(field, tile, colour, amounts.empty() ? 0.01 : -0.04, amounts.empty() ? 0.38 : 0.32);
      line(0.195, 0.11, amounts, 0.77);
      line(amounts.empty() ? 0.3 : 0.345, 0.095, caption, 0.62, false);
    } else {
      drawSymbol(field, tile, colour, amounts.empty() ? -0.115 : -0.17, amounts.empty() ? 0.43 : 0.36);
      line(amounts.empty() ? 0.2 : 0.12, 0.115, name, 0.79);
      line(0.27, 0.105, amounts, 0.66, false);
    }
  }

  void drawCapital(const Start& capital, int number, const LegendEntry& tile) const {
    const TileId field = map.grid.at(capital.at);
    const bool alarm = trails(capital);
    const Colour colour = alarm && inColour ? kAlarm : tile.colour;
    const std::optional<double> difference = differenceOf(capital);
    std::vector<std::string> figures = difference ? std::vector{board::differenceLabel(*difference)}
                                                  : labelledAmounts(map, capital.details.find("figures"), 1);
    figures.resize(std::min<std::size_t>(figures.size(), 2));
    const bool twoLines = figures.size() == 2;
    const double lift = figures.empty() ? 0.11 : twoLines ? -0.05 : 0;
    if (alarm) drawTileFace(painter, map.grid, colour, at(field), view.scale);
    drawSymbol(field, tile, colour, lift - 0.23, twoLines ? 0.27 : 0.32);
    drawFittedName(painter, at(field, lift + 0.02), formatted("{} {}", tile.name, number),
                   lettering(0.115, inkOn(colour)), 0.79 * view.scale);
    if (figures.empty()) return;
    const Vec2 label = at(field, twoLines ? 0.225 : 0.235);
    const Vec2 half = Vec2{difference ? 0.235 : 0.27, twoLines ? 0.15 : 0.095} * view.scale;
    const Rect pill = Rect::around(label, half);
    if (!inColour) painter.roundedRectangle(pill.grown(0.01 * view.scale), 0.105 * view.scale, kInk);
    const bool reversed = alarm && !inColour;
    painter.roundedRectangle(pill, 0.095 * view.scale, reversed ? kInk : kWhite);
    const TextStyle style = lettering(difference ? 0.14 : 0.11, reversed ? kWhite : alarm ? kAlarm : kInk);
    Vec2 line = label - Vec2{0, twoLines ? 0.064 * view.scale : 0};
    for (const std::string& figure : figures) {
      drawFittedName(painter, line, figure, style, pill.width - 0.05 * view.scale);
      line.y += 0.128 * view.scale;
    }
  }

  /// `capital` is the number of the capital on the field, or 0.
  void drawInLargePrint(TileId field, const LegendEntry& tile, int capital) const {
    const Colour colour = capital > 0 && inColour && trails(map.starts[capital - 1]) ? kAlarm : tile.colour;
    drawTileFace(painter, map.grid, colour, at(field), view.scale);
    if (board::textOf(tile, "role") == "lane") return;
    if (hasNumberToken(field)) return drawSymbol(field, tile, colour, -0.31, 0.28);
    if (capital == 0 && !board::isNumbered(tile)) return drawSymbol(field, tile, colour, 0, 0.62);
    const std::string label =
        capital > 0 ? initialOf(tile) + std::to_string(capital) : board::printedId(tile.id);
    drawFittedName(painter, at(field, -0.19), label, lettering(0.34, inkOn(colour)), 0.7 * view.scale);
    drawSymbol(field, tile, colour, 0.19, 0.38);
  }

  /// A number in the margin for each row or column, with a line to its first field.
  void drawLineNumbers(const std::vector<TileId>& fields, Vec2 margin, bool rows) const {
    const double size = std::min(0.14 * view.scale, 16.0);
    const Vec2 along = rows ? Vec2{1, 0} : Vec2{0, 1};
    std::set<int> numbered;
    for (const TileId field : fields) {
      const int number = rows ? map.grid.coord(field).y : map.grid.coord(field).x;
      if (!numbered.insert(number).second) continue;
      const Vec2 label =
          rows ? Vec2{margin.x + size / 2, at(field).y} : Vec2{at(field).x, margin.y + size / 2};
      painter.text(label, std::to_string(number), {size, kFaintInk, Align::centre});
      const Vec2 from = label + along * size;
      const Vec2 to = at(field) - along * (0.66 * view.scale);
      if (to.x + to.y > from.x + from.y) painter.line(from, to, {withAlpha(kFaintInk, 72), size / 16});
    }
  }
};

Rect fieldBounds(const Grid& grid, const std::vector<TileId>& fields, double border) {
  PointBounds centres;
  for (const TileId field : fields) centres.add(grid.centre(field));
  const Rect bounds = centres.rect().grown(0.58 + kMatOverhang + border);
  return {bounds.x - kLabelRoom, bounds.y - kLabelRoom, bounds.width + kLabelRoom,
          bounds.height + kLabelRoom};
}

}  // namespace

void drawBoardTile(Painter& painter, const IconSet& icons, const Grid& grid, const LegendEntry& tile,
                   Vec2 centre, double width) {
  painter.polygon(tileOutline(grid, centre, width), kInk);
  painter.polygon(tileOutline(grid, centre, width * 0.94), tile.colour);
  drawBoardSymbol(painter, icons, symbolOf(tile), centre, width * 0.66, tile.colour);
}

std::optional<double> differenceOf(const Start& capital) {
  const std::optional<double> difference = valueAt<double>(capital.details, "difference");
  return difference ? std::optional(std::clamp(*difference, -1e6, 1e6)) : std::nullopt;
}

bool trails(const Start& capital) { return valueAt<bool>(capital.details, "trails").value_or(false); }

LegendEntry withoutColour(LegendEntry tile) {
  tile.colour = inkOn(tile.colour) == kWhite ? rgb(0xd0d0d0) : kWhite;
  return tile;
}

View drawBoardTiles(Painter& painter, const Map& map, Rect area, BoardStyle style) {
  const bool colour = style.colour;
  const Layer& layer = map.layer("tile");
  const board::Board outline{map.grid, layer.values};
  const std::vector<TileId> fields = outline.fields();
  if (fields.empty()) return {};
  const bool hasBorder = !board::borderOf(map).empty();
  const Rect bounds = fieldBounds(map.grid, fields, hasBorder ? kBorderWidth : 0);
  const double scale = std::min({area.width / bounds.width, area.height / bounds.height, kWidestTile});
  const BoardScene scene{
      painter, map, colour, hasBorder, {area.centre() - bounds.centre() * scale, scale, area}};
  const auto tileOn = [&](TileId field) {
    return colour ? *layer.entry(field) : withoutColour(*layer.entry(field));
  };
  const std::vector<TileId> capitals = map.startTiles();
  if (hasBorder && colour) scene.drawWater(fields);
  if (style.lineNumbers) {
    for (const bool rows : {true, false})
      scene.drawLineNumbers(fields, scene.view.toPixel({bounds.x, bounds.y}), rows);
  }
  scene.drawMat(fields);
  for (const TileId hole : board::findHoles(outline).places) scene.drawHole(hole);
  for (const TileId field : fields) {
    const int number = indexIn(capitals, field) + 1;
    if (style.largePrint) {
      scene.drawInLargePrint(field, tileOn(field), number);
      continue;
    }
    scene.drawField(field, tileOn(field), number > 0);
    if (number > 0) scene.drawCapital(map.starts[number - 1], number, tileOn(field));
  }
  drawBoardPieces(painter, map, scene.view, style);
  return scene.view;
}

}  // namespace mapgen
