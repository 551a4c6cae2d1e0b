#include "render/layout/frame.hpp"

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/canvas/svg_painter.hpp"
#include "render/layout/crop.hpp"

namespace mapgen {
namespace {

// In pixels, in a picture 1600 wide.
constexpr double kTitleSize = 24;
constexpr double kSubtitleSize = 16;
constexpr double kLegendSize = 14;
constexpr double kKeySize = 22;
constexpr double kLegendRow = 28;
constexpr double kLongestLabel = 420;
constexpr double kNoteRow = 25;
constexpr double kNoteGap = 20;
constexpr double kTallestDefault = 1800;
constexpr double kNarrowestDefault = 800;

// If the caption would push a picture beyond the size limits, its text shrinks by this factor until it fits.
constexpr double kLetteringStep = 0.8;
constexpr double kLeastLetteringShare = 0.01;

bool fitsPictureLimits(double width, double height) {
  return width <= limits::kPictureSide && height <= limits::kPictureSide &&
         width * height <= limits::kPicturePixels;
}

}  // namespace

double roundStep(double least, double scale) {
  for (int exponent = 0; exponent < 18; ++exponent) {
    const double decade = powerOfTen(exponent) / 1e6;
    for (const double factor : {1, 2, 5}) {
      if (decade * factor * scale >= least) return decade * factor;
    }
  }
  return least / scale;
}

void checkPictureWidth(int width) {
  if (width != 0 && (width < kLeastPictureWidth || width > limits::kPictureSide)) {
    refuse("--width {}: a picture is {} to {} pixels wide", width, kLeastPictureWidth, limits::kPictureSide);
  }
}

void checkPictureSize(double width, double height) {
  if (!fitsPictureLimits(width, height)) {
    refuse(
        "the picture would be {:.0f}x{:.0f} pixels; the limits are {} a side and {} in all, so give a "
        "smaller --width",
        width, height, limits::kPictureSide, limits::kPicturePixels);
  }
}

std::string describeMap(const Map& map) {
  const Coord size = wholeSizeOf(map);
  std::string text =
      formatted("{} · seed {} · {}×{}", map.presetName(), map.recipe.seed.text(), size.x, size.y);
  if (!map.starts.empty()) text += " · " + counted(std::ssize(map.starts), "player");
  return text;
}

LegendItem lineItem(std::string label, Colour colour) {
  return {std::move(label), colour, [colour](Painter& painter, Vec2 centre, double size) {
            painter.line(centre - Vec2{size * 0.4, 0}, centre + Vec2{size * 0.4, 0}, {colour, size * 0.18});
          }};
}

LegendItem casedLineItem(std::string label, Colour casing, Colour middle) {
  return {std::move(label), casing, [=](Painter& painter, Vec2 centre, double size) {
            const Vec2 half{size * 0.35, 0};
            painter.line(centre - half, centre + half, {casing, size * 0.3});
            painter.line(centre - half, centre + half, {middle, size * 0.14});
          }};
}

PictureFrame::PictureFrame(Caption caption, Rect bounds, int width)
    : caption_(std::move(caption)), width_(width) {
  checkPictureWidth(width);
  double mapWidthLimit = limits::kPictureSide;
  if (width == 0) {
    mapWidthLimit = kTallestDefault * bounds.width / bounds.height;
    width_ = roundToInt(std::clamp<double>(mapWidthLimit, kNarrowestDefault, kDefaultPictureWidth));
  }
  // Lettering shrinks more slowly than the picture, to stay legible.
  const double share = static_cast<double>(width_) / kDefaultPictureWidth;
  unit_ = share >= 1 ? share : std::min(std::sqrt(share), share * 2.5);
  margin_ = std::round(20 * unit_);
  const double mapWidth = std::max(std::floor(std::min(width_ - 2 * margin_, mapWidthLimit)), 1.0);
  view_.scale = mapWidth / bounds.width;
  view_.area = {std::floor((width_ - mapWidth) / 2), 0, mapWidth,
                std::max(std::round(bounds.height * view_.scale), 1.0)};
  const Caption whole = caption_;
  const double leastUnit = unit_ * kLeastLetteringShare;
  double height = layOut(bounds);
  while (!fitsPictureLimits(width_, height) && unit_ > leastUnit) {
    unit_ *= kLetteringStep;
    caption_ = whole;
    height = layOut(bounds);
  }
  checkPictureSize(width_, height);
  height_ = static_cast<int>(height);
}

double PictureFrame::layOut(Rect bounds) {
  keysAt_.clear();
  const double room = width_ - 2 * margin_;
  double y = margin_;
  if (!caption_.title.empty() || !caption_.subtitle.empty()) {
    const TextStyle title{.size = kTitleSize * unit_, .bold = true};
    const TextStyle subtitle{.size = kSubtitleSize * unit_};
    caption_.title = fitText(caption_.title, title, room);
    caption_.subtitle = fitText(caption_.subtitle, subtitle, room);
    const double indent = caption_.title.empty() ? 0 : textWidth(caption_.title, title) + 18 * unit_;
    const bool beside = indent + textWidth(caption_.subtitle, subtitle) <= room;
    subtitleAt_ = beside ? Vec2{margin_ + indent, 33 * unit_} : Vec2{margin_, 58 * unit_};
    y = subtitleAt_.y + 23 * unit_;
  }
  view_.area.y = std::round(y);
  view_.origin = Vec2{view_.area.x, view_.area.y} - Vec2{bounds.x, bounds.y} * view_.scale;
  y = view_.area.bottom() + 12 * unit_;

  const TextStyle label{.size = kLegendSize * unit_};
  if (caption_.scale) {
    caption_.scale->label = fitText(caption_.scale->label, label, room / 2);
    const double indent = textWidth(caption_.scale->label, label) + 24 * unit_;
    scaleBar_ = {std::round(margin_ + indent), std::round(y + 6 * unit_),
                 std::round(std::min(560 * unit_, room - indent - 20 * unit_)), std::round(16 * unit_)};
    y += 48 * unit_;
  }
  double x = 0;
  for (LegendItem& item : caption_.legend) {
    const double key = (kKeySize + 7) * unit_;
    item.label = fitText(item.label, label, std::min(kLongestLabel * unit_, room - key));
    const double span = key + textWidth(item.label, label);
    if (x > 0 && x + span > room) {
      x = 0;
      y += kLegendRow * unit_;
    }
    keysAt_.push_back({margin_ + x + kKeySize * unit_ / 2, y + kLegendRow * unit_ / 2});
    x += span + 20 * unit_;
  }
  y += caption_.legend.empty() ? 0 : kLegendRow * unit_;
  return std::ceil(layOutNotes(y) + 10 * unit_);
}

double PictureFrame::layOutNotes(double y) {
  if (caption_.notes.empty()) return y;
  const TextStyle label{.size = kLegendSize * unit_};
  const double room = width_ - 2 * margin_;
  const double indent = (kKeySize + 7) * unit_;
  double widest = 0;
  for (LegendItem& note : caption_.notes) {
    note.label = fitText(note.label, label, room - indent);
    widest = std::max(widest, indent + textWidth(note.label, label) + kNoteGap * unit_);
  }
  const int count = static_cast<int>(caption_.notes.size());
  const int columns = std::clamp(floorToInt(room / widest), 1, count);
  const int rows = (count + columns - 1) / columns;
  y += kNoteGap * unit_ / 2;
  for (int index = 0; index < count; ++index) {
    const int column = index / rows;
    keysAt_.push_back({margin_ + column * room / columns + kKeySize * unit_ / 2,
                       y + (index % rows + 0.5) * kNoteRow * unit_});
  }
  return y + rows * kNoteRow * unit_;
}

void PictureFrame::drawScale(Painter& painter, const ColourScale& scale) const {
  const Colour ink = inkOn(caption_.paper);
  const double low = scale.stops.front().value;
  const double high = scale.stops.back().value;
  const Rect& bar = scaleBar_;
  painter.text({margin_, bar.centre().y}, scale.label, {kLegendSize * unit_, ink});
  for (int x = 0; x < bar.width; x += 2) {
    painter.rectangle({bar.x + x, bar.y, std::min(3.0, bar.width - x), bar.height},
                      scale.at(mix(low, high, (x + 1) / bar.width)));
  }
  const auto tick = [&](double value, double share) {
    const double x = bar.x + share * bar.width;
    painter.line({x, bar.bottom()}, {x, bar.bottom() + 4 * unit_}, {ink, unit_});
    painter.text({x, bar.bottom() + 14 * unit_}, formatted("{}", roundTo(value, 6)),
                 {13 * unit_, ink, Align::centre});
  };
  if (!(high > low)) return tick(low, 0.5);
  const double step = roundStep((high - low) * 64 * unit_ / std::max(bar.width, 1.0));
  const double first = std::ceil(low / step - 1e-9);
  for (int index = 0; index < 64 && (first + index) * step <= high + step * 1e-9; ++index) {
    tick((first + index) * step, ((first + index) * step - low) / (high - low));
  }
}

void PictureFrame::drawCaption(Painter& painter) const {
  const Colour ink = inkOn(caption_.paper);
  painter.text({margin_, 30 * unit_}, caption_.title, {kTitleSize * unit_, ink, Align::left, true});
  painter.text(subtitleAt_, caption_.subtitle, {kSubtitleSize * unit_, blend(ink, caption_.paper, 0.3)});
  if (caption_.scale) drawScale(painter, *caption_.scale);
  const double key = kKeySize * unit_;
  for (std::size_t index = 0; index < keysAt_.size(); ++index) {
    const std::size_t keys = caption_.legend.size();
    const LegendItem& item = index < keys ? caption_.legend[index] : caption_.notes[index - keys];
    const Vec2 at = keysAt_[index];
    if (item.icon) {
      item.icon(painter, at, key);
    } else {
      const Rect swatch = Rect::around(at, key * 0.42);
      painter.roundedRectangle(swatch, 4 * unit_, blend(item.colour, ink, 0.35));
      painter.roundedRectangle(swatch.grown(-unit_), 3 * unit_, item.colour);
    }
    painter.text({at.x + key / 2 + 6 * unit_, at.y}, item.label, {kLegendSize * unit_, ink});
  }
}

Image PictureFrame::blank() const {
  Image picture = plainImage(width_, height_, caption_.paper);
  RasterPainter painter(picture);
  drawCaption(painter);
  return picture;
}

Image FramedPicture::image() const {
  Image picture = frame.blank();
  RasterPainter painter(picture);
  painter.clip(frame.view_.area.grown(frame.margin_ / 2));
  drawMap(painter, frame);
  return picture;
}

std::string FramedPicture::svg() const {
  SvgPainter painter(frame.width_, frame.height_);
  painter.rectangle({0, 0, 1.0 * frame.width_, 1.0 * frame.height_}, frame.caption_.paper);
  frame.drawCaption(painter);
  painter.clip(frame.view_.area.grown(frame.margin_ / 2));
  drawMap(painter, frame);
  return painter.document(frame.caption_.title);
}

}  // namespace mapgen
