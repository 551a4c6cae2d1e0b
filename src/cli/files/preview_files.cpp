#include "cli/files/preview_files.hpp"

#include <system_error>
#include <utility>

#include "io/small_png.hpp"
#include "os/os.hpp"

namespace mapgen::cli {

void PreviewFiles::drawDuring(RunOptions& options) {
  options.afterStage = [this](const Run& run, int stage) { drawAhead(run, stage); };
  options.onFailure = [this] { abandon(); };
}

void PreviewFiles::drawAhead(const Run& run, int stage) {
  announce(stage + 1);
  if (drawer_.valid()) return;
  // If a picture fails, take() draws it again and reports the error.
  const auto draw = [this, &run] {
    os::prepareThreadHeap();
    for (int next = 0; next < std::ssize(slots_); ++next) {
      if (!waitFor(next)) return;
      Slot& slot = slots_[next];
      if (const std::unique_lock lock(slot.lock, std::try_to_lock); lock && !slot.taken)
        slot.png = encodePalettePng(run.preview(next));
    }
  };
  try {
    drawer_ = std::async(std::launch::async, draw);
  } catch (const std::system_error&) {
    return;  // There is no thread to spare.
  }
}

void PreviewFiles::announce(int finishedStages) {
  const std::lock_guard lock(progressLock_);
  finishedStages_ = finishedStages;
  progressed_.notify_one();
}

bool PreviewFiles::waitFor(int stage) {
  std::unique_lock lock(progressLock_);
  progressed_.wait(lock, [&] { return finishedStages_ > stage || finishedStages_ == kAbandoned; });
  return finishedStages_ != kAbandoned;
}

std::string PreviewFiles::take(const Run& run, int stage) {
  Slot& slot = slots_[stage];
  const std::lock_guard lock(slot.lock);
  slot.taken = true;
  return slot.png.empty() ? encodePalettePng(run.preview(stage)) : std::move(slot.png);
}

void PreviewFiles::abandon() {
  announce(kAbandoned);
  if (drawer_.valid()) drawer_.wait();
}

}  // namespace mapgen::cli
