#include "render/endless/ground_marks.hpp"

#include "render/canvas/palette.hpp"

namespace mapgen::endless {
namespace {

constexpr std::array<Vec2, 4> kSideMiddles{{{0.5, 0}, {0, 0.5}, {-0.5, 0}, {0, -0.5}}};
constexpr int kCourseSteps = 8;

Vec2 spotOnTile(Random& random) {
  const double x = random.uniform(-0.33, 0.33);
  return {x, random.uniform(-0.33, 0.33)};
}

void drawTexture(Painter& painter, const Surface& surface, int variant, Random& random) {
  const std::string& symbol = surface.symbol;
  const Colour dark = darker(surface.colour, 0.13);
  const Colour light = lighter(surface.colour, 0.2);
  for (int mark = 0; mark < (variant + 1) / 2; ++mark) {
    const Vec2 at = spotOnTile(random);
    if (symbol == "water" || symbol == "deep" || symbol == "lava") {
      if (mark > 0) return;
      painter.polyline({at + Vec2{-0.15, 0}, at + Vec2{-0.07, 0.04}, at + Vec2{0, -0.02},
                        at + Vec2{0.07, 0.04}, at + Vec2{0.15, 0}},
                       {symbol == "lava" ? rgb(0xffc44d) : light, 0.04});
    } else if (symbol == "grass" || symbol == "hills" || symbol == "moss") {
      painter.polyline({at + Vec2{-0.08, -0.07}, at + Vec2{-0.03, 0.03}, at + Vec2{0, -0.1},
                        at + Vec2{0.03, 0.03}, at + Vec2{0.08, -0.06}},
                       {dark, 0.035});
    } else if (symbol == "heath") {
      for (const Vec2 clump : {Vec2{-0.08, 0.02}, Vec2{0.07, 0}})
        painter.ellipse(at + clump, {0.1, 0.07}, mark % 2 == 0 ? rgb(0xa57ca6) : dark);
    } else if (symbol == "marsh") {
      if (mark == 0 && variant % 2 == 1) {
        painter.ellipse(at * 0.4, {0.36, 0.24}, dark);
        painter.ellipse(at * 0.4, {0.3, 0.19}, rgb(0x5f9fae));
      }
      for (const double lean : {-0.07, 0.0, 0.08})
        painter.line(at + Vec2{lean * 0.5, 0.1}, at + Vec2{lean, -0.13}, {rgb(0x3f6236), 0.04});
    } else if (symbol == "wall") {
      painter.polyline({at + Vec2{-0.14, -0.05}, at, at + Vec2{0.05, 0.1}, at + Vec2{0.14, 0.07}},
                       {dark, 0.04});
    } else if (symbol == "sand" || symbol == "floor" || symbol == "ash" || symbol == "geode") {
      painter.ellipse(at + Vec2{0.01, 0.02}, {0.06, 0.04}, dark);
      painter.ellipse(at, {0.05, 0.03}, light);
    }
  }
}

void drawPaving(Painter& painter, Random& random) {
  constexpr Colour kCobbles = rgb(0xcfc2a0);
  painter.rectangle({-0.5, -0.5, 1, 1}, kCobbles);
  for (int stone = 0; stone < 7; ++stone) {
    const Vec2 at = spotOnTile(random) * 1.2;
    painter.ellipse(at, {0.08, 0.055}, darker(kCobbles, random.uniform(0.04, 0.14)));
  }
}

using Course = std::vector<Vec2>;

Course curveBetween(Vec2 from, Vec2 to) {
  Course course;
  for (int step = 0; step <= kCourseSteps; ++step) {
    const double share = static_cast<double>(step) / kCourseSteps;
    course.push_back(from * ((1 - share) * (1 - share)) + to * (share * share));
  }
  return course;
}

/// Two ends make one curve. Any other number meet in the middle.
std::vector<Course> coursesOf(const std::vector<Vec2>& ends) {
  if (ends.size() == 2) return {curveBetween(ends[0], ends[1])};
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
    painter.ellipse(along + spotOnTile(random) * 0.4, {0.04, 0.028}, darker(colour, 0.12));
  }
}

/// Planks and two handrails, straight across the tile.
void drawBridge(Painter& painter, Vec2 end) {
  constexpr int kBoards = 6;
  const Vec2 across = Vec2{-end.y, end.x} * 0.76;
  const auto band = [&](double from, double to, double width, Vec2 shift, Colour colour) {
    const Vec2 half = across * width;
    painter.polygon({end * from - half + shift, end * from + half + shift, end * to + half + shift,
                     end * to - half + shift},
                    colour);
  };
  band(-1.3, 1.3, 1, {0.08, 0.12}, {10, 30, 60, 80});
  for (int board = 0; board < kBoards; ++board) {
    band(2.0 * board / kBoards - 1.05, 2.0 * (board + 1) / kBoards - 0.95, 1, {},
         darker(rgb(0xc0935a), board % 2 * 0.13));
  }
  for (const double side : {-1.0, 1.0})
    painter.line(across * side - end, across * side + end, {rgb(0x5a3a20), 0.11});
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
  if (look.symbol.empty() && std::count(look.corners.begin(), look.corners.end(), look.corners[0]) == 4) {
    drawTexture(painter, look.corners[0], variant % 6, random);
  }
  if (look.symbol == "paving" || look.symbol == "townhouse" || look.symbol == "fountain" ||
      look.symbol == "keep")
    drawPaving(painter, random);
  if (look.symbol == "house") painter.line({}, kSideMiddles[(1 + look.turns) % 4], {rgb(0xcdb985), 0.24});
  for (const std::string_view symbol : kLinkSymbols) {
    std::vector<Vec2> ends;
    Colour colour;
    for (std::size_t side = 0; side < look.edges.size(); ++side) {
      if (look.edges[side].symbol != symbol) continue;
      ends.push_back(kSideMiddles[side]);
      colour = look.edges[side].colour;
    }
    if (ends.empty()) continue;
    const auto isWater = [](const Surface& corner) { return corner.symbol == "water"; };
    if (symbol == "road" && ends.size() == 2 &&
        std::count_if(look.corners.begin(), look.corners.end(), isWater) >= 2) {
      drawBridge(painter, ends[0]);
    } else if (symbol == "road") {
      drawRoad(painter, coursesOf(ends), colour, random);
    } else if (symbol == "rails") {
      drawRails(painter, coursesOf(ends), colour);
    }
  }
}

}  // namespace mapgen::endless
