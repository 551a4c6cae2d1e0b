#include "cli/check/check.hpp"

#include "cli/arguments/shared_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/generate/outcome.hpp"
#include "cli/generate/source.hpp"
#include "cli/terminal/console.hpp"
#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "io/map_parts.hpp"
#include "mapgen/io/preset_file.hpp"

namespace mapgen::cli {
namespace {

std::optional<Verdict> checkStageFile(const CheckedFile& file, const Arguments& arguments) {
  if (!file.json || valueAt<std::string>(*file.json, "format") != kStageFormat) return std::nullopt;
  const Source source = openStageFile(stageFromJson(*file.json), file.path, arguments);
  if (!source.stored) return std::nullopt;
  const Seed& seed = source.stored->envelope.recipe.seed;
  const std::unique_ptr<Run> run =
      source.generator->run(seed, {source.storedStage, Resume{source.storedStage, &source.stored->data}});
  const std::string_view stage = source.generator->stages()[source.storedStage];
  Verdict verdict{"stage"};
  verdict.lines = {formatted("stage {} of seed {}", stage, seed.text())};
  verdict.details = Json::object({{"stage", stage}, {"seed", seed.text()}});
  if (const Map* map = run->map()) {
    verdict.errors = brokenRules(map->report, arguments.has("strict"));
    verdict.warnings = warningsOf(map->report, arguments.has("strict"));
  }
  return verdict;
}

Verdict checkPreset(const std::string& nameOrFile, const Arguments& arguments) {
  const Arguments naming{{{"preset", {nameOrFile}}, {"set", arguments.values("set")}}};
  const std::string_view kind = nameOf(openSource(naming).generator->kind());
  Verdict verdict{"preset"};
  verdict.lines = {formatted("kind {}; every setting is known and in range", kind)};
  verdict.details.set("kind", kind);
  return verdict;
}

/// These are tried in order. A JSON file that none of them recognises is judged as a preset.
constexpr Checker kCheckers[] = {checkMap, checkStageFile, checkTileset, checkBiomes};

CheckedFile openForCheck(const std::string& path) {
  CheckedFile file{path, readOperand(path), {}};
  std::string text = decodeText(file.bytes, nameOfOperand(path));
  if (!isXml(text)) file.json = parseJson(std::move(text), nameOfOperand(path));
  return file;
}

Verdict judgeFile(const std::string& path, const Arguments& arguments) {
  if (contains(builtInPresets(), path)) return checkPreset(path, arguments);
  const std::filesystem::path manifest = pathOf(path) / "mod.json";
  std::error_code ignored;
  const CheckedFile file =
      openForCheck(std::filesystem::exists(manifest, ignored) ? manifest.string() : mapPathOf(path));
  for (const Checker checker : kCheckers) {
    if (std::optional<Verdict> verdict = checker(file, arguments)) return std::move(*verdict);
  }
  if (path == kStandardStream)
    refuse("stdin: not a map, stage file, biome file or tileset; give a preset as a file");
  if (!file.json) refuse("{}: not a preset, map, biome file or tileset that mapgen reads", path);
  return checkPreset(path, arguments);
}

Verdict verdictOn(const std::string& path, const Arguments& arguments) {
  try {
    Verdict verdict = judgeFile(path, arguments);
    if (arguments.has("reproduce") && verdict.type != "map")
      refuse("{}: --reproduce needs a map.json, and this is a {} file", path, verdict.type);
    if (arguments.has("set") && verdict.type != "map" && verdict.type != "preset")
      refuse("{}: --set needs a map.json or a preset, and this is a {} file", path, verdict.type);
    for (const std::string_view flag : {"subset", "colours"}) {
      if (arguments.has(flag) && verdict.type != "tileset")
        refuse("{}: --{} needs a tileset, and this is a {} file", path, flag, verdict.type);
    }
    if (!verdict.errors.empty()) verdict.status = Exit::ruleBroken;
    for (std::string& error : verdict.errors) error = formatted("{}: {}", path, error);
    return verdict;
  } catch (...) {
    const Failure failure = currentFailure();
    return {.status = failure.status, .errors = {failure.message}};
  }
}

void printCheck(const std::string& path, const Verdict& verdict, bool asJson) {
  if (asJson) {
    printJsonLine(withMembers(Json::object({{"path", path},
                                            {"type", verdict.type.empty() ? Json() : Json(verdict.type)},
                                            {"ok", verdict.status == Exit::done},
                                            {"errors", Json::listOf(verdict.errors)},
                                            {"warnings", Json::listOf(verdict.warnings)}}),
                              verdict.details));
  } else if (!verdict.type.empty()) {
    printText(formatted("{}: {} ({})", path, verdict.status == Exit::done ? "ok" : "FAILED", verdict.type));
    for (const std::string& line : verdict.lines) printText("  " + line);
  }
  for (const std::string& warning : verdict.warnings) printWarning(formatted("{}: {}", path, warning));
  for (const std::string& error : verdict.errors) printError(error);
}

Exit runCheck(const Arguments& arguments) {
  arguments.refuseTogether("set", "reproduce", "only its own recipe can give a map again");
  Exit status = Exit::done;
  for (const std::string& path : arguments.operands) {
    const Verdict verdict = verdictOn(path, arguments);
    printCheck(path, verdict, arguments.has("json"));
    status = worseOf(status, verdict.status);
  }
  return status;
}

}  // namespace

Command checkCommand() {
  return {.name = "check",
          .usage = "FILE... [options]",
          .summary = "Judge a preset, map, stage file, biome file or tileset.",
          .leastOperands = 1,
          .mostOperands = Command::kAnyNumber,
          .groups = {{"For maps",
                      {{"reproduce", "", "Also make the map again from its recipe, and compare."},
                       {"set", "PATH=VALUE",
                        "Judge by another value than the recipe's, such as a goal. Repeatable.", true},
                       strictOption(),
                       jobsOption()}},
                     {"For tilesets",
                      {{"subset", "NAME", "Judge one subset or Wang set."},
                       {"colours", "NAME,...", "Judge only these colours of a Wang set."}}},
                     outsideFileOptions()},
          .examples = {"mapgen check my-preset.json", "mapgen check maps/continents-42/map.json --reproduce"},
          .run = runCheck};
}

}  // namespace mapgen::cli
