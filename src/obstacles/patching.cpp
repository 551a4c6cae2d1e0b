#include "obstacles/patching.hpp"

#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::obstacles {
namespace {

constexpr std::array<std::string_view, 4> kListEdits{"append", "appendItems", "insert@N", "modify@N"};

bool isListEdit(std::string_view key) {
  return key == "append" || key == "appendItems" || key.starts_with("insert@") || key.starts_with("modify@");
}

/// Items count from 1.
void editList(Json::List& items, std::string_view key, const JsonView& value) {
  if (!isListEdit(key)) value.fail("this cannot be done to a list; " + suggestName(key, kListEdits));
  if (key == "append") {
    items.push_back(value.json());
  } else if (key == "appendItems") {
    for (const JsonView& item : value.items()) items.push_back(item.json());
  } else {
    const bool inserts = key.starts_with("insert@");
    const std::size_t last = items.size() + (inserts ? 1 : 0);
    const std::size_t place = parseInteger<std::size_t>(key.substr(key.find('@') + 1)).value_or(0);
    if (place < 1 || place > last)
      value.fail(formatted("the list has {} items, which count from 1; correct the number", items.size()));
    const auto at = items.begin() + static_cast<std::ptrdiff_t>(place - 1);
    if (inserts) {
      items.insert(at, value.json());
    } else if (value.json().isNull()) {
      items.erase(at);
    } else {
      *at = value.json();
    }
  }
}

}  // namespace

FlaggedKey splitFlags(std::string_view key) {
  constexpr std::string_view kOverride = "#override";
  if (!key.ends_with(kOverride)) return {key};
  return {key.substr(0, key.size() - kOverride.size()), true};
}

void layPatchOver(Json& base, const JsonView& patch) {
  if (!patch.is<Json::Object>()) {
    base = patch.json();
    return;
  }
  const auto members = patch.members();
  const bool edits =
      std::ranges::any_of(members, [](const auto& member) { return isListEdit(member.first); });
  if (edits || base.is<Json::List>()) {
    // One id stands for a list of one.
    if (!base.is<Json::List>()) base = base.isNull() ? Json::list() : Json::list({base});
    base.setPlace(patch.json().place());
    for (const auto& [key, value] : members) editList(*base.as<Json::List>(), key, value);
    return;
  }
  if (!base.is<Json::Object>()) {
    base = Json::object();
    base.setPlace(patch.json().place());
  }
  for (const auto& [key, value] : members) {
    const auto [name, overrides] = splitFlags(key);
    Json* existing = overrides ? nullptr : base.find(name);
    layPatchOver(existing != nullptr ? *existing : base.set(name, {}), value);
  }
}

}  // namespace mapgen::obstacles
