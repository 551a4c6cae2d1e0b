#pragma once

#include <optional>

#include "fairness/measure.hpp"
#include "world/tables.hpp"

namespace mapgen::world {

struct FairnessSettings {
  std::optional<Seed> seed;
  Reach reach;
};

/// The "fairness" section. The tables, the player count and the symmetry's order are read before it.
void describe(Fields& fields, FairnessSettings& settings, const Tables& tables, int players,
              int symmetryOrder);

}  // namespace mapgen::world
