#include "cli/arguments/help.hpp"
#include "cli/commands/commands.hpp"
#include "cli/generate/source.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "pipeline/setting_list.hpp"

namespace mapgen::cli {
namespace {

constexpr std::size_t kLongestValueShown = 60;

std::string headingOf(const Setting& setting) {
  const std::string value = toText(setting.value, JsonLayout::line);
  const bool shown = !setting.value.isNull() && value.size() <= kLongestValueShown;
  return formatted("{}{}\n", setting.path, shown ? " = " + value : "");
}

/// A setting that stands in several places, as those of a rule do, is described once.
void printByMeaning(std::vector<Setting> settings) {
  while (!settings.empty()) {
    const Setting first = settings.front();
    const auto keyOf = [](const Setting& setting) { return split(setting.path, '.').back(); };
    const auto same = [&](const Setting& other) {
      return other.help == first.help && other.range == first.range && keyOf(other) == keyOf(first);
    };
    std::string text;
    for (const Setting& setting : settings) text += same(setting) ? headingOf(setting) : "";
    printText(text + indented(trimmed(formatted("{} ({})", first.help, first.range))));
    std::erase_if(settings, same);
  }
}

Exit runSettings(const Arguments& arguments) {
  const Source source = openSource(arguments);
  const std::string words = joined(arguments.operands, " ");
  const std::vector<Setting> found = findSettings(source.generator->recipe(Seed()).preset, words);
  if (found.empty()) {
    refuse("no setting of kind \"{}\" mentions {}; try another word, or another kind's --preset",
           nameOf(source.generator->kind()), inQuotes(words));
  }
  if (!arguments.has("json")) {
    printByMeaning(found);
    return Exit::done;
  }
  for (const Setting& setting : found) {
    printJsonLine(Json::object({{"path", setting.path},
                                {"range", setting.range},
                                {"default", setting.value},
                                {"help", setting.help}}));
  }
  return Exit::done;
}

}  // namespace

Command settingsCommand() {
  return {
      .name = "settings",
      .usage = "[WORD...] [options]",
      .summary = "Find settings by a word, with their paths, ranges and defaults.",
      .mostOperands = Command::kAnyNumber,
      .groups = {{"Settings",
                  {{"preset", "NAME|FILE", "Whose settings and values to show; continents by default."}}}},
      .examples = {"mapgen settings sea level", "mapgen settings --preset board capital"},
      .run = runSettings};
}

}  // namespace mapgen::cli
