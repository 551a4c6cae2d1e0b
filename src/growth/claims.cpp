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
  constexpr double kNearVeto = 1.5;
  for (const CellId image : orbits_.of(cell)) {
    if (owner_[image].valid()) continue;
    owner_[image] = id;
    claimants_[id].area += mesh_.area(image);
    for (const Scope scope : {Scope::family, Scope::region}) {
      Field& field = fields_[static_cast<int>(scope)];
      if (field.nearest.empty()) continue;
      const bool nearVeto = distanceToOthers(scope, claimants_[id], image) < field.veto + kNearVeto;
      (nearVeto ? field.urgent : field.pending).push_back({image, labelOf(scope, claimants_[id]), 0});
    }
  }
  ++unsettledClaims_;
}

/// Waves that reach `limit` are left pending.
void Claims::spread(Field& field, std::vector<Wave>& waves, float limit) {
  const auto shortStep = static_cast<float>(mesh_.spacing() / 2);
  for (std::size_t head = 0; head < waves.size(); ++head) {
    const Wave wave = waves[head];
    const Nearest& here = field.nearest[wave.cell];
    if (wave.distance > 0 && here.distances[here.labels[0] == wave.label ? 0 : 1] < wave.distance) continue;
    if (wave.distance >= limit) {
      field.pending.push_back(wave);
      continue;
    }
    // Small gains would spread as far as large ones, and beyond the veto they hardly matter.
    const float leastGain = 0.25F + 0.4F * std::max(0.0F, wave.distance + 1 - field.veto);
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
  unsettledClaims_ = 0;
  for (Field& field : fields_) {
    field.urgent.insert(field.urgent.end(), field.pending.begin(), field.pending.end());
    field.pending.clear();
    spread(field, field.urgent, field.range);
  }
  return changed_;
}

const std::vector<CellId>& Claims::settleWhatIsDue() {
  constexpr int kBatch = 96;
  if (unsettledClaims_ >= kBatch) return settle();
  changed_.clear();
  for (Field& field : fields_) spread(field, field.urgent, field.veto);
  return changed_;
}

}  // namespace mapgen::growth
