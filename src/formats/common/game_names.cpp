#include "formats/common/game_names.hpp"

#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/exporter.hpp"

namespace mapgen::importing {
namespace {

constexpr std::array<std::string_view, 4> kTableLayers{"terrain", "relief", "feature", "resource"};

template <class Rows, class Id>
bool setRow(const Rows& rows, std::string_view id, Id& value) {
  const auto row = std::find_if(rows.begin(), rows.end(), [id](const auto& type) { return type.id == id; });
  if (row != rows.end()) value = static_cast<Id>(static_cast<int>(row - rows.begin()));
  return row != rows.end();
}

bool hasId(const world::Tables& tables, std::string_view layer, std::string_view id) {
  world::Tile scratch;
  return setById(tables, layer, id, scratch);
}

}  // namespace

bool setById(const world::Tables& tables, std::string_view layer, std::string_view id, world::Tile& tile) {
  if (layer == "terrain") return setRow(tables.terrains, id, tile.terrain);
  if (layer == "relief") return setRow(tables.reliefs, id, tile.relief);
  if (layer == "feature") return setRow(tables.features, id, tile.feature);
  return layer == "resource" && setRow(tables.resources, id, tile.resource);
}

GameNames::GameNames(const ImportJob& job, std::string_view format, WorldDraft& draft)
    : draft_(draft),
      mapping_(mappingFor(format, job.options.mapping)),
      reversesMapping_(format != "wesnoth") {
  const Json own = defaultMapping(format);
  std::vector<std::string_view> keys;
  for (const Json::Member& member : *own.as<Json::Object>()) keys.emplace_back(member.key);
  mapping().allowKeys(keys);
  // Wesnoth's codes combine, so only its "import" table can tell what one means.
  if (reversesMapping_) reverseMapping();
  readImportTable();
}

/// If several ids map to one name, the name stands for the first of them that the preset has.
void GameNames::reverseMapping() {
  for (const std::string_view layer : {"terrain", "relief", "feature", "resource", "sites"}) {
    for (const auto& [id, row] : mapping().at(layer).members()) {
      if (row.json().isNull() || (layer != "sites" && !hasId(draft_.tables(), layer, id))) continue;
      const std::vector<JsonView> names =
          row.json().as<std::string>() != nullptr ? std::vector{row} : row.items();
      if (!names.empty() && !names.front().text().empty())
        words_.try_emplace(names.front().text(), std::vector<Word>{{std::string(layer), id}});
    }
  }
  for (const char* key : {"river", "road"}) {
    if (const auto name = mapping().find(key))
      words_.try_emplace(name->text(), std::vector<Word>{{key, key}});
  }
}

void GameNames::readImportTable() {
  for (const auto& [name, row] : mapping().at("import").members()) {
    if (row.json().isNull()) continue;
    std::vector<Word>& words = words_[name];
    words.clear();
    for (const std::string_view id : split(row.text(), ' ')) {
      if (id.empty()) continue;
      const auto* const table =
          std::find_if(kTableLayers.data(), kTableLayers.data() + kTableLayers.size(),
                       [&](std::string_view layer) { return hasId(draft_.tables(), layer, id); });
      const std::string_view layer = id == "river" || id == "road"                        ? id
                                     : table != kTableLayers.data() + kTableLayers.size() ? *table
                                     : mapping().at("sites").find(id)                     ? "sites"
                                                                                          : "";
      words.push_back({std::string(layer), std::string(id)});
    }
  }
}

void GameNames::put(TileId tile, std::string_view name) {
  const auto entry = words_.find(name);
  if (entry == words_.end()) return draft_.unknown(name);
  for (const Word& word : entry->second) {
    if (word.layer == "terrain") draft_.clear(tile);
    if (word.layer == "river") {
      draft_.addRiver(tile);
    } else if (word.layer == "road") {
      draft_[tile].road = true;
      if (const auto road = mapping().find("road"); reversesMapping_ && road && name != road->text())
        draft_.notes.addTile("read as a plain road", name);
    } else if (word.layer == "sites") {
      draft_.addSite(tile, word.id);
    } else if (!setById(draft_.tables(), word.layer, word.id, draft_[tile])) {
      draft_.notes.addTile("left out, since the preset has no such id", word.id);
    }
  }
}

}  // namespace mapgen::importing
