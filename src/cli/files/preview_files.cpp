#include "cli/files/preview_files.hpp"

#include <system_error>
#include <utility>

#include "io/small_png.hpp"

namespace mapgen::cli {

void PreviewFiles::drawDuring(RunOptions& options) {
  options.afterStage = [this](const Run& run, int stage) { drawAhead(run, stage); };
  options.onFailure = [this] { abandon(); };
}

void PreviewFiles::drawAhead(const Run& run, int stage) {
  // Each waits for the one before it. If one fails, take() draws it again and reports the error.
  const auto draw = [this, &run, stage, before = latest_] {
    if (before.valid()) before.wait();
    const std::lock_guard lock(slots_[stage].lock);
    if (!stopped_) slots_[stage].png = encodePalettePng(run.preview(stage));
  };
  try {
    latest_ = std::async(std::launch::async, draw);
  } catch (const std::system_error&) {
    stopped_ = true;  // There is no thread to spare.
  }
}

std::string PreviewFiles::take(const Run& run, int stage) {
  // The caller's threads now draw the rest.
  stopped_ = true;
  const std::lock_guard lock(slots_[stage].lock);
  return slots_[stage].png.empty() ? encodePalettePng(run.preview(stage)) : std::move(slots_[stage].png);
}

void PreviewFiles::abandon() {
  stopped_ = true;
  if (latest_.valid()) latest_.wait();
}

}  // namespace mapgen::cli
