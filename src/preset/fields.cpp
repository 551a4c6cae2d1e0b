#include "preset/fields.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

Json typeSchema(const char* type) { return Json::object({{"type", type}}); }

Json rangeSchema(const char* type, double low, double high) {
  return Json::object({{"type", type}, {"minimum", low}, {"maximum", high}});
}

Json listSchema(const Json& item) { return Json::object({{"type", "array"}, {"items", item}}); }
Json tableSchema(const Json& value) {
  return Json::object({{"type", "object"}, {"additionalProperties", value}});
}
Json eitherSchema(const Json& first, const Json& second) {
  return Json::object({{"anyOf", Json::list({first, second})}});
}

template <class T>
Json tableJson(const Table<T>& table) {
  Json result = Json::object();
  for (const auto& [key, value] : table) result.set(key, value);
  return result;
}

/// Sorted by key, since tools reorder the members of an object and the map must not depend on it.
template <class T, class ReadValue>
Table<T> readTable(const JsonView& source, ReadValue readValue) {
  Table<T> table;
  for (const auto& [key, value] : source.givenMembers()) table.emplace_back(key, readValue(value));
  if (table.size() > limits::kTableRows)
    source.fail(formatted("more than {} rows, which is the limit", limits::kTableRows));
  std::ranges::sort(table);
  return table;
}

void refuseRepeatedIds(const std::vector<JsonView>& items) {
  std::vector<std::string_view> ids;
  for (const JsonView& item : items) {
    const std::optional<JsonView> id = item.find("id");
    if (!id) continue;
    if (contains(ids, id->text())) {
      id->fail(formatted("the id {} is used twice; rename or remove one", inQuotes(id->text())));
    }
    ids.emplace_back(id->text());
  }
}

}  // namespace

void Fields::read(const JsonView& source, const Describe& describe) {
  Fields fields(Mode::read, &source);
  describe(fields);
  // A misspelt key is the likely cause of any failed check, so it is reported first.
  source.allowKeys(std::vector<std::string_view>(fields.keys_.begin(), fields.keys_.end()));
  if (!fields.firstProblem_.empty()) throw InputError(fields.firstProblem_);
}

Json Fields::write(const Describe& describe) {
  Fields fields(Mode::write);
  describe(fields);
  return std::move(fields.output_);
}

Json Fields::schema(const Describe& describe) {
  Fields fields(Mode::schema);
  describe(fields);
  Json result = Json::object({{"type", "object"}, {"additionalProperties", false}});
  result.set("properties", std::move(fields.output_));
  return result;
}

template <class Read, class Write, class Schema>
void Fields::leaf(Key key, Help help, Read read, Write write, Schema schema) {
  if (mode_ == Mode::read) {
    keys_.emplace_back(key);
    if (const std::optional<JsonView> given = source_->find(key)) read(*given);
    return;
  }
  Json value = write();
  if (mode_ == Mode::write) {
    if (!value.isNull()) output_.set(key, std::move(value));
    return;
  }
  Json& property = output_.set(key, schema());
  property.set("description", help);
  if (!value.isNull() && !value.is<Json::Object>()) property.set("default", std::move(value));
}

void Fields::flag(Key key, bool& value, Help help) {
  leaf(
      key, help, [&](const JsonView& given) { value = given.flag(); }, [&] { return Json(value); },
      [] { return typeSchema("boolean"); });
}

void Fields::integer(Key key, int& value, int low, int high, Help help) {
  std::optional<int> wrapped = value;
  integer(key, wrapped, low, high, help);
  value = wrapped.value_or(value);
}

void Fields::integer(Key key, std::optional<int>& value, int low, int high, Help help) {
  leaf(
      key, help, [&](const JsonView& given) { value = given.integer(low, high); },
      [&] { return value ? Json(*value) : Json(); }, [&] { return rangeSchema("integer", low, high); });
}

void Fields::number(Key key, double& value, double low, double high, Help help) {
  leaf(
      key, help, [&](const JsonView& given) { value = given.number(low, high); }, [&] { return Json(value); },
      [&] { return rangeSchema("number", low, high); });
}

void Fields::interval(Key key, Interval& value, double low, double high, Help help) {
  const auto read = [&](const JsonView& given) {
    const std::vector<double> ends =
        given.is<double>() ? std::vector<double>(2, given.number(low, high)) : given.numbers(low, high);
    if (ends.size() != 2 || ends[0] > ends[1])
      given.fail("expected [low, high] with low first, or one number");
    value = {ends[0], ends[1]};
  };
  leaf(
      key, help, read, [&] { return Json::list({value.low, value.high}); },
      [&] {
        return eitherSchema(listSchema(rangeSchema("number", low, high)), rangeSchema("number", low, high));
      });
}

void Fields::text(Key key, std::string& value, Help help) {
  leaf(
      key, help, [&](const JsonView& given) { value = given.text(); }, [&] { return Json(value); },
      [] { return typeSchema("string"); });
}

void Fields::colour(Key key, Colour& value, Help help) {
  leaf(
      key, help, [&](const JsonView& given) { value = given.colour(); }, [&] { return Json(toHex(value)); },
      [] { return Json::object({{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}}); });
}

void Fields::seed(std::optional<Seed>& value) {
  seed("seed", value,
       "This stage's own seed. It rerolls the map from here on, and leaves the earlier stages alone.");
}

