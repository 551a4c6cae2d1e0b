#pragma once

// The headers of this folder are compiled once for each width of lanes, in a namespace of its own. All else
// that they include must come first, through this file: an inline function that was compiled for a newer
// processor could be the copy that the linker keeps for everybody.
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

#include "core/math.hpp"
#include "render/world/atlas/shading.hpp"
