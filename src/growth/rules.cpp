#include "growth/rules.hpp"

#include <cmath>

#include "growth/rule_types.hpp"

namespace mapgen::growth {
namespace {

void resetParameters(RuleSetting& rule) {
  const std::vector<Parameter>& parameters = ruleTypes()[rule.type].parameters;
  for (std::size_t index = 0; index < parameters.size(); ++index)
    rule.parameters.at(index) = parameters[index].standard;
}

}  // namespace

void describeRules(Fields& fields, Fields::Key key, RuleList& rules, Fields::Help help) {
  std::vector<std::string_view> names;
  RuleList variants;
  for (const RuleType& type : ruleTypes()) {
    variants.push_back({static_cast<int>(names.size())});
    resetParameters(variants.back());
    names.push_back(type.name);
  }
  const auto describeRule = [&](Fields& row, RuleSetting& rule) {
    row.require("rule");
    // When it is not being read, a row allows only its own rule's name, so that the schema ties each rule to
    // its parameters.
    int only = 0;
    row.choice("rule", row.reading() ? rule.type : only,
               row.reading() ? std::span(names) : std::span(names).subspan(rule.type, 1),
               "Which rule this is.");
    row.number("weight", rule.weight, -1000, 1000,
               "Its score is multiplied by this. A veto holds at any weight.");
    if (row.reading()) resetParameters(rule);
    std::size_t index = 0;
    for (const Parameter& parameter : ruleTypes()[rule.type].parameters) {
      row.number(parameter.name, rule.parameters[index++], parameter.low, parameter.high, parameter.help);
    }
  };
  fields.list(key, rules, help, describeRule, variants);
}

Scorer::Scorer(const RuleList& rules, Claims& claims, const Surroundings& surroundings, Stream stream)
    : fixedSums_(claims.mesh().cellCount(), std::numeric_limits<float>::quiet_NaN()) {
  std::vector<int> uses(ruleTypes().size());
  for (const RuleSetting& setting : rules) {
    const RuleType& type = ruleTypes()[setting.type];
    const Stream own = stream.named(type.name).at(uses[setting.type]++);
    add(type.make({claims, surroundings, own, setting.parameters}), setting.weight);
    drawnToOthers_ = drawnToOthers_ || type.pullOfOthers * setting.weight > 0;
  }
}

void Scorer::add(Rule rule, double weight) {
  std::vector<Weighted>& group = rule.ofCell ? fixed_ : changing_;
  group.push_back({std::move(rule), weight});
}

double Scorer::score(ClaimantId claimant, CellId cell) const {
  double sum = 0;
  for (const Weighted& term : changing_) {
    const double value = term.rule.ofClaim(claimant, cell);
    if (value == kVeto) return kVeto;
    sum += term.weight * value;
  }
  if (std::isnan(fixedSums_[cell])) {
    double fixedSum = 0;
    for (auto term = fixed_.begin(); term != fixed_.end() && fixedSum != kVeto; ++term) {
      const double value = term->rule.ofCell(cell);
      fixedSum = value == kVeto ? kVeto : fixedSum + term->weight * value;
    }
    fixedSums_[cell] = static_cast<float>(fixedSum);
  }
  return sum + fixedSums_[cell];
}

}  // namespace mapgen::growth
