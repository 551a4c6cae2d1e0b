#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "../world/sample.hpp"
#include "mapgen/core/image.hpp"

namespace mapgen::test::pictures {

struct GridChoice {
  const char* shape = "hex";
  int neighbours = 0;
};
inline constexpr std::array<GridChoice, 4> kGrids{{{"hex"}, {"hex-flat"}, {"square", 4}, {"square", 8}}};

inline Map smallWorld(int seed, const std::string& wrap = "x", GridChoice grid = {},
                      const std::string& rivers = "tiles") {
  std::vector<std::string> settings{"size=44x32", "players=2", "wrap=" + wrap,
                                    std::string("grid=") + grid.shape, "rivers=" + rivers};
  if (grid.neighbours != 0) settings.push_back("neighbours=" + std::to_string(grid.neighbours));
  return worldGenerator("continents", settings)->generate(Seed(seed));
}

inline int countOf(const Image& image, Colour colour) {
  return static_cast<int>(std::count(image.pixels.begin(), image.pixels.end(), colour));
}

inline int difference(Colour a, Colour b) {
  return std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
}

}  // namespace mapgen::test::pictures
