#pragma once

#include "render/world/atlas/strands.hpp"
#include "render/world/facts.hpp"

namespace mapgen::atlas {

/// The map's rivers, meandering between their banks.
void addRivers(Strands& strands, const WorldFacts& facts, const Canvas& canvas);

/// Banks with no water between them, wherever the elevation gathers rain on its way to a river. They show the
/// branches of a basin, which would otherwise be a blank plain.
void addDryValleys(Strands& strands, const WorldFacts& facts, const Canvas& canvas);

}  // namespace mapgen::atlas
