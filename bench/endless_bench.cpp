// Measures endless maps on one thread, and prints one JSON line for each preset or tileset:
//
//     endless_bench [--walk SUPERTILES] endless caves path/to/Circuit.xml
//
// Times are the thread's CPU time, so that other work on the machine does not count.

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>

#include "core/format.hpp"
#include "core/text.hpp"
#include "endless/diagnosis.hpp"
#include "endless/window_report.hpp"
#include "mapgen/endless/live_world.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/preset_file.hpp"

namespace mapgen::endless {
namespace {

constexpr Area kMeasuredWindow{-512, -512, 1024, 1024};
constexpr int kStepBudget = 200;
constexpr int kSeed = 42;

double cpuMilliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

double residentMegabytes() {
  double total = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return roundTo(resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20), 1);
}

/// Step times to the microsecond, in memory that does not grow during the walk.
class StepTimes {
 public:
  void add(double milliseconds) {
    ++counts_[std::min(counts_.size() - 1, static_cast<std::size_t>(milliseconds * 1000))];
    ++total_;
  }

  double percentile(double share) const {
    std::size_t slot = 0;
    for (double seen = counts_[0]; seen < share * total_; seen += counts_[slot]) ++slot;
    return static_cast<double>(slot + 1) / 1000;
  }

 private:
  std::vector<int> counts_ = std::vector<int>(100000);
  double total_ = 0;
};

/// The unit enters a new supertile at each move, and waits there until all around it is loaded.
Json measureWalk(const Json& preset, int supertiles) {
  DiskFiles files;
  LiveWorld world(preset, Seed(kSeed), files);
  StepTimes times;
  Json memory = Json::object();
  Random random{Stream(kSeed)};
  Coord unit;
  int loaded = 0;
  for (int move = 1; move <= supertiles; ++move) {
    (random.chance(0.7) ? unit.x : unit.y) += world.supertileSide();
    world.moveTo(unit.x, unit.y);
    while (world.queued() > 0) {
      const double start = cpuMilliseconds();
      loaded += static_cast<int>(world.step(kStepBudget).loaded.size());
      times.add(cpuMilliseconds() - start);
    }
    if (move % std::max(1, supertiles / 10) == 0) memory.set(std::to_string(move), residentMegabytes());
  }
  return Json::object({{"entered", supertiles},
                       {"loaded", loaded},
                       {"step_ms_median", times.percentile(0.5)},
                       {"step_ms_p99", times.percentile(0.99)},
                       {"step_ms_max", times.percentile(1)},
                       {"megabytes_after", std::move(memory)}});
}

Json measureWindow(const Json& preset) {
  DiskFiles files;
  const Model model(preset, files);
  const double start = cpuMilliseconds();
  Window window{kMeasuredWindow};
  for (const Stage stage : {Stage::base, Stage::collapse, Stage::refine, Stage::variants})
    runStage(stage, window, model, model.streams(Seed(kSeed)), 1);
  const double supertiles = kMeasuredWindow.count() / square(model.settings().supertile);
  Json result = Json::object({{"ms_per_supertile", roundTo((cpuMilliseconds() - start) / supertiles, 1)}});
  for (const Metric& metric : reportOn(model, window).metrics) result.set(metric.name, metric.value);

  TileFlags accounted(model.tileset().tiles.size());
  for (const TileIndex tile : window.tiles.values) accounted[tile] = 1;
  const int block = model.settings().collapse.block;
  for (const UnplaceableTile& never :
       findUnplaceable(model.tileset(), model.adjacency(), model.background(), block))
    accounted[never.tile] = 1;
  Json& missing = result.set("placeable_but_missing", Json::list());
  for (std::size_t tile = 0; tile < accounted.size(); ++tile) {
    if (accounted[tile] == 0) missing.push(model.tileset().tiles[tile].legend.id);
  }
  return result;
}

Json presetFor(const std::string& name) {
  const std::vector<std::string> builtIn = builtInPresets();
  if (std::find(builtIn.begin(), builtIn.end(), name) != builtIn.end()) return loadPreset(name);
  Json preset = loadPreset("endless");
  preset.set("tileset", name);
  return preset;
}

void runBenchmark(std::span<char*> words) {
  int walk = 1000;
  if (words.size() >= 2 && std::string_view(words[0]) == "--walk") {
    walk = parseInteger<int>(words[1]).value_or(-1);
    words = words.subspan(2);
  }
  if (words.empty() || walk < 0) refuse("usage: endless_bench [--walk SUPERTILES] PRESET|TILESET...");
  for (const char* name : words) {
    Json line = Json::object({{"name", name}});
    if (walk > 0) line.set("walk", measureWalk(presetFor(name), walk));
    line.set("window", measureWindow(presetFor(name)));
    std::puts(toText(line, JsonLayout::line).c_str());
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace mapgen::endless

int main(int count, char** words) {
  try {
    mapgen::endless::runBenchmark({words + 1, words + count});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "endless_bench: %s\n", error.what());
    return 2;
  }
}
