#include "map/broken_rules.hpp"

#include "core/format.hpp"

namespace mapgen {

std::vector<std::string> brokenHardRules(const Report& report) {
  std::vector<std::string> messages;
  for (const RuleResult& rule : report.rules) {
    if (rule.hard && !rule.ok)
      messages.push_back(formatted("hard rule {} is broken: {}", rule.id, rule.detail));
  }
  if (!report.ok && messages.empty()) messages.emplace_back("a hard rule is broken");
  return messages;
}

}  // namespace mapgen
