#include "cli/arguments/command.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::cli {

Exit worseOf(Exit first, Exit second) {
  if (first == Exit::done || second == Exit::done) return std::max(first, second);
  return std::min(first, second);
}

void Arguments::add(std::string flag, std::vector<std::string> values) {
  given_.emplace_back(std::move(flag), std::move(values));
}

bool Arguments::has(std::string_view flag) const {
  return std::any_of(given_.begin(), given_.end(), [flag](const auto& entry) { return entry.first == flag; });
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  for (const auto& [name, texts] : given_) {
    if (name == flag) return texts;
  }
  return {};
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
  const auto found = std::find(names.begin(), names.end(), *given);
  if (found == names.end())
    refuse("--{} {}: unknown; {}", flag, inQuotes(*given), suggestName(*given, names));
  return static_cast<int>(found - names.begin());
}

void Arguments::refuseTogether(std::string_view flag, std::string_view other, std::string_view reason) const {
  if (has(flag) && has(other)) refuse("--{} cannot go with --{}: {}; leave one out", flag, other, reason);
}

std::vector<Option> Command::options() const {
  std::vector<Option> all;
  for (const OptionGroup& group : groups) all.insert(all.end(), group.options.begin(), group.options.end());
  return all;
}

std::string Command::title() const { return name.empty() ? "mapgen" : "mapgen " + name; }

}  // namespace mapgen::cli
