#pragma once

#include "core/random.hpp"
#include "world/images/drawing.hpp"
#include "world/world.hpp"

namespace mapgen::world {

/// Makes a traced sketch symmetric, if the frame is: what is painted on one side appears on all.
void makeSymmetric(const Frame& frame, Drawing& drawing);

/// Bends all that a sketch shows, and gives its coasts bays and peninsulas. Each painted land keeps its area,
/// and the coasts move without joining or cutting any land.
void loosenSketch(const Frame& frame, double looseness, Stream stream, Drawing& drawing);

}  // namespace mapgen::world
