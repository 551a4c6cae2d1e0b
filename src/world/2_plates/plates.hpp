#pragma once

#include <optional>

#include "growth/rules.hpp"
#include "world/world.hpp"

namespace mapgen::world {

struct PlateSettings {
  std::optional<Seed> seed;
  int count = 12;
  double sizeRatio = 0.82;
  Interval speed{0.4, 1};
  double spin = 0.4;
  growth::RuleList rules;
};

void describe(Fields& fields, PlateSettings& settings);

/// How many plates the settings ask for on a map of this size.
int plateCount(const Frame& frame, const PlateSettings& settings);

/// Stage 2. Two plates collide along each range of the layout.
Plates growPlates(const Frame& frame, const Points& points, const Layout& layout,
                  const PlateSettings& settings, Stream stream);

/// How the plate moves at a place, with its spin.
Vec2 velocityAt(const Mesh& coarse, const Plate& plate, Vec2 position);

/// Fills in all that follows from the meshes, the plates and their motion.
void traceBoundaries(const Frame& frame, const Points& points, Plates& plates);

}  // namespace mapgen::world
