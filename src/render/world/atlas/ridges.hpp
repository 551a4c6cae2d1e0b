#pragma once

#include "render/world/atlas/capsules.hpp"
#include "render/world/facts.hpp"

namespace mapgen::atlas {

/// Crests that join neighbouring mountains and hills, and the branching spurs that run down from them. Noise
/// alone gives crumpled paper; it is this skeleton that reads as a range.
void addRidges(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas);

}  // namespace mapgen::atlas
