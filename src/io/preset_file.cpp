#include "mapgen/io/preset_file.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "io/files.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

struct PresetDocument {
  Json json;
  std::string identity;
  std::filesystem::path folder;
};

/// A built-in name wins over a file, so that a stray file cannot change what a script makes.
std::optional<PresetDocument> openPreset(const std::string& name, const std::filesystem::path& folder) {
  if (const auto text = findEmbedded("presets/" + name + ".json");
      text && name.find('/') == std::string::npos) {
    return PresetDocument{parseJson(std::string(*text), "preset " + name), name, {}};
  }
  const std::filesystem::path path = folder / name;
  std::error_code error;
  if (!std::filesystem::exists(path, error)) return std::nullopt;
  return PresetDocument{readJsonFile(path), std::filesystem::weakly_canonical(path, error).string(),
                        path.parent_path()};
}

std::string noSuchPreset(const std::string& name) {
  return formatted("{} is neither a built-in preset nor a file; {}", inQuotes(name),
                   suggestName(name, builtInPresets()));
}

Json resolveExtends(PresetDocument document, std::vector<std::string> chain) {
  const std::optional<JsonView> parent = JsonView(document.json).find("extends");
  Json merged;
  if (parent) {
    chain.push_back(document.identity);
    std::optional<PresetDocument> base = openPreset(parent->text(), document.folder);
    if (!base) parent->fail(noSuchPreset(parent->text()));
    if (std::find(chain.begin(), chain.end(), base->identity) != chain.end()) {
      parent->fail(formatted("these presets extend each other in a cycle: {} -> {}", joined(chain, " -> "),
                             base->identity));
    }
    if (chain.size() > limits::kExtendsDepth) {
      parent->fail(
          formatted("more than {} presets extend each other, which is the limit", limits::kExtendsDepth));
    }
    merged = resolveExtends(std::move(*base), std::move(chain));
    merged.erase("name");
  }
  document.json.erase("extends");
  document.json.erase("$schema");
  mergePreset(merged, document.json);
  merged.setPlace(document.json.place());
  return merged;
}

}  // namespace

std::vector<std::string> builtInPresets() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embeddedData()) {
    const std::filesystem::path path(file.name);
    if (path.parent_path() == "presets") names.push_back(path.stem().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

Json loadPreset(const std::string& nameOrFile) {
  std::optional<PresetDocument> document = openPreset(nameOrFile, {});
  if (!document) throw InputError(noSuchPreset(nameOrFile));
  Json preset = resolveExtends(std::move(*document), {});
  if (preset.find("name") == nullptr) {
    const std::string stem = std::filesystem::path(nameOrFile).stem().string();
    preset.set("name", validUtf8Length(stem) == stem.size() ? stem : safeFileName(stem));
  }
  return preset;
}

void applySetting(Json& preset, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos || validUtf8Length(assignment) != assignment.size()) {
    refuse("--set {}: expected PATH=VALUE in UTF-8, such as tiles.seed=9", inQuotes(assignment));
  }
  const std::string_view text = trimmed(assignment.substr(equals + 1));
  Json value(text);
  try {
    value = parseJson(std::string(text), "--set " + inQuotes(assignment));
  } catch (const InputError&) {
    if (text.starts_with('[') || text.starts_with('{') || text.starts_with('"')) throw;
  }
  setByPath(preset, trimmed(assignment.substr(0, equals)), std::move(value), "--set");
}

}  // namespace mapgen
