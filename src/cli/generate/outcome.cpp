#include "cli/generate/outcome.hpp"

#include "cli/files/map_folder.hpp"
#include "cli/summary/summary.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "io/map_parts.hpp"
#include "map/queries.hpp"
#include "mapgen/io/map_file.hpp"
#include "render/overlays/labels.hpp"

namespace mapgen::cli {
namespace {

std::string missedBalance(const Report& report, bool withDetails = true) {
  std::vector<std::string> goals;
  for (const RuleResult& rule : report.rules) {
    if (!rule.hard && !rule.ok)
      goals.push_back(withDetails ? formatted("{} ({})", rule.id, rule.detail) : rule.id);
  }
  return "a balance goal is missed" + (goals.empty() ? "" : ": " + joined(goals, "; "));
}

void takeReport(Outcome& outcome, const Map& map, const Plan& plan, const SeedWork& work) {
  Report& report = outcome.report.emplace(map.report);
  if (plan.withStarts) outcome.starts = startsToJson(map.starts);
  if (plan.drawsMap()) {
    if (const auto warning = unshownLabelsWarning(map)) report.warnings.push_back(*warning);
  }
  outcome.errors = brokenRules(report, plan.strict);
  if (!outcome.errors.empty()) outcome.status = Exit::ruleBroken;
  outcome.kept = !work.filter.passes || work.filter.passes(report);
}

bool resumeFromFolder(Outcome& outcome, const Plan& plan, const Recipe& recipe, const SeedWork& work) {
  const std::optional<Map> map = findCompleteMap(plan, recipe);
  if (!map) return false;
  if (plan.reachesMap()) takeReport(outcome, *map, plan, work);
  outcome.path = plan.folderFor(recipe).string();
  outcome.resumed = true;
  return true;
}

void makeAndWrite(Outcome& outcome, const Plan& plan, const Seed& seed, const SeedWork& work) {
  if (plan.resume && resumeFromFolder(outcome, plan, plan.generator().recipe(seed), work)) return;
  const bool writes = work.write && plan.write != WriteLevel::none && !plan.toStdout;
  if (writes) checkMapFolder(plan, plan.generator().recipe(seed));
  RunOptions options;
  options.keepStages = (writes && plan.write == WriteLevel::all) || !plan.reachesMap();
  options.lastStage = plan.lastStage;
  options.jobs = work.jobs;
  options.worthFinishing = work.filter.mayPass;
  options.onStage = [stages = plan.generator().stages()](int stage) {
    showStage(stages[stage], stage, static_cast<int>(stages.size()));
  };
  if (plan.source.stored) options.resume = Resume{plan.source.storedStage, &plan.source.stored->data};
  std::unique_ptr<Run> run;  // It must outlive the previews.
  PreviewFiles previews(plan.generator());
  if (writes && plan.write == WriteLevel::all && work.jobs > 1 && !plan.batch &&
      plan.generator().kind() == Kind::world)
    previews.drawDuring(options);
  run = plan.generator().run(seed, options);
  outcome.timings = run->timings;
  if (const Map* map = run->map()) {
    takeReport(outcome, *map, plan, work);
    if (!plan.batch && !plan.json && !plan.toStdout) outcome.summary = summaryOf(*map);
  }
  if (plan.toStdout) {
    printJsonDocument(mapToJson(*run->map()));
  } else if (outcome.kept && writes) {
    const Recipe recipe = plan.generator().recipe(seed);
    append(outcome.timings, writeMapFolder(plan, recipe, *run, previews, work.jobs));
    outcome.path = plan.folderFor(recipe).string();
  }
}

}  // namespace

Outcome processSeed(const Plan& plan, const Seed& seed, const SeedWork& work) {
  Outcome outcome;
  outcome.seed = seed.text();
  outcome.kept = !work.filter.passes;
  try {
    makeAndWrite(outcome, plan, seed, work);
  } catch (...) {
    Failure failure = currentFailure();
    outcome.status = failure.status;
    outcome.errors.push_back(std::move(failure.message));
  }
  return outcome;
}

std::vector<std::string> brokenRules(const Report& report, bool strict) {
  std::vector<std::string> messages = brokenHardRules(report);
  if (strict && !report.balanced) messages.push_back("--strict: " + missedBalance(report));
  return messages;
}

std::vector<std::string> warningsOf(const Report& report, bool strict) {
  std::vector<std::string> messages = report.warnings;
  if (!strict && !report.balanced) messages.push_back(missedBalance(report));
  return messages;
}

void printVerdict(const Outcome& outcome, bool strict) {
  if (!outcome.summary.empty()) printText(outcome.summary);
  if (outcome.report) {
    for (const std::string& warning : outcome.report->warnings) printWarning(warning);
    if (!strict && !outcome.report->balanced)
      printWarning(missedBalance(*outcome.report, outcome.summary.empty()));
  }
  for (const std::string& error : outcome.errors) printError(error);
}

Json outcomeToJson(const Outcome& outcome, bool withTimings) {
  Json line = Json::object({{"seed", outcome.seed},
                            {"ok", outcome.status == Exit::done},
                            {"balanced", outcome.report && outcome.report->balanced},
                            {"path", outcome.path.empty() ? Json() : Json(outcome.path)},
                            {"metrics", outcome.report ? metricsToJson(*outcome.report) : Json::object()}});
  if (!outcome.starts.isNull()) line.set("starts", outcome.starts);
  if (!outcome.errors.empty()) line.set("error", joined(outcome.errors, "; "));
  if (withTimings) {
    Json& timings = line.set("timings", Json::object());
    for (const StageTime& time : outcome.timings) timings.set(time.stage, roundTo(time.duration.count(), 3));
  }
  return line;
}

std::string timingsText(const std::vector<StageTime>& timings) {
  std::string text;
  double total = 0;
  for (const StageTime& time : timings) {
    text += formatted("  {:<12}{:>10.2f} ms\n", time.stage, time.duration.count());
    total += time.duration.count();
  }
  return text + formatted("  {:<12}{:>10.2f} ms\n", "total", total);
}

}  // namespace mapgen::cli
