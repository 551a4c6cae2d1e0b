#pragma once

#include <functional>
#include <span>
#include <vector>

#include "growth/rules.hpp"

namespace mapgen::growth {

struct Grower {
  ClaimantId id;
  /// Its first frontier: a seed, or all of a coast. It then spreads to the neighbours of what it claims.
  std::vector<CellId> offered;
};

struct GrowthLimits {
  /// Asked just before each claim, so it may depend on the claims so far.
  std::function<bool(ClaimantId, CellId)> allows;
  /// Target areas then only set the pace, and growth goes on until no cell is left.
  bool fillMap = false;
};

/// The growers take turns, the one furthest behind its target first, each claiming its best frontier cell.
/// Only the cells that a claim touches are scored again.
void grow(Claims& claims, const Scorer& scorer, std::span<const Grower> growers,
          const GrowthLimits& limits = {});

/// The best free cell among the candidates that no rule vetoes, or none.
CellId bestCell(const Claims& claims, const Scorer& scorer, ClaimantId claimant,
                std::span<const CellId> candidates);

/// A direction of length 1.
Vec2 randomAxis(Random& random);

}  // namespace mapgen::growth
