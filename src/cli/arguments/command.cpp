#include "cli/arguments/command.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::cli {

Exit worseOf(Exit first, Exit second) {
  if (first == Exit::done || second == Exit::done) return std::max(first, second);
  return std::min(first, second);
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  return has(flag) ? flags.find(flag)->second : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
  const std::vector<std::string> texts = values(flag);
  if (texts.empty()) return std::nullopt;
  return texts.front();
}

std::optional<int> Arguments::integer(std::string_view flag, int low, int high) const {
  const std::optional<std::string> given = text(flag);
  if (!given) return std::nullopt;
  const std::optional<int> number = parseInteger<int>(*given);
  if (!number || *number < low || *number > high)
    refuse("--{} {}: expected a whole number from {} to {}", flag, inQuotes(*given), low, high);
  return number;
}

std::optional<int> Arguments::choice(std::string_view flag,
                                     const std::vector<std::string_view>& names) const {
  const std::optional<std::string> given = text(flag);
  if (!given) return std::nullopt;
  const int index = indexIn(names, *given);
  if (index < 0) refuse("--{} {}: unknown; {}", flag, inQuotes(*given), suggestName(*given, names));
  return index;
}

void Arguments::refuseTogether(std::string_view flag, std::string_view other, std::string_view reason) const {
  if (has(flag) && has(other)) refuse("--{} cannot go with --{}: {}; leave one out", flag, other, reason);
}

std::vector<Option> Command::options() const {
  std::vector<Option> all;
  for (const OptionGroup& group : groups) append(all, group.options);
  return all;
}

std::string Command::title() const { return name.empty() ? "mapgen" : "mapgen " + name; }

}  // namespace mapgen::cli
