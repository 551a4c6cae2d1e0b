#include "upgrade/editing.hpp"

#include <string>
#include <utility>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"

namespace mapgen::upgrade {

std::vector<Json*> objectsAt(Json& preset, std::string_view path) {
  std::vector<Json*> found{&preset};
  for (const std::string_view key : path.empty() ? std::vector<std::string_view>() : split(path, '.')) {
    std::vector<Json*> inside;
    for (Json* parent : found) {
      if (auto* rows = parent->as<Json::List>(); rows != nullptr && key == "*") {
        for (Json& row : *rows) inside.push_back(&row);
      } else if (Json* member = parent->find(key)) {
        inside.push_back(member);
      }
    }
    found = std::move(inside);
  }
  std::erase_if(found, [](const Json* value) { return !value->is<Json::Object>(); });
  return found;
}

Json& objectUnder(Json& parent, std::string_view key) {
  if (!gives(parent, key)) parent.set(key, Json::object()).setPlace(parent.place());
  Json& member = *parent.find(key);
  if (!member.is<Json::Object>()) JsonView(member, std::string(key)).fail("expected an object");
  return member;
}

bool gives(const Json& object, std::string_view key) {
  const Json* member = object.find(key);
  return member != nullptr && !member->isNull();
}

bool memberEquals(const Json& object, std::string_view key, const Json& value) {
  const Json* member = object.find(key);
  return member != nullptr && *member == value;
}

void moveMember(Json& object, std::string_view from, std::string_view to) {
  Json* given = object.find(from);
  if (given == nullptr) return;
  Json value = std::move(*given);
  object.erase(from);
  const std::vector<std::string_view> keys = split(to, '.');
  Json* parent = &object;
  for (std::size_t depth = 0; depth + 1 < keys.size(); ++depth) parent = &objectUnder(*parent, keys[depth]);
  const Json* other = parent->find(keys.back());
  if (other != nullptr && !other->isNull() && value.place().source &&
      other->place().source == value.place().source) {
    if (value.isNull()) return;
    if (*other != value)
      JsonView(value, std::string(from)).fail(formatted("{} gives another value; keep only that one", to));
  }
  parent->set(keys.back(), std::move(value));
}

}  // namespace mapgen::upgrade
