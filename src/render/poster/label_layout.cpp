#include "render/poster/label_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "core/format.hpp"
#include "core/math.hpp"
#include "places/areas.hpp"
#include "render/world/river_courses.hpp"

namespace mapgen::poster {
namespace {

using places::Place;
using places::PlaceKind;
using places::PlaceLayer;

constexpr double kLineHeight = 1.2;  // in ems
/// The most that a label turns from one end to the other, in radians.
constexpr double kMostTurn = 1.0;
/// The drawn coast and rivers may lie this many tiles from where the tiles have them.
constexpr double kShoreSlack = 0.3;
constexpr double kRiverSlack = 0.27;
constexpr std::size_t kMostCentresTried = 48;
constexpr std::size_t kMostPointsFitted = 400;

/// The rectangles that are taken, sorted into squares so that few need be compared.
class TakenSpace {
 public:
  TakenSpace(Rect area, double side)
      : area_(area),
        side_(side),
        columns_(floorToInt(area.width / side) + 1),
        rows_(floorToInt(area.height / side) + 1),
        squares_(static_cast<std::size_t>(columns_) * rows_) {}

  bool isFree(const Rect& box) const {
    bool free = area_.contains({box.x, box.y}) && area_.contains({box.right(), box.bottom()});
    eachSquare(box, [&](std::size_t square) {
      free = free && std::ranges::none_of(squares_[square], [&](const Rect& other) {
               return box.x < other.right() && other.x < box.right() && box.y < other.bottom() &&
                      other.y < box.bottom();
             });
    });
    return free;
  }
  void take(const Rect& box) {
    eachSquare(box, [&](std::size_t square) { squares_[square].push_back(box); });
  }

 private:
  template <class Visit>
  void eachSquare(const Rect& box, Visit visit) const {
    const auto index = [&](double offset, int count) {
      return std::clamp(floorToInt(offset / side_), 0, count - 1);
    };
    for (int row = index(box.y - area_.y, rows_); row <= index(box.bottom() - area_.y, rows_); ++row) {
      for (int column = index(box.x - area_.x, columns_); column <= index(box.right() - area_.x, columns_);
           ++column)
        visit(static_cast<std::size_t>(row) * columns_ + column);
    }
  }

  Rect area_;
  double side_;
  int columns_;
  int rows_;
  std::vector<std::vector<Rect>> squares_;
};

/// One way to set a name.
struct Typesetting {
  std::vector<std::string> lines;
  Type type;
  double cost = 0;  ///< how much worse it is than the best way
  double width = 0;

  Typesetting(std::vector<std::string> text, Type font, double worse)
      : lines(std::move(text)), type(font), cost(worse) {
    for (const std::string& line : lines) width = std::max(width, widthOf(line, type));
  }
  double height() const { return type.size * (kLineHeight * static_cast<double>(lines.size()) - 0.3); }
};

/// A name broken at the space nearest to its middle; nothing for a single word.
std::vector<std::string> inTwoLines(const std::string& name) {
  std::size_t best = 0;
  const auto longer = [&](std::size_t space) { return std::max(space, name.size() - space - 1); };
  for (std::size_t space = 1; space + 1 < name.size(); ++space) {
    if (name[space] == ' ' && (best == 0 || longer(space) < longer(best))) best = space;
  }
  if (best == 0) return {};
  return {name.substr(0, best), name.substr(best + 1)};
}

/// At most `most` of them, evenly chosen.
std::vector<Vec2> thinned(const std::vector<Vec2>& points, std::size_t most) {
  if (points.size() <= most) return points;
  std::vector<Vec2> chosen;
  chosen.reserve(most);
  for (std::size_t index = 0; index < most; ++index) chosen.push_back(points[index * points.size() / most]);
  return chosen;
}

std::vector<Vec2> pointsNear(const std::vector<Vec2>& points, Vec2 centre, double radius) {
  std::vector<Vec2> close{centre};
  for (const Vec2 point : points) {
    if (dot(point - centre, point - centre) <= radius * radius) close.push_back(point);
  }
  return close;
}

Vec2 meanOfPoints(const std::vector<Vec2>& points) {
  Vec2 sum;
  for (const Vec2 point : points) sum = sum + point;
  return sum * (1 / static_cast<double>(points.size()));
}

/// Places the labels one at a time, the most important first. For each it scores many candidates, and takes
/// the best that is still free.
class LabelLayout {
 public:
  LabelLayout(const WorldFacts& facts, const places::Places& places, const View& view, const LabelPlan& plan)
      : facts_(facts),
        grid_(facts.grid()),
        places_(places),
        view_(view),
        unit_(plan.unit),
        space_(view.area.grown(-3 * unit_), std::max(48 * unit_, 16.0)),
        points_(places.list.size()),
        tilesInView_(places.list.size()) {
    for (const Rect& mark : plan.marks) space_.take(mark);
    gatherTiles();
    gatherRivers();
    for (std::size_t layer = 0; layer < depths_.size(); ++layer) {
      if (!places.layers[layer].empty())
        depths_[layer] = places::stepsFromBorder(grid_, places.layers[layer]);
    }
  }

