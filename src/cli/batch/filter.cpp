#include "cli/batch/filter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::cli {
namespace {

/// Three-valued logic. With this order, "and" is the minimum of its parts and "or" is the maximum.
enum class Truth : std::uint8_t { no, unknown, yes };

Truth truthOf(bool holds) { return holds ? Truth::yes : Truth::no; }
Truth opposite(Truth truth) { return truth == Truth::unknown ? truth : truthOf(truth == Truth::no); }

/// A report that is not `finished` holds only some of the metrics.
using Condition = std::function<Truth(const Report& report, bool finished)>;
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
    return {[whole](const Report& report) { return whole(report, true) == Truth::yes; },
            [whole](const Report& report) { return whole(report, false) != Truth::no; }, std::move(used_)};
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
    return [parts](const Report& report, bool finished) {
      Truth truth = Truth::no;
      for (const Condition& part : parts) truth = std::max(truth, part(report, finished));
      return truth;
    };
  }

  Condition allOf(int depth) {
    std::vector<Condition> parts{term(depth)};
    while (accept("and", "&&")) parts.push_back(term(depth));
    return [parts](const Report& report, bool finished) {
      Truth truth = Truth::yes;
      for (const Condition& part : parts) truth = std::min(truth, part(report, finished));
      return truth;
    };
  }

  static Condition verdict(bool Report::* member) {
    return [member](const Report& report, bool finished) {
      return finished ? truthOf(report.*member) : Truth::unknown;
    };
  }

  Condition term(int depth) {
    if (depth > limits::kNestingDepth)
      refuse("--where: nested more than {} deep, which is the limit", limits::kNestingDepth);
    if (accept("not", "!")) {
      return [inner = term(depth + 1)](const Report& report, bool finished) {
        return opposite(inner(report, finished));
      };
    }
    if (accept("ok")) return verdict(&Report::ok);
    if (accept("balanced")) return verdict(&Report::balanced);
    if (!accept("(")) return comparison();
    Condition inner = anyOf(depth + 1);
    if (!accept(")")) fail("\")\"");
    return inner;
  }

  Condition comparison() {
    const Quantity left = quantity();
    for (const Comparison& candidate : kComparisons) {
      if (!accept(candidate.symbol)) continue;
      return [left, holds = candidate.holds, right = quantity()](const Report& report, bool finished) {
        const double first = left(report);
        const double second = right(report);
        return !finished && std::isunordered(first, second) ? Truth::unknown : truthOf(holds(first, second));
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
    if (!contains(known_, word))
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
