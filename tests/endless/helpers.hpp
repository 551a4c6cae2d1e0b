#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "endless/window.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/pipeline/generator.hpp"

namespace mapgen::test {

inline Json presetWithTileset(const std::string& tileset) {
  return parseJson(R"({"kind": "endless", "tileset": )" + tileset + "}", "test.json");
}

inline Json withWindow(Json preset, const endless::Area& area) {
  preset.set("window",
             Json::object({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}}));
  return preset;
}

inline Map endlessMap(const Json& preset, std::uint64_t seed, const endless::Area& area, int jobs = 1) {
  DiskFiles files;
  return *makeGenerator(withWindow(preset, area), files)->run(Seed(seed), {.jobs = jobs})->map();
}

/// In coordinates from the window's corner.
inline const LegendEntry& entryAt(const Map& map, int x, int y) {
  return *map.layer("tile").entry(map.grid.at({x, y}));
}

inline std::map<std::string, int> countsOf(const Map& map) {
  std::map<std::string, int> counts;
  for (const TileId tile : map.grid.tiles()) ++counts[map.layer("tile").entry(tile)->id];
  return counts;
}

/// The pairs of neighbours, the second east or south of the first, for which `wrong(first, second, south)`.
template <class Wrong>
int countPairs(const Map& map, Wrong wrong) {
  int count = 0;
  for (int y = 0; y < map.grid.height(); ++y) {
    for (int x = 0; x < map.grid.width(); ++x) {
      if (x > 0 && wrong(entryAt(map, x - 1, y), entryAt(map, x, y), false)) ++count;
      if (y > 0 && wrong(entryAt(map, x, y - 1), entryAt(map, x, y), true)) ++count;
    }
  }
  return count;
}

}  // namespace mapgen::test