  void addLabels(const LabelStyle& style) {
    std::vector<int> order;
    for (int index = 0; index < std::ssize(places_.list); ++index) {
      if (places_.list[index].kind == style.kind && !points_[index].empty() &&
          spanOf(index) >= style.leastSpan)
        order.push_back(index);
    }
    std::ranges::stable_sort(order, {}, [&](int index) {
      return style.kind == PlaceKind::peak ? -facts_.metres(places_.list[index].label) : -spanOf(index);
    });
    // A larger poster has room for more small type, in proportion.
    double left = style.most * std::max(square(view_.area.width / 1600 / unit_), 0.5);
    for (const int index : order) {
      if (left < 1) break;
      if (addLabel(index, style)) --left;
    }
  }

  std::vector<Label> finish() { return std::move(labels_); }

 private:
  struct Candidate {
    const Typesetting* setting;
    Arc arc;
    double score;
  };
  using Candidates = std::vector<Candidate>;

  void gatherTiles() {
    for (const TileId tile : grid_.tiles()) {
      const std::optional<Vec2> pixel = view_.find(grid_, tile);
      if (!pixel) continue;
      for (const places::Areas& layer : places_.layers) {
        const int index = layer.empty() ? -1 : layer[tile];
        if (index < 0) continue;
        ++tilesInView_[index];
        if (places_.list[index].kind != PlaceKind::river) points_[index].push_back(*pixel);
      }
    }
    for (int index = 0; index < std::ssize(places_.list); ++index) {
      const std::optional<Vec2> pixel = view_.find(grid_, places_.list[index].label);
      if (pixel && !layerOf(places_.list[index].kind)) points_[index].push_back(*pixel);
    }
  }

  /// A river's points follow its curve, not its tiles.
  void gatherRivers() {
    constexpr RiverStyle kAsInAtlas{.wander = 0.22, .stepsPerTile = 4};
    for (const RiverCourse& course : traceRivers(facts_, kAsInAtlas)) {
      for (const Vec2 point : course.points) {
        const TileId tile = grid_.tileAt(point);
        const int river = tile.valid() ? places_[PlaceLayer::river][tile] : -1;
        if (river >= 0) view_.eachCopy(grid_, point, 0, [&](Vec2 pixel) { points_[river].push_back(pixel); });
      }
    }
  }

  /// The root of a place's area in view. A river counts as a band of a fixed width, however small the tiles.
  double spanOf(int index) const {
    constexpr double kRiverBand = 16;
    const double tile = view_.scale / unit_;
    return std::sqrt(tilesInView_[index] * tile *
                     (places_.list[index].kind == PlaceKind::river ? kRiverBand : grid_.tileArea() * tile));
  }
  TileId tileAt(Vec2 pixel) const {
    return view_.area.contains(pixel) ? grid_.tileAt(view_.toMap(pixel)) : TileId();
  }

  /// The mean of `worth(tile)` under a label and a margin around it.
  template <class Worth>
  double meanUnder(const Typesetting& setting, const Arc& arc, double margin, Worth worth) const {
    const double half = setting.width / 2 + margin;
    const int steps = std::clamp(roundToInt(3 * half / view_.scale), 4, 14);
    double sum = 0;
    for (int step = 0; step <= steps; ++step) {
      const double along = half * (2.0 * step / steps - 1);
      const Vec2 middle = arc.at(along);
      const Vec2 aside = arc.at(along, setting.height() / 2 + margin) - middle;
      for (const Vec2 pixel : {middle - aside, middle, middle + aside}) {
        const TileId tile = tileAt(pixel);
        sum += tile.valid() ? worth(tile) : 0;
      }
    }
    return sum / (3 * (steps + 1));
  }

