#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/math.hpp"
#include "mapgen/core/id.hpp"
#include "mapgen/core/json.hpp"

namespace mapgen {
namespace {

bool isContainer(const Json& json) {
  return json.as<Json::List>() != nullptr || json.as<Json::Object>() != nullptr;
}

/// Roughly the characters that a value takes on one line; counting stops soon after `limit`.
std::size_t lineWidth(const Json& json, std::size_t limit) {
  constexpr std::size_t kRowWidth = 150;
  std::size_t width = 4;
  if (const auto* text = json.as<std::string>()) width += text->size();
  if (const auto* numbers = json.as<Json::Numbers>()) width += 4 * numbers->size();
  if (const auto* column = json.as<Json::Column>()) width += 4 * column->values.size();
  if (const auto* rows = json.as<Json::Rows>()) width += kRowWidth * rows->count;
  if (const auto* items = json.as<Json::List>()) {
    for (auto item = items->begin(); item != items->end() && width <= limit; ++item)
      width += lineWidth(*item, limit);
  }
  if (const auto* members = json.as<Json::Object>()) {
    for (auto member = members->begin(); member != members->end() && width <= limit; ++member) {
      width += member->key.size() + 4 + lineWidth(member->value, limit);
    }
  }
  return width;
}

class JsonWriter {
 public:
  JsonWriter(JsonLayout layout, const TextSink& sink)
      : spaced_(layout == JsonLayout::document), sink_(sink) {}

  void document(const Json& json) {
    value(json, spaced_ ? 0 : kOneLine);
    if (spaced_) text_.push_back('\n');
    flush();
  }

 private:
  static constexpr int kOneLine = -1;
  static constexpr std::size_t kWidestLine = 150;
  static constexpr std::size_t kPieceBytes = 1 << 18;

  void put(std::string_view text) {
    const std::size_t start = text_.size();
    text_.resize(start + text.size());
    std::copy(text.begin(), text.end(), text_.data() + start);
  }

  void flush() {
    sink_({text_.data(), text_.size()});
    text_.clear();
  }

  void integer(std::int64_t whole) {
    // Most numbers of a layer are one digit.
    if (whole < 0) text_.push_back('-');
    if (std::abs(whole) < 10) return text_.push_back(static_cast<char>('0' + std::abs(whole)));
    constexpr std::size_t kMostDigits = 20;
    text_.reserve(text_.size() + kMostDigits);
    text_.resize(std::to_chars(text_.end(), text_.end() + kMostDigits, std::abs(whole)).ptr - text_.data());
  }

  void number(double real) {
    if (std::abs(real) < 1e15 && real == static_cast<double>(static_cast<std::int64_t>(real))) {
      integer(static_cast<std::int64_t>(real));
    } else if (std::isfinite(real)) {
      fmt::format_to(fmt::appender(text_), "{}", real);
    } else {
      put("null");
    }
  }

  void fixedPoint(std::int64_t scaled, std::int64_t scale) {
    if (scaled < 0) text_.push_back('-');
    std::int64_t rest = std::abs(scaled);
    integer(rest / scale);
    if (rest % scale != 0) text_.push_back('.');
    for (rest %= scale; rest != 0; rest %= scale) {
      scale /= 10;
      text_.push_back(static_cast<char>('0' + rest / scale));
    }
  }

  void string(std::string_view text) {
    text_.push_back('"');
    for (const char letter : text) {
      if (letter == '"' || letter == '\\') text_.push_back('\\');
      if (static_cast<unsigned char>(letter) < 0x20) {
        fmt::format_to(fmt::appender(text_), "\\u{:04x}", static_cast<int>(letter));
      } else {
        text_.push_back(letter);
      }
    }
    text_.push_back('"');
  }

  void newLine(int depth) {
    text_.push_back('\n');
    for (int level = 0; level < depth; ++level) put("  ");
  }

  template <class Items, class WriteItem>
  void sequence(std::string_view brackets, const Items& items, int depth, bool spaced, WriteItem writeItem) {
    text_.push_back(brackets[0]);
    bool first = true;
    for (const auto& item : items) {
      if (!first) text_.push_back(',');
      if (depth != kOneLine) {
        newLine(depth + 1);
      } else if (!first && spaced) {
        text_.push_back(' ');
      }
      writeItem(item);
      first = false;
      if (text_.size() >= kPieceBytes) flush();
    }
    if (depth != kOneLine && !first) newLine(depth);
    text_.push_back(brackets[1]);
  }

  void container(const Json& json, int depth) {
    const auto* items = json.as<Json::List>();
    const bool numeric = items != nullptr && std::all_of(items->begin(), items->end(),
                                                         [](const Json& item) { return item.as<double>(); });
    if (numeric || (depth > 0 && lineWidth(json, kWidestLine) <= kWidestLine)) depth = kOneLine;
    const int inner = depth == kOneLine ? kOneLine : depth + 1;
    if (items != nullptr) {
      sequence("[]", *items, depth, spaced_ && !numeric, [&](const Json& item) { value(item, inner); });
      return;
    }
    sequence("{}", *json.as<Json::Object>(), depth, spaced_, [&](const Json::Member& member) {
      string(member.key);
      put(spaced_ ? ": " : ":");
      value(member.value, inner);
    });
  }

  void value(const Json& json, int depth) {
    if (isContainer(json)) {
      container(json, depth);
    } else if (const auto* rows = json.as<Json::Rows>()) {
      using RowId = Id<Json::Rows>;
      sequence("[]", IdRange<RowId>(static_cast<std::int32_t>(rows->count)), depth, spaced_,
               [&](RowId row) { value(rows->row(row.index()), kOneLine); });
    } else if (const auto* column = json.as<Json::Column>()) {
      const auto scale = static_cast<std::int64_t>(powerOfTen(column->decimals));
      sequence("[]", column->values, kOneLine, false,
               [&](std::int32_t item) { scale == 1 ? integer(item) : fixedPoint(item, scale); });
    } else if (const auto* numbers = json.as<Json::Numbers>()) {
      sequence("[]", *numbers, kOneLine, false, [&](double item) { number(item); });
    } else if (const auto* text = json.as<std::string>()) {
      string(*text);
    } else if (const auto* real = json.as<double>()) {
      number(*real);
    } else if (const auto* flag = json.as<bool>()) {
      put(*flag ? "true" : "false");
    } else {
      put("null");
    }
  }

  bool spaced_;
  const TextSink& sink_;
  fmt::memory_buffer text_;
};

}  // namespace

void writeJson(const Json& json, JsonLayout layout, const TextSink& sink) {
  JsonWriter(layout, sink).document(json);
}

std::string toText(const Json& json, JsonLayout layout) {
  std::string text;
  writeJson(json, layout, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace mapgen
