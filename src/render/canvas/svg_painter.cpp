#include "render/canvas/svg_painter.hpp"

#include <utility>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "render/canvas/font.hpp"

namespace mapgen {
namespace {

/// Hundredths of a pixel keep the file short.
double svgNumber(double value) { return std::isfinite(value) ? roundTo(value, 2) : 0; }

std::string svgPaint(std::string_view attribute, Colour colour) {
  std::string result = formatted(R"({}="{}")", attribute, toHex(colour));
  if (colour.alpha != 255)
    result += formatted(R"( {}-opacity="{}")", attribute, svgNumber(colour.alpha / 255.0));
  return result;
}

std::string svgStroke(Stroke stroke) {
  return formatted(R"(fill="none" {} stroke-width="{}")", svgPaint("stroke", stroke.colour),
                   svgNumber(stroke.width));
}

std::string svgArea(Rect area) {
  return formatted(R"(x="{}" y="{}" width="{}" height="{}")", svgNumber(area.x), svgNumber(area.y),
                   svgNumber(std::max(area.width, 0.0)), svgNumber(std::max(area.height, 0.0)));
}

std::string svgCircle(Vec2 centre, double radius, const std::string& paint) {
  return formatted("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {}/>\n", svgNumber(centre.x), svgNumber(centre.y),
                   svgNumber(std::max(radius, 0.0)), paint);
}

}  // namespace

void SvgPainter::addShape(std::string_view element, Points points, const std::string& paint) {
  if (points.empty()) return;
  body_ += formatted("<{} points=\"", element);
  for (const Vec2 point : points) body_ += formatted("{},{} ", svgNumber(point.x), svgNumber(point.y));
  body_.back() = '"';
  body_ += formatted(" {}/>\n", paint);
}

void SvgPainter::polygon(Points points, Colour colour) {
  addShape("polygon", points, svgPaint("fill", colour));
}
void SvgPainter::polyline(Points points, Stroke stroke) { addShape("polyline", points, svgStroke(stroke)); }
void SvgPainter::outline(Points points, Stroke stroke) { addShape("polygon", points, svgStroke(stroke)); }

void SvgPainter::circle(Vec2 centre, double radius, Colour colour) {
  body_ += svgCircle(centre, radius, svgPaint("fill", colour));
}

void SvgPainter::ring(Vec2 centre, double radius, Stroke stroke) {
  body_ += svgCircle(centre, radius, svgStroke(stroke));
}

void SvgPainter::rectangle(Rect area, Colour colour) {
  body_ += formatted("<rect {} {}/>\n", svgArea(area), svgPaint("fill", colour));
}

void SvgPainter::text(Vec2 at, std::string_view text, const TextStyle& style) {
  constexpr std::string_view kAnchors[] = {"start", "middle", "end"};
  const auto add = [&](const std::string& paint) {
    body_ += formatted("<text x=\"{}\" y=\"{}\" font-size=\"{}\" text-anchor=\"{}\"{} {}>{}</text>\n",
                       svgNumber(at.x), svgNumber(at.y + style.size * kCapitalHeight / 2),
                       svgNumber(style.size), kAnchors[static_cast<int>(style.align)],
                       style.bold ? " font-weight=\"bold\"" : "", paint, escapeMarkup(text));
  };
  // A copy underneath, since not every viewer knows paint-order.
  if (style.halo.alpha != 0) add(svgStroke({style.halo, 2 * haloRadius(style.size)}));
  add(svgPaint("fill", style.colour));
}

void SvgPainter::clip(std::optional<Rect> area) {
  if (std::exchange(clipped_, area.has_value())) body_ += "</g>\n";
  if (!area) return;
  definitions_ += formatted("<clipPath id=\"clip{}\"><rect {}/></clipPath>\n", ++clips_, svgArea(*area));
  body_ += formatted("<g clip-path=\"url(#clip{})\">\n", clips_);
}

void SvgPainter::stamp(const std::string& key, Vec2 at, double /*reach*/, const Drawing& drawing) {
  const auto [entry, fresh] = stamps_.try_emplace(key, static_cast<int>(stamps_.size()));
  if (fresh) {
    std::string outer = std::exchange(body_, {});
    const bool outerClipped = std::exchange(clipped_, false);
    drawing(*this);
    clip(std::nullopt);
    definitions_ += formatted("<g id=\"s{}\">\n{}</g>\n", entry->second, body_);
    body_ = std::move(outer);
    clipped_ = outerClipped;
  }
  body_ += formatted("<use xlink:href=\"#s{}\" x=\"{}\" y=\"{}\"/>\n", entry->second, svgNumber(at.x),
                     svgNumber(at.y));
}

std::string SvgPainter::document(std::string_view title, double millimetresPerPixel) const {
  const auto side = [&](double pixels) {
    return millimetresPerPixel > 0 ? formatted("{}mm", svgNumber(pixels * millimetresPerPixel))
                                   : formatted("{}", svgNumber(pixels));
  };
  return formatted(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{}\" "
      "height=\"{}\" viewBox=\"0 0 {} {}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" "
      "stroke-linecap=\"round\" "
      "stroke-linejoin=\"round\">\n<title>{}</title>\n<defs>\n{}</defs>\n{}{}</svg>\n",
      side(width_), side(height_), svgNumber(width_), svgNumber(height_), escapeMarkup(title), definitions_,
      body_, clipped_ ? "</g>\n" : "");
}

}  // namespace mapgen
