#pragma once

#include "mapgen/map/map.hpp"
#include "render/canvas/painter.hpp"

namespace mapgen {

/// The column beside a board: the tiles to take, the capitals and the report. It starts at the top of
/// `column`, and may run past its foot. Returns where it ends. With no painter it only measures.
double drawBoardPanel(Painter* painter, const Map& map, Rect column, bool colour, bool showsDraft);

}  // namespace mapgen
