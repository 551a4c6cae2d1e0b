#if defined(__x86_64__)
#include "render/world/atlas/shader/shared.hpp"

#define MAPGEN_LANES 8
#define MAPGEN_LANES_NAMESPACE avx2
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#include "render/world/atlas/shader/shader.hpp"

#if defined(__clang__)
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

void mapgen::atlas::shadeWithAvx2(Image& image, const Scene& scene, int row) {
  avx2::shadeBlocks(image, scene, row);
}
#endif
