#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flags/preset_choice.hpp"

namespace mapgen::cli {

enum class Exit : std::uint8_t { done = 0, fault = 1, badInput = 2, ruleBroken = 3 };

/// The exit status for two jobs together. A fault outranks bad input, which outranks a broken rule.
Exit worseOf(Exit first, Exit second);

struct Option {
  std::string flag;       ///< without dashes
  std::string valueName;  ///< empty for a switch; "a|b" lists the choices
  std::string help;
  bool repeatable = false;
};

inline Option optionOf(const Shorthand& flag) {
  return {std::string(flag.flag), std::string(flag.valueName), std::string(flag.help), flag.repeatable};
}

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

/// What the user gave one command.
struct Arguments {
  GivenFlags flags;
  std::vector<std::string> operands;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  /// None for a switch, or for an option that was left out.
  std::vector<std::string> values(std::string_view flag) const;
  std::optional<std::string> text(std::string_view flag) const;
  /// Throws InputError for anything but a whole number from `low` to `high`.
  std::optional<int> integer(std::string_view flag, int low, int high) const;
  /// The index of the value among `names`. Throws InputError for any other value.
  std::optional<int> choice(std::string_view flag, const std::vector<std::string_view>& names) const;
  /// Throws InputError if both were given.
  void refuseTogether(std::string_view flag, std::string_view other, std::string_view reason) const;
};

/// One description of a command drives its parsing, --help, the manual page and shell completion.
struct Command {
  static constexpr int kAnyNumber = 1 << 30;

  std::string name;   ///< empty for the command that makes maps
  std::string usage;  ///< what follows the name
  std::string summary;
  int leastOperands = 0;
  int mostOperands = 0;
  std::vector<OptionGroup> groups;
  std::vector<std::string> examples;
  Exit (*run)(const Arguments& arguments) = nullptr;

  std::vector<Option> options() const;
  /// "mapgen", or "mapgen NAME".
  std::string title() const;
};

/// Throws InputError for an unknown, repeated or incomplete option, and for too many or too few operands.
Arguments parseArguments(const Command& command, std::vector<std::string> words);

}  // namespace mapgen::cli
