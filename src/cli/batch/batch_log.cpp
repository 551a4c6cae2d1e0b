#include "cli/batch/batch_log.hpp"

#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::cli {

BatchLog::BatchLog(const Plan& plan, std::vector<std::string> metrics) : plan_(plan) {
  metrics.insert(metrics.end(), {"value_spread", "room_spread"});
  for (std::string& name : metrics) {
    if (!contains(metrics_, name)) metrics_.push_back(std::move(name));
  }
}

void BatchLog::noteTried(const Outcome& outcome) {
  ++tried_;
  if (outcome.resumed) ++resumed_;
  for (const StageTime& time : outcome.timings) {
    if (StageTime* total = findBy(timeTotals_, time.stage, &StageTime::stage)) {
      total->duration += time.duration;
    } else {
      timeTotals_.push_back(time);
    }
  }
  noteErrors(outcome);
}

void BatchLog::noteErrors(const Outcome& outcome) {
  if (outcome.status == Exit::done) return;
  ++failed_;
  status_ = worseOf(status_, outcome.status);
  for (const std::string& error : outcome.errors) printError(formatted("seed {}: {}", outcome.seed, error));
}

std::string BatchLog::resultLine(const Outcome& outcome) const {
  const bool unbalanced = outcome.report && !outcome.report->balanced;
  const std::string_view state = outcome.status != Exit::done ? "failed" : unbalanced ? "unbalanced" : "ok";
  std::string line = formatted("{:<8} {:<10}", outcome.seed, state);
  for (const std::string& name : metrics_) {
    if (const auto value = outcome.report ? outcome.report->metric(name) : std::nullopt)
      line += formatted(" {}={:<9.6g}", name, *value);
  }
  line += " " + outcome.path;
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

void BatchLog::printKept(const Outcome& outcome) {
  ++kept_;
  if (outcome.report) {
    if (!outcome.report->balanced) ++unbalanced_;
    // A warning that follows from the preset would otherwise come with every seed.
    for (const std::string& warning : outcome.report->warnings) {
      if (!contains(lastWarnings_, warning)) printWarning(formatted("seed {}: {}", outcome.seed, warning));
    }
    lastWarnings_ = outcome.report->warnings;
  }
  if (plan_.json) {
    printJsonLine(outcomeToJson(outcome, plan_.timings));
  } else {
    printText(resultLine(outcome));
  }
}

Exit BatchLog::finish() const {
  if (plan_.timings && tried_ > resumed_) {
    std::vector<StageTime> means = timeTotals_;
    for (StageTime& time : means) time.duration /= static_cast<double>(tried_ - resumed_);
    printNote("Timings, as means over the seeds:\n" + timingsText(means));
  }
  std::string remarks;
  if (kept_ != tried_) remarks += formatted(", {} kept", kept_);
  if (resumed_ > 0) remarks += formatted(", {} already complete", resumed_);
  if (unbalanced_ > 0) remarks += formatted(", {} with a balance goal missed", unbalanced_);
  if (failed_ > 0) remarks += formatted(", {} failed", failed_);
  if (!remarks.empty() || tried_ == 0)
    printNote(formatted("mapgen: {}{}", counted(static_cast<std::int64_t>(tried_), "seed"), remarks));
  return status_;
}

}  // namespace mapgen::cli
