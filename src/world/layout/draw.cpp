#include "world/layout/draw.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <utility>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "growth/growth.hpp"
#include "growth/spine.hpp"

namespace mapgen::world {
namespace {

constexpr Vec2 kMiddleShares{0.5, 0.5};

/// Directions about the centre, in turns clockwise from north. They count either the angle, or the way
/// travelled along the oval that the map's shape makes of a circle.
class Compass {
 public:
  explicit Compass(Vec2 size) {
    const auto onOval = [&](int step) {
      return Vec2{headingOf(step).x * size.x, headingOf(step).y * size.y};
    };
    for (int step = 1; step <= kSteps; ++step)
      travelled_[step] = travelled_[step - 1] + length(onOval(step) - onOval(step - 1));
    const double whole = travelled_.back();
    for (double& way : travelled_) way /= whole;
  }

  double bearingOf(Vec2 arm) const {
    int best = 0;
    for (int step = 1; step < kSteps; ++step)
      best = dot(arm, headingOf(step)) > dot(arm, headingOf(best)) ? step : best;
    return travelled_[best];
  }

  /// The angle from one bearing to another.
  double angleBetween(double from, double to) const { return angleOf(to) - angleOf(from); }

 private:
  static constexpr int kSteps = 360;

  static Vec2 headingOf(int step) { return growth::turned({0, -1}, static_cast<double>(step) / kSteps); }
  double angleOf(double bearing) const {
    const auto after = std::ranges::lower_bound(travelled_, bearing - std::floor(bearing) - 1e-9);
    return static_cast<double>(after - travelled_.begin()) / kSteps;
  }

