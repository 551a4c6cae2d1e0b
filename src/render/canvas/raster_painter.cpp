#include "render/canvas/raster_painter.hpp"

#include <array>
#include <utility>

#include "core/math.hpp"
#include "core/text.hpp"
#include "render/canvas/pixels.hpp"
#include "render/canvas/shifted_painter.hpp"

namespace mapgen {
namespace {

void layOverClear(Colour& target, Colour colour, int share) {
  if (share == 256) {
    target = withAlpha(colour, 255);
    return;
  }
  const int above = share * 255;
  const int below = target.alpha * (256 - share);
  const int total = above + below;
  if (above == 0) return;
  const auto channel = [&](int top, int bottom) {
    return static_cast<std::uint8_t>((top * above + bottom * below + total / 2) / total);
  };
  target = {channel(colour.red, target.red), channel(colour.green, target.green),
            channel(colour.blue, target.blue), static_cast<std::uint8_t>((total + 128) >> 8)};
}

/// `share` runs from 0 to 256, and already includes the colour's alpha.
[[gnu::always_inline]] inline void layOver(Colour& target, Colour colour, int share) {
  if (target.alpha != 255) return layOverClear(target, colour, share);
  target = pixels::mixed(target, colour, share);
}

void layOverRun(Colour* first, int count, Colour colour, int share) {
  if (share == 256) return pixels::fill(first, count, colour);
  for (int index = 0; index < count && share > 0; ++index) layOver(first[index], colour, share);
}

constexpr int shareOfByte(int byte) { return byte + (byte >> 7); }

/// Also turns a number that is not finite into a harmless one.
int pixelWithin(double value, int low, int high) {
  return value > low ? (value < high ? static_cast<int>(value) : high) : low;
}

/// How many of the first `most` numbers are 0, in whole groups of lanes.
int zerosFrom(const float* first, int most) {
  int count = 0;
  while (count + lanes::kLanes <= most &&
         !lanes::anyPositive(lanes::magnitude(lanes::loadLanes(first + count))))
    count += lanes::kLanes;
  return count;
}

bool nearPicture(Vec2 point) { return std::abs(point.x) < 1e7 && std::abs(point.y) < 1e7; }

}  // namespace

[[gnu::flatten]] Image plainImage(int width, int height, Colour colour) {
  std::array<Colour, 64> piece;  // of a known size, so that it is copied in wide stores
  piece.fill(colour);
  const std::size_t count = static_cast<std::size_t>(width) * height;
  Image image(width, 0);
  image.height = height;
  image.pixels.reserve(count + piece.size());
  while (image.pixels.size() < count) image.pixels.insert(image.pixels.end(), piece.begin(), piece.end());
  image.pixels.resize(count);
  return image;
}

RasterPainter::RasterPainter(Image& image) : image_(image), clip_{0, 0, image.width, image.height} {}

void RasterPainter::clip(std::optional<Rect> area) {
  clip_ = {0, 0, image_.width, image_.height};
  if (area) clip_ = visible({area->x + 0.5, area->y + 0.5}, {area->right() - 0.5, area->bottom() - 0.5});
}

RasterPainter::Box RasterPainter::visible(Vec2 low, Vec2 high) const {
  return {pixelWithin(low.x, clip_.left, clip_.right), pixelWithin(low.y, clip_.top, clip_.bottom),
          pixelWithin(high.x + 1, clip_.left, clip_.right), pixelWithin(high.y + 1, clip_.top, clip_.bottom)};
}

// Each side adds, to the pixels that it crosses, the change in covered area from the pixel on the left. A
// running sum along the row then gives the exact coverage.
void RasterPainter::addSide(Vec2 from, Vec2 to, const Box& box) {
  if (std::abs(from.y - to.y) < 1e-6) return;
  const double sign = from.y < to.y ? 1 : -1;
  if (sign < 0) std::swap(from, to);
  const int width = box.right - box.left;
  const double slope = (to.x - from.x) / (to.y - from.y);
  const int endRow = pixelWithin(to.y + 1, box.top, box.bottom);
  for (int y = pixelWithin(from.y, box.top, box.bottom); y < endRow; ++y) {
    const double top = std::max<double>(y, from.y);
    const double bottom = std::min<double>(y + 1, to.y);
    const double enters = from.x + (top - from.y) * slope - box.left;
    const double leaves = enters + (bottom - top) * slope;
    double x = std::min(enters, leaves);
    const double end = std::max(enters, leaves) + 1e-6;
    const double risePerPixel = sign * (bottom - top) / (end - x);
    float* row = &areas_[static_cast<std::size_t>(y - box.top) * (width + lanes::kLanes)];
    if (x < 0) {
      row[0] += static_cast<float>((std::min(end, 0.0) - x) * risePerPixel);
      x = 0;
    }
    for (int column = static_cast<int>(x); column < width && x < end; ++column) {
      const double next = std::min<double>(column + 1, end);
      const double rise = (next - x) * risePerPixel;
      const double beyond = (x + next) / 2 - column;
      row[column] += static_cast<float>(rise * (1 - beyond));
      row[column + 1] += static_cast<float>(rise * beyond);
      x = next;
    }
  }
}

void RasterPainter::polygon(Points points, Colour colour) {
  using namespace lanes;
  if (points.size() < 3) return;
  PointBounds bounds;
  for (const Vec2 point : points) {
    if (!nearPicture(point)) return;
    bounds.add(point);
  }
  const Box box = visible(bounds.low, bounds.high);
  if (box.empty()) return;
  const int width = box.right - box.left;
  areas_.resize(std::max(areas_.size(), static_cast<std::size_t>(width + kLanes) * (box.bottom - box.top)));
  Vec2 before = points.back();
  for (const Vec2 point : points) {
    addSide(before, point, box);
    before = point;
  }
  const auto strength = static_cast<float>(shareOfByte(colour.alpha));
  for (int y = box.top; y < box.bottom; ++y) {
    float* row = &areas_[static_cast<std::size_t>(y - box.top) * (width + lanes::kLanes)];
    Colour* target = &image_.at(box.left, y);
    float covered = 0;
    for (int x = 0; x < width; x += kLanes) {
      // Between two sides the coverage does not change, and is nearly always whole or none.
      if (const int count = zerosFrom(row + x, width - x); count > 0) {
        const int share = static_cast<int>(2 * std::min(std::abs(covered), 1.0F) * strength + 1) >> 1;
        layOverRun(target + x, count, colour, share);
        x += count;
        if (x == width) break;
      }
      const float second = covered + row[x] + row[x + 1];
      const Lanes coverage{covered + row[x], second, second + row[x + 2], second + row[x + 2] + row[x + 3]};
      covered = coverage[3];
      storeLanes(row + x, Lanes{});
      const WholeLanes shares = truncated(2 * smaller(magnitude(coverage), 1) * strength + 1) >> 1;
      if (box.left + x + kLanes <= clip_.right && pixels::mixFour(target + x, colour, shares)) continue;
      for (int lane = 0; lane < std::min(kLanes, width - x); ++lane)
        layOver(target[x + lane], colour, shares[lane]);
    }
    row[width] = 0;
  }
}

/// Calls `visit(run, coverage)` for each row that a round-ended segment touches. `coverage(x)` is 0 to 1, for
/// the four pixels from x on.
template <class Visit>
void RasterPainter::visitSegment(Vec2 from, Vec2 to, double width, Visit visit) {
  using namespace lanes;
  if (!nearPicture(from) || !nearPicture(to)) return;
  // A line thinner than a pixel is drawn one pixel wide, and fainter.
  const double reach = std::max(width, 1.0) / 2 + 0.5;
  const auto faintness = static_cast<float>(std::min(width, 1.0));
  const Box box = visible({std::min(from.x, to.x) - reach + 0.5, std::min(from.y, to.y) - reach + 0.5},
                          {std::max(from.x, to.x) + reach - 0.5, std::max(from.y, to.y) + reach - 0.5});
  if (box.empty()) return;
  const Vec2 side = to - from;
  // Rows of one length are quicker than shorter ones that vary.
  const bool narrow = box.right - box.left <= 3 * kLanes;
  const bool level = std::abs(side.y) < 1e-3;
  const double slope = level ? 0 : side.x / side.y;
  const double halfRun = level || narrow ? 1e8 : reach * std::sqrt(1 + slope * slope);
  const auto sideX = static_cast<float>(side.x);
  const auto sideY = static_cast<float>(side.y);
  const auto inverse = static_cast<float>(1 / std::max(dot(side, side), 1e-9));
  const Lanes columns = laneCentres() - static_cast<float>(from.x);
  for (int y = box.top; y < box.bottom; ++y) {
    const auto down = static_cast<float>(y + 0.5 - from.y);
    const double middle = from.x + down * slope;
    const Run run = narrow ? Run{y, box.left, box.right}
                           : Run{y, pixelWithin(middle - halfRun + 0.5, box.left, box.right),
                                 pixelWithin(middle + halfRun + 0.5, box.left, box.right)};
    visit(run, [=](int x) {
      const Lanes across = columns + static_cast<float>(x);
      const Lanes along = clampUnit((across * sideX + down * sideY) * inverse);
      const Lanes offX = across - along * sideX;
      const Lanes offY = down - along * sideY;
      return clampUnit(static_cast<float>(reach) - squareRoot(offX * offX + offY * offY)) * faintness;
    });
  }
}

void RasterPainter::paintSegment(Vec2 from, Vec2 to, Stroke stroke) {
  const auto strength = static_cast<float>(shareOfByte(stroke.colour.alpha));
  const int edge = clip_.right;
  visitSegment(from, to, stroke.width, [=, this, colour = stroke.colour](const Run run, auto coverage) {
    Colour* row = &image_.at(0, run.y);
    for (int x = run.left; x < run.right; x += lanes::kLanes) {
      const lanes::WholeLanes shares = lanes::truncated(coverage(x) * strength + 0.5F);
      if (x + lanes::kLanes <= edge && pixels::mixFour(row + x, colour, shares)) continue;
      for (int lane = 0; lane < std::min(lanes::kLanes, run.right - x); ++lane) {
        layOver(row[x + lane], colour, shares[lane]);
      }
    }
  });
}

// Segments are gathered before they are painted, so that joins are not painted twice.
void RasterPainter::markSegment(Vec2 from, Vec2 to, double width) {
  marks_.resize(image_.pixels.size());
  visitSegment(from, to, width, [this](const Run run, auto coverage) {
    std::uint8_t* row = &marks_[static_cast<std::size_t>(run.y) * image_.width];
    for (int x = run.left; x < run.right; x += lanes::kLanes) {
      const lanes::WholeLanes bytes = lanes::truncated(coverage(x) * 255 + 0.5F);
      for (int lane = 0; lane < std::min(lanes::kLanes, run.right - x); ++lane) {
        row[x + lane] = std::max(row[x + lane], static_cast<std::uint8_t>(bytes[lane]));
      }
    }
    marked_.push_back(run);
  });
}

void RasterPainter::paintMarks(Colour colour) {
  const int strength = shareOfByte(colour.alpha);
  for (const Run run : marked_) {
    std::uint8_t* row = &marks_[static_cast<std::size_t>(run.y) * image_.width];
    Colour* target = &image_.at(0, run.y);
    for (int x = run.left; x < run.right; ++x) {
      if (row[x] != 0) layOver(target[x], colour, shareOfByte(row[x]) * strength >> 8);
      row[x] = 0;
    }
  }
  marked_.clear();
}

void RasterPainter::polyline(Points points, Stroke stroke) {
  if (!(stroke.width > 0)) return;
  if (points.size() == 2) return paintSegment(points[0], points[1], stroke);
  for (std::size_t index = 1; index < points.size(); ++index) {
    markSegment(points[index - 1], points[index], stroke.width);
  }
  paintMarks(stroke.colour);
}

void RasterPainter::outline(Points points, Stroke stroke) {
  if (points.size() > 2 && stroke.width > 0) markSegment(points.back(), points[0], stroke.width);
  polyline(points, stroke);
}

void RasterPainter::paintBand(Vec2 centre, double inner, double outer, Colour colour) {
  const Box box = visible(centre - Vec2{outer + 1, outer + 1}, centre + Vec2{outer + 1, outer + 1});
  const double strength = shareOfByte(colour.alpha);
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      const double distance = length(Vec2{x + 0.5, y + 0.5} - centre);
      const double covered = std::min(outer, distance + 0.5) - std::max(inner, distance - 0.5);
      if (covered > 0) layOver(image_.at(x, y), colour, roundToInt(covered * strength));
    }
  }
}

