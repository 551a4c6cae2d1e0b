#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "icons/icon.hpp"
#include "icons/icon_set.hpp"

namespace mapgen {
namespace {

constexpr double kLargestIconReach = 300;
constexpr int kMostIconShapes = 1000;
constexpr int kMostIconPoints = 500;
constexpr int kDeepestIconNesting = 16;
constexpr int kIconEllipseSides = 32;

constexpr std::array<std::string_view, 8> kIconShapeKeys{"polygon", "line",  "circle",   "ellipse",
                                                         "rect",    "group", "variants", "use"};

IconColour readIconColour(const JsonView& source) {
  static constexpr std::array<std::string_view, 3> kSources{"main", "contrast", "lamp"};
  const std::vector<std::string_view> words = split(source.text(), ' ');
  const auto expect = [&](bool holds) {
    if (holds) return;
    source.fail(formatted(R"({} is not a colour; write "#rrggbb", "main", "contrast" or "lamp", )"
                          R"(alone or as in "main darker 30%" or "main lighter 30%")",
                          inQuotes(source.text())));
  };
  expect(words.size() == 1 || words.size() == 3);
  IconColour colour;
  if (const int named = indexIn(kSources, words[0]); named >= 0) {
    colour.source = static_cast<IconColour::Source>(named);
  } else {
    colour.source = IconColour::Source::fixed;
    const std::optional<Colour> fixed = parseColour(words[0]);
    expect(fixed.has_value());
    colour.fixed = fixed.value_or(Colour());
  }
  if (words.size() == 1) return colour;
  expect((words[1] == "lighter" || words[1] == "darker") && words[2].ends_with('%'));
  const double percent = parseNumber(words[2].substr(0, words[2].size() - 1)).value_or(-1);
  expect(percent >= 0 && percent <= 100);
  colour.lightening = (words[1] == "lighter" ? percent : -percent) / 100;
  return colour;
}

/// A list of numbers with one for each of `names`. Those from `firstSize` on must be positive.
std::vector<double> readIconNumbers(const JsonView& source, std::string_view names, std::size_t firstSize) {
  std::vector<double> numbers = source.numbers(-kLargestIconReach, kLargestIconReach);
  if (numbers.size() != split(names, ',').size()) source.fail(formatted("expected [{}]", names));
  for (std::size_t index = firstSize; index < numbers.size(); ++index) {
    if (numbers[index] <= 0) source.fail(formatted("expected [{}], with sizes above 0", names));
  }
  return numbers;
}

std::vector<Vec2> readIconPoints(const JsonView& source, int least) {
  const std::vector<double> numbers = source.numbers(-kLargestIconReach, kLargestIconReach);
  const auto count = static_cast<int>(numbers.size() / 2);
  if (numbers.size() % 2 != 0 || count < least || count > kMostIconPoints) {
    source.fail(formatted("expected x and y for each of {} to {} points, but found {} numbers", least,
                          kMostIconPoints, numbers.size()));
  }
  std::vector<Vec2> points;
  for (std::size_t index = 0; index < numbers.size(); index += 2)
    points.push_back({numbers[index], numbers[index + 1]});
  return points;
}

void readIconGeometry(Icon& shape, std::string_view key, const JsonView& source) {
  shape.type = key == "line" ? Icon::Type::line : key == "circle" ? Icon::Type::circle : Icon::Type::polygon;
  if (key == "circle") {
    const std::vector<double> circle = readIconNumbers(source, "x, y, radius", 2);
    shape.points = {{circle[0], circle[1]}};
    shape.radius = circle[2];
  } else if (key == "ellipse") {
    const std::vector<double> oval = readIconNumbers(source, "x, y, x radius, y radius", 2);
    for (int side = 0; side < kIconEllipseSides; ++side) {
      const double turns = static_cast<double>(side) / kIconEllipseSides;
      shape.points.push_back({oval[0] + oval[2] * cosTurns(turns), oval[1] + oval[3] * sinTurns(turns)});
    }
  } else if (key == "rect") {
    const std::vector<double> box = readIconNumbers(source, "left, top, width, height", 2);
    const Vec2 end{box[0] + box[2], box[1] + box[3]};
    shape.points = {{box[0], box[1]}, {end.x, box[1]}, end, {box[0], end.y}};
  } else {
    shape.points = readIconPoints(source, key == "line" ? 2 : 3);
  }
}

void readIconPaint(Icon& shape, const JsonView& source) {
  if (const auto fill = source.find("fill")) shape.fill = readIconColour(*fill);
  if (const auto stroke = source.find("stroke")) shape.stroke = readIconColour(*stroke);
  if (const auto night = source.find("night")) shape.night = readIconColour(*night);
  if (const auto opacity = source.find("opacity")) shape.opacity = opacity->number(0, 1);
  if (!shape.fill && !shape.stroke)
    (shape.type == Icon::Type::line ? shape.stroke : shape.fill) = IconColour();
  if (const auto width = source.find("width")) {
    if (!shape.stroke) width->fail(R"(this is the width of a stroke; give the shape a "stroke" too)");
    shape.width = width->number(0, kIconUnits);
  }
}

void readIconPlacement(Icon& shape, const JsonView& source) {
  if (const auto at = source.find("at")) {
    const std::vector<double> offset = readIconNumbers(*at, "x, y", 2);
    shape.at = {offset[0], offset[1]};
  }
  if (const auto scale = source.find("scale")) shape.scale = scale->number(0.01, 10);
  if (const auto rotate = source.find("rotate")) shape.degrees = rotate->number(-360, 360);
  shape.mirror = source.flagOr("mirror");
  if (const auto scatter = source.find("scatter")) shape.scatter = scatter->number(0, kIconUnits);
  if (const auto spread = source.find("scale_spread")) shape.scaleSpread = spread->number(0, 0.9);
  if (const auto edge = source.find("edge")) shape.edge = edge->number(0, kIconUnits / 4);
}

/// Works out a shape's extent and cost from those of its parts, and refuses one that is past a limit.
void measureIcon(Icon& shape, const JsonView& source) {
  double reach = 0;
  for (const Vec2 point : shape.points) reach = std::max({reach, std::abs(point.x), std::abs(point.y)});
  reach += shape.radius + (shape.stroke ? shape.width / 2 : 0);
  for (const std::shared_ptr<const Icon>& part : shape.parts) {
    reach = std::max(reach, part->reach);
    shape.depth = std::max(shape.depth, part->depth + 1);
    shape.shapeCount += part->shapeCount;
    if (shape.shapeCount > kMostIconShapes)
      source.fail(formatted("more than {} shapes, which is the limit for an icon", kMostIconShapes));
  }
  if (shape.depth > kDeepestIconNesting)
    source.fail(formatted("groups and uses nest more than {} deep, which is the limit", kDeepestIconNesting));
  reach = (reach + shape.edge) * shape.scale * (1 + shape.scaleSpread);
  if (shape.degrees != 0) reach *= std::numbers::sqrt2;
  shape.reach = reach + std::max(std::abs(shape.at.x), std::abs(shape.at.y)) + shape.scatter;
  if (shape.reach > kLargestIconReach) {
    source.fail(formatted(
        "this reaches {:.0f} units from the centre, and the limit is {}; a tile runs from -50 to 50",
        shape.reach, kLargestIconReach));
  }
}

class IconReader {
 public:
  explicit IconReader(const JsonView& source) : source_(source) {}

