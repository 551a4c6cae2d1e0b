#pragma once

#include <optional>
#include <vector>

#include "formats/common/losses.hpp"
#include "formats/exporter.hpp"
#include "formats/tiled/files/layout.hpp"

namespace mapgen {

/// A map's tiles as Tiled shows them, in pixels.
class CellShape {
 public:
  CellShape(const Grid& grid, const tiled::Layout& layout);

  const tiled::Layout& layout() const { return layout_; }
  bool isometric() const { return layout_.orientation == tiled::Orientation::isometric; }
  /// An isometric sprite is taller than its cell, so that things can stand on it.
  int spriteHeight() const { return isometric() ? layout_.height * 3 / 2 : layout_.height; }
  /// The middle of the cell in a sprite.
  Vec2 middle() const { return {layout_.width / 2.0, spriteHeight() - layout_.height / 2.0}; }
  /// The tile width that symbols are drawn for, and their position on a sprite.
  double symbolSize() const;
  Vec2 symbolPlace() const;

  int sides() const { return static_cast<int>(corners_.size()); }
  /// Relative to the middle of the cell, and numbered as in Grid.
  Vec2 corner(int index) const { return corners_[index % corners_.size()]; }
  Vec2 sideMiddle(int direction) const { return (corner(direction) + corner(direction + 1)) * 0.5; }

 private:
  tiled::Layout layout_;
  std::vector<Vec2> corners_;
};

/// The layout that the mapping asks for. What it leaves open follows `art`, the grid of the user's tiles if
/// there are any. Throws InputError.
tiled::Layout chooseLayout(const ExportJob& job, const std::optional<tiled::Layout>& art, Losses& losses);

}  // namespace mapgen