  std::array<double, kSteps + 1> travelled_{};
};

void turnRow(double turns, LayoutRow& row) {
  if (turns == 0) return;
  for (RowPosition& spot : row.path)
    spot = spotAt(kMiddleShares + growth::turned(Vec2{spot.x.low, spot.y.low} - kMiddleShares, turns));
  if (!row.heading) return;
  const double heading = row.heading->low / 360 + turns;
  row.heading = exactly(360 * (heading - std::floor(heading)), 0);
}

LayoutRow withValuesDrawn(LayoutRow row, Random& random) {
  const auto draw = [&](Interval range) { return random.uniform(range.low, range.high); };
  for (RowPosition& spot : row.path) spot = spotAt({draw(spot.x), draw(spot.y)});
  if (row.share) row.share = exactly(draw(*row.share), 6);
  if (row.heading) row.heading = exactly(draw(*row.heading), 0);
  if (row.looseness) row.looseness = exactly(draw(*row.looseness), 2);
  if (row.abundance) row.abundance = exactly(draw(*row.abundance), 2);
  row.eachPlayer = false;
  row.copies.reset();
  row.shapes.clear();
  row.chance = 1;
  return row;
}

/// Under a symmetry, only the copies that the others are images of.
LayoutRows copiesOf(const Frame& frame, const LayoutRow& row, double turn, Random& random) {
  constexpr int kCopiesWithoutPlayers = 6;
  const int order = frame.symmetry.order();
  int count = frame.players > 1 ? frame.players : kCopiesWithoutPlayers;
  if (row.copies) count = random.between(roundToInt(row.copies->low), roundToInt(row.copies->high));
  count = (count + order - 1) / order * order;
  // Players should lie equally far apart, whatever the map's shape.
  const Compass compass(row.eachPlayer ? LayoutBox(frame).size : Vec2{1, 1});
  Vec2 arm;
  for (const RowPosition& spot : row.path)
    arm = arm + Vec2{spot.x.low + spot.x.high - 1, spot.y.low + spot.y.high - 1};
  const double own = compass.bearingOf(arm);
  double first = own + turn;
  // The copies lie in pairs to either side of a mirror.
  if (frame.symmetry.kind() == SymmetryKind::mirror) first = 0.5 / count;
  LayoutRows copies;
  for (int copy = 0; copy < count / order; ++copy) {
    LayoutRow& next = copies.emplace_back(withValuesDrawn(row, random));
    turnRow(compass.angleBetween(own, first + static_cast<double>(copy) / count), next);
    next.id = formatted("{}-{}", row.id, copy + 1);
    next.group = row.placeName();
    next.images = order;
    if (row.eachPlayer && row.kind == RowKind::land && !row.players && row.region != kNoRegionName)
      next.players = Interval{1, 1};
  }
  return copies;
}

/// A copy joins the next one of its own row, the like-numbered one of a row with as many, or else them all.
void joinCopies(const Frame& frame, std::map<std::string, LayoutRows>& drawn) {
  const bool mirrored = frame.symmetry.kind() == SymmetryKind::mirror;
  for (auto& [id, copies] : drawn) {
    for (std::size_t copy = 0; copy < copies.size(); ++copy) {
      auto& joins = copies[copy].joins;
      for (const auto& [otherId, link] : std::exchange(joins, {})) {
        const auto others = drawn.find(otherId);
        if (others == drawn.end()) continue;
        if (otherId == id) {
          const bool last = copy + 1 == copies.size();
          joins.emplace_back(copies[last ? (mirrored ? copy : 0) : copy + 1].id, link);
          if (mirrored && copy == 0 && !last) joins.emplace_back(copies[copy].id, link);
        } else if (others->second.size() == copies.size()) {
          joins.emplace_back(others->second[copy].id, link);
        } else {
          for (const LayoutRow& other : others->second) joins.emplace_back(other.id, link);
        }
      }
    }
  }
}

/// Whether a copy of the symmetry takes one row's place near enough to the other's.
bool isImageOf(const Frame& frame, const LayoutRow& row, const LayoutRow& other, int copy) {
  constexpr double kTolerance = 0.15;
  const Vec2 size = LayoutBox(frame).size;
  const Line own = placeRow(frame, row, {}).given.image(frame, copy);
  const Line theirs = placeRow(frame, other, {}).given;
  const auto liesAlong = [&](const Line& first, const Line& second) {
    return std::ranges::all_of(first.points, [&](Vec2 at) {
      return second.distanceTo(frame.space, at) < kTolerance * std::min(size.x, size.y);
    });
  };
  return liesAlong(own, theirs) && liesAlong(theirs, own);
}

void mergeInto(LayoutRow& kept, const LayoutRow& gone, LayoutRows& rows) {
  if (kept.players && gone.players &&
      (kept.players->high < gone.players->low || gone.players->high < kept.players->low)) {
    refuse("layout: the symmetry makes {} and {} images of each other, so they need the same players",
           inQuotes(kept.id), inQuotes(gone.id));
  }
  if (kept.team != gone.team) kept.team.reset();
  append(kept.joins, gone.joins);
  for (LayoutRow& row : rows) {
    for (auto& join : row.joins) {
      if (join.first == gone.id) join.first = kept.id;
    }
  }
}

void applySymmetry(const Frame& frame, LayoutRows& rows) {
  const int order = frame.symmetry.order();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    LayoutRow& row = rows[index];
    if (row.images || row.path.empty()) {
      row.images = std::min(row.images.value_or(order), order);
      continue;
    }
    int onItself = 1;
    for (int copy = 1; copy < order; ++copy) onItself += isImageOf(frame, row, row, copy) ? 1 : 0;
    row.images = order % onItself == 0 ? order / onItself : order;
    for (std::size_t later = rows.size() - 1; later > index; --later) {
      const LayoutRow& other = rows[later];
      if (other.kind != row.kind || other.images || other.path.empty() || other.terrain != row.terrain ||
          other.feature != row.feature)
        continue;
      bool twin = false;
      for (int copy = 1; copy < order; ++copy) twin = twin || isImageOf(frame, row, other, copy);
      if (!twin || row.images == 1) continue;
      mergeInto(row, other, rows);
      rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(later));
    }
  }
}