void RasterPainter::circle(Vec2 centre, double radius, Colour colour) {
  paintBand(centre, -radius, radius, colour);
}

void RasterPainter::ring(Vec2 centre, double radius, Stroke stroke) {
  paintBand(centre, radius - stroke.width / 2, radius + stroke.width / 2, stroke.colour);
}

void RasterPainter::rectangle(Rect area, Colour colour) {
  const Box box = visible({area.x, area.y}, {area.right(), area.bottom()});
  if (box.empty()) return;
  const auto overlap = [](int pixel, double low, double high) {
    return clamp01(std::min<double>(pixel + 1, high) - std::max<double>(pixel, low));
  };
  for (int y = box.top; y < box.bottom; ++y) {
    const double strength = overlap(y, area.y, area.bottom()) * shareOfByte(colour.alpha);
    const int share = roundToInt(strength);
    Colour* row = &image_.at(0, y);
    layOver(row[box.left], colour, roundToInt(strength * overlap(box.left, area.x, area.right())));
    const int last = box.right - 1;
    if (last == box.left) continue;
    layOver(row[last], colour, roundToInt(strength * overlap(last, area.x, area.right())));
    layOverRun(row + box.left + 1, last - box.left - 1, colour, share);
  }
}

void RasterPainter::paintGlyph(const GlyphMask& glyph, int x, int y, Colour colour) {
  const int left = x + glyph.left;
  const int top = y + glyph.top;
  const int strength = shareOfByte(colour.alpha);
  for (int row = std::max(top, clip_.top); row < std::min(top + glyph.height, clip_.bottom); ++row) {
    for (int column = std::max(left, clip_.left); column < std::min(left + glyph.width, clip_.right);
         ++column) {
      const int coverage = glyph.coverage[static_cast<std::size_t>(row - top) * glyph.width + column - left];
      if (coverage != 0) layOver(image_.at(column, row), colour, shareOfByte(coverage) * strength >> 8);
    }
  }
}

