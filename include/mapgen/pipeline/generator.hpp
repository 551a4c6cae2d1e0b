#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"
#include "mapgen/preset/file_source.hpp"
#include "mapgen/render/picture_options.hpp"

namespace mapgen {

/// Where to go on from: the "data" of a stage file, and which stage wrote it.
struct Resume {
  int stage = 0;
  const Json* data = nullptr;
};

class Run;

struct RunOptions {
  std::optional<int> lastStage;  ///< an index into Generator::stages(); all of them if left out
  std::optional<Resume> resume;
  int jobs = 1;  ///< threads; never changes the result
  /// If false, a run may free each stage's results once they are used, and only its map() may be read.
  bool keepStages = true;
  /// Is shown the metrics that no later stage changes, once they are known. If it says no, the run stops
  /// there.
  std::function<bool(const Report& settled)> worthFinishing;
  /// Is called as each stage begins, with its index into Generator::stages().
  std::function<void(int stage)> onStage;
  /// Is called as each stage ends. For a world that keeps its stages, another thread may then read the
  /// preview() of that stage while the later ones run.
  std::function<void(const Run& run, int stage)> afterStage;
  /// Is called if a stage throws, before the Run that afterStage was shown is destroyed.
  std::function<void()> onFailure;
};

struct StageTime {
  std::string_view stage;
  std::chrono::duration<double, std::milli> duration;
};

/// What the stages made from one seed. It must not outlive its Generator. Safe to read from many threads.
class Run {
 public:
  virtual ~Run() = default;

  /// The finished map, or null if the run stopped before the last stage.
  virtual const Map* map() const = 0;
  /// Hands over the finished map, which there must be, with no copy. map() may not be read afterwards.
  virtual Map takeMap() { return *map(); }
  /// All that a later run needs to go on from this stage. It may borrow from the Run.
  virtual Json stageData(int stage) const = 0;
  virtual Image preview(int stage) const = 0;

  std::vector<StageTime> timings;
};

/// A checked preset with its outside files loaded, ready for any number of seeds on any number of threads.
class Generator {
 public:
  virtual ~Generator() = default;

  virtual Kind kind() const = 0;
  /// Throws RuleError if there is no map to show, and InputError for damaged stage data.
  virtual std::unique_ptr<Run> run(const Seed& seed, const RunOptions& options) const = 0;
  /// The recipe that a map of this seed records.
  virtual Recipe recipe(const Seed& seed) const = 0;
  /// The names in report.metrics of every map that this generator makes.
  virtual std::vector<std::string> metricNames() const = 0;

  std::span<const std::string_view> stages() const;
  /// Runs every stage and keeps only the map.
  Map generate(const Seed& seed) const;
};

/// Checks a preset (see mapgen/io/preset_file.hpp) and picks the generator of its kind. Throws InputError.
std::unique_ptr<Generator> makeGenerator(const Json& preset, FileSource& files);

}  // namespace mapgen
