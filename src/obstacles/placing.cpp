#include "obstacles/placing.hpp"

#include "obstacles/fitting.hpp"

namespace mapgen::obstacles {
namespace {

/// How often each type is the small object on a tile, relative to the others.
constexpr std::array<double, kTypeCount> kSmallWeights{0, 0, 0, 0, 6, 4, 0.6, 0.9, 0.3};
/// Where a zone has two sets of one type, the first is used more often.
constexpr double kFirstSetShare = 0.7;
/// A wall keeps to mountains or to trees for about this many tiles.
constexpr int kWallStretch = 5;
constexpr int kRandomTries = 3;

class Placer {
 public:
  Placer(PlacementArea area, const Catalogue& catalogue, std::span<const ZoneChoice> zoneChoices,
         Stream stream)
      : fitter_(std::move(area)),
        catalogue_(catalogue),
        cover_(catalogue.settings.cover),
        zoneChoices_(zoneChoices),
        stream_(stream),
        random_(stream) {}

  std::vector<Obstacle> place() && {
    forEachFreeTile([&](TileId tile, Spot spot) { placeWanted(tile, spot); });
    forEachFreeTile([&](TileId tile, Spot spot) { scatterLarge(tile, spot); });
    forEachFreeTile([&](TileId tile, Spot spot) { placeSmall(tile, spot); });
    return std::move(fitter_).obstacles();
  }

 private:
  const PlacementArea& area() const { return fitter_.area(); }
  const ZoneChoice& choiceAt(TileId tile) const { return zoneChoices_[area().zone[tile]]; }

  template <class Visit>
  void forEachFreeTile(Visit visit) {
    for (const TileId tile : area().grid.tiles()) {
      const Spot spot = area().spots[tile];
      if (spot != Spot::closed && area().symmetry.leads(tile)) visit(tile, spot);
    }
  }

  /// Covers the peaks, woods and walls, each of which needs a large object.
  void placeWanted(TileId tile, Spot spot) {
    if (spot == Spot::peak && random_.chance(cover_.peaks)) {
      tryType(tile, ObjectType::mountain, {spotBit(Spot::peak)});
    } else if (spot == Spot::wood && random_.chance(cover_.woods)) {
      tryType(tile, ObjectType::tree, {spotBit(Spot::wood)});
    } else if (spot == Spot::wall) {
      const ObjectType first = wallTypeAt(tile);
      const ObjectType second = first == ObjectType::tree ? ObjectType::mountain : ObjectType::tree;
      const GroundRule groundRule{spotBit(Spot::wall), kLandSpots, true};
      if (!tryType(tile, first, groundRule)) tryType(tile, second, groundRule);
    }
  }

  void scatterLarge(TileId tile, Spot spot) {
    if (spot != Spot::open || !random_.chance(cover_.large)) return;
    ObjectType type = ObjectType::lake;
    if (area().blocking() && random_.chance(0.7)) {
      type = random_.chance(0.75) ? ObjectType::tree : ObjectType::mountain;
    } else if (const ZoneChoice& choice = choiceAt(tile);
               choice.of(type).empty() || (!choice.of(ObjectType::crater).empty() && random_.chance(0.5))) {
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
      if (choiceAt(tile).of(static_cast<ObjectType>(type)).empty()) weights[type] = 0;
    }
    const int type = random_.weighted(weights);
    if (type >= 0) tryType(tile, static_cast<ObjectType>(type), {spotBit(spot)});
  }

  /// Tries all of the zone's sets, and lets an obstacle cover open ground if nothing else fits.
  void plugWall(TileId tile) {
    for (const unsigned ground : {spotBit(Spot::wall), spotBit(Spot::wall) | kLandSpots}) {
      for (const SetId id : choiceAt(tile).sets) {
        const ObstacleSet& set = catalogue_.sets[id];
        for (auto model = set.templates.rbegin(); model != set.templates.rend(); ++model) {
          if (fitter_.cover(tile, set, *model, {ground, 0, true})) return;
        }
      }
    }
  }

  ObjectType wallTypeAt(TileId tile) const {
    const Coord at = area().grid.coord(tile);
    const int row = at.y / kWallStretch;
    const double luck = stream_.at((at.x + 2 * row) / kWallStretch, row).unit();
    return luck < 0.45 ? ObjectType::mountain : ObjectType::tree;
  }

  bool tryType(TileId tile, ObjectType type, const GroundRule& groundRule) {
    const ZoneChoice& choice = choiceAt(tile);
    std::span<const SetId> sets = choice.of(type);
    if (sets.empty()) return false;
    if (sets.size() == 2 && !choice.fallback) sets = sets.subspan(random_.chance(kFirstSetShare) ? 0 : 1, 1);
    const ObstacleSet& set = catalogue_.sets[random_.pick(sets)];
    // Templates run from large to small, so a smaller one is tried after each that does not fit.
    const int last = static_cast<int>(set.templates.size()) - 1;
    int next = 0;
    for (int tries = 1; next <= last; ++tries) {
      const int index = tries > kRandomTries ? last : random_.between(next, last);
      if (fitter_.cover(tile, set, set.templates[index], groundRule)) return true;
      next = index + 1;
    }
    return false;
  }

  Fitter fitter_;
  const Catalogue& catalogue_;
  const Cover& cover_;
  std::span<const ZoneChoice> zoneChoices_;
  Stream stream_;
  Random random_;
};

}  // namespace

std::vector<Obstacle> placeObstacles(PlacementArea area, const Catalogue& catalogue,
                                     std::span<const ZoneChoice> zoneChoices, Stream stream) {
  return Placer(std::move(area), catalogue, zoneChoices, stream).place();
}

}  // namespace mapgen::obstacles
