#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

/// What the user gave one command.
class Arguments {
 public:
  std::vector<std::string> operands;

  void add(std::string flag, std::vector<std::string> values);
  bool has(std::string_view flag) const;
  /// None for a switch, or for an option that was left out.
  std::vector<std::string> values(std::string_view flag) const;
  std::optional<std::string> text(std::string_view flag) const;
  /// Throws InputError for anything but a whole number from `low` to `high`.
  std::optional<int> integer(std::string_view flag, int low, int high) const;
  /// The index of the value among `names`. Throws InputError for any other value.
  std::optional<int> choice(std::string_view flag, const std::vector<std::string_view>& names) const;
  /// Throws InputError if both were given.
  void refuseTogether(std::string_view flag, std::string_view other, std::string_view reason) const;

 private:
  std::vector<std::pair<std::string, std::vector<std::string>>> given_;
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