void RasterPainter::text(Vec2 at, std::string_view text, const TextStyle& style) {
  const bool legible = style.size >= 1 && style.size < 4096;
  if (!nearPicture(at) || !legible) return;
  constexpr int kShifts = 4;
  const double start = at.x - textWidth(text, style) * static_cast<int>(style.align) / 2;
  const int baseline = roundToInt(at.y + style.size * kCapitalHeight / 2);
  for (const bool halo : {true, false}) {
    if (halo && style.halo.alpha == 0) continue;
    double pen = start;
    for (std::size_t position = 0; position < text.size() && pen < clip_.right + style.size;) {
      const char32_t character = nextCodePoint(text, position);
      if (pen > clip_.left - 3 * style.size) {
        const int fine = roundToInt(pen * kShifts);
        const int shift = floorMod(fine, kShifts);
        const auto [entry, fresh] = glyphs_.try_emplace({character, style.bold, style.size, shift, halo});
        if (fresh)
          entry->second =
              drawGlyph(character, sansFace(style.bold), style.size, {1, 0}, {1.0 * shift / kShifts, 0});
        if (fresh && halo) entry->second = spreadGlyph(entry->second, haloRadius(style.size));
        paintGlyph(entry->second, floorDiv(fine, kShifts), baseline, halo ? style.halo : style.colour);
      }
      pen += glyphAdvance(character, sansFace(style.bold)) * style.size;
    }
  }
}

