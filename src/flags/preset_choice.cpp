#include "flags/preset_choice.hpp"

#include <array>
#include <optional>
#include <span>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/setting_list.hpp"
#include "preset/header.hpp"

namespace mapgen {
namespace {

bool takesFlag(Kind kind, std::string_view flag) {
  return contains(shorthandsOf(kind), flag, &Shorthand::flag);
}

void refuseOtherKindsFlags(Kind kind, const GivenFlags& flags) {
  for (const Shorthand* shorthand : allShorthands()) {
    if (!flags.contains(shorthand->flag) || takesFlag(kind, shorthand->flag)) continue;
    refuse(
        "--{} is for {}, and does not apply to a preset of kind \"{}\"; leave it out, or see `mapgen "
        "presets`",
        shorthand->flag, kindsTaking(shorthand->flag), nameOf(kind));
  }
}

}  // namespace

std::vector<const Shorthand*> allShorthands() {
  std::vector<const Shorthand*> all;
  for (const Kind kind : kAllKinds) {
    for (const Shorthand& shorthand : shorthandsOf(kind)) {
      if (!contains(all, shorthand.flag, &Shorthand::flag)) all.push_back(&shorthand);
    }
  }
  return all;
}

std::string kindsTaking(std::string_view flag) {
  constexpr std::array<std::string_view, 3> kPlurals{"worlds", "boards", "endless maps"};
  std::vector<std::string_view> names;
  for (const Kind kind : kAllKinds) {
    if (takesFlag(kind, flag)) names.push_back(kPlurals[static_cast<int>(kind)]);
  }
  return joined(names, " and ");
}

void applyFlags(Json& preset, const GivenFlags& flags, int stagesDone) {
  const Kind kind = kindOf(preset);
  refuseOtherKindsFlags(kind, flags);
  const std::span<const std::string_view> done = std::span(infoOf(kind).stages).first(stagesDone);
  for (const Shorthand& shorthand : shorthandsOf(kind)) {
    const auto given = flags.find(shorthand.flag);
    if (given == flags.end()) continue;
    const Json* section = contains(done, shorthand.hintsTo) ? preset.find(shorthand.hintsTo) : nullptr;
    const std::optional<Json> unhinted = section != nullptr ? std::optional(*section) : std::nullopt;
    shorthand.apply(preset, given->second);
    if (unhinted) preset.set(shorthand.hintsTo, *unhinted);
  }
  if (const auto settings = flags.find("set"); settings != flags.end()) {
    for (const std::string& assignment : settings->second) applySetting(preset, assignment);
  }
  if (kindOf(preset) != kind) refuse("--set cannot change a preset's kind; choose another with --preset");
}

ChosenPreset choosePreset(const std::string& nameOrFile, const GivenFlags& flags) {
  ChosenPreset chosen{loadPreset(nameOrFile), DiskFiles(pathOf(nameOrFile).parent_path())};
  applyFlags(chosen.preset, flags);
  return chosen;
}

std::unique_ptr<Generator> checkedGenerator(const Json& preset, FileSource& files) {
  try {
    return makeGenerator(preset, files);
  } catch (const InputError& error) {
    refuseMisplacedKey(preset, error.what());
    throw;
  }
}

}  // namespace mapgen
