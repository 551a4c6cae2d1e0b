#pragma once

#include <string>
#include <vector>

#include "cli/batch/filter.hpp"
#include "cli/generate/plan.hpp"

namespace mapgen::cli {

/// What became of one seed.
struct Outcome {
  std::string seed;
  Exit status = Exit::done;
  std::optional<Report> report;  ///< none where there is no map
  std::vector<std::string> errors;
  std::string summary;  ///< empty in a batch, and where stdout is for a program
  std::string path;     ///< the folder; empty if nothing was written
  bool kept = true;     ///< by the filter
  bool isSeed = true;   ///< false for a line of stdin that is not one
  bool resumed = false;
  std::vector<StageTime> timings;
  Json starts;  ///< null unless they were asked for
};

struct SeedWork {
  int jobs = 1;
  bool write = true;
  /// A map that fails this is neither drawn nor written. Its run stops as soon as it is sure to fail.
  Filter filter;
};

/// Makes one map and writes its files. A failure becomes part of the outcome.
Outcome processSeed(const Plan& plan, const Seed& seed, const SeedWork& work);

/// One message for each broken hard rule, and with `strict` for each missed balance goal.
std::vector<std::string> brokenRules(const Report& report, bool strict);
/// The report's warnings, and a missed balance goal unless `strict` has made that an error.
std::vector<std::string> warningsOf(const Report& report, bool strict);
/// Prints the summary of a single map, if it has one, and then its warnings and errors.
void printVerdict(const Outcome& outcome, bool strict);

Json outcomeToJson(const Outcome& outcome, bool withTimings);
std::string timingsText(const std::vector<StageTime>& timings);

}  // namespace mapgen::cli