/// How badly a land would lie at its place among those that have one, in tile widths.
double crowdingOf(const Frame& frame, const LayoutRow& row, const std::vector<Piece>& placed) {
  const Piece own = placeRow(frame, row, {});
  const Vec2 at = own.given.points.front();
  const Vec2 extent = frame.space.extent;
  double fromEdge = std::min({at.y, extent.y - at.y, at.x, extent.x - at.x});
  if (frame.symmetry.radial()) fromEdge = frame.symmetry.depthInside(at);
  double crowding = square(std::max(0.0, own.halfWidth + 4 * frame.scale - fromEdge));
  for (int copy = 1; copy < frame.symmetry.order(); ++copy) {
    const double gap = frame.space.distance(at, frame.symmetry.image(at, copy)) - 2 * own.halfWidth;
    crowding += square(std::max(0.0, 4 - gap));
  }
  for (const Piece& other : placed) {
    std::optional<Link> link;
    for (const auto& join : row.joins) link = join.first == other.row.id ? join.second : link;
    for (const auto& join : other.row.joins) link = join.first == row.id ? join.second : link;
    const double gap = (other.remotenessOfAny(frame, at) - 1) * other.halfWidth - own.halfWidth;
    const bool far = link == Link::ocean || (!link && other.row.region != row.region);
    const double wanted = link == Link::border ? 0 : (far ? 10 : 5) * frame.scale;
    if (gap < wanted || (link && !far)) crowding += square(gap - wanted);
  }
  return crowding;
}

void placeLands(const Frame& frame, Random& random, LayoutRows& rows) {
  constexpr int kRounds = 3;
  constexpr int kCandidates = 24;
  std::vector<LayoutRow*> unplaced;
  for (LayoutRow& row : rows) {
    if (row.kind == RowKind::land && row.path.empty()) unplaced.push_back(&row);
  }
  for (int round = 0; round < kRounds; ++round) {
    for (LayoutRow* row : unplaced) {
      std::vector<Piece> placed;
      for (const LayoutRow& other : rows) {
        if (&other != row && other.kind <= RowKind::sea && other.share && !other.path.empty())
          placed.push_back(placeRow(frame, other, {}));
      }
      double least = row->path.empty() ? std::numeric_limits<double>::max() : crowdingOf(frame, *row, placed);
      LayoutRow tried = *row;
      for (int candidate = 0; candidate < kCandidates; ++candidate) {
        tried.path = {spotAt({random.uniform(0.08, 0.92), random.uniform(0.15, 0.85)})};
        const double crowding = crowdingOf(frame, tried, placed);
        if (crowding >= least) continue;
        least = crowding;
        row->path = tried.path;
      }
    }
  }
}

/// A row without a place goes on some land, as far from the other rows as a few tries find.
RowPosition spotOnLand(const Frame& frame, const LayoutRows& rows, Random& random) {
  constexpr int kCandidates = 6;
  const LayoutBox box(frame);
  std::vector<Piece> lands;
  std::vector<Piece> others;
  for (const LayoutRow& row : rows) {
    if (!row.path.empty()) (row.kind == RowKind::land ? lands : others).push_back(placeRow(frame, row, {}));
  }
  Vec2 best;
  double mostRoom = -std::numeric_limits<double>::max();
  for (int candidate = 0; candidate < kCandidates; ++candidate) {
    Vec2 at = box.toMap({random.uniform(0.2, 0.8), random.uniform(0.25, 0.75)});
    if (!lands.empty()) {
      const Piece& land = random.pick(lands);
      const Vec2 from = random.pick(land.line.points);
      const Vec2 heading = growth::randomAxis(random);
      at = frame.space.wrapped(from + heading * (0.65 * land.halfWidth * std::sqrt(random.unit())));
    }
    double room = std::numeric_limits<double>::max();
    for (const Piece& other : others)
      room = std::min(room, (other.remotenessOfAny(frame, at) - 1) * other.halfWidth);
    if (room <= mostRoom) continue;
    mostRoom = room;
    best = at;
  }
  return spotAt(box.toShares(best));
}

