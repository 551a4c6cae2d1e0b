#include "cli/arguments/help.hpp"

#include <algorithm>
#include <utility>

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

std::string shortHelp() {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kJobs{{
      {"--seed 42", "Make a world in maps/continents-42"},
      {"--preset board --players 3", "Lay out a board game"},
      {"--preset endless", "Make a part of an endless map"},
      {"--seeds 1..50 --sort room_spread", "Rank many maps, the fairest first"},
      {"presets", "List the worlds, games and boards"},
      {"settings sea", "Find a setting for --set"},
      {"render MAP --out map.html", "Explore a map.json in a browser"},
      {"export MAP --to tiled --out a.tmj", "Write it for a game or editor"},
      {"check MAP", "See whether it is fair"},
  }};
  constexpr std::array<std::string_view, 7> kCommonFlags{"preset", "seed", "size", "players",
                                                         "teams",  "set",  "out"};
  constexpr std::size_t kJobColumn = 45;
  constexpr std::size_t kFlagColumn = 22;
  const Command& command = allCommands().front();
  std::string text = formatted("{}\n\nCommon jobs:\n", command.summary);
  for (const auto& [words, meaning] : kJobs)
    text += formatted("{:<{}}{}\n", formatted("  mapgen {}  ", words), kJobColumn, meaning);
  text += "\nCommon options:\n";
  const std::vector<Option> options = command.options();
  for (const std::string_view flag : kCommonFlags) {
    const Option& option = *std::ranges::find(options, flag, &Option::flag);
    const std::string firstSentence = option.help.substr(0, (option.help + " ").find(". ") + 1);
    text += helpRow(formatted("--{} {}", flag, option.valueName), firstSentence, kFlagColumn);
  }
  return text + "\nFor the rest, run `mapgen --help-all` or `mapgen COMMAND --help`.\n";
}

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
