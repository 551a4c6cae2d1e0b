#include "world/4_islands/belts.hpp"

#include <algorithm>
#include <array>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "geometry/field.hpp"
#include "growth/spine.hpp"

namespace mapgen::world {
namespace {

/// In full turns for each tile of a standard map.
constexpr double kSharpestTurn = 0.04;
constexpr double kLookAheadTiles = 2.5;
constexpr double kMeanderTiles = 13;
constexpr double kMeanderBend = 0.7;
/// Tile widths from one ridge of a belt to the next, on a standard map. They grow slowly with the map.
constexpr double kRidgeSpacing = 3.2;
constexpr double kRidgeLengthOverSpacing = 3;
/// This length is in half-widths of the belt.
constexpr double kFoothillsReach = 2;
constexpr double kYoungFoldMetres = 900;
constexpr double kWornFoldMetres = 620;
constexpr double kProminenceLostToAge = 0.5;

/// The next point of a crest; its cell is none where the crest must end.
CrestPoint stepOn(const Mesh& mesh, double scale, const CrestPoint& from, double bend, const Course& course) {
  constexpr double kPullOfBend = 0.09;
  Vec2 heading = from.heading;
  double best = growth::kVeto;
  for (const double steer : {0.0, -0.5, 0.5, -1.0, 1.0}) {
    const Vec2 toward = growth::turned(from.heading, steer * kSharpestTurn * kLookAheadTiles);
    const double score = course.suits(mesh.cellAt(from.at + toward * (kLookAheadTiles * scale), from.cell)) -
                         kPullOfBend * std::abs(steer - bend);
    if (score <= best) continue;
    best = score;
    heading = growth::turned(from.heading, steer * kSharpestTurn / scale);
  }
  const CellId cell = mesh.cellAt(from.at + heading, from.cell);
  const bool open =
      mesh.space().contains(mesh.space().wrapped(from.at + heading)) && course.suits(cell) != growth::kVeto;
  return {from.at + heading, heading, open ? cell : CellId()};
}

/// 0 at the ends of a belt and 1 in its middle.
double lensAt(const Belt& belt, double along) {
  const double share = clamp01((along + 0.5) / static_cast<double>(belt.crest.size()));
  return 4 * share * (1 - share);
}

}  // namespace

Crest traceCrest(const Mesh& mesh, double scale, CrestPoint start, const Course& course) {
  std::array<Crest, 2> halves{Crest{start}, Crest{{start.at, start.heading * -1, start.cell}}};
  const double meanderLength = kMeanderTiles * portablePow(scale, 0.8);
  const Stream phase(start.cell.index());
  std::array<bool, 2> open{true, course.bothWays};
  for (int side = 0, points = 1; points < course.length && (open[0] || open[1]); side = 1 - side) {
    if (!open[side]) continue;
    const double meander =
        sinTurns(static_cast<double>(halves[side].size()) / meanderLength + phase.at(side).unit());
    const double bend = (side == 0 ? course.bend : -course.bend) + kMeanderBend * meander;
    const CrestPoint next = stepOn(mesh, scale, halves[side].back(), bend, course);
    open[side] = next.cell.valid();
    if (!open[side]) continue;
    halves[side].push_back(next);
    ++points;
  }
  Crest crest(halves[1].rbegin(), halves[1].rend() - 1);
  for (CrestPoint& point : crest) point.heading = point.heading * -1;
  append(crest, halves[0]);
  return crest;
}

Folds::Folds(const LandScene& scene, Stream stream)
    : scene_(scene),
      strata_(stream.named("strata"), {.wavelength = 1, .octaves = 1}),
      swell_(stream.named("swell"), {.wavelength = 1, .octaves = 2}),
      gaps_(noiseOver(scene.frame.space, stream.named("gaps"), 4 * std::sqrt(scene.frame.scale), 3, 0.7)),
      ridgeSpacing_(kRidgeSpacing * portablePow(std::max(1.0, scene.frame.scale), 0.35)),
      lastBelt_(scene.mesh.cellCount()),
      prominence_(scene.mesh.cellCount(), kNone),
      upland_(scene.mesh.cellCount()) {}

void Folds::add(const Belt& belt, const std::function<bool(CellId)>& mayFold,
                const std::function<bool(CellId)>& mayPeak) {
  const Mesh& mesh = scene_.mesh;
  const int points = static_cast<int>(belt.crest.size());
  ++belts_;
  std::vector<std::pair<CellId, int>> wave;
  const auto reach = [&](CellId cell, int nearPoint) {
    if (lastBelt_[cell] == belts_ || !mayFold(cell)) return;
    lastBelt_[cell] = belts_;
    wave.emplace_back(cell, nearPoint);
  };
  for (int point = 0; point < points; ++point) reach(belt.crest[point].cell, point);
  for (std::size_t head = 0; head < wave.size(); ++head) {
    const CellId cell = wave[head].first;
    const auto offsetFrom = [&](int point) {
      return mesh.space().offset(mesh.space().wrapped(belt.crest[point].at), mesh.site(cell));
    };
    int nearest = wave[head].second;
    Vec2 offset = offsetFrom(nearest);
    for (const int way : {-1, 1}) {
      for (; nearest + way >= 0 && nearest + way < points; nearest += way) {
        const Vec2 other = offsetFrom(nearest + way);
        if (dot(other, other) >= dot(offset, offset)) break;
        offset = other;
      }
    }
    const Vec2 heading = belt.crest[nearest].heading;
    const Bearing bearing{nearest + dot(offset, heading), cross(heading, offset), length(offset)};
    const double behind = bearing.across * belt.plateauWidth > 0 ? std::abs(belt.plateauWidth) : 0;
    if (bearing.distance > kFoothillsReach * belt.halfWidth + 1.3 * behind * lensAt(belt, bearing.along))
      continue;
    fold(belt, cell, bearing, mayPeak);
    for (const CellId next : mesh.neighbours(cell)) reach(next, nearest);
  }
}

void Folds::fold(const Belt& belt, CellId cell, Bearing bearing, const std::function<bool(CellId)>& mayPeak) {
  // Keeps each belt to a part of the noise that no other reads.
  const double lane = 64.5 * belts_;
  const Vec2 site = scene_.mesh.site(cell);
  const double gap = gaps_.at(site.x, site.y);
  const double lens = lensAt(belt, bearing.along);
  const double swell = std::clamp(swell_.at(bearing.along / (5 * belt.halfWidth), lane), -0.5, 0.4);
  const double width = belt.halfWidth * mix(0.55, 1.15, lens) * (1 + swell);
  double core = 1 - bearing.distance / width;

  double plateau = 0;
  // How far the belt is wide enough for more than one ridge.
  const double resolved = smoothStep(0.45, 0.9, belt.halfWidth / ridgeSpacing_);
  if (bearing.across * belt.plateauWidth > 0) {
    const double rim = std::abs(belt.plateauWidth) * lens * (1 + 0.25 * gap - 0.4 * swell);
    plateau = smoothStep(rim + belt.halfWidth, rim - belt.halfWidth / 2, bearing.distance) *
              smoothStep(0, 0.6, lens);
    // A lower range runs along the far edge of the plateau.
    core = std::max(core, mix(kNone, 0.5, resolved * smoothStep(0.1, 0.5, lens)) -
                              1.6 * std::abs(bearing.distance - rim) / belt.halfWidth);
  } else if (belt.plateauWidth != 0) {
    plateau = smoothStep(width, 0, bearing.distance) * smoothStep(0, 0.6, lens);
  }

  // Ridges run side by side and wander. Each rises and dies away on its own, so that they overlap in steps.
  const double ridgeLength = kRidgeLengthOverSpacing * ridgeSpacing_;
  const double ridges =
      bearing.across / ridgeSpacing_ + 0.15 * gap +
      0.8 * strata_.at(bearing.along / ridgeLength, lane + bearing.across / (2.5 * ridgeSpacing_));
  const int nearestRidge = roundToInt(ridges);
  const double ridge =
      0.55 - 3 * std::abs(ridges - nearestRidge) +
      0.8 * strata_.at(bearing.along / ridgeLength + 0.37 * nearestRidge, lane + 2.5 * nearestRidge + 32);
  const double height = core * mix(1, 0.7, resolved) + resolved * ridge + mix(0.25, 0.4, resolved) * gap;
  const double outskirts = smoothStep(-1, -0.3, core);
  const double metres =
      (belt.worn ? kWornFoldMetres : kYoungFoldMetres) * outskirts * smoothStep(-1, 1.1, height);
  const double prominence = height - (belt.worn ? kProminenceLostToAge : 0);
  const bool peaks = outskirts > 0 && prominence > prominence_[cell] && mayPeak(cell);
  for (const CellId image : scene_.orbits.of(cell)) {
    if (peaks) prominence_[image] = static_cast<float>(prominence);
    Upland& upland = upland_[image];
    upland.folds = std::max(upland.folds, static_cast<std::int16_t>(metres));
    upland.plateau = std::max(upland.plateau, static_cast<std::int16_t>(plateau * belt.plateauMetres));
  }
}

}  // namespace mapgen::world
