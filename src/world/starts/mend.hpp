#pragma once

#include "world/starts/editor.hpp"
#include "world/starts/survey.hpp"

namespace mapgen::world {

struct Mending {
  std::vector<Edit> edits;
  std::vector<TileId> unsound;   ///< starts at which a hard rule could not be mended
  std::vector<TileId> outliers;  ///< starts whose value could not be brought near the others'
};

/// Spends each start's budget on the key resources, then on its floors, then on equal values.
Mending mendStarts(const StartContext& context, const Ground& ground, std::span<const TileId> starts,
                   KeySet everywhere, PerTile<Tile>& tiles, Stream stream);

}  // namespace mapgen::world
