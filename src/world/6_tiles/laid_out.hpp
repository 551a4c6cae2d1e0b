#pragma once

#include <vector>

#include "world/6_tiles/climate/year.hpp"
#include "world/6_tiles/tiles.hpp"
#include "world/layout/layout.hpp"

namespace mapgen::world {

/// The steps of the tiles stage that follow a layout, in their order. Without rows, they change nothing.
class LaidTiles {
 public:
  /// `reserved` holds the cells that stage 3 set aside for the layout.
  LaidTiles(const Frame& frame, const PerTile<Hex>& hexes, const Tables& tables, const Layout& layout,
            const PerCell<std::int16_t>& reserved, Stream stream);

  /// Notes on each tile the rows that it belongs to.
  void mark(PerTile<Tile>& tiles) const;
  /// Cuts a valley along each river, which the drainage then follows.
  void cutRiverValleys(PerTile<Tile>& tiles) const;
  /// Changes the weather in and around a patch, by the least that suits its terrain and feature.
  void steerClimate(TileId tile, const Tile& ground, climate::Year& year) const;
  void paint(PerTile<Tile>& tiles) const;
  /// The factor on the frequency of resources.
  double abundance(TileId tile) const { return abundance_.empty() ? 1 : abundance_[tile]; }

 private:
  struct Nearness {
    int piece = -1;   ///< indexes the layout's others
    float share = 0;  ///< 1 on the patch, and less around it
  };
  struct Marked {
    const Piece* piece;
    std::vector<TileId> tiles;  ///< a river's from its source to its mouth
  };

  bool isLand(TileId tile) const { return hexes_[tile].surface == Surface::land; }
  void findAreas(const PerCell<std::int16_t>& reserved);
  std::vector<TileId> growPatch(const Piece& piece, Stream stream) const;
  std::vector<TileId> traceRiver(const Piece& piece, Stream stream) const;
  std::vector<TileId> findRange(const Piece& piece) const;
  void surround(int piece, const std::vector<TileId>& tiles);

  const Frame& frame_;
  const Grid& grid_;
  const PerTile<Hex>& hexes_;
  const Tables& tables_;
  const Layout& layout_;
  std::vector<Marked> marked_;
  PerTile<Nearness> nearPatch_;
  PerTile<float> abundance_;
};

/// The terrain that a row names, by its id or by what it is like; none for an empty name.
TerrainId terrainNamed(const Tables& tables, const std::string& name);

}  // namespace mapgen::world
