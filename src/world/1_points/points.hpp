#pragma once

#include <optional>

#include "core/random.hpp"
#include "preset/fields.hpp"
#include "world/world.hpp"

namespace mapgen::world {

struct PointSettings {
  std::optional<Seed> seed;
  double hexesPerCoarseCell = 16;
  double fineCellsPerHex = 1;
  double evenness = 0.8;
};

void describe(Fields& fields, PointSettings& settings);

/// Stage 1.
Points sprayPoints(const Frame& frame, const PointSettings& settings, Stream stream);

}  // namespace mapgen::world
