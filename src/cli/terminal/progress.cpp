#include "cli/terminal/progress.hpp"

#include <algorithm>
#include <cstdio>

#include "core/format.hpp"
#include "os/os.hpp"

namespace mapgen::cli {
namespace {

constexpr int kBarWidth = 20;
constexpr std::chrono::milliseconds kRedrawInterval{100};

/// A longer line would wrap, and could then not be drawn over.
std::size_t usableColumns() { return os::terminalColumns().value_or(1) - 1; }

std::string clockTime(double seconds) {
  constexpr double kDay = 86400;
  if (seconds >= 2 * kDay) return formatted("{:.0f} days", seconds / kDay);
  const int whole = static_cast<int>(seconds);
  return formatted("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::Progress(std::string activity, std::optional<double> total)
    : activity_(std::move(activity)), total_(total), enabled_(os::terminalColumns().has_value()) {}

std::string Progress::line(Clock::time_point now) const {
  const double rate = done_ / std::max(std::chrono::duration<double>(now - start_).count(), 1e-6);
  if (!total_) return formatted("{} {:.0f}  {:.1f} maps/s", activity_, done_, rate);
  const auto filled = static_cast<std::size_t>(kBarWidth * std::min(done_ / *total_, 1.0));
  return formatted("{} [{}{}] {:.0f}/{:.0f}  {:.1f} maps/s  {} left", activity_, std::string(filled, '#'),
                   std::string(kBarWidth - filled, '.'), done_, *total_, rate,
                   clockTime(std::max(*total_ - done_, 0.0) / rate));
}

void Progress::advance() {
  ++done_;
  const Clock::time_point now = Clock::now();
  if (!enabled_ || (shown_ && now - lastDrawn_ < kRedrawInterval)) return;
  std::fputs(formatted("\r{}\x1b[K", line(now).substr(0, usableColumns())).c_str(), stderr);
  shown_ = true;
  lastDrawn_ = now;
}

void Progress::hide() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
  shown_ = false;
}

}  // namespace mapgen::cli
