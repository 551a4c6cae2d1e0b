#include "cli/generate/source.hpp"

#include <algorithm>

#include "cli/arguments/shared_options.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/kind.hpp"
#include "pipeline/setting_list.hpp"
#include "preset/header.hpp"

namespace mapgen::cli {
namespace {

const Shorthand* findShorthand(Kind kind, std::string_view flag) {
  for (const Shorthand& shorthand : infoOf(kind).shorthands) {
    if (shorthand.flag == flag) return &shorthand;
  }
  return nullptr;
}

std::string kindsTaking(std::string_view flag) {
  constexpr std::array<std::string_view, 3> kPlurals{"worlds", "boards", "endless maps"};
  std::vector<std::string_view> names;
  for (const Kind kind : kAllKinds) {
    if (findShorthand(kind, flag) != nullptr) names.push_back(kPlurals[static_cast<int>(kind)]);
  }
  return joined(names, " and ");
}

void refuseOtherKindsFlags(Kind kind, const Arguments& arguments) {
  for (const Kind other : kAllKinds) {
    for (const Shorthand& shorthand : infoOf(other).shorthands) {
      if (!arguments.has(shorthand.flag) || findShorthand(kind, shorthand.flag) != nullptr) continue;
      refuse(
          "--{} is for {}, and does not apply to a preset of kind \"{}\"; leave it out, or see `mapgen "
          "presets`",
          shorthand.flag, kindsTaking(shorthand.flag), nameOf(kind));
    }
  }
}

/// The kind's flags in their own order, then each --set. A flag for files that `stored` records only says
/// where they are.
void applyOptions(Json& preset, const Arguments& arguments, const Recipe* stored, int storedStage = -1) {
  const Kind kind = kindOf(preset);
  refuseOtherKindsFlags(kind, arguments);
  for (const Shorthand& shorthand : infoOf(kind).shorthands) {
    const bool locates = stored != nullptr && shorthand.namesFiles && usesRole(*stored, shorthand.flag);
    if (!arguments.has(shorthand.flag) || locates) continue;
    const std::span<const std::string_view> done = std::span(infoOf(kind).stages).first(storedStage + 1);
    const Json* section = std::find(done.begin(), done.end(), shorthand.hintsTo) != done.end()
                              ? preset.find(shorthand.hintsTo)
                              : nullptr;
    const std::optional<Json> unhinted = section != nullptr ? std::optional(*section) : std::nullopt;
    shorthand.apply(preset, arguments.values(shorthand.flag));
    if (unhinted) preset.set(shorthand.hintsTo, *unhinted);
  }
  for (const std::string& assignment : arguments.values("set")) applySetting(preset, assignment);
  if (kindOf(preset) != kind) refuse("--set cannot change a preset's kind; choose another with --preset");
}

/// The first stage that a top-level setting can change. Unless it is a stage's own section, that is the
/// first.
int firstStageReading(const KindInfo& info, std::string_view key) {
  if (key == "name" || key == "description") return static_cast<int>(info.stages.size());
  for (const auto& [section, stage] : info.otherSections) {
    if (section == key) key = stage;
  }
  const auto found = std::find(info.stages.begin(), info.stages.end(), key);
  return found == info.stages.end() ? 0 : static_cast<int>(found - info.stages.begin());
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

std::unique_ptr<Generator> checkedGenerator(const Json& preset, FileSource& files) {
  try {
    return makeGenerator(preset, files);
  } catch (const InputError& error) {
    refuseMisplacedKey(preset, error.what());
    throw;
  }
}

}  // namespace

Source openStageFile(StageFile file, const std::string& path, const Arguments& arguments) {
  Source source;
  const StageFile& stored = source.stored.emplace(std::move(file));
  source.storedPath = path;
  const Recipe& recipe = stored.envelope.recipe;
  const KindInfo& info = infoOf(stored.envelope.kind);
  source.storedStage = JsonView(stored.stage, "stage").choice(info.stages);
  if (const auto seed = arguments.text("seed"); seed && Seed::parse(*seed) != recipe.seed) {
    refuse("--seed: {} supplies the seed, {}; to reroll a later stage, use --set STAGE.seed={}", path,
           recipe.seed.text(), *seed);
  }
  source.files = std::make_unique<DiskFiles>(filesFor(recipe, path, arguments));
  source.generator = makeGenerator(recipe.preset, *source.files);
  const auto named = arguments.text("preset");
  Json preset = named ? loadPreset(*named) : recipe.preset;
  applyOptions(preset, arguments, &recipe, source.storedStage);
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
  std::vector<std::string_view> seen;
  for (const Kind kind : kAllKinds) {
    for (const Shorthand& shorthand : infoOf(kind).shorthands) {
      if (std::find(seen.begin(), seen.end(), shorthand.flag) != seen.end()) continue;
      seen.push_back(shorthand.flag);
      const std::string title = "For " + kindsTaking(shorthand.flag);
      auto group = std::find_if(groups.begin(), groups.end(),
                                [&](const OptionGroup& other) { return other.title == title; });
      if (group == groups.end()) group = groups.insert(group, {title, {}});
      group->options.push_back({std::string(shorthand.flag), std::string(shorthand.valueName),
                                std::string(shorthand.help), shorthand.repeatable});
    }
  }
  return groups;
}

ChosenPreset choosePreset(const Arguments& arguments) {
  const std::string name = arguments.text("preset").value_or("continents");
  ChosenPreset chosen{loadPreset(name), DiskFiles(std::filesystem::path(name).parent_path())};
  applyOptions(chosen.preset, arguments, nullptr);
  return chosen;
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
