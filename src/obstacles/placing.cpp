#include "obstacles/placing.hpp"

#include <algorithm>

#include "obstacles/fitting.hpp"

namespace mapgen::obstacles {
namespace {

/// How often each type is the small object on a tile, relative to the others.
constexpr std::array<double, kTypeCount> kSmallWeights{0, 0, 0, 0, 6, 4, 0.6, 0.9, 0.3};
/// The first of a zone's two sets of a type gives it its character.
constexpr double kFirstSetShare = 0.7;
/// A wall keeps to mountains or to trees for about this many tiles.
constexpr int kWallStretch = 5;
constexpr int kRandomTries = 3;

class Placer {
 public:
  Placer(Lot lot, const Catalogue& catalogue, std::span<const Palette> palettes, Stream stream)
      : fitter_(std::move(lot)),
        catalogue_(catalogue),
        cover_(catalogue.settings.cover),
        palettes_(palettes),
        stream_(stream),
        random_(stream) {}

  std::vector<Obstacle> place() && {
    forEachFreeTile([&](TileId tile, Spot spot) { placeWanted(tile, spot); });
    forEachFreeTile([&](TileId tile, Spot spot) { scatterLarge(tile, spot); });
    forEachFreeTile([&](TileId tile, Spot spot) { placeSmall(tile, spot); });
    return std::move(fitter_).obstacles();
  }

 private:
  const Lot& lot() const { return fitter_.lot(); }
  const Palette& paletteAt(TileId tile) const { return palettes_[lot().zone[tile]]; }

  template <class Visit>
  void forEachFreeTile(Visit visit) {
    for (const TileId tile : lot().grid.tiles()) {
      const Spot spot = lot().spots[tile];
      if (spot != Spot::closed && lot().symmetry.leads(tile)) visit(tile, spot);
    }
  }

  /// Where the tile itself asks for something large.
  void placeWanted(TileId tile, Spot spot) {
    if (spot == Spot::peak && random_.chance(cover_.peaks)) {
      tryType(tile, ObjectType::mountain, {spotBit(Spot::peak)});
    } else if (spot == Spot::wood && random_.chance(cover_.woods)) {
      tryType(tile, ObjectType::tree, {spotBit(Spot::wood)});
    } else if (spot == Spot::wall) {
      const ObjectType first = wallTypeAt(tile);
      const ObjectType second = first == ObjectType::tree ? ObjectType::mountain : ObjectType::tree;
      const Footing footing{spotBit(Spot::wall), kLandSpots, true};
      if (!tryType(tile, first, footing)) tryType(tile, second, footing);
    }
  }

  void scatterLarge(TileId tile, Spot spot) {
    if (spot != Spot::open || !random_.chance(cover_.large)) return;
    ObjectType type = ObjectType::lake;
    if (lot().blocking() && random_.chance(0.7)) {
      type = random_.chance(0.75) ? ObjectType::tree : ObjectType::mountain;
    } else if (const Palette& palette = paletteAt(tile);
               palette.of(type).empty() || (!palette.of(ObjectType::crater).empty() && random_.chance(0.5))) {
      type = ObjectType::crater;
    }
    tryType(tile, type, {spotBit(Spot::open)});
  }

  void placeSmall(TileId tile, Spot spot) {
    if (spot == Spot::wall) {
      plugWall(tile);
      return;
    }
    if (!random_.chance(spot == Spot::water ? cover_.water : cover_.small)) return;
    std::array<double, kTypeCount> weights = kSmallWeights;
    for (int type = 0; type < kTypeCount; ++type) {
      if (paletteAt(tile).of(static_cast<ObjectType>(type)).empty()) weights[type] = 0;
    }
    const int type = random_.weighted(weights);
    if (type >= 0) tryType(tile, static_cast<ObjectType>(type), {spotBit(spot)});
  }

  /// Anything of the zone's that fits, at the cost of open ground if it must be.
  void plugWall(TileId tile) {
    for (const unsigned ground : {spotBit(Spot::wall), spotBit(Spot::wall) | kLandSpots}) {
      for (const SetId id : paletteAt(tile).sets) {
        const ObstacleSet& set = catalogue_.sets[id];
        for (auto model = set.templates.rbegin(); model != set.templates.rend(); ++model) {
          if (fitter_.cover(tile, set, *model, {ground, 0, true})) return;
        }
      }
    }
  }

  ObjectType wallTypeAt(TileId tile) const {
    const Coord at = lot().grid.coord(tile);
    const int row = at.y / kWallStretch;
    const double luck = stream_.at((at.x + 2 * row) / kWallStretch, row).unit();
    return luck < 0.45 ? ObjectType::mountain : ObjectType::tree;
  }

  bool tryType(TileId tile, ObjectType type, const Footing& footing) {
    const Palette& palette = paletteAt(tile);
    std::span<const SetId> sets = palette.of(type);
    if (sets.empty()) return false;
    if (sets.size() == 2 && !palette.fallback) sets = sets.subspan(random_.chance(kFirstSetShare) ? 0 : 1, 1);
    const ObstacleSet& set = catalogue_.sets[random_.pick(sets)];
    // Templates run from large to small, so each try after a miss is of a smaller one.
    const int last = static_cast<int>(set.templates.size()) - 1;
    int next = 0;
    for (int tries = 1; next <= last; ++tries) {
      const int index = tries > kRandomTries ? last : random_.between(next, last);
      if (fitter_.cover(tile, set, set.templates[index], footing)) return true;
      next = index + 1;
    }
    return false;
  }

  Fitter fitter_;
  const Catalogue& catalogue_;
  const Cover& cover_;
  std::span<const Palette> palettes_;
  Stream stream_;
  Random random_;
};

}  // namespace

std::vector<Obstacle> placeObstacles(Lot lot, const Catalogue& catalogue, std::span<const Palette> palettes,
                                     Stream stream) {
  return Placer(std::move(lot), catalogue, palettes, stream).place();
}

}  // namespace mapgen::obstacles
