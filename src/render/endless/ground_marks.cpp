#include "render/endless/tile_look.hpp"

#include "render/canvas/icon_pen.hpp"
#include "render/canvas/palette.hpp"
#include "render/overlays/curves.hpp"

namespace mapgen::endless {
namespace {

constexpr std::array<Vec2, 4> kSideMiddles{{{0.5, 0}, {0, 0.5}, {-0.5, 0}, {0, -0.5}}};
constexpr int kCourseSteps = 8;

/// Up to three marks, such as tufts or ripples. Later variants have more.
void drawTexture(Painter& painter, const TileLook& look, int variant, Random& random) {
  const Icon* icon = look.icons.find(IconFamily::marks, "texture/" + look.corners[0].symbol);
  for (int mark = 0; icon != nullptr && mark < (variant % 6 + 1) / 2; ++mark) {
    drawIcon(
        painter, *icon, {}, 1,
        {.main = look.corners[0].colour, .variant = 2 * mark + variant % 2, .stream = Stream(random.bits())});
  }
}

using Course = std::vector<Vec2>;

/// Two ends make one curve. Any other number meet in the middle.
std::vector<Course> coursesOf(const std::vector<Vec2>& ends) {
  if (ends.size() == 2) return {bendBetween(ends[0], ends[1], kCourseSteps)};
  std::vector<Course> courses;
  for (const Vec2 end : ends) {
    Course& course = courses.emplace_back();
    for (int step = 0; step <= kCourseSteps / 2; ++step) course.push_back(end * (2.0 * step / kCourseSteps));
  }
  return courses;
}

void drawRoad(Painter& painter, const std::vector<Course>& courses, Colour colour, Random& random) {
  for (const Course& course : courses) painter.polyline(course, {darker(colour, 0.22), 0.66});
  for (const Course& course : courses) painter.polyline(course, {colour, 0.54});
  for (int pebble = 0; pebble < 3; ++pebble) {
    const Course& course = random.pick(courses);
    const Vec2 along = course[random.between(1, static_cast<int>(course.size()) - 2)];
    painter.ellipse(along + randomOffset(random, 0.33) * 0.4, {0.04, 0.028}, darker(colour, 0.12));
  }
}

void drawRails(Painter& painter, const std::vector<Course>& courses, Colour colour) {
  const auto across = [](const Course& course, std::size_t step) {
    const bool atSide = length(course[step]) == 0.5;
    const Vec2 ahead = course[std::min(step + 1, course.size() - 1)] - course[step == 0 ? 0 : step - 1];
    const Vec2 along =
        atSide ? course[step] * (dot(course[step], ahead) > 0 ? 2 : -2) : ahead * (1 / length(ahead));
    return Vec2{-along.y, along.x};
  };
  for (const Course& course : courses) {
    for (std::size_t step = 1; step < course.size(); step += 2) {
      const Vec2 half = across(course, step) * 0.26;
      painter.line(course[step] - half, course[step] + half, {rgb(0x5a3c22), 0.12});
    }
  }
  for (const Course& course : courses) {
    for (const double offset : {-0.16, 0.16}) {
      Course rail;
      for (std::size_t step = 0; step < course.size(); ++step)
        rail.push_back(course[step] + across(course, step) * offset);
      painter.polyline(rail, {colour, 0.065});
    }
  }
}

}  // namespace

void drawGroundMarks(Painter& painter, const TileLook& look, int variant) {
  Random random(look.stream.named("marks").at(variant));
  if (look.symbol.empty() && std::ranges::count(look.corners, look.corners[0]) == 4) {
    drawTexture(painter, look, variant, random);
  }
  if (const Icon* ground = look.icons.find(IconFamily::props, look.symbol + "/ground")) {
    drawIcon(painter, *ground, {}, 1,
             {.main = look.colour,
              .variant = variant,
              .stream = Stream(random.bits()),
              .degrees = 90.0 * look.turns});
  }
  for (const std::string_view symbol : kLinkSymbols) {
    std::vector<Vec2> ends;
    Colour colour;
    for (std::size_t side = 0; side < look.edges.size(); ++side) {
      if (look.edges[side].symbol != symbol) continue;
      ends.push_back(kSideMiddles[side]);
      colour = look.edges[side].colour;
    }
    if (ends.empty()) continue;
    if (symbol == "road" && ends.size() == 2 &&
        std::ranges::count(look.corners, "water", &Surface::symbol) >= 2) {
      drawIcon(painter, look.icons.at(IconFamily::props, "bridge/deck"), {}, 1,
               {.degrees = ends[0].x == 0 ? 90.0 : 0});
    } else if (symbol == "road") {
      drawRoad(painter, coursesOf(ends), colour, random);
    } else if (symbol == "rails") {
      drawRails(painter, coursesOf(ends), colour);
    }
  }
}

}  // namespace mapgen::endless
