#pragma once

#include <optional>
#include <vector>

#include "formats/tiled/files/painted_map.hpp"
#include "formats/tiled/tile_sheet.hpp"
#include "formats/tiled/tile_table.hpp"

namespace mapgen {

/// The tileset that a mapping names, if any. Throws InputError if it is not there.
std::optional<tiled::Tileset> openOwnTileset(const ExportJob& job);

/// A layer for which each tile has been chosen.
struct ChosenLayer {
  const SpriteLayer* source = nullptr;
  std::vector<tiled::Cell> palette;   ///< their `tileset` counts as TiledTilesets does
  std::vector<std::int32_t> choices;  ///< an index into the palette or -1, for each tile, obstacle or site
};

/// The tilesets of an exported map: our sheet, the mapping's own, and those that an endless map was made
/// from.
class TiledTilesets {
 public:
  /// `own` and `painted` may be null. It borrows all that it is given.
  TiledTilesets(const ExportJob& job, const CellShape& shape, const tiled::Tileset* own,
                const tiled::PaintedMap* painted);

  /// Chooses the layers' tiles by the mapping, and leaves out the layers that it omits. Call it once, before
  /// the other members.
  std::vector<ChosenLayer> choose(std::span<const SpriteLayer> layers, Losses& losses);

  std::uint32_t globalId(const tiled::Cell& cell) const {
    return (firstIds_[cell.tileset] + cell.id) | flipBits(cell.transform);
  }
  /// Null for our sheet.
  const tiled::Tileset* tilesetOf(const tiled::Cell& cell) const { return tilesets_[cell.tileset]; }
  /// What each of the mapping's own tiles stands for, by layer and number.
  const Json& ownTiles() const { return ownTiles_; }
  /// Returns the map's list of tilesets, and adds their files to `result`.
  Json toJson(Export& result) const;

 private:
  void fillPalette(ChosenLayer& layer, const TileTable& table);
  void applyRows(ChosenLayer& layer, const TileTable& table);
  void number(std::span<const ChosenLayer> layers);
  std::string referTo(std::size_t index, Export& result) const;

  const ExportJob& job_;
  std::string stem_;
  SpriteSheet sheet_;
  std::vector<const tiled::Tileset*> tilesets_;
  std::vector<std::uint32_t> firstIds_;
  Json ownTiles_ = Json::object();
};

}  // namespace mapgen
