#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/tiled/files/tileset.hpp"
#include "formats/tiled/sprites.hpp"

namespace mapgen {

/// One row of a Tiled mapping. It gives a tile another name, or the user's own tiles. With neither, the tile
/// is left out.
struct TileRow {
  std::string name;
  std::vector<int> variants;

  bool omits() const { return name.empty() && variants.empty(); }
};

/// One layer's table in a Tiled mapping. Its keys are those of a game's table.
class TileTable {
 public:
  /// `own` is the mapping's tileset, or null. Reports the keys that name nothing. Throws InputError.
  TileTable(const ExportJob& job, const SpriteLayer& layer, const tiled::Tileset* own, Losses& losses);

  /// The row for the first of the keys that has one, or null. Keys such as "forest on hills" match only if a
  /// tile is given.
  const TileRow* find(std::span<const std::string> keys, TileId tile = {}) const;
  bool empty() const { return rows_.empty() && !whole_; }
  bool omitsAll() const { return whole_ && whole_->omits(); }

 private:
  std::vector<const Layer*> beneath_;
  std::map<std::string, TileRow, std::less<>> rows_;
  std::optional<TileRow> whole_;  ///< given in place of a table
};

}  // namespace mapgen
