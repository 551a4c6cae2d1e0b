#include "mapgen/map/report.hpp"

#include "core/math.hpp"

namespace mapgen {

void Report::setMetric(std::string_view name, double value) {
  const double rounded = roundTo(value, 6);
  for (Metric& existing : metrics) {
    if (existing.name != name) continue;
    existing.value = rounded;
    return;
  }
  metrics.push_back({std::string(name), rounded});
}

std::optional<double> Report::metric(std::string_view name) const {
  for (const Metric& existing : metrics) {
    if (existing.name == name) return existing.value;
  }
  return std::nullopt;
}

void Report::addRule(RuleResult rule) {
  if (rule.hard && !rule.ok) ok = false;
  rules.push_back(std::move(rule));
}

}  // namespace mapgen
