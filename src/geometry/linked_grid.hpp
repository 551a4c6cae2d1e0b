#pragma once

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// A graph for paths.hpp: a grid in which the tiles of each link are also one step from each other.
class LinkedGrid {
 public:
  /// The grid must outlive it.
  LinkedGrid(const Grid& grid, const std::vector<std::vector<TileId>>& links) : grid_(grid) {
    for (const std::vector<TileId>& link : links) {
      for (const TileId tile : link) {
        if (find(tile) == ends_.size())
          ends_.emplace_back(tile, std::vector(grid.neighbours(tile).begin(), grid.neighbours(tile).end()));
        std::vector<TileId>& next = ends_[find(tile)].second;
        std::copy_if(link.begin(), link.end(), std::back_inserter(next),
                     [&](TileId other) { return other != tile; });
      }
    }
  }

  IdRange<TileId> tiles() const { return grid_.tiles(); }
  /// A linked tile that is also adjacent is listed twice.
  std::span<const TileId> neighbours(TileId tile) const {
    const std::size_t end = find(tile);
    return end == ends_.size() ? grid_.neighbours(tile) : ends_[end].second;
  }

 private:
  std::size_t find(TileId tile) const {
    return std::find_if(ends_.begin(), ends_.end(), [&](const auto& end) { return end.first == tile; }) -
           ends_.begin();
  }

  const Grid& grid_;
  std::vector<std::pair<TileId, std::vector<TileId>>> ends_;
};

}  // namespace mapgen
