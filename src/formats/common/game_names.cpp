#include "formats/common/game_names.hpp"

#include <algorithm>

#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/mapping.hpp"
#include "formats/exporter.hpp"

namespace mapgen::importing {
namespace {

template <class Rows, class Id>
bool setRow(const Rows& rows, std::string_view id, Id& value) {
  const int row = indexIn(rows, id, &Rows::value_type::id);
  if (row >= 0) value = static_cast<Id>(row);
  return row >= 0;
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
  allowKeysOfFormat(mapping(), format);
  // Wesnoth's codes combine, so only its "import" table can tell what one means.
  if (reversesMapping_) reverseMapping();
  readImportTable();
}

/// If several ids map to one name, the name stands for the first of them that the preset has.
void GameNames::reverseMapping() {
  for (const std::string_view layer : {"terrain", "relief", "feature", "resource", "sites"}) {
    for (const auto& [id, row] : mapping().at(layer).givenMembers()) {
      if (layer != "sites" && !hasId(draft_.tables(), layer, id)) continue;
      const std::vector<JsonView> names = row.is<std::string>() ? std::vector{row} : row.items();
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
  for (const auto& [name, row] : mapping().at("import").givenMembers()) {
    std::vector<Word>& words = words_[name];
    words.clear();
    for (const std::string_view id : split(row.text(), ' ')) {
      if (id.empty()) continue;
      const auto table = std::ranges::find_if(
          kTableLayers, [&](std::string_view candidate) { return hasId(draft_.tables(), candidate, id); });
      std::string_view layer = table != kTableLayers.end()      ? *table
                               : mapping().at("sites").find(id) ? "sites"
                                                                : "";
      if (id == "river" || id == "road") layer = id;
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
