// The only file that includes CLI11, which is slow to compile. Every value stays text here, since CLI11
// would read -1 as 2^64-1 and 010 as 8.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "cli/arguments/command.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::cli {
namespace {

void declareOption(CLI::App& app, const Option& option) {
  const std::string name = "--" + option.flag;
  if (option.valueName.empty()) {
    app.add_flag(option.flag == "help" ? "-h," + name : name)->disable_flag_override();
  } else {
    app.add_option(name)->expected(1)->allow_extra_args(false)->take_all();
  }
}

[[noreturn]] void refuseNoValue(const Option& option) {
  refuse("--{0} needs a value: --{0} {1}", option.flag, option.valueName);
}

std::vector<std::string> valuesGiven(const Option& option, const CLI::Option& parsed) {
  if (option.valueName.empty()) return {};
  if (parsed.count() > 1 && !option.repeatable) refuse("--{} is given more than once; keep one", option.flag);
  for (const std::string& value : parsed.results()) {
    if (value.empty() || value.starts_with("--")) refuseNoValue(option);
  }
  return parsed.results();
}

[[noreturn]] void refuseUnknownOption(const Command& command, const std::string& word) {
  const std::string given = word.substr(0, word.find('='));
  const std::string_view name =
      std::string_view(given).substr(std::min(given.find_first_not_of('-'), given.size()));
  const std::vector<Option> options = command.options();
  const auto flags = transformed(options, [](const Option& option) { return std::string_view(option.flag); });
  const std::optional<std::string_view> likely = nearMiss(name, flags);
  refuse("{} is not an option of `{}`; {}", inQuotes(given), command.title(),
         likely ? formatted("did you mean \"--{}\"?", *likely)
                : formatted("`{} --help{}` lists them", command.title(), command.name.empty() ? "-all" : ""));
}

std::vector<std::string> operandsAmong(const Command& command, const std::vector<std::string>& leftOver) {
  std::vector<std::string> operands;
  bool optionsEnded = false;
  for (const std::string& word : leftOver) {
    if (optionsEnded || word.size() < 2 || word[0] != '-') {
      operands.push_back(word);
    } else if (word == "--") {
      optionsEnded = true;
    } else {
      refuseUnknownOption(command, word);
    }
  }
  return operands;
}

void checkOperandCount(const Command& command, const std::vector<std::string>& operands) {
  const int count = static_cast<int>(operands.size());
  if (count > command.mostOperands) {
    refuse("{} is not expected here; usage: {} {}", inQuotes(operands[command.mostOperands]), command.title(),
           command.usage);
  }
  if (count < command.leastOperands)
    refuse("an argument is missing; usage: {} {}", command.title(), command.usage);
}

}  // namespace

Arguments parseArguments(const Command& command, std::vector<std::string> words) {
  const std::vector<Option> options = command.options();
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Option& option : options) {
    declareOption(app, option);
    if (!words.empty() && words.back() == "--" + option.flag && !option.valueName.empty())
      refuseNoValue(option);
  }
  std::ranges::reverse(words);  // CLI11 takes them from the back.
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    refuse("{}; see `{} --help`", error.what(), command.title());
  }
  Arguments arguments;
  for (const Option& option : options) {
    const CLI::Option& parsed = *app.get_option("--" + option.flag);
    if (parsed.count() > 0) arguments.flags.emplace(option.flag, valuesGiven(option, parsed));
  }
  arguments.operands = operandsAmong(command, app.remaining());
  if (!arguments.has("help") && !arguments.has("help-all")) checkOperandCount(command, arguments.operands);
  return arguments;
}

}  // namespace mapgen::cli