  IconTable readAll() {
    for (const auto& [name, shapes] : source_.givenMembers()) named(name, shapes);
    return std::move(icons_);
  }

 private:
  /// Reads an icon when it is first needed, so that one may use another that comes later.
  std::shared_ptr<const Icon> named(const std::string& name, const JsonView& wantedBy) {
    if (const auto known = icons_.find(name); known != icons_.end()) return known->second;
    const std::optional<JsonView> shapes = source_.find(name);
    if (!shapes) return builtIn(name, wantedBy);
    if (contains(open_, name))
      wantedBy.fail(formatted("an icon cannot use itself: {} uses {}", joined(open_, " uses "), name));
    if (std::ssize(open_) >= kDeepestIconNesting)
      wantedBy.fail(formatted("uses nest more than {} deep, which is the limit", kDeepestIconNesting));
    open_.push_back(name);
    Icon icon;
    readParts(icon, *shapes);
    measureIcon(icon, *shapes);
    open_.pop_back();
    return icons_[name] = std::make_shared<const Icon>(std::move(icon));
  }

  std::shared_ptr<const Icon> builtIn(const std::string& name, const JsonView& wantedBy) const {
    if (std::shared_ptr<const Icon> icon = findBuiltInIcon(name)) return icon;
    std::vector<std::string> names;
    for (const auto& member : source_.members()) names.push_back(member.first);
    wantedBy.fail(formatted(
        R"(there is no icon {}. A built-in one has its family's name first, as in "sites/castle"; {})",
        inQuotes(name), suggestName(name, names)));
  }

  void readParts(Icon& group, const JsonView& shapes) {
    for (const JsonView& shape : shapes.items()) group.parts.push_back(readShape(shape));
    if (group.type == Icon::Type::variants && group.parts.empty()) shapes.fail("give at least one variant");
  }

  /// Which kind of shape an object is. Keys that do not apply to that kind are refused.
  static std::string_view shapeKeyOf(const JsonView& source) {
    std::vector<std::string_view> keys =
        filtered(kIconShapeKeys, [&](std::string_view key) { return source.find(key).has_value(); });
    if (keys.size() != 1) source.fail(formatted("a shape needs exactly one of {}", joined(kIconShapeKeys)));
    const std::string_view key = keys.front();
    keys.insert(keys.end(), {"edge", "at", "scale", "rotate", "mirror", "scatter", "scale_spread"});
    if (key == "group" || key == "variants" || key == "use") {
      keys.emplace_back("main");
    } else {
      keys.insert(keys.end(), {"stroke", "width", "opacity", "night"});
      if (key != "line") keys.emplace_back("fill");
    }
    source.allowKeys(keys);
    return key;
  }

  std::shared_ptr<const Icon> readShape(const JsonView& source) {
    const std::string_view key = shapeKeyOf(source);
    const JsonView content = source.at(key);
    Icon shape;
    if (key == "use") {
      shape.parts = {named(content.text(), content)};
    } else if (key == "group" || key == "variants") {
      if (key == "variants") shape.type = Icon::Type::variants;
      readParts(shape, content);
    } else {
      readIconGeometry(shape, key, content);
      readIconPaint(shape, source);
    }
    if (const auto main = source.find("main")) {
      const bool single = main->is<std::string>();
      for (const JsonView& colour : single ? std::vector{*main} : main->items())
        shape.mainColours.push_back(readIconColour(colour));
      if (shape.mainColours.empty()) main->fail("give at least one colour");
    }
    readIconPlacement(shape, source);
    measureIcon(shape, source);
    return std::make_shared<const Icon>(std::move(shape));
  }

  const JsonView& source_;
  IconTable icons_;
  std::vector<std::string> open_;  ///< the icons being read, each of which uses the next
};

}  // namespace

IconTable readIcons(const JsonView& source) { return IconReader(source).readAll(); }

}  // namespace mapgen
