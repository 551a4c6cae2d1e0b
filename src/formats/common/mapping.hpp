#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/json_view.hpp"
#include "formats/common/losses.hpp"
#include "formats/exporter.hpp"

namespace mapgen {

/// Reads and checks a name of the target format from a mapping.
using TargetReader = std::function<std::string(const JsonView&)>;

inline constexpr std::string_view kOnKeyword = " on ";

/// The layers of a world whose ids come from the preset's tables, from the bottom up.
inline constexpr std::array<std::string_view, 4> kTableLayers{"terrain", "relief", "feature", "resource"};

/// The layers whose ids may follow " on " in a key of that layer's table, from the top down.
std::vector<const Layer*> layersBeneath(const Map& map, std::string_view layer);
/// Empty if the entry lacks this property, or if it is no text.
std::string_view textProperty(const LegendEntry& entry, std::string_view key);
/// "wonder", "luxury" and so on, or nothing.
std::string_view classOf(const LegendEntry& entry);

/// Finds the row for a tile. Each name is tried in turn, first as "NAME on ID" for each layer beneath, and
/// then alone.
template <class Row, class Names>
const Row* findRow(const std::map<std::string, Row, std::less<>>& rows, const Names& names,
                   std::span<const Layer* const> beneath, TileId tile) {
  for (const std::string_view name : names) {
    for (const Layer* layer : beneath) {
      const LegendEntry* under = layer->entry(tile);
      if (under == nullptr) continue;
      if (const auto row = rows.find(std::string(name).append(kOnKeyword) + under->id); row != rows.end())
        return &row->second;
    }
    if (const auto row = rows.find(name); row != rows.end()) return &row->second;
  }
  return nullptr;
}

/// Adds a note if a row's key is not one of the `known` names.
void noteIfUnknown(const JsonView& row, std::string_view name, const std::vector<std::string_view>& known,
                   Losses& losses);

/// One layer's table in a game's mapping. It gives the game's names for each of our ids, best first.
///
/// A key is an id or a class of ids ("wonder", "luxury"), alone or followed by " on " and an id from a layer
/// beneath: "hills on desert".
class GameTable {
 public:
  GameTable(const Map& map, const JsonView& mapping, std::string_view layer, const TargetReader& readTarget);

  const LegendEntry* entry(TileId tile) const { return layer_->entry(tile); }
  /// The game's names for a tile. Empty for a bare tile, and for an id that has no name, which is noted.
  std::span<const std::string> targets(TileId tile, Losses& losses) const;
  /// The first target of a terrain, or else the fall-back for land or water, which is reported.
  const std::string& terrain(TileId tile, Losses& losses) const;

 private:
  const std::vector<std::string>* find(TileId tile) const;

  const Layer* layer_;
  std::vector<const Layer*> beneath_;
  std::map<std::string, std::vector<std::string>, std::less<>> rows_;
  std::string otherLand_;
  std::string otherWater_;
};

/// Refuses a key that the format's built-in mapping lacks.
void allowKeysOfFormat(const JsonView& mapping, std::string_view format);
/// Checks the keys of a game's mapping. Notes each row that the user added and that names nothing in this
/// map's legends.
Losses checkMapping(const ExportJob& job, std::string_view format);

/// The rows of a mapping that names the ids of a legend layer: one for each legend entry, where given.
/// Ids that the legend lacks are reported.
std::vector<std::optional<JsonView>> rowsFor(const Layer& layer, const JsonView& mapping, Losses& losses);

/// Refuses keys other than `settings` and the names of layers with a legend, in this or any kind of map.
void allowLayerKeys(const Map& map, const JsonView& mapping, std::vector<std::string_view> settings);

/// Refuses empty text, control characters and any of `forbidden`.
const std::string& nameWithout(const JsonView& source, std::string_view forbidden);
/// The TargetReader of a format whose names may hold any printable character.
inline const std::string& plainName(const JsonView& source) { return nameWithout(source, ""); }

}  // namespace mapgen
