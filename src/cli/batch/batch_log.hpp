#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/generate/outcome.hpp"

namespace mapgen::cli {

/// Prints a batch's results and problems as they come, and its totals at the end.
class BatchLog {
 public:
  /// Lines for people show `metrics`, and the two spreads.
  BatchLog(const Plan& plan, std::vector<std::string> metrics);

  /// Counts a seed that was tried, and reports its errors.
  void noteTried(const Outcome& outcome);
  /// Reports the errors of a seed that was already counted.
  void noteErrors(const Outcome& outcome);
  /// Prints the line and the warnings of a map that was kept.
  void printKept(const Outcome& outcome);
  Exit finish() const;

 private:
  std::string resultLine(const Outcome& outcome) const;

  const Plan& plan_;
  std::vector<std::string> metrics_;
  std::vector<std::string> lastWarnings_;
  std::vector<StageTime> timeTotals_;
  std::uint64_t tried_ = 0;
  std::uint64_t kept_ = 0;
  std::uint64_t failed_ = 0;
  std::uint64_t resumed_ = 0;
  std::uint64_t unbalanced_ = 0;
  Exit status_ = Exit::done;
};

}  // namespace mapgen::cli
