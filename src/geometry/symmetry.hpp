#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "geometry/space.hpp"

namespace mapgen {

enum class SymmetryKind : std::uint8_t { none, mirror, rotate2, rotate3, rotate6, rotate4 };
inline constexpr std::array<std::string_view, 6> kSymmetryNames{"none",    "mirror",  "rotate2",
                                                                "rotate3", "rotate6", "rotate4"};

/// How many copies of everything a symmetry makes.
constexpr int orderOf(SymmetryKind kind) { return std::array{1, 2, 2, 3, 6, 4}[static_cast<int>(kind)]; }

/// Something and its distinct images, itself first.
template <class T>
class Orbit {
 public:
  explicit Orbit(T first) : items_{first} {}
  void add(T item) {
    for (const T& known : *this) {
      if (known == item) return;
    }
    items_[count_++] = item;
  }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + count_; }
  int size() const { return count_; }

 private:
  std::array<T, 6> items_;
  int count_ = 1;
};

/// A symmetry of a grid. Code that changes `orbit(tile)` for each leading tile works with and without one.
///
/// Tiles that have no image are outside it: the half line of hexes along an edge that does not wrap, and all
/// beyond the central hexagon or square of a radial one. Their orbit is themselves alone.
class Symmetry {
 public:
  Symmetry() = default;
  Symmetry(SymmetryKind kind, const Grid& grid);

  SymmetryKind kind() const { return kind_; }
  int order() const { return orderOf(kind_); }
  bool active() const { return kind_ != SymmetryKind::none; }
  bool radial() const { return order() > 2; }
  Vec2 centre() const { return centre_; }
  /// The radius of the central hexagon or square, in rings of tiles.
  int radius() const { return radius_; }
  /// From the centre to the nearest side of the central hexagon or square, in tile widths.
  double inradius() const { return radius_ * (shape_ == Shape::square ? 1 : kHexRowHeight); }
  /// How far inside that figure a position lies, in tile widths; negative beyond it.
  double depthInside(Vec2 position) const;
  /// The tiles of that figure.
  int centralTiles() const { return 1 + (shape_ == Shape::square ? 4 : 3) * radius_ * (radius_ + 1); }

  /// Copies run from 0, the thing itself, to order() - 1.
  Vec2 image(Vec2 position, int copy) const;
  int imageOfDirection(int direction, int copy) const;
  TileId image(TileId tile, int copy) const {
    return copy == 0 ? tile : images_[static_cast<std::size_t>(tile.index()) * (order() - 1) + copy - 1];
  }

  bool inside(TileId tile) const { return !active() || image(tile, 1).valid(); }
  [[gnu::always_inline]] Orbit<TileId> orbit(TileId tile) const {
    return active() ? gatherOrbit(tile) : Orbit(tile);
  }
  /// The lowest tile of an orbit, which stands for it.
  [[gnu::always_inline]] TileId leader(TileId tile) const { return active() ? findLeader(tile) : tile; }
  bool leads(TileId tile) const { return !active() || leader(tile) == tile; }
  /// On the mirror line or at the centre: it has fewer images than other tiles.
  bool fixed(TileId tile) const { return active() && inside(tile) && orbit(tile).size() < order(); }

  /// Gives each tile its leader's value.
  template <class T>
  void copyFromLeaders(PerTile<T>& values) const {
    if (!active()) return;
    for (const TileId tile : values.ids()) values[tile] = values[leader(tile)];
  }

 private:
  // Out of line, so that a map with no symmetry pays only for a test.
  Orbit<TileId> gatherOrbit(TileId tile) const;
  TileId findLeader(TileId tile) const;

  SymmetryKind kind_ = SymmetryKind::none;
  Shape shape_ = Shape::hex;
  Space space_;
  Vec2 centre_;
  int radius_ = 0;
  std::vector<TileId> images_;
};

}  // namespace mapgen
