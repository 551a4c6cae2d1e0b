#if defined(__x86_64__)
#include "render/world/atlas/shader/shared.hpp"

#define MAPGEN_LANES 16
#define MAPGEN_LANES_NAMESPACE avx512
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512dq")
#endif

#include "render/world/atlas/shader/shader.hpp"

#if defined(__clang__)
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

void mapgen::atlas::shadeWithAvx512(Image& image, const Scene& scene, int row) {
  avx512::shadeBlocks(image, scene, row);
}
#endif
