#include "world/2_plates/plates.hpp"

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "growth/growth.hpp"
#include "world/layout/layout.hpp"

namespace mapgen::world {
namespace {

/// The free cell furthest from the other seeds among a few, which spreads them without making a lattice.
CellId choosePlateSeed(const growth::Claims& claims, const Plates& plates, Random& random) {
  constexpr int kCandidates = 4;
  const Mesh& mesh = claims.mesh();
  Scored<CellId> best{-1, {}};
  for (int candidate = 0; candidate < kCandidates; ++candidate) {
    const CellId cell(random.below(mesh.cellCount()));
    if (claims.owner(cell).valid()) continue;
    double nearest = mesh.space().extent.x + mesh.space().extent.y;
    for (const Plate& plate : plates.plates)
      nearest = std::min(nearest, mesh.space().distance(mesh.site(cell), mesh.site(plate.seed)));
    best = std::max(best, {static_cast<float>(nearest), cell});
  }
  for (const CellId cell : mesh.cells()) {
    if (best.id.valid()) break;
    if (!claims.owner(cell).valid()) best.id = cell;
  }
  return best.id;
}

/// Starts a plate on either side of a range, and drives the two together.
void collideAlong(const Frame& frame, const Line& range, double area, growth::Claims& claims,
                  std::vector<growth::Grower>& growers, Plates& plates) {
  constexpr double kSpeed = 0.65;
  const Mesh& mesh = claims.mesh();
  // The image that has the lowest cells gives the others their stress.
  Line line = range;
  for (int copy = 1; copy < frame.symmetry.order(); ++copy) {
    const Line image = range.image(frame, copy);
    if (mesh.cellAt(image.middle()) < mesh.cellAt(line.middle())) line = image;
  }
  const auto headingAt = [&](double along) {
    const int last = static_cast<int>(line.points.size()) - 1;
    const int point = roundToInt(along * last);
    return line.points[std::min(point + 2, last)] - line.points[std::max(point - 2, 0)];
  };
  const Vec2 whole = line.points.back() - line.points.front();
  const Vec2 axis = length(whole) > line.length() / 3 ? whole : headingAt(0.5);
  const Vec2 heading = axis * (1 / std::max(length(axis), 1e-9));
  for (const double side : {-1.0, 1.0}) {
    std::vector<CellId> strip;
    visitCellsNear(mesh, line, 1.5 * mesh.spacing(), [&](CellId cell, const Line::Nearest& nearest) {
      const Vec2 offset = frame.space.offset(frame.space.wrapped(nearest.at), mesh.site(cell));
      if (side * cross(headingAt(nearest.along), offset) >= 0 && !claims.owner(cell).valid())
        strip.push_back(cell);
    });
    if (strip.empty()) continue;
    const int index = plates.plates.size();
    const CellId seed = strip[strip.size() / 2];
    growth::Grower& grower =
        growers.emplace_back(growth::Grower{claims.add({seed, area, index, index, heading}), {}});
    for (const CellId cell : strip) {
      claims.claim(grower.id, cell);
      append(grower.offered, mesh.neighbours(cell));
    }
    plates.plates.raw().push_back({seed, Vec2{heading.y, -heading.x} * (side * kSpeed), 0});
  }
}

/// The way from a cell into a neighbouring plate. One side of a cell is too jagged to go by.
Vec2 facing(const Mesh& mesh, const Plates& plates, CellId cell, PlateId other) {
  Vec2 sum;
  for (const CellId neighbour : mesh.neighbours(cell)) {
    if (plates.ofCoarseCell[neighbour] == other)
      sum = sum + mesh.space().offset(mesh.site(cell), mesh.site(neighbour));
  }
  return sum;
}

std::vector<BoundaryStretch> findStretches(const Mesh& mesh, const Plates& plates) {
  std::vector<BoundaryStretch> stretches;
  for (const CellId cell : mesh.cells()) {
    const auto outline = mesh.outline(cell);
    for (std::size_t index = 0; index < outline.size(); ++index) {
      const CellId across = outline[index].across;
      if (across < cell || plates.ofCoarseCell[across] == plates.ofCoarseCell[cell]) continue;
      const PlateId near = plates.ofCoarseCell[cell];
      const PlateId far = plates.ofCoarseCell[across];
      BoundaryStretch stretch{
          outline[index].corner(), outline[(index + 1) % outline.size()].corner(), {near, far}};
      const Vec2 middle = (stretch.from + stretch.to) * 0.5;
      const Vec2 normal = facing(mesh, plates, cell, far) - facing(mesh, plates, across, near);
      const Vec2 closing =
          (velocityAt(mesh, plates.plates[near], middle) - velocityAt(mesh, plates.plates[far], middle)) *
          (0.8 / std::max(length(normal), 1e-9));
      stretch.collision = std::clamp(dot(closing, normal), -1.0, 1.0);
      stretch.slide = clamp01(std::abs(cross(closing, normal)));
      stretches.push_back(stretch);
    }
  }
  return stretches;
}

PerCell<Stress> spreadStress(const Mesh& mesh, const growth::CellOrbits& orbits,
                             const std::vector<BoundaryStretch>& stretches) {
  PerCell<float> collision(mesh.cellCount());
  PerCell<Flag> crossed(mesh.cellCount());
  CellId cell(0);
  for (const BoundaryStretch& stretch : stretches) {
    const int samples = 1 + floorToInt(1.5 * length(stretch.to - stretch.from) / mesh.spacing());
    for (int sample = 0; sample < samples; ++sample) {
      cell = mesh.cellAt(stretch.from + (stretch.to - stretch.from) * ((sample + 0.5) / samples), cell);
      collision[cell] = static_cast<float>(stretch.collision);
      crossed[cell] = 1;
    }
  }
  const PerCell<NearestSource> nearest =
      nearestSources(mesh, idsWhere(mesh.cells(), [&](CellId at) { return crossed[at]; }), kAnywhere);
  for (const CellId at : mesh.cells()) {
    if (nearest[at].source.valid()) collision[at] = collision[nearest[at].source];
  }
  blur(mesh, collision, 1);
  // A plate's images share its id, so its motion is right on one copy only. The others take that copy's
  // stress.
  return tabulate(mesh.cells(), [&](CellId at) {
    return Stress{nearest[at].distance, collision[std::ranges::min(orbits.of(at))]};
  });
}

}  // namespace

void describe(Fields& fields, PlateSettings& settings) {
  fields.seed(settings.seed);
  fields.integer("count", settings.count, 1, 200,
                 "Plates on a standard map. A map of 16 times the tiles has twice as many. A plate and its "
                 "symmetric images count as one.");
  fields.number("size_ratio", settings.sizeRatio, 0.3, 1,
                "Each plate's pace of growth, relative to the next larger one.");
  fields.interval("speed", settings.speed, 0, 1, "How fast plates move; 1 is the fastest.");
  fields.number("spin", settings.spin, 0, 2, "The greatest speed that a plate's rotation gives its rim.");
  growth::describeRules(fields, "rules", settings.rules, "How plates choose their next cell.");
}

int plateCount(const Frame& frame, const PlateSettings& settings) {
  return std::max(1, roundToInt(settings.count * std::sqrt(frame.scale)));
}

Plates growPlates(const Frame& frame, const Points& points, const Layout& layout,
                  const PlateSettings& settings, Stream stream) {
  const Mesh& mesh = points.coarse;
  const growth::CellOrbits orbits(mesh, frame.symmetry);
  growth::Claims claims(mesh, orbits);
  const growth::Scorer scorer(settings.rules, claims, {frame.symmetry, frame.scale}, stream.named("rules"));
  Random random(stream);
  const int count = std::min(plateCount(frame, settings), mesh.cellCount());
  const double ratio = portablePow(settings.sizeRatio, static_cast<double>(settings.count) / count);
  double paces = 0;
  for (int index = 0; index < count; ++index) paces = paces * ratio + 1;

  Plates plates;
  std::vector<growth::Grower> growers;
  double area = frame.space.area() / paces;
  for (const Piece& piece : layout.others) {
    if (piece.row.kind == RowKind::range && piece.line.points.size() > 1)
      collideAlong(frame, piece.line, frame.space.area() / count, claims, growers, plates);
  }
  for (int index = plates.plates.size(); index < count; ++index, area = std::max(area * ratio, 1.0)) {
    const CellId seed = choosePlateSeed(claims, plates, random);
    if (!seed.valid()) continue;
    const growth::ClaimantId id = claims.add({seed, area, index, index, growth::randomAxis(random)});
    claims.claim(id, seed);
    growers.push_back({id, {mesh.neighbours(seed).begin(), mesh.neighbours(seed).end()}});
    const Vec2 heading = growth::randomAxis(random);
    const double speed = random.uniform(settings.speed.low, settings.speed.high);
    plates.plates.raw().push_back(
        {seed, heading * speed, random.uniform(-settings.spin, settings.spin) / std::sqrt(area / 3)});
  }
  growth::grow(claims, scorer, growers, {.fillMap = true});

  // Cells that a rule vetoed, and those outside the symmetry, go to the nearest plate.
  const PerCell<NearestSource> nearest = nearestSources(
      mesh, idsWhere(mesh.cells(), [&](CellId cell) { return claims.owner(cell).valid(); }), kAnywhere);
  plates.ofCoarseCell = tabulate(
      mesh.cells(), [&](CellId cell) { return PlateId(claims.owner(nearest[cell].source).index()); });
  traceBoundaries(frame, points, plates);
  return plates;
}

Vec2 velocityAt(const Mesh& coarse, const Plate& plate, Vec2 position) {
  const Vec2 arm = coarse.space().offset(coarse.site(plate.seed), coarse.space().wrapped(position));
  return plate.velocity + Vec2{-arm.y, arm.x} * plate.spin;
}

void traceBoundaries(const Frame& frame, const Points& points, Plates& plates) {
  plates.boundaries = findStretches(points.coarse, plates);
  plates.fineOrbits = {points.fine, frame.symmetry};
  plates.stress = spreadStress(points.fine, plates.fineOrbits, plates.boundaries);
  plates.ofFineCell = PerCell<PlateId>(points.fine.cellCount());
  CellId coarse(0);
  for (const CellId cell : points.fine.cells()) {
    coarse = points.coarse.cellAt(points.fine.site(cell), coarse);
    plates.ofFineCell[cell] = plates.ofCoarseCell[coarse];
  }
}

}  // namespace mapgen::world
