#include "mapgen/io/preset_file.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "io/files.hpp"
#include "preset/merge.hpp"
#include "upgrade/upgrade.hpp"

namespace mapgen {
namespace {

struct PresetDocument {
  Json json;
  std::string identity;
  std::filesystem::path folder;
};

void markBuiltIn(Json& json) {
  json.setPlace({json.place().source, json.place().line, true});
  if (auto* items = json.as<Json::List>()) {
    for (Json& item : *items) markBuiltIn(item);
  }
  if (auto* members = json.as<Json::Object>()) {
    for (Json::Member& member : *members) markBuiltIn(member.value);
  }
}

/// A built-in name wins over a file, so that a stray file cannot change what a script makes.
std::optional<PresetDocument> openPreset(const std::string& name, const std::filesystem::path& folder) {
  if (const auto text = findEmbedded("presets/" + name + ".json");
      text && name.find('/') == std::string::npos) {
    PresetDocument document{parseJson(std::string(*text), "preset " + name), name, {}};
    markBuiltIn(document.json);
    return document;
  }
  const std::filesystem::path path = folder / pathOf(name);
  std::error_code error;
  if (!std::filesystem::exists(path, error)) return std::nullopt;
  return PresetDocument{readJsonFile(path), std::filesystem::weakly_canonical(path, error).string(),
                        path.parent_path()};
}

std::string noSuchPreset(const std::string& name) {
  return formatted("{} is neither a built-in preset nor a file; {}", inQuotes(name),
                   suggestName(name, builtInPresets()));
}

/// One preset's own content, and all that it extends as one.
struct PresetLayer {
  std::string identity;
  Json own;
  Json base;
};

bool hasRow(const Json::List& rows, const std::string& name) {
  return std::ranges::any_of(rows, [&](const Json& row) {
    const Json* id = row.find(row.find("id") != nullptr ? "id" : "rule");
    return id != nullptr && *id == Json(name);
  });
}

/// A row that one preset removes stays removed, whatever a preset beside it says of that row.
void forgetRemovedRows(Json& patch, const Json& base, const Json& merged) {
  auto* changes = patch.as<Json::Object>();
  if (changes == nullptr) return;
  if (base.is<Json::List>() && merged.is<Json::List>()) {
    std::erase_if(*changes, [&](const Json::Member& change) {
      return hasRow(*base.as<Json::List>(), change.key) && !hasRow(*merged.as<Json::List>(), change.key);
    });
  }
  for (Json::Member& change : *changes) {
    if (base.find(change.key) != nullptr && merged.find(change.key) != nullptr)
      forgetRemovedRows(change.value, *base.find(change.key), *merged.find(change.key));
  }
}

Json mergeLayers(const std::vector<PresetLayer>& layers) {
  Json merged = Json::object();
  for (const PresetLayer& layer : layers) {
    Json patch = layer.own;
    upgradeBeforeMerging(patch, merged);
    forgetRemovedRows(patch, layer.base, merged);
    merged.erase("name");
    const bool isBase = merged.find("kind") == nullptr;
    mergePreset(merged, patch);
    merged.setPlace(layer.own.place());
    if (isBase) {
      upgradePreset(merged);
    } else {
      upgradeChanges(merged);
    }
  }
  return merged;
}

/// Appends what `layers` lacks, so that a common base counts once. False if the two are of different kinds.
bool addLayers(std::vector<PresetLayer>& layers, std::vector<PresetLayer> more) {
  const auto kindIn = [](const std::vector<PresetLayer>& list) {
    Json kind;
    for (const PresetLayer& layer : list) {
      if (const Json* own = layer.own.find("kind")) kind = *own;
    }
    return kind;
  };
  const Json first = kindIn(layers);
  const Json second = kindIn(more);
  for (PresetLayer& layer : more) {
    if (!contains(layers, layer.identity, &PresetLayer::identity)) layers.push_back(std::move(layer));
  }
  return first.isNull() || second.isNull() || first == second;
}

std::string otherKind(const std::string& name) {
  return formatted("{} is of another kind than the presets before it, so they cannot be combined",
                   inQuotes(name));
}

/// Reads presets with all that they extend, each after its bases.
class PresetLineage {
 public:
  std::vector<PresetLayer> of(PresetDocument document) {
    std::vector<PresetLayer> layers;
    if (const std::optional<JsonView> parents = JsonView(document.json).find("extends")) {
      chain_.push_back(document.identity);
      for (const JsonView& parent : parents->itemsOrSelf()) {
        if (!addLayers(layers, of(openBase(parent, document.folder)))) parent.fail(otherKind(parent.text()));
      }
      chain_.pop_back();
    }
    document.json.erase("extends");
    document.json.erase("$schema");
    Json base = mergeLayers(layers);
    layers.push_back({std::move(document.identity), std::move(document.json), std::move(base)});
    return layers;
  }

