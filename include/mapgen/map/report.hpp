#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/core/json.hpp"

namespace mapgen {

struct Metric {
  std::string name;
  double value = 0;
};

/// A hard rule, or a balance goal or score if not `hard`.
struct RuleResult {
  std::string id;
  bool hard = true;
  bool ok = true;
  std::string detail;
};

struct Report {
  bool ok = true;        ///< every hard rule holds
  bool balanced = true;  ///< the balance goals are met
  std::vector<Metric> metrics;
  std::vector<RuleResult> rules;
  std::vector<std::string> warnings;
  Json details = Json::object();  ///< further members of "report", by kind: edits, teams, relaxations

  /// Sets a metric, rounded to six decimals.
  void setMetric(std::string_view name, double value);
  std::optional<double> metric(std::string_view name) const;
  /// Adds a rule; a broken hard one clears `ok`.
  void addRule(RuleResult rule);
};

}  // namespace mapgen
