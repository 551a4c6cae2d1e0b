#include "cli/terminal/progress.hpp"

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>
#include <utility>

#include "core/format.hpp"
#include "core/parallel.hpp"
#include "os/os.hpp"

namespace mapgen::cli {
namespace {

using ProgressClock = std::chrono::steady_clock;

constexpr int kBarWidth = 20;
constexpr std::chrono::milliseconds kRedrawInterval{200};

double secondsSince(ProgressClock::time_point start) {
  return std::chrono::duration<double>(ProgressClock::now() - start).count();
}

std::string clockTime(double seconds) {
  constexpr double kDay = 86400;
  if (seconds >= 2 * kDay) return formatted("{:.0f} days", seconds / kDay);
  const int whole = static_cast<int>(seconds);
  return formatted("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string progressBar(double share) {
  const auto filled = static_cast<std::size_t>(kBarWidth * std::min(share, 1.0));
  return formatted("[{}{}]", std::string(filled, '#'), std::string(kBarWidth - filled, '.'));
}

/// A thread of its own redraws the line, so that its clock runs during a long step.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
      erase();
    }
    wake_.notify_one();
    if (redrawer_.joinable()) redrawer_.join();
  }

  void setStep(std::string text) {
    const std::lock_guard lock(mutex_);
    if (!inBatch_) set(std::move(text));
  }

  void setPart(int index, int count) {
    const std::lock_guard lock(mutex_);
    part_ = index;
    parts_ = count;
  }

  /// A batch's line shows at once, and again straight after each result that is printed.
  void setBatch(std::string text, bool drawNow) {
    const std::lock_guard lock(mutex_);
    inBatch_ = true;
    set(std::move(text));
    if (drawNow && !shown_) draw();
  }

  void hide(bool endsBatch) {
    const std::lock_guard lock(mutex_);
    inBatch_ = inBatch_ && !endsBatch;
    erase();
    text_.clear();
  }

  void printAbove(const std::string& lines) {
    const std::lock_guard lock(mutex_);
    erase();
    std::fputs(lines.c_str(), stderr);
  }

 private:
  void set(std::string text) {
    if (!onTerminal_) return;
    text_ = std::move(text);
    if (redrawer_.joinable()) return;
    start_ = ProgressClock::now();
    redrawer_ = std::thread([this] {
      std::unique_lock lock(mutex_);
      while (!wake_.wait_for(lock, kRedrawInterval, [this] { return stopping_; })) {
        if (shown_ || secondsSince(start_) >= 1) draw();
      }
    });
  }

  void draw() {
    if (text_.empty()) return;
    std::string line = text_;
    if (!inBatch_ && parts_ > 1) appendFormatted(line, ", part {} of {}", part_ + 1, parts_);
    if (!inBatch_) line += "  " + clockTime(secondsSince(start_));
    // A longer line would wrap, and could then not be drawn over.
    const std::size_t columns = os::terminalColumns().value_or(1) - 1;
    std::fputs(formatted("\r{}\x1b[K", line.substr(0, columns)).c_str(), stderr);
    shown_ = true;
  }

  void erase() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
    shown_ = false;
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::thread redrawer_;
  std::string text_;
  ProgressClock::time_point start_;
  int part_ = 0;
  int parts_ = 0;  ///< of the loop that the step is in, if any
  bool onTerminal_ = os::terminalColumns().has_value();
  bool inBatch_ = false;
  bool shown_ = false;
  bool stopping_ = false;
};

StatusLine& statusLine() {
  static StatusLine line;
  return line;
}

}  // namespace

void showLoopsOfThisThread() {
  if (os::terminalColumns()) observeLoops([](int index, int count) { statusLine().setPart(index, count); });
}

void showStep(std::string_view step) { statusLine().setStep(std::string(step)); }

void showStage(std::string_view stage, int index, int count) {
  showStep(formatted("{} Stage {} of {}: {}", progressBar(static_cast<double>(index) / count), index + 1,
                     count, stage));
}

void hideProgress() { statusLine().hide(false); }

void printAboveProgress(const std::string& lines) { statusLine().printAbove(lines); }

BatchProgress::BatchProgress(std::string activity, std::optional<double> total)
    : activity_(std::move(activity)), total_(total) {
  statusLine().setBatch(text(), false);
}

BatchProgress::~BatchProgress() { statusLine().hide(true); }

std::string BatchProgress::text() const {
  const double rate = done_ / std::max(secondsSince(start_), 1e-6);
  if (!total_) return formatted("{} {:.0f}  {:.1f} maps/s", activity_, done_, rate);
  std::string line = formatted("{} {} {:.0f}/{:.0f}", activity_, progressBar(done_ / std::max(*total_, 1.0)),
                               done_, *total_);
  if (done_ > 0)
    appendFormatted(line, "  {:.1f} maps/s  {} left", rate, clockTime(std::max(*total_ - done_, 0.0) / rate));
  return line;
}

void BatchProgress::advance() {
  ++done_;
  statusLine().setBatch(text(), true);
}

}  // namespace mapgen::cli
