#pragma once

#include "icons/icon_set.hpp"
#include "mapgen/map/map.hpp"
#include "render/board/pieces.hpp"
#include "render/canvas/painter.hpp"
#include "render/layout/view.hpp"

namespace mapgen {

/// A tile's colour, rim and symbol, `width` pixels across: for keys and tilesets.
void drawBoardTile(Painter& painter, const IconSet& icons, const Grid& grid, const LegendEntry& tile,
                   Vec2 centre, double width);

/// A capital's value minus the mean, where the map has one.
std::optional<double> differenceOf(const Start& capital);
/// Whether it lags the mean by more than the tolerance.
bool trails(const Start& capital);

/// The whole board with its pieces, names, holes, row and column numbers and the capitals' labels, as large
/// as fits in `area`. Returns where it lies.
View drawBoardTiles(Painter& painter, const Map& map, Rect area, BoardStyle style);

/// The tile as the black and white style prints it.
LegendEntry withoutColour(LegendEntry tile);

/// The column beside a board: the tiles to take, the capitals and the report. It starts at the top of
/// `column`, and may run past its foot. Returns where it ends. With no painter it only measures.
double drawBoardPanel(Painter* painter, const Map& map, Rect column, bool colour, bool showsDraft);

}  // namespace mapgen
