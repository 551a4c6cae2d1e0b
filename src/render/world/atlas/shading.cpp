#include "render/world/atlas/shading.hpp"

#include "render/world/atlas/shader/shader.hpp"

namespace mapgen::atlas {

std::vector<RowShader> usableShaders() {
  std::vector<RowShader> shaders{MAPGEN_LANES_NAMESPACE::shadeBlocks};
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) shaders.push_back(shadeWithAvx2);
#endif
  return shaders;
}

}  // namespace mapgen::atlas
