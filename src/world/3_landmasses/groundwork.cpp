#include "world/3_landmasses/groundwork.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "growth/growth.hpp"
#include "growth/spine.hpp"

namespace mapgen::world {
namespace {

/// The image of a line that lies nearest to where the land itself grows.
Line imageNearest(const Frame& frame, const Piece& land, const Line& line) {
  Line best = line;
  for (int copy = 1; copy < frame.symmetry.order(); ++copy) {
    Line image = line.image(frame, copy);
    if (land.remoteness(frame.space, image.points.front()) + 1e-6 <
        land.remoteness(frame.space, best.points.front()))
      best = std::move(image);
  }
  return best;
}

}  // namespace

PerCell<std::int16_t> growSeas(const Frame& frame, const Mesh& mesh, const growth::CellOrbits& orbits,
                               const Layout& layout, Stream stream) {
  constexpr growth::SpineShape kShape{2.2, 0.35, 2, 0.7, 0.3};
  PerCell<std::int16_t> reserved(mesh.cellCount(), kOpenCell);
  for (std::size_t index = 0; index < layout.others.size(); ++index) {
    const Piece& sea = layout.others[index];
    if (sea.row.kind != RowKind::sea) continue;
    const Stream own = stream.named(sea.row.id);
    const Noise noise = noiseOver(frame.space, own, std::max(5.0, 2 * sea.halfWidth), 2, 0.62);
    const growth::Spine spine(kShape, sea.axis, sea.area / sea.images, own.named("spine"));
    const double spineShare = sea.line.points.size() == 1 ? sea.looseness : 0;
    const auto suits = [&](CellId cell) {
      const Vec2 at = mesh.site(cell);
      const double remoteness = sea.remoteness(frame.space, at);
      const Vec2 arm = frame.space.offset(frame.space.wrapped(sea.line.points.front()), at);
      return 1.7 * sea.looseness * noise.at(at.x, at.y) - mix(remoteness, spine.remoteness(arm), spineShare);
    };
    growth::Claims claims(mesh, orbits);
    growth::Scorer scorer({}, claims, {frame.symmetry, frame.scale}, own);
    scorer.add({.ofCell = suits});
    growth::Grower grower{claims.add({{}, sea.area}), {}};
    visitCellsNear(mesh, sea.line, 0, [&](CellId cell, const Line::Nearest&) {
      if (orbits.complete(cell)) claims.claim(grower.id, cell);
      append(grower.offered, mesh.neighbours(cell));
    });
    growth::grow(claims, scorer, std::span(&grower, 1),
                 {[&](growth::ClaimantId, CellId cell) { return orbits.complete(cell); }});
    for (const CellId cell : mesh.cells()) {
      if (claims.owner(cell).valid()) reserved[cell] = static_cast<std::int16_t>(index);
    }
  }
  return reserved;
}

Groundwork::Groundwork(const Frame& frame, const Layout& layout, const IdVector<ContinentId, Flag>& grows,
                       growth::Claims& claims, const growth::Scorer& scorer, PerCell<std::int16_t>& reserved)
    : frame_(frame),
      layout_(layout),
      grows_(grows),
      claims_(claims),
      scorer_(scorer),
      reserved_(reserved),
      unit_(std::max(0.8, portablePow(frame.scale, 0.75))),
      frontiers_(layout.lands.size()) {}

void Groundwork::lay(Stream stream) {
  stream_ = stream;
  for (const Join& join : layout_.joins) {
    if (!join.course.points.empty()) layJoin(join);
  }
  for (const ContinentId id : layout_.lands.ids()) {
    const Piece& land = layout_.lands[id];
    const double reach = 0.6 * land.halfWidth;
    if (land.line.points.size() > 1) layStrip(id, land.line, {std::min(unit_, reach), reach, reach});
  }
  for (std::size_t index = 0; index < layout_.others.size(); ++index) {
    const Piece& piece = layout_.others[index];
    if (piece.row.kind != RowKind::sea) {
      layUnder(piece);
    } else if (const ContinentId land = layout_.landAround(frame_, piece); land.valid()) {
      layShore(static_cast<int>(index), land);
    }
  }
}

void Groundwork::layPin(ContinentId land, CellId cell) {
  const Vec2 at = claims_.mesh().site(cell);
  take(land, cell, false, kFirmCell);
  layStrip(land, {{at}}, {1.6 * unit_, 4 * unit_, 4 * unit_});
  layCorridor(land, at);
}

/// Each land gets the course from its own end to where the two should meet.
void Groundwork::layJoin(const Join& join) {
  const Piece& from = layout_.lands[join.from];
  const Piece& to = layout_.lands[join.to];
  const std::vector<Vec2>& points = join.course.points;
  const bool endsOnAxis = join.from == join.to && frame_.symmetry.order() == 2 &&
                          (from.row.group.empty() || frame_.symmetry.kind() == SymmetryKind::mirror);
  const double share = endsOnAxis ? 1 : from.halfWidth / (from.halfWidth + to.halfWidth);
  const auto meeting = points.begin() + roundToInt(share * static_cast<double>(points.size() - 1));
  const auto layHalf = [&](ContinentId id, const Line& half) {
    const double width = layout_.lands[id].halfWidth;
    const bool narrow = join.link == Link::isthmus;
    const double core =
        narrow ? 1.35 * unit_ : std::max(1.6 * unit_, 0.25 * std::min(from.halfWidth, to.halfWidth));
    layStrip(id, half, {core, 0.9 * width, narrow ? 3 * unit_ : width, false, kNeckCell});
  };
  layHalf(join.from, {{points.begin(), meeting + 1}});
  if (!endsOnAxis) layHalf(join.to, {{points.rbegin(), std::make_reverse_iterator(meeting)}});
}

/// A line may cross from one land to another, so each stretch goes to the nearest.
void Groundwork::layUnder(const Piece& piece) {
  constexpr double kRemotenessOfMouth = 0.9;
  const bool patch = piece.row.kind == RowKind::terrain;
  const double core = patch ? 0.55 * piece.halfWidth : 1.6 * unit_;
  const double reach = (patch ? piece.halfWidth : 0) + (piece.row.kind == RowKind::range ? 6.5 : 4.5) * unit_;
  std::vector<Vec2> points = piece.line.points;
  const auto landAt = [&](Vec2 at) { return layout_.landNearest(frame_, at); };
  if (piece.row.kind == RowKind::river) {
    // The lower course may be meant to lie at sea.
    const std::size_t upper = (points.size() + 1) / 2;
    while (points.size() > upper &&
           layout_.lands[landAt(points.back())].remotenessOfAny(frame_, points.back()) > kRemotenessOfMouth)
      points.pop_back();
  }
  for (auto first = points.begin(); first != points.end();) {
    const ContinentId land = landAt(*first);
    const auto end = std::find_if(first, points.end(), [&](Vec2 at) { return landAt(at) != land; });
    const Line stretch{{first, end}};
    layStrip(land, stretch, {core, reach, reach});
    layCorridor(land, stretch.middle());
    first = end;
  }
}

void Groundwork::layShore(int sea, ContinentId land) {
  if (grows_[land] == 0) return;
  const Mesh& mesh = claims_.mesh();
  const PerCell<NearestSource> nearest = nearestSources(
      mesh, idsWhere(mesh.cells(), [&](CellId cell) { return reserved_[cell] == sea; }), kAnywhere);
  const double core = 2.6 * std::max(unit_, mesh.spacing());
  for (const CellId cell : mesh.cells()) {
    if (nearest[cell].distance <= core) take(land, cell, true, kFirmCell);
    drawToward(land, cell, 1 - nearest[cell].distance / (2.8 * core));
  }
  claims_.settle();
  layCorridor(land, layout_.others[sea].line.middle());
}

/// Ties a place to the middle of its land, so that the two grow together.
void Groundwork::layCorridor(ContinentId land, Vec2 to) {
  const Piece& own = layout_.lands[land];
  const Vec2 from = imageNearest(frame_, own, {{to}}).points.front();
  const Vec2 way = frame_.space.offset(frame_.space.wrapped(from),
                                       frame_.space.wrapped(own.line.nearest(frame_.space, from).at));
  const double reach = std::max(4 * unit_, 0.6 * own.halfWidth);
  layStrip(land,
           wandering(frame_, {{from, from + way}}, length(way) / 10, Ends::fixed, stream_.named("corridor")),
           {unit_, reach, reach});
}

void Groundwork::layStrip(ContinentId land, const Line& line, const Strip& strip) {
  constexpr double kRemotenessOfNeck = 0.5;
  if (grows_[land] == 0) return;
  const Mesh& mesh = claims_.mesh();
  const Piece& own = layout_.lands[land];
  const Noise ragged = noiseOver(frame_.space, stream_.named("ragged"), 6 * unit_, 2, 0.6);
  const double core = std::max(strip.core, 1.1 * mesh.spacing());
  const auto visit = [&](CellId cell, const Line::Nearest& nearest) {
    const Vec2 at = mesh.site(cell);
    const bool inland =
        own.remoteness(frame_.space, at) < kRemotenessOfNeck || nearest.distance > 1.3 * unit_;
    if (nearest.distance <= core * std::max(0.85, 1 + 1.2 * ragged.at(at.x, at.y)))
      take(land, cell, strip.yields, inland ? kFirmCell : strip.mark);
    drawToward(land, cell, 1 - nearest.distance / mix(strip.reach, strip.endReach, nearest.along));
  };
  visitCellsNear(mesh, imageNearest(frame_, own, line), std::max({2 * core, strip.reach, strip.endReach}),
                 visit);
  claims_.settle();
}

void Groundwork::take(ContinentId land, CellId cell, bool yields, std::int16_t mark) {
  const growth::ClaimantId claimant(land.index());
  if (reserved_[cell] >= 0 || !claims_.orbits().complete(cell)) return;
  if (!claims_.owner(cell).valid() && yields && scorer_.score(claimant, cell) == growth::kVeto) return;
  claims_.claim(claimant, cell);
  for (const CellId image : claims_.orbits().of(cell)) reserved_[image] = std::min(reserved_[image], mark);
  if (claims_.owner(cell) == claimant) append(frontiers_[land], claims_.mesh().neighbours(cell));
}

void Groundwork::drawToward(ContinentId land, CellId cell, double nearness) {
  // The rules score about -1 at a land's outline, so this outweighs them near the core alone.
  constexpr double kStrength = 1.3;
  if (pulls_.empty()) pulls_ = PerCell<Pull>(reserved_.size());
  const auto strength = static_cast<float>(kStrength * nearness);
  if (strength > pulls_[cell].strength) pulls_[cell] = {land, strength};
}

}  // namespace mapgen::world
