#pragma once

#include "endless/solver/adjacency.hpp"

namespace mapgen::endless {

/// Scales the weights of tiles by how well the height, moisture and so on of a place suit them.
class Steering {
 public:
  Steering(const Tileset& tileset, int words, bool enabled);

  bool active() const { return !factors_.empty(); }
  bool followsRoads() const { return followsRoads_; }
  /// Whether any tile is steered by the settlement, the roads or the walls.
  bool followsTowns() const { return followsTowns_; }
  bool drawsRivers() const { return drawsRivers_; }

  /// How much choice some tiles leave, from 1 for a single tile up to kWidestChoice. A tile of little weight
  /// counts for little, so that rare tiles are hemmed in by common ones and stay rare.
  int choiceAmong(ConstMask tiles) const;
  static constexpr int kWidestChoice = 48;

  /// Removes the tiles that a habitat with no softness keeps away from a place.
  void removeBanned(const BasePatch& base, Point at, Mask tiles) const;

  /// Weighs tiles at one place after another, working out only the habitats that those tiles have.
  class Weigher {
   public:
    explicit Weigher(const Steering& steering) : steering_(steering), halvings_(steering.factors_.size()) {}
    /// The base may be empty unless the steering is active. The weights last until the next call.
    std::span<const double> weigh(const BasePatch& base, Point at, std::span<const TileIndex> tiles);

   private:
    const Steering& steering_;
    std::vector<double> halvings_;  ///< by factor; negative until known
    std::vector<double> weights_;
  };

 private:
  /// A habitat at a slot, and the tiles that have it there.
  struct Factor {
    Habitat habitat;
    int slot = 0;
    std::vector<Word> tiles;
  };

  /// The sums of the weights of some tiles, and of their squares.
  struct Moments {
    double first = 0;
    double second = 0;
  };

  std::vector<Moments> momentsOfByte_;  ///< for each value of each byte of a mask
  std::vector<Factor> factors_;
  std::vector<int> strictFactors_;
  std::vector<std::vector<int>> factorsOfTile_;
  std::vector<double> weights_;
  bool followsRoads_ = false;
  bool followsTowns_ = false;
  bool drawsRivers_ = false;
};

}  // namespace mapgen::endless
