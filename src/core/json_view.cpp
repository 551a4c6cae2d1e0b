#include "core/json_view.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen {
namespace {

std::string describeFound(const Json& json) {
  if (const auto* text = json.as<std::string>()) {
    const bool quotedValue = parseNumber(*text) || *text == "true" || *text == "false";
    return formatted("the text {}{}", inQuotes(*text), quotedValue ? " (remove the quotes)" : "");
  }
  if (json.is<Json::Object>()) return "an object";
  if (json.is<Json::List>() || json.is<Json::Rows>()) return "a list";
  if (json.is<Json::Numbers>() || json.is<Json::Column>()) return "a list of numbers";
  return toText(json, JsonLayout::line);
}

bool isWithin(const Json::Column& column, double low, double high) {
  std::int32_t least = JsonView::kHighest;
  std::int32_t most = JsonView::kLowest;
  for (const std::int32_t value : column.values) {
    least = std::min(least, value);
    most = std::max(most, value);
  }
  const double scale = powerOfTen(column.decimals);
  return least / scale >= low && most / scale <= high;
}

const Json::List& listOfRows(const Json::Rows& rows) {
  if (!rows.made) {
    Json::List items;
    for (std::size_t index = 0; index < rows.count; ++index) items.push_back(rows.row(index));
    rows.made = std::make_shared<const Json::List>(std::move(items));
  }
  return *rows.made;
}

}  // namespace

template <class T>
const T& JsonView::expect(std::string_view what) const {
  const T* value = json_->as<T>();
  if (value == nullptr) fail(formatted("expected {}, but found {}", what, describeFound(*json_)));
  return *value;
}

std::string JsonView::pathTo(std::string_view key) const {
  // Every member that is read gets a path, and nearly all keys can be shown as they are.
  constexpr std::size_t kLongestPlainKey = 40;
  const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~'; };
  std::string path;
  path.reserve(path_.size() + 1 + key.size());
  if (!path_.empty()) path.append(path_).push_back('.');
  if (key.size() <= kLongestPlainKey && std::ranges::all_of(key, isPlain)) return std::move(path.append(key));
  const std::string shown = inQuotes(key);
  return path + shown.substr(1, shown.size() - 2);
}

std::string JsonView::where() const {
  std::vector<std::string> parts;
  if (const Json::Place& place = json_->place(); place.source) {
    parts.push_back(place.line > 0 ? formatted("{}:{}", *place.source, place.line) : *place.source);
  }
  // A flag that is named after its setting says where by itself.
  if (!path_.empty() && (parts.empty() || parts.front() != "--" + path_)) parts.push_back(path_);
  return parts.empty() ? "JSON" : joined(parts, ": ");
}

void JsonView::fail(std::string_view cause) const { refuse("{}: {}", where(), cause); }

JsonView JsonView::at(std::string_view key) const {
  std::optional<JsonView> member = find(key);
  if (!member) fail(formatted("{} is missing; add it", inQuotes(key)));
  return std::move(*member);
}

std::optional<JsonView> JsonView::find(std::string_view key) const {
  expect<Json::Object>("an object");
  const Json* member = json_->find(key);
  if (member == nullptr || member->isNull()) return std::nullopt;
  return JsonView(*member, pathTo(key));
}

std::vector<std::pair<std::string, JsonView>> JsonView::members() const {
  std::vector<std::pair<std::string, JsonView>> result;
  for (const Json::Member& member : expect<Json::Object>("an object")) {
    result.emplace_back(member.key, JsonView(member.value, pathTo(member.key)));
  }
  return result;
}

std::vector<std::pair<std::string, JsonView>> JsonView::givenMembers() const {
  std::vector<std::pair<std::string, JsonView>> result = members();
  std::erase_if(result, [](const auto& member) { return member.second.json().isNull(); });
  return result;
}

void JsonView::allowKeys(std::span<const std::string_view> keys) const {
  for (const Json::Member& member : expect<Json::Object>("an object")) {
    if (contains(keys, member.key)) continue;
    JsonView(member.value, pathTo(member.key)).fail("unknown key; " + suggestName(member.key, keys));
  }
}

std::vector<JsonView> JsonView::items() const {
  std::vector<JsonView> result;
  const auto* rows = json_->as<Json::Rows>();
  for (const Json& item : rows != nullptr ? listOfRows(*rows) : expect<Json::List>("a list")) {
    result.emplace_back(item, path_ + '[' + std::to_string(result.size()) + ']');
  }
  return result;
}

std::vector<JsonView> JsonView::itemsAt(std::string_view key) const {
  const std::optional<JsonView> given = find(key);
  return given ? given->items() : std::vector<JsonView>();
}

