#include "growth/claims.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"

namespace mapgen::growth {

CellOrbits::CellOrbits(const Mesh& mesh, const Symmetry& symmetry)
    : copies_(symmetry.order() - 1), images_(static_cast<std::size_t>(mesh.cellCount()) * copies_) {
  if (copies_ == 0) return;
  // Sites are rounded to the lattice, so a turned one misses its image by a few steps.
  constexpr double kTolerance = 4.0 / kLatticeSteps;
  std::vector<CellId> hints(copies_, CellId(0));
  for (const CellId cell : mesh.cells()) {
    bool complete = true;
    for (int copy = 0; copy < copies_ && complete; ++copy) {
      const Vec2 position = symmetry.image(mesh.site(cell), copy + 1);
      if (mesh.space().contains(position)) hints[copy] = mesh.cellAt(position, hints[copy]);
      complete = mesh.space().distance(position, mesh.site(hints[copy])) < kTolerance;
    }
    if (complete) std::copy(hints.begin(), hints.end(), &images_[slot(cell)]);
  }
}

Orbit<CellId> CellOrbits::of(CellId cell) const {
  Orbit<CellId> orbit(cell);
  for (int copy = 0; copy < copies_ && complete(cell); ++copy) orbit.add(images_[slot(cell) + copy]);
  return orbit;
}

ClaimantId Claims::add(const Claimant& claimant) {
  claimants_.raw().push_back(claimant);
  return ClaimantId(claimants_.size() - 1);
}

void Claims::track(Scope scope, double veto, double range) {
  Field& field = fields_[static_cast<int>(scope)];
  field.veto = std::max(field.veto, static_cast<float>(veto));
  field.range = std::max(field.range, static_cast<float>(range));
  if (field.nearest.empty()) field.nearest = PerCell<Nearest>(mesh_.cellCount());
  // A block is no narrower than the veto, so only claims in or beside a cell's own block can veto it.
  const double width = std::max<double>(field.veto, std::sqrt(mesh_.space().area()) / 32);
  const Vec2 extent = mesh_.space().extent;
  field.blocks = {std::max(1, floorToInt(extent.x / width)), std::max(1, floorToInt(extent.y / width))};
  field.pendingNear.assign(static_cast<std::size_t>(field.blocks.x) * field.blocks.y, kNoLabel);
}

Coord Claims::blockOf(const Field& field, CellId cell) const {
  const Vec2 site = mesh_.site(cell);
  const Vec2 extent = mesh_.space().extent;
  return {std::min(static_cast<int>(site.x / extent.x * field.blocks.x), field.blocks.x - 1),
          std::min(static_cast<int>(site.y / extent.y * field.blocks.y), field.blocks.y - 1)};
}

void Claims::notePending(Field& field, const Wave& claimed) {
  const Coord block = blockOf(field, claimed.cell);
  const auto around = [](int at, int count) {
    return std::array{at == 0 ? count - 1 : at - 1, at, at + 1 == count ? 0 : at + 1};
  };
  for (const int y : around(block.y, field.blocks.y)) {
    for (const int x : around(block.x, field.blocks.x)) {
      int& noted = field.pendingNear[y * field.blocks.x + x];
      noted = noted == kNoLabel || noted == claimed.label ? claimed.label : kSeveralLabels;
    }
  }
}

void Claims::claim(ClaimantId id, CellId cell) {
  for (const CellId image : orbits_.of(cell)) {
    if (owner_[image].valid()) continue;
    owner_[image] = id;
    claimants_[id].area += mesh_.area(image);
    for (const Scope scope : {Scope::family, Scope::region}) {
      Field& field = fields_[static_cast<int>(scope)];
      if (field.nearest.empty()) continue;
      field.pending.push_back({image, labelOf(scope, claimants_[id]), 0});
      for (float& distance : field.nearest[image].distances) distance = -distance;
    }
  }
}

[[gnu::flatten]] void Claims::spread(Field& field) {
  const auto shortStep = static_cast<float>(mesh_.spacing() / 2);
  std::vector<Wave>& waves = field.pending;
  Nearest* const nearest = field.nearest.raw().data();
  for (std::size_t head = 0; head < waves.size(); ++head) {
    // The waves jump about a large map, so a later one's neighbours are fetched meanwhile.
    constexpr std::size_t kAhead = 6;
    const CellId later = waves[std::min(head + kAhead, waves.size() - 1)].cell;
    __builtin_prefetch(&nearest[later.index()]);
    __builtin_prefetch(mesh_.neighbours(later).data());
    __builtin_prefetch(mesh_.neighbourDistances(later).data());
    const Wave wave = waves[head];
    const Nearest& here = nearest[wave.cell.index()];
    if (wave.distance > 0 && here.toReplace(wave.label) < wave.distance) continue;
    // Small changes of distance are dropped: they cost as much to spread as large ones, and hardly matter
    // beyond the veto.
    const float leastGain = 0.1F + 0.45F * std::max(0.0F, wave.distance + 1 - field.veto);
    const auto gains = [&](CellId next, float step) {
      return wave.distance + step + leastGain < nearest[next.index()].toReplace(wave.label);
    };
    mesh_.visitNeighboursWhere(wave.cell, gains, [&](CellId next, float step) {
      const float distance = wave.distance + step;
      nearest[next.index()].replace(wave.label, distance);
      if (distance + shortStep < field.range) waves.push_back({next, wave.label, distance});
      changed_.push_back(next);
    });
  }
  if (field.noted > 0) std::fill(field.pendingNear.begin(), field.pendingNear.end(), kNoLabel);
  field.noted = 0;
  waves.clear();
}

const std::vector<CellId>& Claims::settle() {
  changed_.clear();
  for (Field& field : fields_) spread(field);
  return changed_;
}

bool Claims::mustSettleBefore(ClaimantId id, CellId cell) {
  // A batch holds about one row of cells along all the coasts.
  const auto batch = static_cast<std::size_t>(4 * std::sqrt(mesh_.cellCount()));
  const Vec2 site = mesh_.site(cell);
  for (const Scope scope : {Scope::family, Scope::region}) {
    Field& field = fields_[static_cast<int>(scope)];
    if (field.pending.empty()) continue;
    if (field.pending.size() >= batch) return true;
    while (field.noted < field.pending.size()) notePending(field, field.pending[field.noted++]);
    const int label = labelOf(scope, claimants_[id]);
    const Coord block = blockOf(field, cell);
    const int noted = field.pendingNear[block.y * field.blocks.x + block.x];
    if (noted == kNoLabel || noted == label) continue;
    for (const Wave& claimed : field.pending) {
      if (claimed.label == label) continue;
      const Vec2 offset = mesh_.space().offset(site, mesh_.site(claimed.cell));
      if (dot(offset, offset) < field.veto * field.veto) return true;
    }
  }
  return false;
}

}  // namespace mapgen::growth
