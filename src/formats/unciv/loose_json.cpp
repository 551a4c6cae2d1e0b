#include "formats/unciv/loose_json.hpp"

#include <memory>

#include "core/format.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::importing {
namespace {

class LooseParser {
 public:
  LooseParser(std::string_view text, std::string_view source)
      : rest_(text), place_{std::make_shared<const std::string>(source), 1} {}

  Json document() {
    Json result = value(0);
    if (skipSpace(); !rest_.empty()) fail("there is more after the end of the map");
    return result;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    refuse("{}:{}: {}; the file is damaged or cut short", *place_.source, place_.line, cause);
  }

  void skipSpace() {
    for (; !rest_.empty() && static_cast<unsigned char>(rest_.front()) <= ' '; rest_.remove_prefix(1))
      place_.line += rest_.front() == '\n' ? 1 : 0;
  }
  bool take(char expected) {
    skipSpace();
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// Reads a quoted text whose opening quote has been consumed.
  std::string quoted() {
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size()) fail("a text has no closing quote");
    std::string text(rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
    return text.find('\\') == std::string::npos
               ? text
               : *parseJson('"' + text + '"', *place_.source).as<std::string>();
  }
  std::string_view bare(std::string_view stops) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(stops));
    if (text.empty()) fail("a value is missing");
    rest_.remove_prefix(text.size());
    return trimmed(text);
  }

  Json value(int depth) {
    constexpr int kMostValues = 8'000'000;
    if (depth > limits::kNestingDepth) fail("it is nested too deeply");
    if (++values_ > kMostValues)
      refuse("{}: it has more than {} values, which is the limit", *place_.source, kMostValues);
    skipSpace();
    const Json::Place place = place_;
    Json result = take('{')   ? object(depth)
                  : take('[') ? list(depth)
                  : take('"') ? Json(quoted())
                              : scalar(bare(",}]\n"));
    result.setPlace(place);
    take(',');
    return result;
  }
  Json object(int depth) {
    Json::Object members;
    while (!take('}')) {
      std::string key = take('"') ? quoted() : std::string(bare(":,}\n"));
      if (!take(':')) fail("expected a colon");
      members.push_back({std::move(key), value(depth + 1)});
    }
    return members;
  }
  Json list(int depth) {
    Json::List items;
    while (!take(']')) items.push_back(value(depth + 1));
    return items;
  }
  static Json scalar(std::string_view text) {
    if (text == "null") return {};
    if (text == "true" || text == "false") return text == "true";
    const std::optional<double> number = parseNumber(text);
    return number ? Json(*number) : Json(text);
  }

  std::string_view rest_;
  Json::Place place_;
  int values_ = 0;
};

}  // namespace

Json parseLooseJson(std::string_view text, std::string_view source) {
  return LooseParser(text, source).document();
}

}  // namespace mapgen::importing