std::string JsonView::textOr(std::string_view key, std::string_view fallback) const {
  const std::optional<JsonView> given = find(key);
  return given ? given->text() : std::string(fallback);
}

int JsonView::integerOr(std::string_view key, int low, int high, int fallback) const {
  const std::optional<JsonView> given = find(key);
  return given ? given->integer(low, high) : fallback;
}

bool JsonView::flagOr(std::string_view key, bool fallback) const {
  const std::optional<JsonView> given = find(key);
  return given ? given->flag() : fallback;
}

std::vector<std::string> JsonView::texts() const { return transformed(items(), &JsonView::text); }

bool JsonView::flag() const { return expect<bool>("true or false"); }

int JsonView::integer(int low, int high) const {
  const auto* value = json_->as<double>();
  if (value == nullptr || *value < low || *value > high || *value != std::floor(*value)) {
    fail(formatted("expected a whole number from {} to {}, but found {}", low, high, describeFound(*json_)));
  }
  return static_cast<int>(*value);
}

double JsonView::number(double low, double high) const {
  const auto* value = json_->as<double>();
  if (value == nullptr || *value < low || *value > high) {
    fail(formatted("expected a number from {} to {}, but found {}", low, high, describeFound(*json_)));
  }
  return *value;
}

const std::string& JsonView::text() const { return expect<std::string>("text in quotes"); }

int JsonView::choice(std::span<const std::string_view> names) const {
  const auto& given = expect<std::string>("one of " + joined(names));
  const int index = indexIn(names, given);
  if (index < 0) fail(formatted("unknown value {}; {}", inQuotes(given), suggestName(given, names)));
  return index;
}

Colour JsonView::colour() const {
  const std::optional<Colour> parsed = parseColour(text());
  if (!parsed) fail(formatted("expected a colour such as \"#3a7d44\", but found {}", inQuotes(text())));
  return *parsed;
}

Seed JsonView::seed() const {
  const std::string given =
      json_->is<double>() ? formatted("{}", *json_->as<double>()) : expect<std::string>("a seed");
  try {
    return Seed::parse(given);
  } catch (const InputError& error) {
    fail(error.what());
  }
}

std::vector<double> JsonView::numbers(double low, double high) const {
  std::vector<double> result;
  if (const auto* packed = json_->as<Json::Numbers>()) {
    result = *packed;
  } else if (const auto* borrowed = json_->as<Json::Column>()) {
    for (const std::int32_t value : borrowed->values)
      result.push_back(value / powerOfTen(borrowed->decimals));
  } else {
    for (const JsonView& item : items()) result.push_back(item.number(low, high));
  }
  for (std::size_t index = 0; index < result.size(); ++index) {
    if (result[index] >= low && result[index] <= high) continue;
    fail(formatted("item {} is {}, but must be from {} to {}", index, result[index], low, high));
  }
  return result;
}

std::vector<std::int32_t> JsonView::column(std::size_t count, double low, double high, int decimals) const {
  const double scale = powerOfTen(decimals);
  low = std::max(low, (kLowest + 1) / scale);
  high = std::min(high, (kHighest - 1) / scale);
  if (const auto* fixed = json_->as<Json::Column>(); fixed != nullptr && fixed->values.size() == count &&
                                                     fixed->decimals <= decimals &&
                                                     isWithin(*fixed, low, high)) {
    std::vector<std::int32_t> result(fixed->values.begin(), fixed->values.end());
    if (const int factor = roundToInt(powerOfTen(decimals - fixed->decimals)); factor > 1) {
      for (std::int32_t& value : result) value *= factor;
    }
    return result;
  }
  const std::vector<double> values = numbers(low, high);
  if (values.size() != count) fail(formatted("expected {} numbers, but found {}", count, values.size()));
  std::vector<std::int32_t> result(count);
  for (std::size_t index = 0; index < count; ++index) {
    result[index] = roundToInt(values[index] * scale);
    if (std::abs(result[index] - values[index] * scale) < 1e-4) continue;
    fail(formatted("item {} is {}, but may have at most {} decimals", index, values[index], decimals));
  }
  return result;
}

std::string plainText(const Json& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  if (const auto* number = value.as<double>()) return formatted("{}", roundTo(*number, 2));
  if (const auto* truth = value.as<bool>()) return *truth ? "yes" : "no";
  if (const auto* list = value.as<Json::List>()) return joined(transformed(*list, plainText));
  if (const auto* numbers = value.as<Json::Numbers>()) return joined(transformed(*numbers, plainText));
  return {};
}

}  // namespace mapgen
