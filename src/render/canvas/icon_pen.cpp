#include "render/canvas/icon_pen.hpp"

#include <vector>

#include "core/math.hpp"
#include "icons/icon.hpp"
#include "render/canvas/palette.hpp"

namespace mapgen {
namespace {

constexpr double kIconEdgeDarkening = 0.6;

/// What a group hands down to its parts.
struct IconContext {
  Vec2 origin;
  Vec2 right;  ///< one unit along each of the icon's axes, in the painter's units
  Vec2 down;
  Colour main;
  Stream stream;
  double edge = 0;  ///< in the painter's units; above 0 while the dark edge under a shape is being drawn

  Vec2 place(Vec2 point) const { return origin + right * point.x + down * point.y; }
  void rotate(double degrees) {
    const double cosine = cosTurns(degrees / 360);
    const double sine = sinTurns(degrees / 360);
    const Vec2 turned = right * cosine + down * sine;
    down = down * cosine - right * sine;
    right = turned;
  }
};

class IconPen {
 public:
  IconPen(Painter& painter, const IconStyle& style) : painter_(painter), style_(style) {}

  void draw(const Icon& shape, const IconContext& outer) const {
    const IconContext context = enter(shape, outer);
    if (shape.edge > 0 && outer.edge == 0 && !style_.lamp) {
      IconContext beneath = context;
      beneath.edge = shape.edge * length(context.right);
      drawContent(shape, beneath);
    }
    drawContent(shape, context);
  }

 private:
  IconContext enter(const Icon& shape, const IconContext& outer) const {
    IconContext inner = outer;
    Random random(outer.stream);
    inner.origin = outer.place(shape.at + randomOffset(random, shape.scatter));
    if (shape.degrees != 0) inner.rotate(shape.degrees);
    const double scale = shape.scale * (1 + random.uniform(-shape.scaleSpread, shape.scaleSpread));
    inner.right = inner.right * (shape.mirror ? -scale : scale);
    inner.down = inner.down * scale;
    if (!shape.mainColours.empty())
      inner.main = resolve(shape.mainColours[style_.variant % shape.mainColours.size()], outer);
    return inner;
  }

  Colour resolve(const IconColour& colour, const IconContext& context) const {
    Colour base = colour.fixed;
    if (colour.source == IconColour::Source::main) base = context.main;
    if (colour.source == IconColour::Source::contrast) base = style_.contrast.value_or(inkOn(context.main));
    if (colour.source == IconColour::Source::lamp) base = style_.lamp.value_or(kWhite);
    return colour.lightening > 0 ? lighter(base, colour.lightening) : darker(base, -colour.lightening);
  }

  void drawContent(const Icon& shape, const IconContext& context) const {
    for (int index = 0; index < std::ssize(shape.parts); ++index) {
      if (shape.type == Icon::Type::variants && index != style_.variant % std::ssize(shape.parts)) continue;
      IconContext own = context;
      own.stream = context.stream.at(index);
      draw(*shape.parts[index], own);
    }
    if (shape.points.empty() || (style_.lamp && !shape.night)) return;
    const auto colourOf = [&](const IconColour& byDay) {
      const Colour colour = resolve(style_.lamp ? shape.night.value_or(byDay) : byDay, context);
      return withAlpha(colour, static_cast<std::uint8_t>(shape.opacity * colour.alpha));
    };
    const double width = shape.stroke ? shape.width * length(context.right) : 0;
    if (context.edge == 0) {
      if (shape.fill) fill(shape, context, colourOf(*shape.fill));
      if (shape.stroke) stroke(shape, context, {colourOf(*shape.stroke), width});
    } else if (shape.opacity == 1) {
      const Colour own = colourOf(shape.fill.value_or(shape.stroke.value_or(IconColour())));
      stroke(shape, context, {darker(own, kIconEdgeDarkening), width + 2 * context.edge});
    }
  }

  static std::vector<Vec2> placed(const Icon& shape, const IconContext& context) {
    return transformed(shape.points, [&](Vec2 point) { return context.place(point); });
  }

  void fill(const Icon& shape, const IconContext& context, Colour colour) const {
    if (shape.type != Icon::Type::circle) return painter_.polygon(placed(shape, context), colour);
    painter_.circle(context.place(shape.points.front()), shape.radius * length(context.right), colour);
  }

  void stroke(const Icon& shape, const IconContext& context, Stroke pen) const {
    if (shape.type == Icon::Type::line) return painter_.polyline(placed(shape, context), pen);
    if (shape.type == Icon::Type::polygon) return painter_.outline(placed(shape, context), pen);
    painter_.ring(context.place(shape.points.front()), shape.radius * length(context.right), pen);
  }

  Painter& painter_;
  const IconStyle& style_;
};

}  // namespace

void drawIcon(Painter& painter, const Icon& icon, Vec2 at, double size, const IconStyle& style) {
  IconContext context{at, {size / kIconUnits, 0}, {0, size / kIconUnits}, style.main, style.stream};
  if (style.degrees != 0) context.rotate(style.degrees);
  IconPen(painter, style).draw(icon, context);
}

Vec2 randomOffset(Random& random, double reach) {
  const double x = random.uniform(-reach, reach);
  return {x, random.uniform(-reach, reach)};
}

double reachOf(const Icon& icon) { return icon.reach / kIconUnits; }

}  // namespace mapgen
