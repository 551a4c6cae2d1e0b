#include "io/vcmi_mod.hpp"

#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "io/files.hpp"

namespace mapgen {
namespace {

using Path = std::filesystem::path;

constexpr int kDeepestSubmod = 8;

/// Finds a name in any letter case, as VCMI does. Returns an empty path if there is none.
Path findIgnoringCase(Path folder, const Path& relative) {
  for (const Path& part : relative) {
    if (part.empty() || part == "/" || part == ".") continue;
    const std::vector<Path> entries = sortedEntries(folder);
    const auto found = std::ranges::find_if(entries, [&](const Path& entry) {
      return lowerCase(entry.filename().string()) == lowerCase(part.string());
    });
    if (found == entries.end()) return {};
    folder = *found;
  }
  return folder;
}

/// A plain file of sets or objects may be called mod.json too.
bool describesMod(const JsonView& document) {
  constexpr std::array kKeys{"name", "modType", "biomes", "objects"};
  return std::ranges::any_of(kKeys, [&](const char* key) { return document.find(key).has_value(); });
}

void addMod(std::vector<Path>& manifests, const Path& folder, int depth) {
  const Path manifest = findIgnoringCase(folder, "mod.json");
  if (manifest.empty() || depth > kDeepestSubmod) return;
  const Json document = readJsonFile(manifest);
  if (const auto off = JsonView(document).find("keepDisabled"); depth > 0 && off && off->flag()) return;
  if (describesMod(JsonView(document))) manifests.push_back(manifest);
  for (const Path& inner : sortedEntries(findIgnoringCase(folder, "mods")))
    addMod(manifests, inner, depth + 1);
}

}  // namespace

std::vector<Path> findVcmiMods(const Path& folder) {
  std::vector<Path> manifests;
  addMod(manifests, folder, 0);
  const std::vector<Path> entries = sortedEntries(folder);
  if (std::ranges::any_of(entries, hasJsonExtension)) return manifests;
  for (const Path& inner : entries) addMod(manifests, inner, 0);
  return manifests;
}

std::vector<Path> filesOfVcmiMod(const Path& manifest, std::string_view key) {
  const Json document = readJsonFile(manifest);
  const std::optional<JsonView> listed = JsonView(document).find(key);
  if (!listed) return {};
  if (listed->is<Json::Object>()) return {manifest};
  const Path folder = manifest.parent_path();
  std::vector<Path> files;
  for (const JsonView& item : listed->items()) {
    std::string name = "content/" + item.text();
    std::ranges::replace(name, '\\', '/');
    if (!lowerCase(name).ends_with(".json")) name += ".json";
    files.push_back(findIgnoringCase(folder, pathOf(name)));
    if (!files.back().empty()) continue;
    const bool packed = !findIgnoringCase(folder, "content.zip").empty();
    item.fail(formatted(
        "{} is not in the mod's folder; {}", inQuotes(name),
        packed ? "unpack its content.zip into a folder named content" : "put it there, or correct the name"));
  }
  return files;
}

}  // namespace mapgen