void Fields::seed(Key key, std::optional<Seed>& value, Help help) {
  leaf(
      key, help, [&](const JsonView& given) { value = given.seed(); },
      [&] { return value ? Json(value->text()) : Json(); },
      [] { return eitherSchema(typeSchema("string"), typeSchema("integer")); });
}

void Fields::texts(Key key, std::vector<std::string>& values, Help help) {
  leaf(
      key, help,
      [&](const JsonView& given) {
        values = given.is<std::string>() ? std::vector{given.text()} : given.texts();
      },
      [&] { return Json::listOf(values); },
      [] { return eitherSchema(listSchema(typeSchema("string")), typeSchema("string")); });
}

void Fields::integers(Key key, std::vector<int>& values, int low, int high, Help help) {
  leaf(
      key, help,
      [&](const JsonView& given) { values = given.column(given.numbers(low, high).size(), low, high); },
      [&] { return Json::listOf(values); }, [&] { return listSchema(rangeSchema("integer", low, high)); });
}

void Fields::numbers(Key key, std::vector<double>& values, double low, double high, Help help) {
  leaf(
      key, help, [&](const JsonView& given) { values = given.numbers(low, high); },
      [&] { return Json::listOf(values); }, [&] { return listSchema(rangeSchema("number", low, high)); });
}

void Fields::table(Key key, Table<double>& values, double low, double high, Help help) {
  const auto readValue = [&](const JsonView& value) { return value.number(low, high); };
  leaf(
      key, help, [&](const JsonView& given) { values = readTable<double>(given, readValue); },
      [&] { return tableJson(values); }, [&] { return tableSchema(rangeSchema("number", low, high)); });
}

void Fields::table(Key key, Table<std::string>& values, Help help) {
  const auto readValue = [](const JsonView& value) { return value.text(); };
  leaf(
      key, help, [&](const JsonView& given) { values = readTable<std::string>(given, readValue); },
      [&] { return tableJson(values); }, [] { return tableSchema(typeSchema("string")); });
}

void Fields::json(Key key, Json& value, Help help) {
  leaf(
      key, help, [&](const JsonView& given) { value = given.json(); }, [&] { return value; },
      [] { return Json::object(); });
}

void Fields::choiceIndex(Key key, int& index, std::span<const std::string_view> names, Help help) {
  leaf(
      key, help, [&](const JsonView& given) { index = given.choice(names); },
      [&] { return Json(names[index]); }, [&] { return Json::object({{"enum", Json::listOf(names)}}); });
}

void Fields::group(Key key, Help help, const Describe& describe) {
  if (reading() && !source_->find(key)) {
    // The checks of a section hold for its defaults too.
    Json empty = Json::object();
    empty.setPlace(source_->json().place());
    read(JsonView(empty, std::string(key)), describe);
  }
  leaf(
      key, help, [&](const JsonView& given) { read(given, describe); },
      [&] { return mode_ == Mode::write ? write(describe) : Json(); }, [&] { return schema(describe); });
}

void Fields::objects(Key key, Help help, std::size_t count, const std::function<void(std::size_t)>& resize,
                     const std::function<void(Fields&, std::size_t)>& describeItem) {
  const auto item = [&](std::size_t index) {
    return [&, index](Fields& fields) { describeItem(fields, index); };
  };
  const auto readItems = [&](const JsonView& given) {
    const std::vector<JsonView> items = given.items();
    if (items.size() > limits::kTableRows)
      given.fail(formatted("more than {} rows, which is the limit", limits::kTableRows));
    resize(items.size());
    for (std::size_t index = 0; index < items.size(); ++index) read(items[index], item(index));
    refuseRepeatedIds(items);
  };
  const auto eachItem = [&](Json (*convert)(const Describe&)) {
    Json result = Json::list();
    for (std::size_t index = 0; index < count; ++index) result.push(convert(item(index)));
    return result;
  };
  // In a preset that extends another, an object in place of the list changes rows by their id.
  const auto itemsSchema = [&] {
    const Json forms = Json::object({{"anyOf", eachItem(&Fields::schema)}});
    return Json::object({{"type", Json::list({"array", "object"})}, {"items", forms}});
  };
  leaf(
      key, help, readItems, [&] { return mode_ == Mode::write ? eachItem(&Fields::write) : Json(); },
      itemsSchema);
}

void Fields::check(bool holds, Key key, std::string_view cause) {
  if (holds || !reading() || !firstProblem_.empty()) return;
  const std::optional<JsonView> given = source_->find(key);
  firstProblem_ = given ? formatted("{}: {}", given->where(), cause)
                        : formatted("{}: {}: {}", source_->where(), key, cause);
}

bool Fields::builtIn(Key key) const {
  const std::optional<JsonView> value = given(key);
  return value && value->json().place().builtIn;
}

void Fields::require(Key key) { check(!reading() || source_->find(key), key, "this is missing; add it"); }

int Fields::checkName(Key key, std::string_view name, std::span<const std::string> known) {
  if (const int index = indexIn(known, name); index >= 0) return index;
  if (!reading() || !firstProblem_.empty()) return -1;
  const std::string cause = formatted("unknown name {}; {}", inQuotes(name), suggestName(name, known));
  // A merged table keeps the place of the preset that it extends, so the entry itself says who wrote it.
  if (const auto table = given(key); table && table->json().find(name) != nullptr)
    firstProblem_ = formatted("{}: {}", table->at(name).where(), cause);
  check(false, key, cause);
  return -1;
}

}  // namespace mapgen
