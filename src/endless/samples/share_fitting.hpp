#pragma once

#include "endless/country/blueprint.hpp"
#include "endless/samples/scatter.hpp"
#include "endless/solver/background.hpp"
#include "endless/solver/block_solver.hpp"

namespace mapgen::endless {

/// What a trial map is made with.
struct TrialTools {
  SolverRules rules;
  const Background& background;
  const Scatter& scatter;
  int blockSide = 0;
};

/// Fits a sample's regions, its sea level and the chances of its objects on trial maps, so that each comes in
/// about its painted share. Warns of what falls far short. It does not depend on any seed.
void fitToSample(Blueprint& blueprint, Tileset& tileset, BaseSettings& base, const TrialTools& tools);

}  // namespace mapgen::endless
