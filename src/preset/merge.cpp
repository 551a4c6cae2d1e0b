#include "preset/merge.hpp"

#include <algorithm>
#include <string>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

void patchRow(Json::List& rows, const std::string& name, const Json& patch) {
  const bool byRule =
      !rows.empty() && rows.front().find("rule") != nullptr && rows.front().find("id") == nullptr;
  const char* nameKey = byRule ? "rule" : "id";
  auto row = std::ranges::find_if(rows, [&](const Json& candidate) {
    const Json* own = candidate.find(nameKey);
    return own != nullptr && own->is<std::string>() && *own->as<std::string>() == name;
  });
  // A number is an index, unless the row that it brings has that number as its id.
  const bool namesItself = patch.find(nameKey) != nullptr && *patch.find(nameKey) == Json(name);
  if (const auto index = parseInteger<std::size_t>(name); index && row == rows.end() && !namesItself) {
    if (*index >= rows.size()) {
      JsonView(patch, name).fail(formatted("no such row; the list has {}, counted from 0", rows.size()));
    }
    row = rows.begin() + static_cast<std::ptrdiff_t>(*index);
  }
  if (row == rows.end()) {
    if (!patch.is<Json::Object>()) JsonView(patch, name).fail("the list has no row of this name");
    if (rows.size() > limits::kTableRows)
      JsonView(patch, name)
          .fail(formatted("the list has more than {} rows, which is the limit", limits::kTableRows));
    rows.push_back(Json::object({{nameKey, name}}));
    rows.back().setPlace(patch.place());
    rows.back().find(nameKey)->setPlace(patch.place());
    mergePreset(rows.back(), patch);
  } else if (patch.isNull()) {
    rows.erase(row);
  } else {
    mergePreset(*row, patch);
  }
}

void placeAll(Json& json, const Json::Place& place) {
  json.setPlace(place);
  if (auto* items = json.as<Json::List>()) {
    for (Json& item : *items) placeAll(item, place);
  }
  if (auto* members = json.as<Json::Object>()) {
    for (Json::Member& member : *members) placeAll(member.value, place);
  }
}

}  // namespace

void mergePreset(Json& base, const Json& patch) {
  const auto* changes = patch.as<Json::Object>();
  if (changes != nullptr && changes->size() > limits::kTableRows) {
    JsonView(patch).fail(formatted("more than {} keys, which is the limit", limits::kTableRows));
  }
  if (changes != nullptr && base.is<Json::List>()) {
    for (const Json::Member& change : *changes) patchRow(*base.as<Json::List>(), change.key, change.value);
  } else if (changes != nullptr && base.is<Json::Object>()) {
    for (const Json::Member& change : *changes) {
      Json* existing = base.find(change.key);
      mergePreset(existing != nullptr ? *existing : base.set(change.key, {}), change.value);
    }
  } else {
    base = patch;
  }
}

Json changeAt(std::string_view path, Json value, std::string_view source) {
  std::string dotted(path);
  std::erase(dotted, ']');
  std::ranges::replace(dotted, '[', '.');
  const std::vector<std::string_view> keys = split(dotted, '.');
  if (keys.size() > limits::kNestingDepth || contains(keys, "")) {
    refuse("{}: {} is not a path; write one such as tiles.climate.rainfall", source, inQuotes(path));
  }
  for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
    Json parent = Json::object();
    parent.set(*key, std::move(value));
    value = std::move(parent);
  }
  placeAll(value, {std::make_shared<const std::string>(source), 0});
  return value;
}

void setByPath(Json& preset, std::string_view path, Json value, std::string_view source) {
  mergePreset(preset, changeAt(path, std::move(value), source));
}

}  // namespace mapgen
