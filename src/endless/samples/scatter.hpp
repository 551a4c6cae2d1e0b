#pragma once

#include "endless/clearance.hpp"

// Why a sample's objects depend on nothing but the recipe and the coordinates, and cut off no land.
//
// A hash of each place may propose an object there, if the tiles suit it. Of two proposals that overlap, the
// lower in rank gives way, whatever becomes of the other. An object that blocks needs open ground all round.
namespace mapgen::endless {

class Scatter {
 public:
  /// They must outlive it.
  Scatter(const Tileset& tileset, const Adjacency& adjacency, const Clearance& clearance);

  /// Placing objects on a tile reads the tiles this far around it.
  int margin() const { return margin_; }
  /// The tiles inside the margin, with objects on them. None stands where `kept` is set.
  TilePatch placed(const TilePatch& tiles, const Patch<Flag>& kept, Stream stream) const;
  /// In how many places of a map an object could stand.
  int roomFor(int object, const TilePatch& tiles) const;

 private:
  struct Rule {
    Point anchor;  ///< the part by whose ground it is looked up
    bool blocks = false;
    bool apart = false;  ///< no other object may touch it
  };

  bool suits(int object, Point corner, const TilePatch& tiles, const Patch<Flag>& kept) const;

  const Tileset& tileset_;
  const Adjacency& adjacency_;
  const Clearance& clearance_;
  std::vector<Rule> rules_;
  std::vector<std::vector<int>> objectsByFamily_;
  int margin_ = 0;
};

}  // namespace mapgen::endless
