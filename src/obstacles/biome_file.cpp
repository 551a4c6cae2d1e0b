#include "obstacles/biome_file.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "icons/icon_set.hpp"
#include "obstacles/patching.hpp"
#include "obstacles/scenery_files.hpp"

namespace mapgen::obstacles {
namespace {

constexpr std::size_t kMostSets = 20000;
constexpr std::size_t kMostTemplates = 1000;
constexpr std::array<std::string_view, 3> kSetKeys{"biome", "templates", "look"};
constexpr std::array<std::string_view, 5> kFilterKeys{"terrain", "level", "faction", "alignment",
                                                      "objectType"};
constexpr std::array<std::string_view, 2> kLookKeys{"symbol", "colour"};

/// A member of a biome file: a definition, or a patch if its key has a scope.
struct BiomeEntry {
  const InputFile* file;
  std::string key;
  Json body;  ///< null once a patch has removed it
  bool overrides = false;
};

std::string stemOf(std::string_view name) {
  name.remove_prefix(name.rfind('/') + 1);
  return std::string(name.substr(0, name.rfind('.')));
}

/// Warnings are stored in maps, so they name a file as the recipe does.
std::string placeOf(const BiomeEntry& entry) {
  return formatted("{}:{}: {}", entry.file->record.name, entry.body.place().line, inQuotes(entry.key));
}

std::vector<JsonView> oneOrMany(const std::optional<JsonView>& value) {
  if (!value) return {};
  return value->is<std::string>() ? std::vector{*value} : value->items();
}

std::string readPlainId(const JsonView& value) {
  std::string id = plainId(value.text());
  if (id.empty()) value.fail("this id is empty; give one, or remove it");
  return id;
}

template <class Enum>
Enum readNamed(const JsonView& value, std::span<const std::string_view> names) {
  const int index = indexIn(names, plainId(value.text()));
  return static_cast<Enum>(index >= 0 ? index : value.choice(names));
}

std::vector<Template> readTemplates(const JsonView& source) {
  const std::vector<JsonView> items = oneOrMany(source);
  if (items.size() > kMostTemplates)
    source.fail(formatted("more than {} templates, which is the limit for a set", kMostTemplates));
  std::vector<Template> templates;
  std::set<std::string> seen;
  for (const JsonView& item : items) {
    const std::string_view id = item.text();
    if (seen.insert(readPlainId(item)).second)
      templates.push_back({std::string(trimmed(id.substr(id.rfind(':') + 1))), {}});
  }
  return templates;
}

class BiomeReader {
 public:
  explicit BiomeReader(std::span<const std::string> knownTerrains) : knownTerrains_(knownTerrains) {}

  void add(const InputFile& file) {
    Json document = readSceneryJson(file, kBiomesRole);
    if (!document.is<Json::Object>())
      JsonView(document).fail(
          R"(expected obstacle sets, as in {"id": {"biome": {...}, "templates": [...]}})");
    for (auto& [key, body] : *document.as<Json::Object>()) {
      if (key == "$schema") continue;
      if (definitions_.size() + patches_.size() >= kMostSets)
        refuse("{}: more than {} sets and patches, which is the limit", file.location, kMostSets);
      const bool patch = key.find(':') != std::string::npos;
      BiomeEntry entry{&file, std::string(splitFlags(key).name), std::move(body), splitFlags(key).overrides};
      if (!entry.body.isNull()) warnOfUnknownKeys(entry);
      if (!patch) {
        byId_[plainId(entry.key)].push_back(definitions_.size());
        // This strips the flags from its keys.
        const Json given = std::exchange(entry.body, {});
        layPatchOver(entry.body, JsonView(given, inQuotes(entry.key)));
      }
      (patch ? patches_ : definitions_).push_back(std::move(entry));
    }
  }

  Biomes finish() {
    for (const BiomeEntry& patch : patches_) apply(patch);
    for (const BiomeEntry& entry : definitions_) {
      if (entry.body.isNull()) continue;
      ObstacleSet set = readSet(entry);
      if (set.templates.empty()) continue;
      warnOfUnknownTerrains(entry, set);
      result_.sets.push_back(std::move(set));
    }
    return std::move(result_);
  }

 private:
  void warn(const BiomeEntry& entry, std::string_view cause) {
    result_.warnings.push_back(formatted("{}: {}", placeOf(entry), cause));
  }

  /// Later versions of VCMI may add keys, so an unknown key is only a warning.
  void warnOfUnknownKeys(const BiomeEntry& entry) {
    const auto scan = [&](const JsonView& object, std::span<const std::string_view> known) {
      for (const auto& [key, value] : object.members()) {
        if (!contains(known, splitFlags(key).name))
          warn(entry, formatted("the unknown key {} is ignored; {}", inQuotes(key), suggestName(key, known)));
      }
    };
    const JsonView body(entry.body, inQuotes(entry.key));
    scan(body, kSetKeys);
    for (const char* key : {"biome", "biome#override"}) {
      if (const auto filters = body.find(key)) scan(*filters, kFilterKeys);
    }
  }

