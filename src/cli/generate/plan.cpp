#include "cli/generate/plan.hpp"

#include <random>

#include "cli/arguments/shared_options.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "pipeline/kind.hpp"

namespace mapgen::cli {
namespace {

std::vector<std::string> withPictureFlags(std::vector<std::string> flags) {
  append(flags, transformed(pictureOptions().options, &Option::flag));
  return flags;
}

void checkSeedOptions(const Arguments& arguments) {
  arguments.refuseTogether("seed", "seeds", "one makes a single map and the other a batch");
  arguments.refuseTogether("from", "seeds", "a stage file supplies its own seed");
  for (const std::string_view flag : {"where", "sort", "top", "shard"}) {
    if (arguments.has(flag) && !arguments.has("seeds"))
      refuse("--{} chooses among many maps; add a range such as --seeds 1..1000", flag);
  }
}

void checkPictureFits(const Plan& plan) {
  const KindInfo& info = infoOf(plan.generator().kind());
  if (plan.drawsMap() && plan.picture.width != 0 && info.checkPictureSize != nullptr)
    info.checkPictureSize(plan.generator().recipe(Seed()).preset, plan.picture);
}

void checkEarlyStop(const Arguments& arguments, const Plan& plan) {
  const std::string_view stage = plan.generator().stages()[plan.lastStage];
  const auto refuseIf = [stage](bool given, std::string_view option) {
    if (given)
      refuse("--{} needs the finished map, which --until {} stops before; leave one out", option, stage);
  };
  refuseIf(plan.toStdout, "out -");
  refuseIf(plan.write == WriteLevel::map, "write map");
  refuseIf(plan.write == WriteLevel::json, "write json");
  for (const std::string& flag : withPictureFlags({"where", "sort", "strict", "with-starts"}))
    refuseIf(arguments.has(flag), flag);
  if (plan.lastStage < plan.source.storedStage) {
    refuse("--until {}: the file of --from is already past that stage; name a later one", stage);
  }
}

}  // namespace

WriteLevel readWriteLevel(const Arguments& arguments) {
  return static_cast<WriteLevel>(arguments.choice("write", {"all", "map", "json", "none"}).value_or(0));
}

void checkStdoutOptions(const Arguments& arguments, WriteLevel write) {
  for (const std::string& flag : withPictureFlags({"json", "seeds", "resume"})) {
    if (arguments.has(flag))
      refuse("--{} cannot go with --out -, which prints one map.json and nothing else; leave one out", flag);
  }
  if (arguments.has("write") && write != WriteLevel::json)
    refuse("--write cannot go with --out -, which writes no file; leave one out");
}

std::filesystem::path Plan::folderFor(const Recipe& recipe) const {
  if (out && !batch) return *out;
  const std::string name = safeFileName(JsonView(recipe.preset).at("name").text());
  return out.value_or("maps") / pathOf(name + "-" + safeFileName(recipe.seed.text()));
}

Plan readPlan(const Arguments& arguments) {
  checkSeedOptions(arguments);
  Plan plan;
  plan.write = readWriteLevel(arguments);
  if (const auto out = arguments.text("out")) plan.out = pathOf(*out);
  plan.picture = readPictureOptions(arguments);
  plan.ifEdited = readIfEdited(arguments);
  plan.jobs = readJobs(arguments);
  plan.batch = arguments.has("seeds");
  plan.toStdout = plan.out == "-";
  plan.json = arguments.has("json");
  plan.strict = arguments.has("strict");
  plan.resume = arguments.has("resume");
  plan.timings = arguments.has("timings");
  plan.withStarts = arguments.has("with-starts");
  if (plan.withStarts && !plan.json) refuse("--with-starts adds to the results of --json; add that");
  if (plan.toStdout) checkStdoutOptions(arguments, plan.write);
  if (plan.resume && plan.write == WriteLevel::none)
    refuse("--resume looks for files, and --write none makes none; leave one out");

  plan.source = openSource(arguments);
  const KindInfo& info = infoOf(plan.generator().kind());
  plan.lastStage = arguments.choice("until", info.stages).value_or(static_cast<int>(info.stages.size()) - 1);
  if (!plan.reachesMap()) checkEarlyStop(arguments, plan);
  info.checkPicture(plan.picture);
  checkPictureFits(plan);
  stopNotingInputs();  // --resume reads the very maps that it may replace.
  return plan;
}

Seed chooseSeed(const Arguments& arguments, const Source& source) {
  if (source.stored) return source.stored->envelope.recipe.seed;
  if (const auto text = arguments.text("seed")) {
    Seed given = Seed::parse(*text);
    if (trimmed(*text) != *text) {
      printWarning(formatted("the seed {} ends in a space, so it gives another map than {}", inQuotes(*text),
                             inQuotes(trimmed(*text))));
    }
    return given;
  }
  // 32 bits are short enough to read out and type again.
  Seed seed(std::random_device{}());
  printNote(formatted("mapgen: random seed {0}; --seed {0} makes this map again", seed.text()));
  return seed;
}

}  // namespace mapgen::cli
