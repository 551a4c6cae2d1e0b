#include "growth/claims.hpp"

#include <algorithm>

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
}

void Claims::claim(ClaimantId id, CellId cell) {
  for (const CellId image : orbits_.of(cell)) {
    if (owner_[image].valid()) continue;
    owner_[image] = id;
    claimants_[id].area += mesh_.area(image);
    for (const Scope scope : {Scope::family, Scope::region}) {
      Field& field = fields_[static_cast<int>(scope)];
      if (!field.nearest.empty()) field.pending.push_back({image, labelOf(scope, claimants_[id]), 0});
    }
  }
}

void Claims::spread(Field& field) {
  const auto shortStep = static_cast<float>(mesh_.spacing() / 2);
  std::vector<Wave>& waves = field.pending;
  for (std::size_t head = 0; head < waves.size(); ++head) {
    const Wave wave = waves[head];
    const Nearest& here = field.nearest[wave.cell];
    if (wave.distance > 0 && here.distances[here.labels[0] == wave.label ? 0 : 1] < wave.distance) continue;
    // Small gains would spread as far as large ones, and beyond the veto they hardly matter.
    const float leastGain = 0.1F + 0.45F * std::max(0.0F, wave.distance + 1 - field.veto);
    const auto around = mesh_.neighbours(wave.cell);
    const auto distances = mesh_.neighbourDistances(wave.cell);
    for (std::size_t index = 0; index < around.size(); ++index) {
      const CellId next = around[index];
      const float distance = wave.distance + distances[index];
      if (owner_[next].valid() || !field.nearest[next].improve(wave.label, distance, leastGain)) continue;
      if (distance + shortStep < field.range) waves.push_back({next, wave.label, distance});
      changed_.push_back(next);
    }
  }
  waves.clear();
}

const std::vector<CellId>& Claims::settle() {
  changed_.clear();
  for (Field& field : fields_) spread(field);
  return changed_;
}

bool Claims::mustSettleBefore(ClaimantId id, CellId cell) const {
  constexpr std::size_t kBatch = 128;
  const Vec2 site = mesh_.site(cell);
  for (const Scope scope : {Scope::family, Scope::region}) {
    const Field& field = fields_[static_cast<int>(scope)];
    if (field.pending.size() >= kBatch) return true;
    const int label = labelOf(scope, claimants_[id]);
    for (const Wave& claimed : field.pending) {
      if (claimed.label == label) continue;
      const Vec2 offset = mesh_.space().offset(site, mesh_.site(claimed.cell));
      if (dot(offset, offset) < field.veto * field.veto) return true;
    }
  }
  return false;
}

}  // namespace mapgen::growth
