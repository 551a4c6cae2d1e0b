#pragma once

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "core/ranges.hpp"
#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// A graph for paths.hpp: a grid in which the tiles of each link are also one step from each other.
class LinkedGrid {
 public:
  /// The grid must outlive it.
  LinkedGrid(const Grid& grid, const std::vector<std::vector<TileId>>& links) : grid_(grid) {
    for (const std::vector<TileId>& link : links) {
      for (const TileId tile : link) {
        if (!contains(ends_, tile, &End::first))
          ends_.emplace_back(tile, std::vector(grid.neighbours(tile).begin(), grid.neighbours(tile).end()));
        std::ranges::remove_copy(link, std::back_inserter(findBy(ends_, tile, &End::first)->second), tile);
      }
    }
  }

  IdRange<TileId> tiles() const { return grid_.tiles(); }
  /// A linked tile that is also adjacent is listed twice.
  std::span<const TileId> neighbours(TileId tile) const {
    const End* end = findBy(ends_, tile, &End::first);
    return end == nullptr ? grid_.neighbours(tile) : end->second;
  }

 private:
  using End = std::pair<TileId, std::vector<TileId>>;

  const Grid& grid_;
  std::vector<End> ends_;
};

}  // namespace mapgen