  double landUnder(const Typesetting& setting, const Arc& arc, double margin = 0) const {
    return meanUnder(setting, arc, margin, [&](TileId tile) { return facts_.isLand(tile) ? 1.0 : 0.0; });
  }

  /// From the largest and most widely spaced to the most compact.
  std::vector<Typesetting> settingsOf(int index, const LabelStyle& style) const {
    const Place& place = places_.list[index];
    Type type = style.type;
    if (place.kind == PlaceKind::peak) {
      type.size *= unit_;
      return {{{place.name, formatted("{:.0f} m", facts_.metres(place.label))}, type, 0}};
    }
    const double wanted =
        std::clamp(style.growth * std::sqrt(spanOf(index)), style.type.size, style.mostSize);
    const std::vector<std::string> broken = inTwoLines(place.name);
    std::vector<Typesetting> settings;
    constexpr std::array<std::pair<double, double>, 4> kSizesAndSpacings{
        {{1, 1}, {0.92, 0.6}, {0.78, 0.45}, {0.62, 0.25}}};
    for (const auto& [size, spacing] : kSizesAndSpacings) {
      type.size = std::max(wanted * size, style.type.size) * unit_;
      type.spacing = style.type.spacing * spacing;
      const double cost = 0.35 * (1 - size) + 0.05 * (1 - spacing);
      settings.emplace_back(std::vector{place.name}, type, cost);
      if (!broken.empty() && style.placing != Placing::alongside)
        settings.emplace_back(broken, type, cost + (style.placing == Placing::along ? 0.2 : 0.07));
      if (style.placing == Placing::beside) break;
    }
    return settings;
  }

  /// Level or along the place's own curve, as far inside it as can be.
  Candidates across(int index, const LabelStyle& style, const std::vector<Typesetting>& settings) const {
    const PlaceLayer layer = layerOf(style.kind).value_or(PlaceLayer::body);
    const places::Areas& areas = places_[layer];
    const PerTile<int>& depths = depths_[static_cast<int>(layer)];
    const bool wet = isWaterBody(style.kind);
    const bool roomy = style.kind == PlaceKind::ocean || style.kind == PlaceKind::sea;
    const double span = spanOf(index) * unit_;
    const double deepEnough = std::max(0.25 * span / view_.scale, 1.0);
    const auto fit = [&](TileId tile) {
      if (wet && facts_.feature(tile) != nullptr && facts_.feature(tile)->symbol == "ice") return -1.0;
      if (areas[tile] == index) return 1.0;
      if (facts_.isLand(tile) == wet && facts_.cover(tile) != WorldFacts::Cover::lake)
        return roomy ? -3.0 : wet ? -0.6 : -0.1;
      return layer == PlaceLayer::province && facts_.isLand(tile) ? -0.2 : 0.2;
    };
    const auto comfort = [&](TileId tile) {
      if (areas[tile] != index) return 0.0;
      // Ranges and rivers need the room for names of their own.
      const bool busy =
          style.kind != PlaceKind::range && (world::isPeak(facts_.relief(tile)) || facts_.hasRiver(tile));
      return 0.25 * std::min(depths[tile] / deepEnough, 1.0) - (busy ? 0.2 : 0);
    };

    const std::vector<Vec2> points = thinned(points_[index], kMostPointsFitted);
    const Vec2 mean = meanOfPoints(points);
    const double reach = std::max(0.6 * settings.front().width, 1.6 * view_.scale);
    const double margin = roomy ? 2 * kShoreSlack * view_.scale
                          : wet ? std::min(kShoreSlack * view_.scale, 0.4 * settings.back().type.size)
                                : 0;
    const double tiltCost = style.placing == Placing::along ? 0.06 : 0.2;
    Candidates found;
    for (const Vec2 centre : thinned(points, kMostCentresTried * (span > 200 * unit_ ? 3 : 1))) {
      const FittedArc spine = fitArc(pointsNear(points, centre, reach), kMostTurn / settings.front().width);
      const bool narrow = spine.length > 1.3 * (spine.above + spine.below);
      std::vector<Arc> arcs{{centre}, {spine.arc.middle}};
      if (narrow) arcs.insert(arcs.end(), {spine.arc, {centre, spine.arc.heading, spine.arc.bend}});
      for (const Arc& arc : arcs) {
        const bool level = arc.heading.y == 0 && arc.bend == 0;
        const double placingCost = tiltCost * square(arc.heading.y) +
                                   0.16 * length(arc.middle - mean) / span +
                                   (style.placing == Placing::along ? (level ? 0.1 : 0) : (level ? 0 : 0.03));
        for (const Typesetting& setting : settings) {
          // Steep text is hard to read, so only a single line along a range or a narrow water may stand up.
          const double steepest = setting.lines.size() > 1                 ? 0.35
                                  : wet || style.placing == Placing::along ? 1
                                                                           : 0.75;
          if (std::abs(arc.heading.y) > steepest) continue;
          const double share = meanUnder(setting, arc, margin, fit);
          if (share < style.leastFit) continue;
          found.push_back({&setting, arc,
                           share + meanUnder(setting, arc, roomy ? 1.5 * setting.type.size : 0, comfort) -
                               setting.cost - placingCost});
        }
      }
    }
    return found;
  }

