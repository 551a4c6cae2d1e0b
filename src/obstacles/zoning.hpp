#pragma once

#include "core/random.hpp"
#include "geometry/symmetry.hpp"

namespace mapgen::obstacles {

/// Splits each connected area of one kind (-1 for none) that has more than `mostTiles` into compact parts
/// that have no more. Each tile gets the index of its part's seed tile, or -1. A part is connected and shares
/// its label only with its symmetric copies. Copies that touch form one larger part.
PerTile<int> splitAreas(const Grid& grid, const Symmetry& symmetry, const PerTile<int>& kinds, int mostTiles,
                        Stream stream);

/// Numbers the parts that splitAreas made, in the order of their first tiles. Each symmetric copy gets its
/// own number.
PerTile<int> numberParts(const Grid& grid, const Symmetry& symmetry, const PerTile<int>& labels);

}  // namespace mapgen::obstacles
