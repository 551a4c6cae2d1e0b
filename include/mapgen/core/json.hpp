#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace mapgen {

/// A JSON value that keeps its members in order and remembers the file and line that it came from, so that
/// an error still points there after presets are merged. Read input through JsonView, which checks types.
class Json {
 public:
  struct Member;
  using List = std::vector<Json>;
  using Object = std::vector<Member>;
  /// A long list of numbers, as read: a layer of a large map would not fit in memory as a List.
  using Numbers = std::vector<double>;
  /// Borrowed fixed-point numbers, to write a layer without copying it. The values must outlive the Json.
  struct Column {
    std::span<const std::int32_t> values;
    int decimals = 0;
  };
  /// A long list whose items are made as they are written, one to a line. It may borrow, as a Column does.
  struct Rows {
    std::size_t count = 0;
    std::function<Json(std::size_t)> row;
    mutable std::shared_ptr<const List> made;  ///< kept once a JsonView has read the items
  };
  using Value = std::variant<std::monostate, bool, double, std::string, List, Object, Numbers, Column, Rows>;

  struct Place {
    std::shared_ptr<const std::string> source;
    int line = 0;
    bool builtIn = false;  ///< whether the source is one of the library's own presets
  };

  Json();
  Json(bool value);
  Json(double value);
  template <std::integral Integer>
  Json(Integer value) : Json(static_cast<double>(value)) {}
  Json(std::string value);
  Json(std::string_view value);
  Json(const char* value);
  Json(List value);
  Json(Object value);
  Json(Numbers value);
  Json(Column value);
  Json(Rows value);
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  static Json object();
  static Json object(std::initializer_list<Member> members);
  static Json list(std::initializer_list<Json> items = {});
  template <class Range>
  static Json listOf(const Range& values) {
    Json result = list();
    for (const auto& value : values) result.push(Json(value));
    return result;
  }

  /// A list of what `convert` makes of each value.
  template <class Range, class Convert>
  static Json listOf(const Range& values, Convert convert) {
    Json result = list();
    for (const auto& value : values) result.push(std::invoke(convert, value));
    return result;
  }

  /// The content if it is of that alternative of Value, or null.
  template <class T>
  const T* as() const {
    return std::get_if<T>(&value_);
  }
  template <class T>
  T* as() {
    return std::get_if<T>(&value_);
  }
  template <class T>
  bool is() const {
    return std::holds_alternative<T>(value_);
  }
  bool isNull() const { return value_.index() == 0; }

  /// A member of an object, or null.
  const Json* find(std::string_view key) const;
  Json* find(std::string_view key);
  /// Replaces or appends a member of an object, and returns it.
  Json& set(std::string_view key, Json value);
  void erase(std::string_view key);
  void push(Json item);

  const Place& place() const { return place_; }
  void setPlace(Place place) { place_ = std::move(place); }

  /// Compares content; places and the order of members do not count.
  bool operator==(const Json& other) const;

 private:
  Value value_;
  Place place_;
};

struct Json::Member {
  std::string key;
  Json value;
};

/// Reads JSON as people save it: UTF-8 or UTF-16, with a BOM, CRLF, comments and trailing commas. Duplicate
/// keys and deep nesting are refused. `source` names the input in errors. Throws InputError.
Json parseJson(std::string bytes, std::string_view source);

enum class JsonLayout : std::uint8_t {
  line,      ///< one line, with no newline after it
  document,  ///< indented, with short values and lists of numbers kept on one line; ends in a newline
};

std::string toText(const Json& json, JsonLayout layout = JsonLayout::document);

/// The same text, handed over in pieces, for documents too large to hold twice.
using TextSink = std::function<void(std::string_view)>;
void writeJson(const Json& json, JsonLayout layout, const TextSink& sink);

}  // namespace mapgen
