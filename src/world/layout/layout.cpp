#include "world/layout/layout.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "geometry/space.hpp"
#include "growth/growth.hpp"
#include "world/3_landmasses/settlement.hpp"

namespace mapgen::world {
namespace {

/// For each land, the lowest of those that the joins tie it to, counting the joins for which `ties(link)`.
template <class Ties>
IdVector<ContinentId, ContinentId> tiedLands(const Layout& layout, Ties ties) {
  IdVector<ContinentId, ContinentId> lowest;
  for (const ContinentId id : layout.lands.ids()) lowest.raw().push_back(id);
  for (const Join& join : layout.joins) {
    const ContinentId kept = std::min(lowest[join.from], lowest[join.to]);
    const ContinentId gone = std::max(lowest[join.from], lowest[join.to]);
    if (ties(join.link)) std::replace(lowest.begin(), lowest.end(), gone, kept);
  }
  return lowest;
}

/// Lands that no deep ocean parts.
struct Basin {
  std::vector<ContinentId> lands;
  std::string region;  ///< empty until a land names one
  bool inNoRegion = true;
};

std::vector<Basin> tiedBasins(const Layout& layout) {
  const auto tied = tiedLands(layout, [](Link link) { return link != Link::ocean; });
  for (const Join& join : layout.joins) {
    if (join.link != Link::ocean || tied[join.from] != tied[join.to]) continue;
    const std::string& from = layout.lands[join.from].row.id;
    if (join.from == join.to) {
      refuse("layout: ocean cannot part {} from its own image, which lies in the same region; use sea",
             inQuotes(from));
    }
    refuse("layout: ocean should part {} from {}, but other joins connect the two; change one of the joins",
           inQuotes(from), inQuotes(layout.lands[join.to].row.id));
  }
  IdVector<ContinentId, Basin> basins(layout.lands.size());
  for (const ContinentId id : layout.lands.ids()) {
    Basin& basin = basins[tied[id]];
    const LayoutRow& row = layout.lands[id].row;
    basin.lands.push_back(id);
    basin.inNoRegion = basin.inNoRegion && row.region == kNoRegionName;
    if (row.region.empty() || row.region == kNoRegionName) continue;
    if (!basin.region.empty() && basin.region != row.region) {
      refuse(
          "layout: {} lies in {} and is joined to {} in {}, but deep ocean parts the regions; give them one "
          "region, or join them by ocean",
          inQuotes(row.id), row.region, inQuotes(layout.lands[tied[id]].row.id), basin.region);
    }
    basin.region = row.region;
  }
  std::erase_if(basins.raw(), [](const Basin& basin) { return basin.lands.empty(); });
  return std::move(basins.raw());
}

/// Lands share their waters unless an ocean join or their regions say otherwise.
std::vector<Basin> gatherBasins(const Layout& layout) {
  std::vector<Basin> basins;
  for (const Basin& next : tiedBasins(layout)) {
    const auto admits = [&](const Basin& basin) {
      const auto holds = [](const Basin& one, ContinentId id) { return contains(one.lands, id); };
      const auto parts = [&](const Join& join) {
        return (holds(basin, join.from) && holds(next, join.to)) ||
               (holds(basin, join.to) && holds(next, join.from));
      };
      const auto named = [](const Basin& one) {
        return one.region.empty() ? kRegionNames[0] : std::string_view(one.region);
      };
      return !basin.inNoRegion && !next.inNoRegion && named(basin) == named(next) &&
             std::ranges::none_of(layout.joins, parts);
    };
    const auto home = std::ranges::find_if(basins, admits);
    if (home == basins.end()) {
      basins.push_back(next);
      continue;
    }
    append(home->lands, next.lands);
    if (home->region.empty()) home->region = next.region;
  }
  return basins;
}

void assignRegions(const std::vector<std::string>& regions, Layout& layout) {
  std::vector<Basin> basins = gatherBasins(layout);
  bool hasHomelands = contains(basins, kRegionNames[0], &Basin::region);
  std::array<bool, 2> taken{};
  int spareWaters = kRemoteWaters + 1;
  for (Basin& basin : basins) {
    if (basin.region.empty() && !basin.inNoRegion) {
      basin.region = kRegionNames[hasHomelands ? 1 : 0];
      hasHomelands = true;
    }
    const int region = indexIn(regions, basin.region);
    const bool first = region >= 0 && region < 2 && !std::exchange(taken[region], true);
    const int waters = first ? region : spareWaters++;
    for (const ContinentId id : basin.lands) {
      const bool inNone = layout.lands[id].row.region == kNoRegionName;
      layout.continents[id].region = inNone ? Region::none : static_cast<Region>(region);
      layout.continents[id].waters = waters;
    }
  }
}

/// Between copies of one row, a course keeps its distance from the centre, so that a ring stays open.
Line arcToNextCopy(const Frame& frame, Vec2 from, Vec2 next) {
  constexpr int kSteps = 64;
  const LayoutBox box(frame);
  const auto arm = [&](Vec2 at) { return box.toShares(at) - Vec2{0.5, 0.5}; };
  const Vec2 start = arm(from);
  const Vec2 turn = unitVector(1.0 / kSteps);
  std::vector<Vec2> headings{start * (1 / std::max(length(start), 1e-9))};
  Vec2 goal = arm(next);
  for (bool reached = false; !reached && headings.size() < kSteps;) {
    const Vec2 last = headings.back();
    headings.push_back({last.x * turn.x - last.y * turn.y, last.x * turn.y + last.y * turn.x});
    for (int copy = 0; copy < frame.symmetry.order() && !reached; ++copy) {
      goal = arm(frame.symmetry.image(next, copy));
      reached = dot(last, goal) > 0 && cross(last, goal) > 1e-6 && cross(headings.back(), goal) <= 1e-6;
    }
  }
  Line arc;
  for (std::size_t step = 0; step + 1 < headings.size(); ++step) {
    const double along = static_cast<double>(step) / static_cast<double>(headings.size() - 1);
    arc.points.push_back(
        box.toMap(Vec2{0.5, 0.5} + headings[step] * mix(length(start), length(goal), along)));
  }
  arc.points.push_back(box.toMap(Vec2{0.5, 0.5} + goal));
  return arc;
}

/// The shortest way from one land's line to the other's, or to its nearest image.
Line shortestWay(const Frame& frame, const Piece& from, const Piece& to) {
  Line best;
  double least = std::numeric_limits<double>::max();
  for (int copy = &from == &to ? 1 : 0; copy < frame.symmetry.order(); ++copy) {
    const Line other = to.line.image(frame, copy);
    for (const Vec2 point : from.line.points) {
      const Line::Nearest nearest = other.nearest(frame.space, point);
      if (nearest.distance >= least) continue;
      least = nearest.distance;
      best = {
          {point, point + frame.space.offset(frame.space.wrapped(point), frame.space.wrapped(nearest.at))}};
    }
  }
  return best;
}

Line courseOf(const Frame& frame, const Layout& layout, const Join& join, Stream stream) {
  const Piece& from = layout.lands[join.from];
  const Piece& to = layout.lands[join.to];
  if (!isByLand(join.link) || from.isFree() || to.isFree()) return {};
  const bool self = join.from == join.to;
  if (self && from.images == 1) return {};
  const bool inRing = !from.row.group.empty() && from.row.group == to.row.group &&
                      (!self || frame.symmetry.kind() != SymmetryKind::mirror);
  Line course =
      inRing ? arcToNextCopy(frame, from.line.middle(), to.line.middle()) : shortestWay(frame, from, to);
  const Vec2 way = course.points.back() - course.points.front();
  const double looseness = std::min(from.looseness, to.looseness);
  if (!inRing && self && frame.symmetry.order() == 2) {
    // Its own image is the other half.
    course.points.back() = course.points.front() + way * 0.5;
    if (frame.symmetry.kind() == SymmetryKind::mirror)
      course.points.back().y += (stream.named("side").unit() - 0.5) * looseness * from.halfWidth;
  } else if (!inRing) {
    const Vec2 aside = Vec2{-way.y, way.x} * ((stream.named("side").unit() - 0.5) * 0.7 * looseness);
    course.points.insert(course.points.begin() + 1, course.points.front() + way * 0.5 + aside);
  }
  return wandering(frame, course, looseness * std::min(3.6 * frame.scale, course.length() / 7), Ends::fixed,
                   stream);
}

}  // namespace

double Piece::remotenessOfAny(const Frame& frame, Vec2 at) const {
  double least = std::numeric_limits<double>::max();
  for (int copy = 0; copy < frame.symmetry.order(); ++copy)
    least = std::min(least, given.distanceTo(frame.space, frame.symmetry.image(at, copy)));
  return least / halfWidth;
}

double Layout::mostTilesAcross(const Frame& frame, const Join& isthmus) const {
  constexpr double kWidestOnStandardMap = 8;
  // Two copies in a ring meet twice.
  const int necks = frame.symmetry.order() * (lands[isthmus.from].row.group.empty() ? 1 : 2);
  return kWidestOnStandardMap * std::max(1.0, frame.scale) * necks;
}

bool Layout::isBinding() const {
  return std::ranges::any_of(lands, [](const Piece& land) { return !land.isFree() || land.row.team; });
}

ContinentId Layout::landNearest(const Frame& frame, Vec2 at) const {
  ContinentId nearest;
  double least = std::numeric_limits<double>::max();
  for (const ContinentId id : lands.ids()) {
    const double remoteness = lands[id].remotenessOfAny(frame, at);
    if (remoteness >= least) continue;
    least = remoteness;
    nearest = id;
  }
  return nearest;
}

ContinentId Layout::landAround(const Frame& frame, const Piece& sea) const {
  constexpr double kInlandRemoteness = 0.7;
  const ContinentId id = landNearest(frame, sea.given.middle());
  if (!id.valid() || lands[id].isFree() || sea.halfWidth > 0.75 * lands[id].halfWidth) return {};
  const auto isInland = [&](Vec2 at) { return lands[id].remotenessOfAny(frame, at) < kInlandRemoteness; };
  return std::ranges::all_of(sea.given.points, isInland) ? id : ContinentId();
}

Piece placeRow(const Frame& frame, const LayoutRow& row, Stream stream) {
  const LayoutBox box(frame);
  Piece piece{.row = row, .images = std::min(row.images.value_or(1), frame.symmetry.order())};
  for (const RowPosition& spot : row.path) piece.given.points.push_back(box.toMap({spot.x.low, spot.y.low}));
  if (row.looseness) piece.looseness = row.looseness->low;
  const double length = piece.given.length();
  piece.line = wandering(frame, piece.given, piece.looseness * std::min(3.2 * frame.scale, length / 6),
                         Ends::free, stream);
  Random random(stream);
  piece.axis = row.heading ? Vec2{sinTurns(row.heading->low / 360), -cosTurns(row.heading->low / 360)}
                           : growth::randomAxis(random);
  if (!row.share) return piece;
  const double area = row.share->low * frame.areaInPlay();
  piece.area = area * piece.images;
  // The area is that of two flanks and two round ends.
  piece.halfWidth = (std::sqrt(square(length) + std::numbers::pi * area) - length) / std::numbers::pi;
  return piece;
}

Layout placeLayout(const Frame& frame, const LayoutRows& rows, const std::vector<std::string>& regions,
                   Stream stream) {
  Layout layout;
  for (const LayoutRow& row : rows) {
    (row.kind == RowKind::land ? layout.lands.raw() : layout.others)
        .push_back(placeRow(frame, row, stream.named(row.id)));
  }
  for (const ContinentId id : layout.lands.ids()) {
    for (const auto& [otherId, link] : layout.lands[id].row.joins) {
      const ContinentId other(indexIn(layout.lands, otherId, [](const Piece& land) { return land.row.id; }));
      if (!other.valid()) continue;
      Join join{id, other, link, {}};
      // Two lands may both state their join. Two copies in a ring meet twice.
      const bool stated = std::ranges::any_of(layout.joins, [&](const Join& earlier) {
        return earlier.from == join.to && earlier.to == join.from && earlier.link == join.link;
      });
      if (stated && (layout.lands[other].row.group.empty() ||
                     layout.lands[other].row.group != layout.lands[id].row.group))
        continue;
      join.course = courseOf(frame, layout, join, stream.named("joins").at(id.index(), join.to.index()));
      layout.joins.push_back(std::move(join));
    }
  }
  layout.families = tiedLands(layout, [](Link link) { return link == Link::border; });
  const auto landmasses = tiedLands(layout, isByLand);
  for (const ContinentId id : layout.lands.ids()) {
    const Piece& land = layout.lands[id];
    layout.continents.raw().push_back(
        {.players = roundToInt(land.row.players.value_or(Interval{}).low) * land.images,
         .landmass = landmasses[id],
         .area = land.area});
  }
  assignRegions(regions, layout);
  return layout;
}

}  // namespace mapgen::world