  void warnOfUnknownTerrains(const BiomeEntry& entry, const ObstacleSet& set) {
    for (const std::string& terrain : set.terrains) {
      if (contains(knownTerrains_, terrain)) continue;
      if (!warnedTerrains_.emplace(entry.file, terrain).second) continue;
      warn(entry,
           formatted("the terrain {} is unknown, so no zone has it; to use this file's sets for it, map a "
                     "terrain to it in the preset's scenery.terrains",
                     inQuotes(terrain)));
    }
  }

  /// A scope is a mod's name, which a file does not state; its file name is the best clue.
  static bool inScope(const BiomeEntry& target, const BiomeEntry& patch) {
    const std::string scope = lowerCase(patch.key.substr(0, patch.key.find_first_of(".:")));
    const std::string name = lowerCase(target.file->record.name);
    return name.find(scope) != std::string::npos ||
           (scope == "core" && name.find("vcmi") != std::string::npos);
  }

  void apply(const BiomeEntry& patch) {
    std::vector<BiomeEntry*> targets;
    for (const std::size_t index : byId_[plainId(patch.key)]) {
      if (definitions_[index].file != patch.file) targets.push_back(&definitions_[index]);
    }
    const auto outOfScope = [&](const BiomeEntry* target) { return !inScope(*target, patch); };
    if (!std::ranges::all_of(targets, outOfScope)) std::erase_if(targets, outOfScope);
    if (targets.empty()) {
      warn(patch, "this patches a set that no other file defines, so it is skipped; add that file too");
      return;
    }
    if (targets.size() > 1) {
      warn(patch, formatted("{} files define this set; the one in {} is patched", targets.size(),
                            targets.front()->file->record.name));
    }
    Json& target = targets.front()->body;
    if (patch.overrides) target = {};
    layPatchOver(target, JsonView(patch.body, inQuotes(patch.key)));
    // If the set is now incomplete, the error is reported against the patch.
    target.setPlace(patch.body.place());
  }

  /// An id that several files use takes its file's name as a scope.
  std::string uniqueId(const BiomeEntry& entry) {
    if (byId_[plainId(entry.key)].size() == 1) return entry.key;
    const std::string id = stemOf(entry.file->record.name) + ":" + entry.key;
    const int uses = ++idUses_[id];
    return uses == 1 ? id : formatted("{}#{}:{}", stemOf(entry.file->record.name), uses, entry.key);
  }

  ObstacleSet readSet(const BiomeEntry& entry) {
    const JsonView body(entry.body, inQuotes(entry.key));
    if (trimmed(entry.key).empty()) body.fail("this set has no id; give it one");
    const JsonView filters = body.at("biome");
    ObstacleSet set;
    set.id = uniqueId(entry);
    set.type = readNamed<ObjectType>(filters.at("objectType"), kTypeNames);
    for (const JsonView& terrain : oneOrMany(filters.at("terrain")))
      set.terrains.push_back(readPlainId(terrain));
    if (set.terrains.empty())
      filters.at("terrain").fail("names no terrain; give at least one, such as \"grass\"");
    for (const JsonView& level : oneOrMany(filters.find("level")))
      set.levels.push_back(readNamed<Level>(level, kLevelNames));
    for (const JsonView& faction : oneOrMany(filters.find("faction")))
      set.factions.push_back(readPlainId(faction));
    for (const JsonView& alignment : oneOrMany(filters.find("alignment")))
      set.alignments.push_back(readNamed<Alignment>(alignment, kAlignmentNames));
    const Json* templates = entry.body.find("templates");
    if (templates == nullptr || !templates->isNull()) set.templates = readTemplates(body.at("templates"));
    if (const auto look = body.find("look")) {
      look->allowKeys(kLookKeys);
      static const std::vector<std::string> kSymbols = IconSet().symbols(IconFamily::scenery);
      const std::vector<std::string_view> symbols(kSymbols.begin(), kSymbols.end());
      set.look = {kSymbols[readNamed<std::size_t>(look->at("symbol"), symbols)], look->at("colour").colour()};
    } else {
      set.look = guessLook(entry.key, set.type, set.terrains.front());
    }
    return set;
  }

  std::span<const std::string> knownTerrains_;
  std::vector<BiomeEntry> definitions_;
  std::vector<BiomeEntry> patches_;
  std::map<std::string, std::vector<std::size_t>> byId_;
  std::map<std::string, int> idUses_;
  std::set<std::pair<const InputFile*, std::string>> warnedTerrains_;
  Biomes result_;
};

}  // namespace

Biomes readBiomes(std::span<const InputFile> files, std::span<const std::string> knownTerrains) {
  BiomeReader reader(knownTerrains);
  for (const InputFile& file : files) reader.add(file);
  return reader.finish();
}

bool looksLikeBiomes(const Json& document) {
  const auto* members = document.as<Json::Object>();
  return members != nullptr && std::ranges::any_of(*members, [](const Json::Member& member) {
           const auto isOfSet = [](const Json::Member& own) {
             return contains(kSetKeys, splitFlags(own.key).name);
           };
           const auto* body = member.value.as<Json::Object>();
           if (body == nullptr) return member.value.isNull() && member.key.find(':') != std::string::npos;
           return std::ranges::any_of(*body, isOfSet);
         });
}

}  // namespace mapgen::obstacles
