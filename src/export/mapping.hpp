#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/json_view.hpp"
#include "export/exporter.hpp"
#include "export/losses.hpp"

namespace mapgen {

/// Reads one of a target's names, and refuses a bad one.
using TargetReader = std::function<std::string(const JsonView&)>;

/// One layer's table in the mapping of a game: from our ids to the game's, best first.
///
/// A key is an id or a class of ids ("wonder", "luxury"), alone or followed by " on " and an id from a layer
/// beneath: "hills on desert".
class GameTable {
 public:
  GameTable(const Map& map, const JsonView& mapping, std::string_view layer, const TargetReader& readTarget);

  const LegendEntry* entry(TileId tile) const { return layer_->entry(tile); }
  /// None for a bare tile. An id that the table leaves out or lacks gives none too, and is reported.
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

/// Reports each row that the user added to a game's tables and that names nothing in this map's legends.
void noteUnusedRows(const ExportJob& job, std::string_view format, Losses& losses);

/// The rows of a mapping that names the ids of a legend layer: one for each legend entry, where given.
/// Ids that the legend lacks are reported.
std::vector<std::optional<JsonView>> rowsFor(const Layer& layer, const JsonView& mapping, Losses& losses);

/// Refuses keys other than `settings` and the names of layers with a legend, in this or any kind of map.
void allowLayerKeys(const Map& map, const JsonView& mapping, std::vector<std::string_view> settings);

/// Refuses empty text, control characters and any of `forbidden`.
const std::string& plainName(const JsonView& source, std::string_view forbidden = {});

}  // namespace mapgen
