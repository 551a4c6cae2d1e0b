#include "core/json_write.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

#include "core/math.hpp"
#include "mapgen/core/id.hpp"

namespace mapgen {
namespace {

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
  JsonWriter(bool terse, const TextSink& sink) : terse_(terse), sink_(sink) {}

  void document(const Json& json, JsonLayout layout) {
    value(json, layout == JsonLayout::document ? 0 : kOneLine);
    if (layout == JsonLayout::document) put('\n');
    flush();
  }

 private:
  static constexpr int kOneLine = -1;
  static constexpr int kTerseDepth = 4;
  static constexpr std::size_t kWidestLine = 150;
  static constexpr std::ptrdiff_t kPieceBytes = 1 << 16;
  static constexpr std::ptrdiff_t kLongestNumber = 32;

  void flush() {
    sink_(std::string_view(piece_.get(), end_));
    end_ = piece_.get();
  }

  /// Where the next number or letter may be written.
  [[gnu::always_inline]] char* room() {
    if (end_ - piece_.get() > kPieceBytes - kLongestNumber) flush();
    return end_;
  }

  [[gnu::always_inline]] void put(char letter) {
    char* const at = room();
    *at = letter;
    end_ = at + 1;
  }

  void put(std::string_view text) {
    for (const char letter : text) put(letter);
  }

  [[gnu::always_inline]] void integer(std::int64_t whole) {
    char* at = room();
    *at = '-';
    at += whole < 0 ? 1 : 0;
    // Most numbers of a layer are one digit.
    *at = static_cast<char>('0' + std::abs(whole));
    end_ = std::abs(whole) < 10 ? at + 1 : std::to_chars(at, end_ + kLongestNumber, std::abs(whole)).ptr;
  }

  void number(double real) {
    if (std::abs(real) < 1e15 && real == static_cast<double>(static_cast<std::int64_t>(real))) {
      integer(static_cast<std::int64_t>(real));
    } else if (std::isfinite(real)) {
      end_ = fmt::format_to(room(), FMT_COMPILE("{}"), real);
    } else {
      put("null");
    }
  }

  void fixedPoint(std::int64_t scaled, std::int64_t scale) {
    if (scaled < 0) put('-');
    std::int64_t rest = std::abs(scaled);
    integer(rest / scale);
    if (rest % scale != 0) put('.');
    for (rest %= scale; rest != 0; rest %= scale) {
      scale /= 10;
      put(static_cast<char>('0' + rest / scale));
    }
  }

  void string(std::string_view text) {
    put('"');
    for (const char letter : text) {
      if (letter == '"' || letter == '\\') put('\\');
      if (static_cast<unsigned char>(letter) < 0x20) {
        end_ = fmt::format_to(room(), "\\u{:04x}", static_cast<int>(letter));
      } else {
        put(letter);
      }
    }
    put('"');
  }

  void newLine(int depth) {
    put('\n');
    for (int level = 0; level < depth; ++level) put("  ");
  }

  template <class Items, class WriteItem>
  void sequence(std::string_view brackets, const Items& items, int depth, bool spaced, WriteItem writeItem) {
    put(brackets[0]);
    bool first = true;
    for (const auto& item : items) {
      if (!first) put(',');
      if (depth != kOneLine) {
        newLine(depth + 1);
      } else if (!first && spaced) {
        put(' ');
      }
      writeItem(item);
      first = false;
    }
    if (depth != kOneLine && !first) newLine(depth);
    put(brackets[1]);
  }

  void container(const Json& json, int depth) {
    const auto* items = json.as<Json::List>();
    const bool numeric = items != nullptr && std::all_of(items->begin(), items->end(),
                                                         [](const Json& item) { return item.as<double>(); });
    if (numeric || (terse_ && depth >= kTerseDepth) ||
        (depth > 0 && lineWidth(json, kWidestLine) <= kWidestLine))
      depth = kOneLine;
    const int inner = depth == kOneLine ? kOneLine : depth + 1;
    if (items != nullptr) {
      sequence("[]", *items, depth, !terse_ && !numeric, [&](const Json& item) { value(item, inner); });
      return;
    }
    sequence("{}", *json.as<Json::Object>(), depth, !terse_, [&](const Json::Member& member) {
      string(member.key);
      put(terse_ && depth == kOneLine ? ":" : ": ");
      value(member.value, inner);
    });
  }

  void value(const Json& json, int depth) {
    if (json.is<Json::List>() || json.is<Json::Object>()) {
      container(json, depth);
    } else if (const auto* rows = json.as<Json::Rows>()) {
      using RowId = Id<Json::Rows>;
      sequence("[]", IdRange<RowId>(static_cast<std::int32_t>(rows->count)), depth, !terse_,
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

  bool terse_;
  const TextSink& sink_;
  std::unique_ptr<char[]> piece_{new char[kPieceBytes]};
  char* end_ = piece_.get();
};

}  // namespace

void writeJson(const Json& json, JsonLayout layout, const TextSink& sink) {
  JsonWriter(layout == JsonLayout::line, sink).document(json, layout);
}

void writeTerseJson(const Json& json, const TextSink& sink) {
  JsonWriter(true, sink).document(json, JsonLayout::document);
}

std::string toText(const Json& json, JsonLayout layout) {
  std::string text;
  writeJson(json, layout, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace mapgen
