#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/json_view.hpp"

namespace mapgen {

/// Written as [low, high], both included.
struct Interval {
  double low = 0;
  double high = 0;
  bool contains(double value) const { return value >= low && value <= high; }
};

/// Written as an object whose keys the user chooses.
template <class T>
using Table = std::vector<std::pair<std::string, T>>;

/// One description of some settings drives their reading, checking, writing and JSON Schema.
///
/// Give a struct its defaults as member initialisers, and a `void describe(Fields&, Struct&)` that names
/// each member once. Help says what a setting does and in which unit. A description also runs on defaults
/// and after a failed check, so it must not rely on valid values.
class Fields {
 public:
  using Key = std::string_view;
  using Help = std::string_view;
  using Describe = std::function<void(Fields&)>;

  /// Throws InputError. A setting that is left out or null keeps its value.
  static void read(const JsonView& source, const Describe& describe);
  static Json write(const Describe& describe);
  static Json schema(const Describe& describe);

  void flag(Key key, bool& value, Help help);
  void integer(Key key, int& value, int low, int high, Help help);
  void integer(Key key, std::optional<int>& value, int low, int high, Help help);
  void number(Key key, double& value, double low, double high, Help help);
  void interval(Key key, Interval& value, double low, double high, Help help);
  void text(Key key, std::string& value, Help help);
  void colour(Key key, Colour& value, Help help);
  /// A stage's own seed, under the key "seed".
  void seed(std::optional<Seed>& value);
  void seed(Key key, std::optional<Seed>& value, Help help);
  /// A list of texts; one text stands for a list of one.
  void texts(Key key, std::vector<std::string>& values, Help help);
  void integers(Key key, std::vector<int>& values, int low, int high, Help help);
  void numbers(Key key, std::vector<double>& values, double low, double high, Help help);
  void table(Key key, Table<double>& values, double low, double high, Help help);
  void table(Key key, Table<std::string>& values, Help help);
  /// A part in a format that has its own reader. The value keeps its places, for that reader's errors.
  void json(Key key, Json& value, Help help);

  /// An enum or index, written as one of `names`.
  template <class Enum>
  void choice(Key key, Enum& value, std::span<const std::string_view> names, Help help) {
    int index = static_cast<int>(value);
    choiceIndex(key, index, names, help);
    value = static_cast<Enum>(index);
  }

  void group(Key key, Help help, const Describe& describe);
  template <class T>
  void section(Key key, T& value, Help help) {
    group(key, help, [&](Fields& fields) { describe(fields, value); });
  }

  /// A list of objects. No two may share an "id". Where the keys of an item depend on its content,
  /// `variants` holds an item of each form, for the schema.
  template <class T, class DescribeItem>
  void list(Key key, std::vector<T>& items, Help help, DescribeItem describeItem,
            std::vector<T> variants = {T()}) {
    std::vector<T>& target = mode_ == Mode::schema ? variants : items;
    objects(
        key, help, target.size(), [&](std::size_t count) { target.assign(count, T()); },
        [&](Fields& fields, std::size_t index) { describeItem(fields, target[index]); });
  }
  template <class T>
  void list(Key key, std::vector<T>& items, Help help) {
    list(key, items, help, [](Fields& fields, T& item) { describe(fields, item); });
  }

  /// True while reading: the time to fill in values that follow from others.
  bool reading() const { return mode_ == Mode::read; }
  /// True while the resolved preset is written, which may leave out a rare setting that is not in use.
  bool writing() const { return mode_ == Mode::write; }
  /// While reading, the value given under `key`, if any.
  std::optional<JsonView> given(Key key) const { return reading() ? source_->find(key) : std::nullopt; }
  /// While reading, whether the value of `key` comes from a built-in preset and not from the user.
  bool builtIn(Key key) const;
  /// While reading, refuses the setting `key` with this cause and fix, unless `holds`.
  void check(bool holds, Key key, std::string_view cause);
  /// While reading, refuses an object without this key.
  void require(Key key);
  /// While reading, refuses a `name` under `key` that is not among `known`. Returns its index, or -1.
  int checkName(Key key, std::string_view name, std::span<const std::string> known);

 private:
  enum class Mode : std::uint8_t { read, write, schema };

  explicit Fields(Mode mode, const JsonView* source = nullptr) : mode_(mode), source_(source) {}

  template <class Read, class Write, class Schema>
  void leaf(Key key, Help help, Read read, Write write, Schema schema);
  void choiceIndex(Key key, int& index, std::span<const std::string_view> names, Help help);
  void objects(Key key, Help help, std::size_t count, const std::function<void(std::size_t)>& resize,
               const std::function<void(Fields&, std::size_t)>& describeItem);

  Mode mode_;
  const JsonView* source_;
  std::vector<std::string> keys_;
  std::string firstProblem_;
  Json output_ = Json::object();
};

template <class Settings>
Settings readSettings(const Json& preset) {
  Settings settings;
  Fields::read(JsonView(preset), [&](Fields& fields) { describe(fields, settings); });
  return settings;
}

/// Every setting with its value: the resolved preset.
template <class Settings>
Json writeSettings(Settings settings) {
  return Fields::write([&](Fields& fields) { describe(fields, settings); });
}

template <class Settings>
Json settingsSchema() {
  Settings settings;
  return Fields::schema([&](Fields& fields) { describe(fields, settings); });
}

}  // namespace mapgen
