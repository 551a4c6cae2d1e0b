#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <string>
#include <vector>

#include "mapgen/pipeline/generator.hpp"

namespace mapgen::cli {

/// The PNG files of a run's stages. A world's stages use one thread, so a second one can draw the early
/// previews meanwhile. It must be destroyed before its Run.
class PreviewFiles {
 public:
  explicit PreviewFiles(const Generator& generator) : slots_(generator.stages().size()) {}
  PreviewFiles(const PreviewFiles&) = delete;
  PreviewFiles& operator=(const PreviewFiles&) = delete;
  ~PreviewFiles() { abandon(); }

  /// Makes a run with these options draw ahead.
  void drawDuring(RunOptions& options);
  /// Draws the file, unless it has been drawn ahead. Several threads may call this at once.
  std::string take(const Run& run, int stage);

 private:
  struct Slot {
    std::mutex lock;
    std::string png;
  };

  void drawAhead(const Run& run, int stage);
  /// Returns once nothing reads the run any more.
  void abandon();

  std::vector<Slot> slots_;
  std::atomic<bool> stopped_ = false;
  std::shared_future<void> latest_;
};

}  // namespace mapgen::cli
