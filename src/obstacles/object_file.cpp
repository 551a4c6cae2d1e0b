#include <algorithm>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "obstacles/biome_file.hpp"
#include "obstacles/scenery_files.hpp"

namespace mapgen::obstacles {
namespace {

constexpr int kLongestMaskSide = 16;

Mask readMask(const JsonView& source) {
  const std::vector<JsonView> rows = source.items();
  const int height = static_cast<int>(rows.size());
  if (height > kLongestMaskSide)
    source.fail(formatted("more than {} rows, which is the limit", kLongestMaskSide));
  Mask mask;
  for (int y = 0; y < height; ++y) {
    const std::string row = lowerCase(rows[y].text());
    if (row.size() > kLongestMaskSide)
      rows[y].fail(formatted("more than {} letters, which is the limit", kLongestMaskSide));
    if (row.find_first_not_of("bhatv0 ") != std::string::npos) {
      rows[y].fail(formatted("{} has an unknown letter; B, H, A and T block, and V, 0 and space do not",
                             inQuotes(rows[y].text())));
    }
    const int width = static_cast<int>(row.size());
    for (int x = 0; x < width; ++x) {
      if (std::string_view("bhat").find(row[x]) != std::string_view::npos)
        mask.offsets.push_back({x + 1 - width, y + 1 - height});
    }
  }
  return mask.offsets.empty() ? Mask{{{0, 0}}, false} : mask;
}

std::optional<JsonView> memberAt(std::optional<JsonView> object,
                                 std::initializer_list<std::string_view> path) {
  for (const std::string_view key : path) {
    if (object) object = object->find(key);
  }
  return object;
}

/// The objects inside a member, apart from those that a mod has removed with null.
std::vector<std::pair<std::string, JsonView>> childrenOf(const JsonView& object, std::string_view key) {
  const std::optional<JsonView> member = object.find(key);
  return member ? member->givenMembers() : std::vector<std::pair<std::string, JsonView>>();
}

}  // namespace

int readMasks(const InputFile& file, Masks& masks) {
  const Json document = readSceneryJson(file, kObjectsRole);
  int count = 0;
  for (const auto& [objectId, object] : JsonView(document).members()) {
    if (objectId == "$schema" || object.json().isNull()) continue;
    for (const auto& [typeId, type] : childrenOf(object, "types")) {
      for (const auto& [id, source] : childrenOf(type, "templates")) {
        // A template inherits from the "base" of its type, and that from the "base" of its object.
        std::optional<JsonView> mask = source.find("mask");
        if (!mask) mask = memberAt(type, {"base", "mask"});
        if (!mask) mask = memberAt(object, {"base", "base", "mask"});
        if (!mask) continue;
        masks[plainId(id)] = readMask(*mask);
        ++count;
      }
    }
  }
  return count;
}

Mask defaultMask(ObjectType type) {
  if (type == ObjectType::mountain) return {{{0, -1}, {-1, 0}, {0, 0}}};
  if (type == ObjectType::lake || type == ObjectType::crater) return {{{-1, 0}, {0, 0}}};
  return {{{0, 0}}};
}

bool looksLikeObjects(const Json& document) {
  const auto* members = document.as<Json::Object>();
  return members != nullptr && std::ranges::any_of(*members, [](const Json::Member& member) {
           const Json* types = member.value.find("types");
           return types != nullptr && types->is<Json::Object>();
         });
}

}  // namespace mapgen::obstacles
