// Makes a few small worlds, and prints the starts of the fairest.
#include <cstdio>
#include <exception>
#include <mapgen/io/disk_files.hpp>
#include <mapgen/io/preset_file.hpp>
#include <mapgen/pipeline/generator.hpp>

namespace {

double valueSpread(const mapgen::Map& map) { return map.report.metric("value_spread").value_or(0); }

mapgen::Map fairestMap(const mapgen::Generator& generator, int seeds) {
  mapgen::Map best = generator.generate(mapgen::Seed(1));
  for (int seed = 2; seed <= seeds; ++seed) {
    mapgen::Map map = generator.generate(mapgen::Seed(seed));
    if (map.report.ok && valueSpread(map) < valueSpread(best)) best = std::move(map);
  }
  return best;
}

}  // namespace

int main() {
  try {
    mapgen::Json preset = mapgen::loadPreset("pangaea");
    mapgen::applySetting(preset, "size=tiny");
    mapgen::DiskFiles files;
    const mapgen::Map map = fairestMap(*mapgen::makeGenerator(preset, files), 3);

    std::printf("seed %s, value spread %.4f\n", map.recipe.seed.text().c_str(), valueSpread(map));
    for (const mapgen::Start& start : map.starts) {
      const mapgen::LegendEntry* terrain = map.layer("terrain").entry(map.grid.at(start.at));
      std::printf("start at %d,%d on %s, worth %.1f\n", start.at.x, start.at.y, terrain->id.c_str(),
                  start.value);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
