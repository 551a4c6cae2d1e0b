#include "mapgen/map/report.hpp"

#include "core/math.hpp"
#include "core/ranges.hpp"

namespace mapgen {

void Report::setMetric(std::string_view name, double value) {
  Metric* existing = findBy(metrics, name, &Metric::name);
  (existing != nullptr ? *existing : metrics.emplace_back()) = Metric{std::string(name), roundTo(value, 6)};
}

std::optional<double> Report::metric(std::string_view name) const {
  const Metric* existing = findBy(metrics, name, &Metric::name);
  return existing != nullptr ? std::optional(existing->value) : std::nullopt;
}

void Report::addRule(RuleResult rule) {
  if (rule.hard && !rule.ok) ok = false;
  rules.push_back(std::move(rule));
}

}  // namespace mapgen
