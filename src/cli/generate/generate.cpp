#include <array>

#include "cli/arguments/shared_options.hpp"
#include "cli/batch/batch.hpp"
#include "cli/commands/commands.hpp"
#include "cli/generate/other_modes.hpp"
#include "cli/generate/outcome.hpp"
#include "cli/summary/summary.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"

namespace mapgen::cli {
namespace {

void printSingleResult(const Plan& plan, const Outcome& outcome) {
  if (plan.json) {
    printJsonLine(outcomeToJson(outcome, plan.timings));
    return;
  }
  if (!plan.reachesMap() && outcome.status == Exit::done)
    printText(
        formatted("Seed {}: stopped after {}", outcome.seed, plan.generator().stages()[plan.lastStage]));
  if (plan.generator().kind() == Kind::world && outcome.report && !outcome.report->balanced)
    printText("\nFor a fairer map, try another --seed, a larger --size or fewer --players.");
  if (outcome.path.empty()) return;
  printText(formatted("{}{} {}", outcome.summary.empty() ? "" : "\n",
                      outcome.resumed ? "Already complete:" : "Wrote", outcome.path));
  if (plan.reachesMap()) printText(nextStep(outcome.path, plan.write != WriteLevel::json));
}

Exit makeOneMap(const Plan& plan, const Seed& seed) {
  const Outcome outcome = processSeed(plan, seed, {plan.jobs});
  if (outcome.status == Exit::badInput) throw InputError(outcome.errors.back());
  printVerdict(outcome, plan.strict);
  if (!plan.toStdout) printSingleResult(plan, outcome);
  if (plan.timings) printNote("Timings:\n" + timingsText(outcome.timings));
  return outcome.status;
}

Exit runGenerate(const Arguments& arguments) {
  if (arguments.has("list-modifiers")) return printModifiers(arguments);
  if (arguments.has("stream")) return runStream(arguments);
  const Plan plan = readPlan(arguments);
  return plan.batch ? runBatch(plan, arguments) : makeOneMap(plan, chooseSeed(arguments, plan.source));
}

OptionGroup recipeOptions() {
  return {"Recipe",
          {{"preset", "NAME|FILE", "A built-in preset or a JSON file; continents by default."},
           {"seed", "S",
            "The same seed gives the same map; random by default. It is a number up to 2^64-1, or text that "
            "starts with a letter."},
           {"set", "PATH=VALUE", "Change any setting of the preset, such as tiles.seed=9. Repeatable.", true},
           {"from", "FILE", "Go on from a stage's JSON file, which supplies the recipe."},
           {"until", "STAGE", "Stop after this stage."}}};
}

OptionGroup outputOptions() {
  return {
      "Output",
      {{"out", "DIR",
        "The map's folder; maps/<preset>-<seed> by default. With --seeds, the parent of those folders. "
        "With -, print map.json and write no file."},
       {"write", "all|map|json|none", "Every file (the default), map.json and map.png, map.json, or none."},
       {"resume", "", "Skip a map whose folder is already complete for the same recipe."},
       forceOption(),
       strictOption(),
       {"with-starts", "", "Add each map's starts to its --json result."},
       {"timings", "", "Show how long each stage took."},
       jobsOption()}};
}

}  // namespace

Command generateCommand() {
  Command command;
  command.usage = "[--preset NAME|FILE] [--seed S | --seeds A..B] [options]";
  command.summary = "Make natural, fair and reproducible maps for strategy games.";
  command.groups = {recipeOptions()};
  append(command.groups, shorthandOptions());
  findBy(command.groups, "For boards", &OptionGroup::title)
      ->options.push_back({"list-modifiers", "",
                           "Show every step of --modifier for these settings, and why any is impossible."});
  findBy(command.groups, "For endless maps", &OptionGroup::title)
      ->options.push_back(
          {"stream", "", "Read positions from stdin, and print load and unload events as JSON lines."});
  append(command.groups, std::array{outputOptions(), batchOptions(), pictureOptions()});
  command.examples = {
      "mapgen --preset continents --seed 42              # a world, in maps/continents-42",
      "mapgen --preset pangaea --size small --players 6 --out my-map",
      "mapgen --preset board --players 3 --shape freeform --holes low",
      "mapgen --preset endless --window -200,-100,512x384",
      "mapgen presets                                    # what else there is",
      "mapgen settings sea                               # find a setting, and then:",
      "mapgen --set landmasses.sea_level=0.3",
      "mapgen --seeds 1..2000 --teams 4v4 --sort value_spread --top 5 --write map",
      "mapgen --from my-map/stages/5-hexes.json --set tiles.seed=9 --out rerolled",
      "mapgen render my-map/map.json --out my-map.html   # or .png, or .svg",
      "mapgen export my-map/map.json --to tiled --out my-map.tmj",
      "mapgen import duel.map --out duel                 # judge another program's map",
      "mapgen check my-map/map.json                      # is it fair?",
  };
  command.run = runGenerate;
  return command;
}

}  // namespace mapgen::cli
