#include "growth/growth.hpp"

#include "core/ranges.hpp"
#include "geometry/field.hpp"
#include "geometry/space.hpp"

namespace mapgen::growth {
namespace {

/// The best frontier cell of each grower. Entries may be stale: a score is checked again when it comes up.
class Frontiers {
 public:
  Frontiers(const Claims& claims, const Scorer& scorer, std::span<const Grower> growers)
      : claims_(claims), scorer_(scorer), growers_(growers), heaps_(growers.size()) {}

  void offer(int grower, CellId cell) {
    if (claims_.owner(cell).valid()) return;
    const double score = scorer_.score(growers_[grower].id, cell);
    if (score != kVeto) heaps_[grower].push(Scored<CellId>{static_cast<float>(score), cell}.key());
  }

  /// Scores a cell again for each grower beside it, after its distance to other claimants has changed.
  void offerToNeighbours(CellId cell) {
    for (const CellId neighbour : claims_.mesh().neighbours(cell)) {
      const int holder = indexIn(growers_, claims_.owner(neighbour), &Grower::id);
      if (holder >= 0) offer(holder, cell);
    }
  }

  CellId takeBest(int grower, const GrowthLimits& limits) {
    const ClaimantId id = growers_[grower].id;
    for (auto& heap = heaps_[grower]; !heap.empty();) {
      const auto best = Scored<CellId>::ofKey(heap.top());
      heap.pop();
      if (claims_.owner(best.id).valid() || (limits.allows && !limits.allows(id, best.id))) continue;
      const double score = scorer_.score(id, best.id);
      if (static_cast<float>(score) >= best.score) return best.id;
      if (score != kVeto) heap.push(Scored<CellId>{static_cast<float>(score), best.id}.key());
    }
    return {};
  }

 private:
  const Claims& claims_;
  const Scorer& scorer_;
  std::span<const Grower> growers_;
  std::vector<KeyHeap> heaps_;
};

}  // namespace

void grow(Claims& claims, const Scorer& scorer, std::span<const Grower> growers, const GrowthLimits& limits) {
  const Mesh& mesh = claims.mesh();
  const double halfCell = mesh.space().area() / mesh.cellCount() / 2;
  claims.settle();
  Frontiers frontiers(claims, scorer, growers);
  KeyHeap turns;
  const auto queueTurn = [&](int grower) {
    const Claimant& claimant = claims[growers[grower].id];
    if (!limits.fillMap && claimant.area + halfCell > claimant.targetArea) return;
    turns.push(Scored<int>{static_cast<float>(-claimant.area / claimant.targetArea), grower}.key());
  };
  for (int grower = 0; grower < static_cast<int>(growers.size()); ++grower) {
    for (const CellId cell : growers[grower].offered) frontiers.offer(grower, cell);
    queueTurn(grower);
  }
  // A lone grower cannot change its own distance to others, so distances can wait until it is done.
  const bool rivalled = growers.size() > 1;
  while (!turns.empty()) {
    const int grower = Scored<int>::ofKey(turns.top()).id;
    turns.pop();
    const CellId cell = frontiers.takeBest(grower, limits);
    if (!cell.valid()) continue;
    if (rivalled && claims.mustSettleBefore(growers[grower].id, cell)) {
      const std::vector<CellId>& nearer = claims.settle();
      if (scorer.drawnToOthers()) {
        for (const CellId changed : nearer) frontiers.offerToNeighbours(changed);
      }
      frontiers.offer(grower, cell);
    } else {
      claims.claim(growers[grower].id, cell);
      for (const CellId neighbour : mesh.neighbours(cell)) frontiers.offer(grower, neighbour);
    }
    queueTurn(grower);
  }
  claims.settle();
}

CellId bestCell(const Claims& claims, const Scorer& scorer, ClaimantId claimant,
                std::span<const CellId> candidates) {
  CellId best;
  double bestScore = kVeto;
  for (const CellId cell : candidates) {
    const double score = claims.owner(cell).valid() ? kVeto : scorer.score(claimant, cell);
    if (score <= bestScore) continue;
    best = cell;
    bestScore = score;
  }
  return best;
}

Vec2 randomAxis(Random& random) { return unitVector(random.unit()); }

}  // namespace mapgen::growth