  /// Following a smooth stretch of the river, just clear of its bends.
  Candidates alongside(int index, const std::vector<Typesetting>& settings) const {
    const std::vector<Vec2>& points = points_[index];
    const Vec2 mean = meanOfPoints(points);
    Candidates found;
    for (const Typesetting& setting : settings) {
      const double size = setting.type.size;
      for (const Vec2 centre : thinned(points, kMostCentresTried / 2)) {
        const FittedArc stretch =
            fitArc(pointsNear(points, centre, 0.55 * setting.width), kMostTurn / setting.width);
        if (stretch.length < 0.85 * setting.width || stretch.above + stretch.below > 2 * size) continue;
        const double gap = kRiverSlack * view_.scale + 0.55 * size;
        for (const double offset : {-stretch.above - gap, stretch.below + gap}) {
          const Arc arc = stretch.arc.lowered(offset);
          const double dry = meanUnder(setting, arc, 0, [&](TileId tile) {
            const int river = places_[PlaceLayer::river][tile];
            return !facts_.isLand(tile) ? 0.0 : river != index && facts_.hasRiver(tile) ? 0.5 : 1.0;
          });
          if (dry < 0.8) continue;
          found.push_back({&setting, arc,
                           dry - setting.cost - 0.15 * (stretch.above + stretch.below) / size -
                               (offset > 0 ? 0.05 : 0) - 0.1 * square(arc.heading.y) -
                               0.03 * length(centre - mean) / setting.width});
        }
      }
    }
    return found;
  }

  /// Level, on any side, and wholly on land or wholly on water if it can be.
  Candidates beside(int index, const LabelStyle& style, const std::vector<Typesetting>& settings,
                    double clearance) const {
    constexpr int kDirections = 16;
    const PlaceKind kind = style.kind;
    const std::vector<Vec2>& points = points_[index];
    const Vec2 anchor = view_.find(grid_, places_.list[index].label).value_or(points.front());
    const std::vector<Vec2> body = pointsNear(points, anchor, 2 * spanOf(index) * unit_);
    const bool wantsLand = kind == PlaceKind::lake || kind == PlaceKind::peak || kind == PlaceKind::region ||
                           (kind == PlaceKind::wonder && facts_.isLand(places_.list[index].label));
    Candidates found;
    for (int direction = 0; direction < kDirections; ++direction) {
      const Vec2 way = unitVector(1.0 * direction / kDirections);
      for (const Typesetting& setting : settings) {
        const Vec2 half{setting.width / 2 + clearance, setting.height() / 2 + clearance};
        const auto coversPlace = [&](double distance) {
          return std::ranges::any_of(body, [&](Vec2 point) {
            const Vec2 offset = point - (anchor + way * distance);
            return std::abs(offset.x) < half.x && std::abs(offset.y) < half.y;
          });
        };
        double nearest = half.y;
        while (coversPlace(nearest)) nearest += 0.25 * setting.type.size;
        // A wonder is named even where a start or another wonder is in the way.
        for (int retreat = 0; retreat < (kind == PlaceKind::wonder ? 4 : 1); ++retreat) {
          const Arc arc{anchor + way * (nearest + retreat * 0.6 * setting.type.size)};
          const double land = landUnder(setting, arc);
          const double suits = wantsLand ? land : 1 - land;
          if (suits < 0.85 && kind != PlaceKind::wonder && kind != PlaceKind::peak) continue;
          const double rivers =
              meanUnder(setting, arc, 0, [&](TileId tile) { return facts_.hasRiver(tile) ? 1.0 : 0.0; });
          const double squarely = std::max(std::abs(way.x), std::abs(way.y));
          found.push_back(
              {&setting, arc,
               0.5 * suits - 0.4 * rivers - setting.cost + 0.04 * way.x + 0.2 * squarely - 0.3 * retreat -
                   0.01 * (nearest - length({half.x * way.x, half.y * way.y})) / setting.type.size});
        }
      }
    }
    return found;
  }

