#include "world/layout/line.hpp"

#include <limits>

#include "core/math.hpp"
#include "geometry/field.hpp"

namespace mapgen::world {

double Line::length() const {
  double sum = 0;
  for (std::size_t index = 1; index < points.size(); ++index)
    sum += mapgen::length(points[index] - points[index - 1]);
  return sum;
}

Vec2 Line::middle() const {
  double left = length() / 2;
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Vec2 step = points[index] - points[index - 1];
    const double stride = mapgen::length(step);
    if (stride > left) return points[index - 1] + step * (left / stride);
    left -= stride;
  }
  return points.front();
}

Line::Nearest Line::nearest(const Space& space, Vec2 position) const {
  const std::size_t last = points.size() - 1;
  Nearest best{{}, std::numeric_limits<double>::max()};
  for (std::size_t index = 0; index < std::max<std::size_t>(last, 1); ++index) {
    const Vec2 step = points[std::min(index + 1, last)] - points[index];
    const Vec2 halfway = points[index] + step * 0.5;
    const Vec2 offset = space.offset(space.wrapped(halfway), space.wrapped(position));
    const double share = std::clamp(dot(offset, step) / std::max(dot(step, step), 1e-12), -0.5, 0.5);
    const Vec2 aside = offset - step * share;
    if (dot(aside, aside) >= best.distance) continue;
    best = {halfway + step * share, dot(aside, aside), static_cast<double>(index) + 0.5 + share};
  }
  return {best.at, std::sqrt(best.distance), best.along / std::max(1.0, static_cast<double>(last))};
}

Line Line::resampled(double step) const {
  Line result{{points.front()}};
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Vec2 way = points[index] - points[index - 1];
    const int parts = 1 + floorToInt(mapgen::length(way) / step);
    for (int part = 1; part <= parts; ++part)
      result.points.push_back(points[index - 1] + way * (static_cast<double>(part) / parts));
  }
  return result;
}

Line Line::image(const Frame& frame, int copy) const {
  if (copy == 0) return *this;
  Line result;
  for (const Vec2 point : resampled(std::min(frame.space.extent.x, frame.space.extent.y) / 3).points) {
    const Vec2 at = frame.symmetry.image(point, copy);
    result.points.push_back(result.points.empty()
                                ? at
                                : result.points.back() +
                                      frame.space.offset(frame.space.wrapped(result.points.back()), at));
  }
  return result;
}

Line wandering(const Frame& frame, const Line& line, double tiles, Ends ends, Stream stream) {
  constexpr double kWavelength = 13;
  constexpr double kNoiseDeviation = 0.33;
  if (line.points.size() < 2) return line;
  Line result = line.resampled(1.5 * std::max(frame.scale, 0.6));
  std::vector<Vec2>& points = result.points;
  for (int pass = 0; pass < 2 && tiles > 0; ++pass) {
    const std::vector<Vec2> before = points;
    for (std::size_t index = 1; index + 1 < points.size(); ++index)
      points[index] = (before[index - 1] + before[index] + before[index + 1]) * (1.0 / 3);
  }
  const Noise east = noiseOver(frame.space, stream.named("east"), kWavelength * frame.scale, 4 * frame.scale);
  const Noise south =
      noiseOver(frame.space, stream.named("south"), kWavelength * frame.scale, 4 * frame.scale);
  for (std::size_t index = 0; index < points.size(); ++index) {
    Vec2& at = points[index];
    const double along = static_cast<double>(index) / static_cast<double>(points.size() - 1);
    const double freedom = ends == Ends::free ? 1 : std::min(1.0, 4 * std::min(along, 1 - along));
    at = at + Vec2{east.at(at.x, at.y), south.at(at.x, at.y)} * (freedom * tiles / kNoiseDeviation);
    if (!frame.space.wrapsX) at.x = std::clamp(at.x, 0.1, frame.space.extent.x - 0.1);
    if (!frame.space.wrapsY) at.y = std::clamp(at.y, 0.1, frame.space.extent.y - 0.1);
  }
  return result;
}

LayoutBox::LayoutBox(const Frame& frame) : centre(frame.space.centre()), size(frame.space.extent) {
  if (frame.symmetry.active()) centre = frame.symmetry.centre();
  if (frame.symmetry.radial()) size = Vec2{2, 2} * std::max(1.0, frame.symmetry.inradius());
}

}  // namespace mapgen::world