void RasterPainter::paste(const Image& source, int left, int top) {
  for (int y = 0; y < source.height; ++y) pasteRun(source, {y, 0, source.width}, left, top);
}

void RasterPainter::pasteRun(const Image& source, Run run, int left, int top) {
  if (top + run.y < clip_.top || top + run.y >= clip_.bottom) return;
  const Colour* from = source.pixels.data() + static_cast<std::size_t>(run.y) * source.width;
  Colour* to = &image_.at(0, top + run.y);
  const int end = std::min(left + run.right, clip_.right);
  for (int x = std::max(left + run.left, clip_.left); x < end; ++x) {
    const Colour colour = from[x - left];
    if (colour.alpha == 255) {
      to[x] = colour;
    } else if (colour.alpha != 0) {
      layOver(to[x], colour, shareOfByte(colour.alpha));
    }
  }
}

void RasterPainter::stamp(const std::string& key, Vec2 at, double reach, const Drawing& drawing) {
  if (!nearPicture(at)) return;
  const auto [entry, fresh] = stamps_.try_emplace(key);
  auto& [sprite, runs] = entry->second;
  if (fresh) {
    const int half = pixelWithin(reach, 0, 4096) + 2;
    sprite = Image(2 * half, 2 * half, {0, 0, 0, 0});
    RasterPainter inner(sprite);
    ShiftedPainter shifted(inner, {1.0 * half, 1.0 * half});
    drawing(shifted);
    for (int y = 0; y < sprite.height; ++y) {
      Run run{y, 0, sprite.width};
      while (run.left < run.right && sprite.at(run.left, y).alpha == 0) ++run.left;
      while (run.left < run.right && sprite.at(run.right - 1, y).alpha == 0) --run.right;
      if (run.left < run.right) runs.push_back(run);
    }
  }
  const int left = roundToInt(at.x) - sprite.width / 2;
  const int top = roundToInt(at.y) - sprite.height / 2;
  for (const Run run : runs) pasteRun(sprite, run, left, top);
}

}  // namespace mapgen
