#include "cli/batch/filter.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/format.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::cli {
namespace {

using Condition = std::function<bool(const Report&)>;
using Quantity = std::function<double(const Report&)>;

struct Comparison {
  std::string_view symbol;
  bool (*holds)(double left, double right);
};

constexpr std::array<Comparison, 7> kComparisons{{
    {"<", [](double left, double right) { return left < right; }},
    {"<=", [](double left, double right) { return left <= right; }},
    {">", [](double left, double right) { return left > right; }},
    {">=", [](double left, double right) { return left >= right; }},
    {"=", [](double left, double right) { return left == right; }},
    {"==", [](double left, double right) { return left == right; }},
    {"!=", [](double left, double right) { return left < right || left > right; }},
}};

std::size_t tokenLength(std::string_view text) {
  for (const std::string_view pair : {"<=", ">=", "==", "!=", "&&", "||"}) {
    if (text.starts_with(pair)) return 2;
  }
  return std::clamp<std::size_t>(text.find_first_of("<>=!&|() \t\r\n"), 1, text.size());
}

class FilterParser {
 public:
  FilterParser(std::string_view text, const std::vector<std::string>& known)
      : text_(text), rest_(trimmed(text)), known_(known) {}

  Filter parse() {
    Condition whole = anyOf(0);
    if (!rest_.empty()) fail(R"("and", "or" or the end)");
    return {std::move(whole), std::move(used_)};
  }

 private:
  std::string_view peek() const { return rest_.empty() ? rest_ : rest_.substr(0, tokenLength(rest_)); }
  void advance() { rest_ = trimmed(rest_.substr(peek().size())); }

  bool accept(std::string_view word, std::string_view alias = "\n") {
    if (lowerCase(peek()) != word && peek() != alias) return false;
    advance();
    return true;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    refuse("--where {}: expected {} at {}; write it like 'value_spread<0.02 and not balanced'",
           inQuotes(text_), expected, rest_.empty() ? "the end" : inQuotes(rest_));
  }

  Condition anyOf(int depth) {
    std::vector<Condition> parts{allOf(depth)};
    while (accept("or", "||")) parts.push_back(allOf(depth));
    return [parts](const Report& report) {
      return std::any_of(parts.begin(), parts.end(), [&](const Condition& part) { return part(report); });
    };
  }

  Condition allOf(int depth) {
    std::vector<Condition> parts{term(depth)};
    while (accept("and", "&&")) parts.push_back(term(depth));
    return [parts](const Report& report) {
      return std::all_of(parts.begin(), parts.end(), [&](const Condition& part) { return part(report); });
    };
  }

  Condition term(int depth) {
    if (depth > limits::kNestingDepth)
      refuse("--where: nested more than {} deep, which is the limit", limits::kNestingDepth);
    if (accept("not", "!")) return [inner = term(depth + 1)](const Report& report) { return !inner(report); };
    if (accept("ok")) return [](const Report& report) { return report.ok; };
    if (accept("balanced")) return [](const Report& report) { return report.balanced; };
    if (!accept("(")) return comparison();
    Condition inner = anyOf(depth + 1);
    if (!accept(")")) fail("\")\"");
    return inner;
  }

  Condition comparison() {
    const Quantity left = quantity();
    for (const Comparison& candidate : kComparisons) {
      if (!accept(candidate.symbol)) continue;
      return [left, holds = candidate.holds, right = quantity()](const Report& report) {
        return holds(left(report), right(report));
      };
    }
    fail("<, <=, >, >=, == or !=");
  }

  Quantity quantity() {
    const std::string word(peek());
    if (const std::optional<double> number = parseNumber(word)) {
      advance();
      return [value = *number](const Report&) { return value; };
    }
    if (word.empty() || word.find_first_of("<>=!&|()-.0123456789") == 0) fail("a metric or a number");
    if (std::find(known_.begin(), known_.end(), word) == known_.end())
      refuse("--where: {} is not a metric; {}", inQuotes(word), suggestName(word, known_));
    advance();
    used_.push_back(word);
    // A map that lacks the metric fails every comparison.
    return [word](const Report& report) {
      return report.metric(word).value_or(std::numeric_limits<double>::quiet_NaN());
    };
  }

  std::string_view text_;
  std::string_view rest_;
  const std::vector<std::string>& known_;
  std::vector<std::string> used_;
};

}  // namespace

Filter parseFilter(std::string_view text, const std::vector<std::string>& known) {
  return FilterParser(text, known).parse();
}

}  // namespace mapgen::cli