  bool takeBest(int index, const LabelStyle& style, Candidates candidates) {
    std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) { return -candidate.score; });
    for (const Candidate& candidate : candidates) {
      const Typesetting& setting = *candidate.setting;
      std::vector<Letter> letters;
      double below = -(static_cast<double>(setting.lines.size()) - 1) / 2;
      for (const std::string& line : setting.lines)
        setLine(letters, line, setting.type,
                candidate.arc.lowered(below++ * kLineHeight * setting.type.size));
      if (!std::ranges::all_of(letters, [&](const Letter& letter) { return space_.isFree(letter.bounds()); }))
        continue;
      for (const Letter& letter : letters)
        space_.take(letter.bounds().grown(2 * haloRadius(setting.type.size)));
      labels_.push_back({index, std::move(letters), style.ink, landUnder(setting, candidate.arc) < 0.5,
                         style.kind == PlaceKind::range, std::nullopt});
      return true;
    }
    return false;
  }

  /// A province is named even if its name reaches into the neighbours.
  bool spillOver(int index, LabelStyle style, const std::vector<Typesetting>& settings) {
    style.leastFit = 0.22;
    return style.kind == PlaceKind::province && takeBest(index, style, across(index, style, settings));
  }

  bool addLabel(int index, const LabelStyle& style) {
    const std::vector<Typesetting> settings = settingsOf(index, style);
    const double pastShore = 0.62 * view_.scale + 2 * unit_;
    switch (style.placing) {
      case Placing::across:
      case Placing::along:
        return takeBest(index, style, across(index, style, settings));
      case Placing::acrossOrBeside:
        return takeBest(index, style, across(index, style, settings)) ||
               takeBest(index, style, beside(index, style, settings, pastShore)) ||
               spillOver(index, style, settings);
      case Placing::alongside:
        return takeBest(index, style, alongside(index, settings));
      case Placing::beside:
        break;
    }
    if (style.kind != PlaceKind::peak)
      return takeBest(index, style,
                      beside(index, style, settings, style.kind == PlaceKind::cape ? pastShore : 10 * unit_));
    const Rect summit = Rect::around(points_[index].front(), 4 * unit_);
    if (!space_.isFree(summit) || !takeBest(index, style, beside(index, style, settings, 7 * unit_)))
      return false;
    space_.take(summit);
    labels_.back().summit = summit;
    return true;
  }

  const WorldFacts& facts_;
  const Grid& grid_;
  const places::Places& places_;
  const View& view_;
  double unit_;
  TakenSpace space_;
  // These have one item for each place.
  std::vector<std::vector<Vec2>> points_;  ///< the pixels of its tiles in view
  std::vector<int> tilesInView_;
  std::array<PerTile<int>, 4> depths_;  ///< by layer: steps from the border of a tile's place
  std::vector<Label> labels_;
};

}  // namespace

std::vector<Label> layOutLabels(const WorldFacts& facts, const places::Places& places, const View& view,
                                const LabelPlan& plan) {
  LabelLayout layout(facts, places, view, plan);
  for (const LabelStyle& style : labelStyles(plan.ofProvinces)) layout.addLabels(style);
  return layout.finish();
}

}  // namespace mapgen::poster
