#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <string>
#include <vector>

#include "mapgen/pipeline/generator.hpp"

namespace mapgen::cli {

/// The PNG files of a run's stages. A world's stages use one thread, so a second one can draw the
/// previews meanwhile. It must be destroyed before its Run.
class PreviewFiles {
 public:
  explicit PreviewFiles(const Generator& generator) : slots_(generator.stages().size()) {}
  PreviewFiles(const PreviewFiles&) = delete;
  PreviewFiles& operator=(const PreviewFiles&) = delete;
  ~PreviewFiles() { abandon(); }

  /// Makes a run with these options draw ahead.
  void drawDuring(RunOptions& options);
  /// Whether a thread has been started to draw ahead. It goes on until no picture is left.
  bool drawsAhead() const { return drawer_.valid(); }
  /// Draws the file, unless it has been drawn ahead. Several threads may call this at once.
  std::string take(const Run& run, int stage);

 private:
  struct Slot {
    std::mutex lock;
    std::string png;
    bool taken = false;
  };

  static constexpr int kAbandoned = -1;

  void drawAhead(const Run& run, int stage);
  void announce(int finishedStages);
  /// False if the stage will not be needed.
  bool waitFor(int stage);
  /// Returns once nothing reads the run any more.
  void abandon();

  std::vector<Slot> slots_;
  std::mutex progressLock_;
  std::condition_variable progressed_;
  int finishedStages_ = 0;
  std::future<void> drawer_;
};

}  // namespace mapgen::cli
