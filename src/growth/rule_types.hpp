#pragma once

#include <string_view>
#include <vector>

#include "growth/rules.hpp"

namespace mapgen::growth {

struct Parameter {
  std::string_view name;
  double standard;
  double low;
  double high;
  std::string_view help;
};

struct RuleContext {
  Claims& claims;
  const Surroundings& surroundings;
  Stream stream;
  std::array<double, 5> parameters;  ///< in the order of RuleType::parameters
};

struct RuleType {
  std::string_view name;
  Rule (*make)(const RuleContext& context);
  std::vector<Parameter> parameters;
  /// 1 if its score rises as others come nearer, and -1 if it falls.
  int pullOfOthers = 0;
};

/// Every rule that a preset may name.
const std::vector<RuleType>& ruleTypes();

}  // namespace mapgen::growth
