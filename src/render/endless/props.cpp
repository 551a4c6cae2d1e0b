#include "render/endless/props.hpp"

#include "render/canvas/palette.hpp"

namespace mapgen::endless {

void Sketch::shine(Points shape, Colour byDay) const {
  body.polygon(shape, byDay);
  glow.polygon(shape, lighter(look.glow, 0.35));
}

Vec2 scatter(Random& random, double reach) {
  const double x = random.uniform(-reach, reach);
  return {x, random.uniform(-reach, reach)};
}

void drawProps(Painter& body, Painter& glow, const TileLook& look, int variant) {
  Random random(look.stream.named("props").at(variant));
  const Sketch sketch{body, glow, random, look, variant};
  drawRampart(sketch);
  if (look.symbol.empty()) return drawGrowth(sketch);
  for (const std::span<const Prop> props : {natureProps(), townProps(), caveProps()}) {
    for (const Prop& prop : props) {
      if (prop.symbol == look.symbol) return prop.draw(sketch);
    }
  }
}

}  // namespace mapgen::endless
