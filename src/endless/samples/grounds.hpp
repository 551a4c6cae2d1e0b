#pragma once

#include <optional>

#include "endless/samples/sample.hpp"

// A sample is read as grounds, the borders between them, and objects that stand on them. A Wang set tells
// which is which; without one it is worked out from what lies beside what.
namespace mapgen::endless {

/// The tileset of a sample, with terrains, families and objects. It keeps every painted tile and pair. Gives
/// nothing if no ground was found, or if the result would have too many tiles.
std::optional<Tileset> withGrounds(const Sample& sample, const tiled::PaintedMap& map);

}  // namespace mapgen::endless
