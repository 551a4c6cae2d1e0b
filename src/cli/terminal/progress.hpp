#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace mapgen::cli {

/// A bar with the rate and the time left, on stderr, if that is a terminal. One thread may use it at a time.
class Progress {
 public:
  Progress(std::string activity, std::optional<double> total);
  ~Progress() { hide(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Counts one more as done.
  void advance();
  /// Takes the bar off its line, to make way for other output.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  std::string line(Clock::time_point now) const;

  std::string activity_;
  std::optional<double> total_;
  bool enabled_;
  bool shown_ = false;
  double done_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point lastDrawn_;
};

}  // namespace mapgen::cli
