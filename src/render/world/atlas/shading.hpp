#pragma once

#include <vector>

#include "mapgen/core/image.hpp"
#include "render/world/atlas/capsules.hpp"
#include "render/world/atlas/surface.hpp"

namespace mapgen::atlas {

/// The most that the shading pushes ridges and rivers aside, in grains.
inline constexpr double kCrinkle = 0.16;
/// A river's capsules reach this far beyond its water, in grains, to green its banks.
inline constexpr double kRiverBank = 0.3;

struct Scene {
  Canvas canvas;
  Surface surface;
  Capsules ridges;
  Capsules rivers;
};

/// Colours one row of blocks.
using RowShader = void (*)(Image& image, const Scene& scene, int row);

/// Those that this processor can run, the fastest last. All give the same pixels.
std::vector<RowShader> usableShaders();

// On x86-64 alone.
void shadeWithAvx2(Image& image, const Scene& scene, int row);

}  // namespace mapgen::atlas
