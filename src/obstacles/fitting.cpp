#include "obstacles/fitting.hpp"

#include <algorithm>

#include "core/ranges.hpp"
#include "geometry/routes.hpp"

namespace mapgen::obstacles {

TileId Fitter::shifted(Coord from, Coord offset) const {
  if (area_.grid.shape() == Shape::square) return area_.grid.at({from.x + offset.x, from.y + offset.y});
  // A mask's columns run south-east on `iso` squares, and its rows south-west.
  if (area_.grid.shape() == Shape::iso)
    return area_.grid.at(
        {(2 * from.x + (from.y & 1) + offset.x - offset.y) >> 1, from.y + offset.x + offset.y});
  if (area_.grid.shape() == Shape::hexFlat) {
    const Axial start = toAxial({from.y, from.x});
    const Coord to = toCoord({start.q + offset.y, start.r + offset.x});
    return area_.grid.at({to.y, to.x});
  }
  const Axial start = toAxial(from);
  return area_.grid.at(toCoord({start.q + offset.x, start.r + offset.y}));
}

bool Fitter::cover(TileId tile, const ObstacleSet& set, const Template& model, const GroundRule& groundRule) {
  if (groundRule.mustBlock && !model.mask.solid) return false;
  const bool blocks = area_.blocking() && model.mask.solid && area_.spots[tile] != Spot::water;
  const Coord at = area_.grid.coord(tile);
  for (const Coord offset : model.mask.offsets) {
    const TileId anchor = shifted(at, {-offset.x, -offset.y});
    if (!anchor.valid() || area_.zone[anchor] != area_.zone[tile]) continue;
    if (!layOut(anchor, model.mask, groundRule) || !addImages() || (blocks && !blockTiles())) continue;
    record(set, model, blocks);
    return true;
  }
  return false;
}

bool Fitter::layOut(TileId anchor, const Mask& mask, const GroundRule& groundRule) {
  const Coord at = area_.grid.coord(anchor);
  anchors_.assign(1, anchor);
  tiles_.clear();
  std::size_t spilt = 0;
  for (const Coord offset : mask.offsets) {
    const TileId tile = shifted(at, offset);
    if (!tile.valid() || area_.zone[tile] != area_.zone[anchor]) return false;
    // On a tiny map, a footprint can overlap itself across the wrap.
    if (contains(tiles_, tile)) return false;
    const unsigned spot = spotBit(area_.spots[tile]);
    if ((spot & groundRule.ground) == 0 &&
        ((spot & groundRule.spill) == 0 || 2 * ++spilt >= mask.offsets.size()))
      return false;
    tiles_.push_back(tile);
  }
  return true;
}

bool Fitter::addImages() {
  const Symmetry& symmetry = area_.symmetry;
  if (!symmetry.active()) return true;
  const auto inside = [&](TileId tile) { return symmetry.inside(tile); };
  if (!inside(anchors_.front()) || !std::ranges::all_of(tiles_, inside)) return false;
  const std::size_t size = tiles_.size();
  for (int copy = 1; copy < symmetry.order(); ++copy) {
    const std::size_t known = tiles_.size();
    std::size_t repeats = 0;
    for (std::size_t index = 0; index < size; ++index) {
      const TileId image = symmetry.image(tiles_[index], copy);
      if (contains(std::span(tiles_).first(known), image)) {
        ++repeats;
      } else {
        tiles_.push_back(image);
      }
    }
    // An obstacle may coincide with its symmetric copy, but must not overlap only part of it.
    if (repeats == 0) anchors_.push_back(symmetry.image(anchors_.front(), copy));
    if (repeats != 0 && repeats != size) return false;
  }
  return true;
}

/// True where the walkable neighbours of a tile are joined around it, in one arc.
bool Fitter::cutsNoPath(TileId tile) const {
  const Grid& grid = area_.grid;
  const auto open = [&](TileId other) { return other.valid() && area_.walkable[other] != 0; };
  // With diagonal steps, walkers also need the corners between sides to stay joined.
  if (grid.diagonals() == Diagonals::yes)
    return static_cast<int>(grid.neighbours(tile).size()) == grid.neighbourCount()
               ? arcsAround(grid, tile, open) == 1
               : countAround(grid, tile, open) == 1;
  int neighbours = 0;
  int links = 0;
  for (int direction = 0; direction < grid.directionCount(); ++direction) {
    const int onward = (direction + 1) % grid.directionCount();
    const TileId side = grid.step(tile, direction);
    if (!open(side)) continue;
    ++neighbours;
    const bool touching = !isSquare(grid.shape()) || open(grid.step(side, onward));
    if (touching && open(grid.step(tile, onward))) ++links;
  }
  return neighbours > 0 && neighbours - links <= 1;
}

bool Fitter::blockTiles() {
  std::vector<TileId> taken;
  for (const TileId tile : tiles_) {
    if (!area_.walkable[tile]) continue;
    if (!cutsNoPath(tile)) {
      for (const TileId earlier : taken) area_.walkable[earlier] = 1;
      return false;
    }
    area_.walkable[tile] = 0;
    taken.push_back(tile);
  }
  return true;
}

void Fitter::record(const ObstacleSet& set, const Template& model, bool blocks) {
  auto tile = tiles_.begin();
  for (const TileId anchor : anchors_) {
    Obstacle& obstacle = obstacles_.emplace_back();
    obstacle.at = area_.grid.coord(anchor);
    obstacle.zone = area_.zone[anchor];
    obstacle.set = set.id;
    obstacle.templateId = model.id;
    obstacle.type = nameOf(set.type);
    obstacle.blocks = blocks;
    obstacle.footprint.resize(model.mask.offsets.size());
    for (Coord& covered : obstacle.footprint) {
      covered = area_.grid.coord(*tile);
      area_.spots[*tile++] = Spot::closed;
    }
  }
}

}  // namespace mapgen::obstacles
