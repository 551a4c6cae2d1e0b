#include "mapgen/core/json.hpp"

#include <algorithm>

namespace mapgen {

Json::Json() = default;
Json::Json(bool value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(std::string value) : value_(std::move(value)) {}
Json::Json(std::string_view value) : value_(std::string(value)) {}
Json::Json(const char* value) : value_(std::string(value)) {}
Json::Json(List value) : value_(std::move(value)) {}
Json::Json(Object value) : value_(std::move(value)) {}
Json::Json(Numbers value) : value_(std::move(value)) {}
Json::Json(Column value) : value_(value) {}
Json::Json(Rows value) : value_(std::move(value)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::object() { return Object(); }
Json Json::object(std::initializer_list<Member> members) { return Object(members); }
Json Json::list(std::initializer_list<Json> items) { return List(items); }

const Json* Json::find(std::string_view key) const {
  if (const auto* members = as<Object>()) {
    for (const Member& member : *members) {
      if (member.key == key) return &member.value;
    }
  }
  return nullptr;
}

Json* Json::find(std::string_view key) {
  return const_cast<Json*>(static_cast<const Json&>(*this).find(key));
}

Json& Json::set(std::string_view key, Json value) {
  if (Json* existing = find(key)) return *existing = std::move(value);
  auto& members = std::get<Object>(value_);
  members.push_back({std::string(key), std::move(value)});
  return members.back().value;
}

void Json::erase(std::string_view key) {
  std::erase_if(std::get<Object>(value_), [key](const Member& member) { return member.key == key; });
}

void Json::push(Json item) { std::get<List>(value_).push_back(std::move(item)); }

bool Json::operator==(const Json& other) const {
  const auto* members = as<Object>();
  const auto* otherMembers = other.as<Object>();
  if (members != nullptr && otherMembers != nullptr) {
    return members->size() == otherMembers->size() &&
           std::ranges::all_of(*members, [&](const Member& member) {
             const Json* match = other.find(member.key);
             return match != nullptr && *match == member.value;
           });
  }
  if (is<List>() && other.is<List>()) return *as<List>() == *other.as<List>();
  // A list of numbers is stored in one of three forms, which are equal if they print the same.
  return toText(*this, JsonLayout::line) == toText(other, JsonLayout::line);
}

}  // namespace mapgen
