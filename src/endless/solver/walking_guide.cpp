#include "endless/solver/walking_guide.hpp"

namespace mapgen::endless {
namespace {

constexpr unsigned kAllCorners = 15;
constexpr int kOpenShift = 0, kClosedShift = 4, kRiverShift = 8;
constexpr unsigned kOpenGround = 1U << 12, kClosedGround = 1U << 13, kPassableTile = 1U << 14;

}  // namespace

WalkingGuide::WalkingGuide(const Tileset& tileset, const Clearance& clearance, int words, bool enabled) {
  if (!enabled) return;
  tilesMeeting_.fill(std::vector<Word>(words));
  unsigned byAny = 0;
  unsigned byAll = ~0U;
  for (int index = 0; index < tileset.count(); ++index) {
    const Tile& tile = tileset.tiles[index];
    const bool open = tile.passable || clearance.isProp(static_cast<TileIndex>(index));
    const unsigned offer = (tile.blockedCorners ^ kAllCorners) << kOpenShift |
                           tile.blockedCorners << kClosedShift | tile.riverCorners << kRiverShift |
                           (open ? kOpenGround : kClosedGround) | (tile.passable ? kPassableTile : 0);
    offers_.push_back(static_cast<Demands>(offer));
    byAny |= offer;
    byAll &= offer;
    for (std::size_t bit = 0; bit < tilesMeeting_.size(); ++bit) {
      if ((offer >> bit & 1) != 0) include(tilesMeeting_[bit], index);
    }
  }
  // Where corners tell what blocks, a closed tile beside open ones has too few of its own to block.
  const bool byCorners = (byAny >> kClosedShift & kAllCorners) != 0;
  possible_ = static_cast<Demands>(byAny & ~byAll & ~(byCorners ? kClosedGround : 0));
}

Demands WalkingGuide::demandsAt(const BasePatch& base, Point at) const {
  const BaseCell& cell = base[at];
  const unsigned river = cell.river & possible_ >> kRiverShift;
  unsigned demands = river << kRiverShift;
  for (int corner = 0; corner < kSides; ++corner) {
    if ((river >> corner & 1) != 0) continue;
    const BaseCell* upper = &base[at + kAroundCorner[corner]];
    const BaseCell* lower = upper + base.area.width;
    const auto [least, most] =
        std::minmax({upper[0].footing, upper[1].footing, lower[0].footing, lower[1].footing});
    if (most >= Footing::open) demands |= 1U << (kOpenShift + corner);
    if (least == Footing::closed && most == Footing::closed) demands |= 1U << (kClosedShift + corner);
  }
  if (cell.footing == Footing::closed) demands |= kClosedGround;
  if (cell.footing == Footing::open && river == 0) demands |= kOpenGround;
  if (cell.footing == Footing::kept) demands |= kPassableTile;
  return static_cast<Demands>(demands & possible_);
}

bool WalkingGuide::isBorder(Demands demands) {
  const unsigned closed = demands >> kClosedShift & kAllCorners;
  return (demands >> kRiverShift & kAllCorners) != 0 || (closed != 0 && closed != kAllCorners);
}

void WalkingGuide::keepMetDemands(Demands demands, TileIndex old, Mask tiles) const {
  if (old == kNoTile) return;
  for (unsigned rest = demands & offers_[old]; rest != 0; rest &= rest - 1) {
    keepAmong(tiles, tilesMeeting_[std::countr_zero(rest)]);
  }
}

}  // namespace mapgen::endless
