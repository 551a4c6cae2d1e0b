#pragma once

#include <string>

#include "world/layout/layout.hpp"
#include "world/settings.hpp"

namespace mapgen::world {

/// The preset's rows as one seed has them: with repeats written out, one value drawn from each range, and the
/// places, players and shares that they left out. Rows that a symmetry takes to one another become the first
/// of them. Throws InputError if the players do not fit the lands.
LayoutRows drawLayout(const Frame& frame, const WorldSettings& settings, Stream stream);
/// The same for one of the shapes that the rows name.
LayoutRows drawShape(const Frame& frame, const WorldSettings& settings, const std::string& shape,
                     Stream stream);

/// Gives each land its players and its share. The players of `rows` may still be ranges.
void sizeLands(const Frame& frame, const WorldSettings& settings, Random& random, LayoutRows& rows);

/// Throws InputError, naming the rows, for a layout that cannot fit the map.
void refuseUnfitLayout(const Frame& frame, const WorldSettings& settings);

/// A range of one value, rounded so that it prints well.
Interval exactly(double value, int decimals);
RowPosition spotAt(Vec2 shares);

}  // namespace mapgen::world
