#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/terminal/console.hpp"
#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/kind.hpp"

namespace mapgen::cli {
namespace {

/// The words that may follow an option. Where none fits, bash offers file names.
std::string completionsOf(const Option& option) {
  if (option.flag == "preset") return joined(builtInPresets(), " ");
  std::vector<std::string_view> words;
  if (option.flag == "until") {
    for (const Kind kind : kAllKinds) append(words, infoOf(kind).stages);
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
  } else {
    words = split(option.valueName, '|');
    std::erase_if(words, [](std::string_view word) { return word != lowerCase(word); });
  }
  return joined(words, " ");
}

std::string completionsOfOperands(const Command& command) {
  if (command.name == "presets") return joined(builtInPresets(), " ");
  return command.name == "schema" ? joined(kKindNames, " ") + " map" : "";
}

std::string completionCase(const Command& command) {
  std::vector<std::string> flags;
  std::string values;
  for (const Option& option : command.options()) {
    flags.push_back("--" + option.flag);
    if (!option.valueName.empty())
      values += formatted("        --{}) words='{}' ;;\n", option.flag, completionsOf(option));
  }
  return formatted(
      "    {})\n      case $previous in\n{}"
      "        *) if [[ $current == -* ]]; then words='{}'; else words='{}'; fi ;;\n      esac ;;\n",
      command.name.empty() ? "*" : command.name, values, joined(flags, " "), completionsOfOperands(command));
}

std::string completionScript() {
  std::vector<std::string> names;
  std::string cases;
  for (const Command& command : allCommands()) {
    if (command.name.empty()) continue;
    names.push_back(command.name);
    cases += completionCase(command);
  }
  return fillEmbedded(
      "src/cli/commands/completion.bash",
      {{"cases", cases + completionCase(allCommands().front())}, {"commands", joined(names, " ")}});
}

}  // namespace

Command completionCommand() {
  return {.name = "completion",
          .summary = "Print the completion script for bash.",
          .examples = {"source <(mapgen completion)"},
          .run = [](const Arguments& arguments) { return printDocument(completionScript(), arguments); }};
}

}  // namespace mapgen::cli
