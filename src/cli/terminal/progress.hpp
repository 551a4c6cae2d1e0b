#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

// One line on stderr, if that is a terminal, which says what the program is doing. Any thread may call these.
namespace mapgen::cli {

/// Makes the line also count the parts of each parallel loop that this thread runs.
void showLoopsOfThisThread();
/// Names the work that begins now. The line appears once the program has worked for a second.
void showStep(std::string_view step);
/// The same with a bar, for stage `index` of `count`, counted from 0.
void showStage(std::string_view stage, int index, int count);
/// Erases the line until the next step, before a result is printed.
void hideProgress();
/// Prints a message on stderr in place of the line, which then comes back beneath it.
void printAboveProgress(const std::string& lines);

/// While it exists, the line shows a batch's bar, rate and time left in place of any single map's steps.
class BatchProgress {
 public:
  BatchProgress(std::string activity, std::optional<double> total);
  ~BatchProgress();
  BatchProgress(const BatchProgress&) = delete;
  BatchProgress& operator=(const BatchProgress&) = delete;

  /// Counts one more map as done.
  void advance();

 private:
  std::string text() const;

  std::string activity_;
  std::optional<double> total_;
  double done_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace mapgen::cli
