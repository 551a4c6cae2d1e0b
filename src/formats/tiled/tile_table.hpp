#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/tiled/files/tileset.hpp"
#include "formats/tiled/sprites.hpp"

namespace mapgen {

/// What a Tiled mapping makes of something: another name, tiles of the user's own, or with neither, nothing.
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

  /// Null where the mapping says nothing. Without a tile, nothing lies beneath.
  const TileRow* find(std::span<const std::string> keys, TileId tile = {}) const;
  bool empty() const { return rows_.empty() && !whole_; }
  bool omitsAll() const { return whole_ && whole_->omits(); }

 private:
  std::vector<const Layer*> beneath_;
  std::map<std::string, TileRow, std::less<>> rows_;
  std::optional<TileRow> whole_;  ///< given in place of a table
};

}  // namespace mapgen