void completeOtherRow(const Frame& frame, Random& random, LayoutRow& row) {
  constexpr double kUsualPatchShare = 0.02;
  constexpr double kUsualStripWidth = 4;
  constexpr double kUsualRangeLength = 15;
  constexpr double kRangeWidth = 2.2;
  const LayoutBox box(frame);
  const Piece piece = placeRow(frame, row, Stream(random.bits()));
  if (row.kind == RowKind::range && row.path.size() == 1) {
    const double length =
        row.share ? piece.area / piece.images / (kRangeWidth * frame.scale) : kUsualRangeLength * frame.scale;
    const Vec2 half = piece.axis * (length / 2);
    row.path = {spotAt(box.toShares(piece.given.middle() - half)),
                spotAt(box.toShares(piece.given.middle() + half))};
    row.heading.reset();
  }
  if (row.share || row.kind == RowKind::range || row.kind == RowKind::river) return;
  const double strip = (piece.given.length() + kUsualStripWidth) * kUsualStripWidth * frame.scale;
  row.share = exactly(row.path.size() > 1 ? std::min(1.0, strip / frame.areaInPlay()) : kUsualPatchShare, 6);
}

}  // namespace

Interval exactly(double value, int decimals) { return {roundTo(value, decimals), roundTo(value, decimals)}; }

RowPosition spotAt(Vec2 shares) { return {exactly(clamp01(shares.x), 3), exactly(clamp01(shares.y), 3)}; }

LayoutRows drawShape(const Frame& frame, const WorldSettings& settings, const std::string& shape,
                     Stream stream) {
  const Interval& degrees = settings.landmasses.turn;
  // A turned layout would no longer match a mirror.
  const double turn = frame.symmetry.kind() == SymmetryKind::mirror
                          ? 0
                          : mix(degrees.low, degrees.high, stream.named("turn").unit()) / 360;
  std::map<std::string, LayoutRows> drawn;
  for (const LayoutRow& row : settings.layout) {
    Random random(stream.named("rows").named(row.id));
    const bool inShape = row.shapes.empty() || contains(row.shapes, shape);
    if (!inShape || !random.chance(row.chance)) continue;
    LayoutRows& copies = drawn[row.id];
    copies = row.repeats() ? copiesOf(frame, row, turn, random) : LayoutRows{withValuesDrawn(row, random)};
    if (!row.repeats()) turnRow(turn, copies.front());
  }
  joinCopies(frame, drawn);
  LayoutRows rows;
  for (const LayoutRow& row : settings.layout) append(rows, drawn[row.id]);
  if (std::ranges::count(rows, RowKind::land, &LayoutRow::kind) == 1) {
    LayoutRow& only = *std::ranges::find(rows, RowKind::land, &LayoutRow::kind);
    if (only.path.empty() && !only.images) only.path = {spotAt(kMiddleShares)};
  }
  applySymmetry(frame, rows);
  Random random(stream.named("places"));
  sizeLands(frame, settings, random, rows);
  placeLands(frame, random, rows);
  for (LayoutRow& row : rows) {
    if (row.path.empty()) row.path = {spotOnLand(frame, rows, random)};
    if (row.kind != RowKind::land) completeOtherRow(frame, random, row);
    if (!frame.symmetry.active()) row.images.reset();
    std::ranges::sort(row.joins);
    const auto sameLand = [](const auto& a, const auto& b) { return a.first == b.first; };
    row.joins.erase(std::unique(row.joins.begin(), row.joins.end(), sameLand), row.joins.end());
  }
  return rows;
}

LayoutRows drawLayout(const Frame& frame, const WorldSettings& settings, Stream stream) {
  if (settings.layout.empty() || settings.landmasses.picture.given()) return {};
  const std::vector<std::string> shapes = shapesOf(settings.layout);
  return drawShape(frame, settings, Random(stream.named("shape")).pick(shapes), stream);
}

}  // namespace mapgen::world
