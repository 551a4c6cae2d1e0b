#include "cli/generate/source.hpp"

#include <algorithm>

#include "cli/arguments/shared_options.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/kind.hpp"

namespace mapgen::cli {
namespace {

/// A flag for files that `stored` records only says where they are, and so is left out.
GivenFlags flagsOf(const Arguments& arguments, const Recipe& stored = {}) {
  GivenFlags flags{{"set", arguments.values("set")}};
  for (const Shorthand* shorthand : allShorthands()) {
    const bool locates = shorthand->namesFiles && contains(stored.files, shorthand->flag, &FileRecord::role);
    if (arguments.has(shorthand->flag) && !locates)
      flags.emplace(shorthand->flag, arguments.values(shorthand->flag));
  }
  return flags;
}

/// The first stage that a top-level setting can change. Unless it is a stage's own section, that is the
/// first.
int firstStageReading(const KindInfo& info, std::string_view key) {
  if (key == "name" || key == "description") return static_cast<int>(info.stages.size());
  for (const auto& [section, stage] : info.otherSections) {
    if (section == key) key = stage;
  }
  if (key == kNoStage) return static_cast<int>(info.stages.size());
  return std::max(indexIn(info.stages, key), 0);
}

void refuseChangesUpTo(int stage, const KindInfo& info, const Json& before, const Json& after) {
  for (const Json* preset : {&before, &after}) {
    for (const auto& [key, value] : JsonView(*preset).members()) {
      const Json* old = before.find(key);
      const Json* changed = after.find(key);
      const int reader = firstStageReading(info, key);
      if (reader > stage || (old != nullptr && changed != nullptr && *old == *changed)) continue;
      refuse("--from: the options change {}, which stage {} has already used; leave that out, or {}",
             inQuotes(key), info.stages[reader],
             reader == 0 ? "make the map anew without --from"
                         : formatted("go on from {}-{}.json", reader, info.stages[reader - 1]));
    }
  }
}

}  // namespace

Source openStageFile(StageFile file, const std::string& path, const Arguments& arguments) {
  Source source;
  const StageFile& stored = source.stored.emplace(std::move(file));
  source.storedPath = pathOf(path);
  const Recipe& recipe = stored.envelope.recipe;
  const KindInfo& info = infoOf(stored.envelope.kind);
  source.storedStage = JsonView(stored.stage, "stage").choice(info.stages);
  if (const auto seed = arguments.text("seed"); seed && Seed::parse(*seed) != recipe.seed) {
    refuse("--seed: {} supplies the seed, {}; to reroll a later stage, use --set STAGE.seed={}", path,
           recipe.seed.text(), *seed);
  }
  source.files = std::make_unique<DiskFiles>(filesFor(recipe, pathOf(path), arguments));
  source.generator = makeGenerator(recipe.preset, *source.files);
  const auto named = arguments.text("preset");
  Json preset = named ? loadPreset(*named) : recipe.preset;
  applyFlags(preset, flagsOf(arguments, recipe), source.storedStage + 1);
  if (preset != recipe.preset) {
    const Json before = source.generator->recipe(recipe.seed).preset;
    source.generator = checkedGenerator(preset, *source.files);
    refuseChangesUpTo(source.storedStage, info, before, source.generator->recipe(recipe.seed).preset);
  }
  if (stored.envelope.revision != kRevision) {
    printWarning(
        formatted("{} is from revision {} and this is revision {}, so its recipe alone will not give "
                  "this map again",
                  path, stored.envelope.revision, kRevision));
  }
  return source;
}

std::vector<OptionGroup> shorthandOptions() {
  std::vector<OptionGroup> groups;
  for (const Shorthand* shorthand : allShorthands()) {
    const std::string title = "For " + kindsTaking(shorthand->flag);
    auto group = std::ranges::find(groups, title, &OptionGroup::title);
    if (group == groups.end()) group = groups.insert(group, {title, {}});
    group->options.push_back(optionOf(*shorthand));
  }
  return groups;
}

ChosenPreset choosePreset(const Arguments& arguments) {
  return mapgen::choosePreset(arguments.text("preset").value_or(std::string(kDefaultPreset)),
                              flagsOf(arguments));
}

Source openSource(const Arguments& arguments) {
  if (const auto path = arguments.text("from"))
    return openStageFile(stageFromJson(parseJson(readOperand(*path), nameOfOperand(*path))), *path,
                         arguments);
  ChosenPreset chosen = choosePreset(arguments);
  Source source;
  source.files = std::make_unique<DiskFiles>(std::move(chosen.files));
  source.generator = checkedGenerator(chosen.preset, *source.files);
  return source;
}

}  // namespace mapgen::cli