 private:
  PresetDocument openBase(const JsonView& parent, const std::filesystem::path& folder) {
    std::optional<PresetDocument> base = openPreset(parent.text(), folder);
    if (!base) parent.fail(noSuchPreset(parent.text()));
    if (contains(chain_, base->identity)) {
      parent.fail(formatted("these presets extend each other in a cycle: {} -> {}", joined(chain_, " -> "),
                            base->identity));
    }
    if (chain_.size() > limits::kExtendsDepth) {
      parent.fail(
          formatted("more than {} presets extend each other, which is the limit", limits::kExtendsDepth));
    }
    if (++opened_ > kMostBases)
      parent.fail(formatted("more than {} presets are extended in all, which is the limit", kMostBases));
    return std::move(*base);
  }

  static constexpr int kMostBases = 4 * limits::kExtendsDepth;

  std::vector<std::string> chain_;
  int opened_ = 0;
};

std::string nameAfter(const std::string& nameOrFile) {
  return storableName(pathOf(nameOrFile).stem().string());
}

/// "pangaea+civ5".
Json combinePresets(const std::string& sum) {
  std::vector<PresetLayer> layers;
  std::vector<std::string> names;
  std::vector<std::string> descriptions;
  for (const std::string_view part : split(sum, '+')) {
    const std::string name(trimmed(part));
    std::optional<PresetDocument> document = name.empty() ? std::nullopt : openPreset(name, {});
    if (!document) throw InputError(noSuchPreset(name.empty() ? sum : name));
    if (const auto description = JsonView(document->json).find("description"))
      descriptions.push_back(description->text());
    if (!addLayers(layers, PresetLineage().of(std::move(*document)))) throw InputError(otherKind(name));
    names.push_back(nameAfter(name));
  }
  Json preset = mergeLayers(layers);
  preset.set("name", joined(names, "+"));
  preset.set("description", joined(descriptions, " "));
  return preset;
}

}  // namespace

std::vector<std::string> builtInPresets() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embeddedData()) {
    const std::filesystem::path path = pathOf(file.name);
    if (path.parent_path() == "presets") names.push_back(path.stem().string());
  }
  std::ranges::sort(names);
  return names;
}

Json loadPreset(const std::string& nameOrFile) {
  std::optional<PresetDocument> document = openPreset(nameOrFile, {});
  if (!document && nameOrFile.find('+') != std::string::npos) return combinePresets(nameOrFile);
  if (!document) throw InputError(noSuchPreset(nameOrFile));
  Json preset = mergeLayers(PresetLineage().of(std::move(*document)));
  if (preset.find("name") == nullptr) preset.set("name", nameAfter(nameOrFile));
  return preset;
}

Json presetFromJson(Json document) {
  return mergeLayers(PresetLineage().of({std::move(document), "the given preset", {}}));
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
  Json change = changeAt(trimmed(assignment.substr(0, equals)), std::move(value), "--set");
  if (change.find("fairness") != nullptr && kindOf(preset) == Kind::world)
    upgradeBeforeMerging(change, preset);
  mergePreset(preset, change);
  upgradeChanges(preset);
}

}  // namespace mapgen
