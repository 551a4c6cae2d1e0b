#include "render/board/pieces.hpp"

#include "render/canvas/icon_pen.hpp"
#include "render/canvas/palette.hpp"
#include "render/overlays/markers.hpp"

namespace mapgen {

void drawBoardSymbol(Painter& painter, const IconSet& icons, std::string_view symbol, Vec2 centre,
                     double size, Colour ground) {
  if (symbol.empty()) return;
  const Colour ink = inkOn(ground);
  const Colour light = ink == kWhite ? ground : lighter(ground, 0.75);
  if (const Icon* icon = icons.find(IconFamily::board, symbol))
    return drawIcon(painter, *icon, centre, size, {ink, light});
  painter.circle(centre, 0.45 * size, light);
  painter.ring(centre, 0.45 * size, {ink, 0.05 * size});
  painter.text(centre, firstLetters(symbol, 2), {0.45 * size, ink, Align::centre, true});
}

}  // namespace mapgen
