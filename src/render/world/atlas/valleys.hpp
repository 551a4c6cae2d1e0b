#pragma once

#include "render/world/atlas/capsules.hpp"
#include "render/world/facts.hpp"

namespace mapgen::atlas {

/// The map's rivers, meandering between their banks.
void addRivers(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas);

/// Banks with no water between them, wherever the elevation gathers rain on its way to a river. They show the
/// branches of a basin, which would otherwise be a blank plain.
void addDryValleys(Capsules& capsules, const WorldFacts& facts, const Canvas& canvas);

}  // namespace mapgen::atlas
