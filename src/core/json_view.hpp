#pragma once

#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mapgen/core/colour.hpp"
#include "mapgen/core/json.hpp"
#include "mapgen/core/seed.hpp"

namespace mapgen {

/// Reads input strictly: nothing is converted, and every InputError names the file, line and JSON path.
/// The Json must outlive the view.
class JsonView {
 public:
  static constexpr int kLowest = std::numeric_limits<int>::min();
  static constexpr int kHighest = std::numeric_limits<int>::max();

  explicit JsonView(const Json& json, std::string path = {}) : json_(&json), path_(std::move(path)) {}

  const Json& json() const { return *json_; }
  template <class T>
  bool is() const {
    return json_->is<T>();
  }
  /// "file:line: path".
  std::string where() const;
  [[noreturn]] void fail(std::string_view cause) const;

  JsonView at(std::string_view key) const;
  /// Nothing for a member that is missing or null.
  std::optional<JsonView> find(std::string_view key) const;
  std::vector<std::pair<std::string, JsonView>> members() const;
  /// The members that are not null.
  std::vector<std::pair<std::string, JsonView>> givenMembers() const;
  /// Refuses any other key, and names the nearest.
  void allowKeys(std::span<const std::string_view> keys) const;
  void allowKeys(std::initializer_list<std::string_view> keys) const {
    allowKeys(std::span(keys.begin(), keys.size()));
  }
  std::vector<JsonView> items() const;
  /// The items of a list, or else the value itself.
  std::vector<JsonView> itemsOrSelf() const { return is<Json::List>() ? items() : std::vector{*this}; }

  // These read a member that may be left out.
  std::vector<JsonView> itemsAt(std::string_view key) const;
  std::string textOr(std::string_view key, std::string_view fallback = {}) const;
  int integerOr(std::string_view key, int low, int high, int fallback = 0) const;
  bool flagOr(std::string_view key, bool fallback = false) const;

  bool flag() const;
  int integer(int low = kLowest, int high = kHighest) const;
  double number(double low = -1e15, double high = 1e15) const;
  const std::string& text() const;
  std::vector<std::string> texts() const;
  /// The index of the text among `names`.
  int choice(std::span<const std::string_view> names) const;
  Colour colour() const;
  Seed seed() const;

  std::vector<double> numbers(double low = -1e15, double high = 1e15) const;
  /// Exactly `count` numbers from `low` to `high` with at most `decimals` decimals, scaled to integers.
  std::vector<std::int32_t> column(std::size_t count, double low, double high, int decimals = 0) const;

 private:
  template <class T>
  const T& expect(std::string_view what) const;
  std::string pathTo(std::string_view key) const;

  const Json* json_;
  std::string path_;
};

/// The value at a path of keys, if it is there and of that type. Unlike a JsonView it refuses nothing, so it
/// is for values that are only shown.
template <class T, class... Keys>
std::optional<T> valueAt(const Json& json, Keys... keys) {
  const Json* value = &json;
  ((value = value != nullptr ? value->find(keys) : nullptr), ...);
  return value != nullptr && value->is<T>() ? std::optional(*value->as<T>()) : std::nullopt;
}

/// A number, a text, or a list of those, for people. Empty for anything else, and for a missing member.
std::string plainText(const Json& value);
inline std::string plainTextAt(const Json& object, std::string_view key) {
  return object.find(key) != nullptr ? plainText(*object.find(key)) : "";
}

}  // namespace mapgen
