#include <algorithm>

#include "cli/arguments/shared_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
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
    for (const Kind kind : kAllKinds)
      words.insert(words.end(), infoOf(kind).stages.begin(), infoOf(kind).stages.end());
    std::sort(words.begin(), words.end());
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
  return formatted(R"(# Bash completion for mapgen, printed by `mapgen completion`.
_mapgen() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words
  case ${{COMP_WORDS[1]}} in
{}{}  esac
  if ((COMP_CWORD == 1)) && [[ $current != -* ]]; then words='{}'; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _mapgen mapgen
)",
                   cases, completionCase(allCommands().front()), joined(names, " "));
}

}  // namespace

Command completionCommand() {
  Command command;
  command.name = "completion";
  command.summary = "Print the completion script for bash.";
  command.examples = {"source <(mapgen completion)"};
  command.run = [](const Arguments& arguments) { return printDocument(completionScript(), arguments); };
  return command;
}

}  // namespace mapgen::cli
