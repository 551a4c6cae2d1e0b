#pragma once

#include <string>
#include <vector>

#include "world/layout/line.hpp"
#include "world/layout/rows.hpp"

namespace mapgen::world {

inline constexpr double kUsualLooseness = 0.5;

/// A drawn row, placed on the map. Under a symmetry it stands for all its images.
struct Piece {
  LayoutRow row;
  Line given;       ///< as the row says
  Line line;        ///< as it wanders on this map
  double area = 0;  ///< of all its images; 0 for a line that has no share
  int images = 1;
  double halfWidth = 1;  ///< of one image, if it lay evenly around its line
  double looseness = kUsualLooseness;
  Vec2 axis;  ///< along which it is longest

  /// Whether it only starts to grow at its place.
  bool isFree() const { return looseness >= 1; }
  /// 0 on its line, and 1 on its even outline.
  double remoteness(const Space& space, Vec2 at) const { return line.distanceTo(space, at) / halfWidth; }
  /// The same for the nearest of its images, and by the given line.
  double remotenessOfAny(const Frame& frame, Vec2 at) const;
};

struct Join {
  ContinentId from;
  ContinentId to;  ///< `from` again, where a land meets its image
  Link link = Link::sea;
  Line course;  ///< of an isthmus or a border, from one land to the other; empty between free lands
};

/// What the stages follow. The lands have the ids of the continents that grow from them.
struct Layout {
  IdVector<ContinentId, Piece> lands;
  IdVector<ContinentId, Continent> continents;  ///< without their seeds
  IdVector<ContinentId, ContinentId> families;  ///< the lowest land that each shares borders with
  std::vector<Join> joins;
  std::vector<Piece> others;

  /// Whether the players of each land must start on it. Lands that only start to grow at their place merge
  /// into landmasses, which the players share freely.
  bool isBinding() const;
  /// The land that a position is least remote from.
  ContinentId landNearest(const Frame& frame, Vec2 at) const;
  /// The land that a sea lies within, or none.
  ContinentId landAround(const Frame& frame, const Piece& sea) const;
  /// How wide it may be, together with its images.
  double mostTilesAcross(const Frame& frame, const Join& isthmus) const;
};

Piece placeRow(const Frame& frame, const LayoutRow& row, Stream stream);

/// Places rows that a seed has drawn. `regions` are the names of the preset's. Throws InputError for joins
/// and regions that contradict each other.
Layout placeLayout(const Frame& frame, const LayoutRows& rows, const std::vector<std::string>& regions,
                   Stream stream);

}  // namespace mapgen::world
