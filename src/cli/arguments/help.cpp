#include "cli/arguments/help.hpp"

#include "cli/commands/commands.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::cli {
namespace {

constexpr std::size_t kHelpWidth = 100;
constexpr std::size_t kMeaningColumn = 26;
constexpr std::size_t kCommandColumn = 14;
constexpr std::size_t kIndent = 4;

/// A term, with its meaning wrapped in a column beside it.
std::string helpRow(std::string_view term, std::string_view meaning, std::size_t column = kMeaningColumn) {
  std::string text;
  std::string line = formatted("  {} ", term);
  for (const std::string_view word : split(meaning, ' ')) {
    const bool longTerm = text.empty() && word.data() == meaning.data() && line.size() >= column;
    if (longTerm || line.size() + word.size() >= kHelpWidth) {
      text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
      line.clear();
    }
    if (line.size() < column) line.resize(column - 1, ' ');
    line += formatted(" {}", word);
  }
  return text + line + "\n";
}

std::string commandList() {
  std::string text = "\nOther commands (each has its own --help):\n";
  for (const Command& command : allCommands()) {
    if (!command.name.empty()) text += helpRow(command.name, command.summary, kCommandColumn);
  }
  return text;
}

}  // namespace

std::string indented(std::string_view text) { return helpRow("", text, kIndent); }

std::string helpText(const Command& command) {
  std::string text = formatted("Usage: {} {}\n\n{}\n", command.title(), command.usage, command.summary);
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += formatted("  {}\n", example);
  if (command.name.empty()) text += commandList();
  for (const OptionGroup& group : command.groups) {
    text += formatted("\n{}:\n", group.title);
    for (const Option& option : group.options)
      text += helpRow(trimmed(formatted("--{} {}", option.flag, option.valueName)), option.help);
  }
  if (!command.name.empty()) return text;
  text += "\nExit status:\n";
  for (std::size_t status = 0; status < kExitMeanings.size(); ++status)
    text += formatted("  {}  {}\n", status, kExitMeanings[status]);
  return text;
}

}  // namespace mapgen::cli
