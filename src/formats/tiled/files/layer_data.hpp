#pragma once

#include <cstdint>
#include <vector>

#include "core/json_view.hpp"

namespace mapgen::tiled {

/// The `count` global tile ids in the "data" of a layer or of one of its chunks: a list of numbers, or base64
/// that is plain or compressed as the layer says. Throws InputError.
std::vector<std::uint32_t> readLayerData(const JsonView& data, const JsonView& layer, std::size_t count);

}  // namespace mapgen::tiled
