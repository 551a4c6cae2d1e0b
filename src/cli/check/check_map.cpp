#include "cli/arguments/shared_options.hpp"
#include "cli/check/check.hpp"
#include "cli/generate/outcome.hpp"
#include "cli/summary/summary.hpp"
#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "io/map_parts.hpp"
#include "map/compare.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/pipeline/any_map.hpp"
#include "pipeline/kind.hpp"
#include "pipeline/setting_list.hpp"

namespace mapgen::cli {
namespace {

void describeJudgement(Verdict& verdict, const Map& judged) {
  const std::string summary = summaryOf(judged);
  for (const std::string_view line : split(trimmed(summary), '\n')) verdict.lines.emplace_back(line);
  for (const RuleResult& rule : judged.report.rules) {
    const std::string_view failed = rule.hard ? "BROKEN" : "missed";
    verdict.lines.push_back(formatted("{:<6} {}: {}", rule.ok ? "ok" : failed, rule.id, rule.detail));
  }
  verdict.details = Json::object({{"kind", nameOf(judged.kind)},
                                  {"seed", judged.recipe.seed.text()},
                                  {"balanced", judged.report.balanced},
                                  {"metrics", metricsToJson(judged.report)},
                                  {"starts", startsToJson(judged.starts)},
                                  {"rules", *reportToJson(judged.report).find("rules")}});
}

std::string whyNotReproduced(const Map& stored) {
  if (stored.revision == kRevision)
    return "the map is not what its recipe gives; it was changed after it was made";
  return formatted(
      "the map is not what its recipe gives here: it is from revision {} (mapgen {}) and this is revision "
      "{}, "
      "which makes different maps from the same recipe; use that release to reproduce it",
      stored.revision, stored.generatorVersion, kRevision);
}

void reproduce(Verdict& verdict, const Map& stored, FileSource& files, int jobs) {
  for (const char* origin : {"imported", "balanced"}) {
    if (stored.details.find(origin) == nullptr) continue;
    verdict.details.set("reproduced", false);
    verdict.errors.push_back(formatted("this map was {} from another file, so no recipe gives it", origin));
    return;
  }
  const std::unique_ptr<Generator> generator = makeGenerator(stored.recipe.preset, files);
  RunOptions options;
  options.jobs = jobs;
  options.keepStages = false;
  showStep("Making the map again");
  const std::unique_ptr<Run> run = generator->run(stored.recipe.seed, options);
  const std::vector<std::string> differences = compareMaps(stored, *run->map());
  verdict.details.set("reproduced", differences.empty());
  if (!differences.empty()) {
    verdict.errors.push_back(formatted("{}:\n  {}", whyNotReproduced(stored), joined(differences, "\n  ")));
    return;
  }
  verdict.lines.emplace_back("Reproduced: its recipe gives this map again.");
  if (stored.revision != kRevision) {
    verdict.warnings.push_back(
        formatted("it is from revision {} and this is revision {}, where other recipes may "
                  "give other maps",
                  stored.revision, kRevision));
  }
}

/// Judges the map with the values of --set. Returns whether they change the result.
bool judgeByOtherSettings(Map& map, const Arguments& arguments, FileSource& files) {
  const Json before = reportToJson(map.report);
  for (const std::string& assignment : arguments.values("set")) applySetting(map.recipe.preset, assignment);
  try {
    JudgedMap again = judgeMap(map, files);
    map = std::move(again.map);
    return !again.differences.empty() || reportToJson(map.report) != before;
  } catch (const InputError& error) {
    refuseMisplacedKey(map.recipe.preset, error.what());
    throw;
  }
}

}  // namespace

std::optional<Verdict> checkMap(const CheckedFile& file, const Arguments& arguments) {
  if (!file.json) return std::nullopt;
  const bool looksLikeMap = file.json->find("recipe") != nullptr && file.json->find("layers") != nullptr;
  if (!looksLikeMap && valueAt<std::string>(*file.json, "format") != kMapFormat) return std::nullopt;
  showStep("Judging the map");
  const Map stored = mapFromJson(*file.json);
  refuseUnusedFiles(stored.recipe, arguments);
  DiskFiles files = filesFor(stored.recipe, pathOf(file.path), arguments);
  auto [judged, differences] = judgeMap(stored, files);

  Verdict verdict{"map"};
  const bool unmoved = arguments.has("set") && !judgeByOtherSettings(judged, arguments, files);
  describeJudgement(verdict, judged);
  verdict.errors = brokenRules(judged.report, arguments.has("strict"));
  verdict.warnings = warningsOf(judged.report, arguments.has("strict"));
  if (unmoved) verdict.warnings.emplace_back("--set changes nothing in how this map is judged");
  verdict.details.set("differences", Json::listOf(differences));
  if (!differences.empty()) verdict.warnings.push_back(describeDifferences(differences));
  if (arguments.has("reproduce")) reproduce(verdict, stored, files, readJobs(arguments));
  return verdict;
}

}  // namespace mapgen::cli
