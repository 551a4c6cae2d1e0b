// Makes a few small worlds, prints the starts of the fairest, and judges and draws it.
#include <cstdio>
#include <exception>
#include <mapgen/io/disk_files.hpp>
#include <mapgen/io/png.hpp>
#include <mapgen/io/preset_file.hpp>
#include <mapgen/pipeline/any_map.hpp>
#include <mapgen/pipeline/generator.hpp>
#include <string>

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

    const mapgen::JudgedMap judged = mapgen::judgeMap(map, files);
    mapgen::PictureOptions options;
    options.width = 400;
    const std::string png = mapgen::encodePng(mapgen::drawMap(judged.map, options, files));
    std::printf("%zu figures differ when it is judged again; its picture takes %zu bytes\n",
                judged.differences.size(), png.size());
    return judged.differences.empty() ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
