#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/ranges.hpp"
#include "geometry/paths.hpp"
#include "places/areas.hpp"
#include "places/finders.hpp"

namespace mapgen::places {
namespace {

// In tiles of a standard map.
constexpr double kLeastShapingLand = 5;  ///< smaller islets do not shape the sea around them
constexpr double kLeastLandAtStrait = 18;
constexpr double kWidestStrait = 2;
constexpr double kGulfSight = 6;
constexpr double kLeastGulf = 4;
constexpr double kLargestGulf = 70;
constexpr double kLeastSea = 45;
// Shares of the map.
constexpr double kLeastOcean = 0.075;
constexpr double kLeastWaterWithOcean = 0.35;

/// Divides the sea. Straits and gulfs are cut out first. The rest is shared among basins, which meet where
/// the water is narrowest.
class SeaChart {
 public:
  SeaChart(const Landforms& forms, Places& places)
      : forms_(forms),
        grid_(forms.grid),
        places_(places),
        areas_(grid_.tileCount(), -1),
        nearestLand_(grid_.tileCount(), -1),
        offshore_(grid_.tileCount(), 0) {}

  void divide() {
    measureOffshore();
    findGulfs();
    findStraitsBetweenLands();
    const int firstBasin = count();
    floodBasins(markBasins());
    findStraitsBetweenBasins(firstBasin);
    absorbScraps();
    addPlaces();
  }

 private:
  int count() const { return static_cast<int>(kinds_.size()); }
  int newArea(PlaceKind kind) {
    kinds_.push_back(kind);
    return count() - 1;
  }
  int landSize(int index) const { return places_.list[index].tiles; }
  /// The index of the place, for land that is large enough to shape the sea; otherwise -1.
  int shoreAt(TileId tile) const { return offshore_[tile] == 0 ? nearestLand_[tile] : -1; }

  /// Steps from land, pack ice and the map's edge, which all bound the open water.
  void measureOffshore() {
    const int least = forms_.area(kLeastShapingLand);
    for (const TileId tile : grid_.tiles()) {
      const int body = places_[PlaceLayer::body][tile];
      if (forms_.isLand(tile) && landSize(body) >= least) {
        nearestLand_[tile] = body;
        outward_.push_back(tile);
      } else {
        offshore_[tile] = kUnreached;
      }
    }
    const auto shores = outward_.size();
    for (const TileId tile : grid_.tiles()) {
      const bool bounds =
          forms_.ice[tile] != 0 || std::ssize(grid_.neighbours(tile)) < grid_.neighbourCount();
      if (!bounds || offshore_[tile] == 0) continue;
      offshore_[tile] = 1;
      outward_.push_back(tile);
    }
    outward_ = floodFrom(grid_, std::move(outward_), [&](TileId here, TileId next) {
      if (offshore_[next] != kUnreached) return false;
      offshore_[next] = offshore_[here] + 1;
      nearestLand_[next] = nearestLand_[here];
      return true;
    });
    outward_.erase(outward_.begin(), outward_.begin() + static_cast<std::ptrdiff_t>(shores));
  }

  /// Whether the nearest land is also in sight in most directions.
  bool isEnclosed(const Grid& rays, TileId tile, int sight) const {
    const int directions = rays.neighbourCount();
    const int stride = directions > grid_.neighbourCount() ? 2 : 1;
    int misses = 0;
    for (int direction = 0; direction < directions; ++direction) {
      TileId at = tile;
      // A ray ends early once the shore is too far for the rest of it. A diagonal step may count as two.
      for (int step = 0; step < sight && offshore_[at] != 0 && offshore_[at] <= stride * (sight - step);
           ++step) {
        const std::span<const TileId> around = rays.neighbours(at);
        if (std::ssize(around) < directions) break;
        at = around[direction];
      }
      if (shoreAt(at) != nearestLand_[tile] && ++misses > 2) return false;
    }
    return true;
  }

  void findGulfs() {
    const Grid rays = grid_.with(Diagonals::yes);
    const int sight = forms_.steps(kGulfSight);
    PerTile<Flag> enclosed(grid_.tileCount());
    for (const TileId tile : outward_) {
      if (2 * offshore_[tile] > sight) break;
      if (forms_.isSea(tile) && nearestLand_[tile] >= 0 && isEnclosed(rays, tile, sight)) enclosed[tile] = 1;
    }
    const auto pockets = findComponents(grid_, [&](TileId tile) { return enclosed[tile] != 0; });
    const int least = std::max(forms_.area(kLeastGulf) / 2, forms_.steps(kLeastGulf));
    const std::vector<int> areaOf =
        transformed(pockets.sizes, [&](int size) { return size >= least ? newArea(PlaceKind::gulf) : -1; });
    for (const TileId tile : grid_.tiles()) {
      if (pockets.of[tile] >= 0) areas_[tile] = areaOf[pockets.of[tile]];
    }
  }

  /// The narrow water around a tile, unless that is in a gulf or another strait already.
  void cutStrait(TileId middle) {
    const auto isFree = [&](TileId tile) {
      return areas_[tile] < 0 || kinds_[areas_[tile]] == PlaceKind::sea;
    };
    if (!isFree(middle)) return;
    const int strait = areas_[middle] = newArea(PlaceKind::strait);
    const int reach = offshore_[middle] + 1;
    const auto isNarrows = [&](TileId tile) {
      return forms_.isSea(tile) && isFree(tile) && offshore_[tile] <= offshore_[middle] &&
             grid_.distance(middle, tile) <= reach;
    };
    floodFrom(grid_, std::vector{middle}, [&](TileId /*here*/, TileId next) {
      if (!isNarrows(next)) return false;
      areas_[next] = strait;
      return true;
    });
  }

  /// Where two large lands come closest.
  void findStraitsBetweenLands() {
    const int widest = forms_.steps(kWidestStrait);
    const int least = forms_.area(kLeastLandAtStrait);
    std::map<std::pair<int, int>, std::pair<int, TileId>> narrowest;
    for (const TileId tile : outward_) {
      if (offshore_[tile] > widest) break;
      const int own = nearestLand_[tile];
      if (!forms_.isSea(tile) || own < 0 || landSize(own) < least) continue;
      for (const TileId next : grid_.neighbours(tile)) {
        const int other = nearestLand_[next];
        const std::pair gap{offshore_[tile] + offshore_[next], tile};
        if (other < 0 || other == own || gap.first > widest || landSize(other) < least) continue;
        auto& best = narrowest.try_emplace(std::minmax(own, other), gap).first->second;
        best = std::min(best, gap);
      }
    }
    for (const auto& [lands, gap] : narrowest) cutStrait(gap.second);
  }

  /// The middle of each basin: a tile further offshore than those around, and not within another's open
  /// water.
  std::vector<TileId> markBasins() {
    std::vector<TileId> middles;
    PerTile<Flag> covered(grid_.tileCount());
    std::vector<std::pair<TileId, int>> queue;
    for (auto middle = outward_.rbegin(); middle != outward_.rend() && offshore_[*middle] > 1; ++middle) {
      const int radius = offshore_[*middle];
      const std::span<const TileId> around = grid_.neighbours(*middle);
      if (covered[*middle] != 0 || !forms_.isSea(*middle) || areas_[*middle] >= 0 ||
          std::ranges::any_of(around, [&](TileId next) { return offshore_[next] > radius; }))
        continue;
      areas_[*middle] = newArea(PlaceKind::sea);
      middles.push_back(*middle);
      covered[*middle] = 1;
      queue.assign(1, {*middle, 0});
      for (std::size_t head = 0; head < queue.size() && queue[head].second < 3 * radius + 2; ++head) {
        const auto [here, steps] = queue[head];
        for (const TileId next : grid_.neighbours(here)) {
          if (covered[next] != 0 || 2 * offshore_[next] < radius || !forms_.isSea(next)) continue;
          covered[next] = 1;
          queue.emplace_back(next, steps + 1);
        }
      }
    }
    return middles;
  }

  /// A watershed: the basins take the open water before the narrows.
  void floodBasins(const std::vector<TileId>& middles) {
    if (middles.empty()) return;
    std::vector<std::vector<TileId>> byDistance(offshore_[middles.front()] + 1);
    for (const TileId middle : middles) byDistance[offshore_[middle]].push_back(middle);
    for (int level = offshore_[middles.front()]; level > 0; --level) {
      for (std::size_t head = 0; head < byDistance[level].size(); ++head) {
        const TileId here = byDistance[level][head];
        for (const TileId next : grid_.neighbours(here)) {
          if (areas_[next] >= 0 || !forms_.isSea(next)) continue;
          areas_[next] = areas_[here];
          byDistance[std::min(offshore_[next], level)].push_back(next);
        }
      }
    }
  }

  /// Where one short passage is all that joins two basins, even if one land lies on both sides of it.
  void findStraitsBetweenBasins(int firstBasin) {
    struct Passage {
      int sides = 0;
      bool touchesLand = false;
      TileId middle;
    };
    std::map<std::pair<int, int>, Passage> passages;
    std::vector<int> sizes(count());
    for (const TileId tile : outward_) {
      if (areas_[tile] < firstBasin) continue;
      ++sizes[areas_[tile]];
      for (const TileId next : grid_.neighbours(tile)) {
        if (areas_[next] <= areas_[tile]) continue;
        Passage& passage = passages[{areas_[tile], areas_[next]}];
        passage.touchesLand = (passage.sides++ == 0 || passage.touchesLand) && nearestLand_[tile] >= 0;
        passage.middle = tile;
      }
    }
    for (const auto& [basins, passage] : passages) {
      if (passage.touchesLand && passage.sides < 2 * forms_.steps(kWidestStrait) &&
          std::min(sizes[basins.first], sizes[basins.second]) >= forms_.area(kLeastSea))
        cutStrait(passage.middle);
    }
  }

  /// Small basins, and pieces that a strait has cut off, join the water beside them.
  void absorbScraps() {
    const auto isFreeSea = [&](TileId tile) { return forms_.isSea(tile) && areas_[tile] < 0; };
    const std::vector<int> sizes = keepLargestPieces(grid_, areas_, count());
    const int leastSea = forms_.area(kLeastSea);
    for (std::int32_t& area : areas_) {
      if (area >= 0 && kinds_[area] == PlaceKind::sea && sizes[area] < leastSea) area = -1;
    }
    const auto spread = [&](PlaceKind kind) {
      spreadAreas(grid_, areas_,
                  idsWhere(grid_.tiles(),
                           [&](TileId tile) { return areas_[tile] >= 0 && kinds_[areas_[tile]] == kind; }),
                  isFreeSea);
    };
    spread(PlaceKind::sea);
    spread(PlaceKind::gulf);
    // What no basin or gulf reaches is a sea of its own, or a part of a strait if it is tiny.
    const auto rest = findComponents(grid_, isFreeSea);
    if (rest.count() == 0) return;
    spreadAreas(grid_, areas_, heldTiles(areas_),
                [&](TileId tile) { return isFreeSea(tile) && rest.sizeAt(tile) < forms_.area(kLeastGulf); });
    const int first = count();
    kinds_.resize(first + rest.count(), PlaceKind::sea);
    for (const TileId tile : grid_.tiles()) {
      if (isFreeSea(tile)) areas_[tile] = first + rest.of[tile];
    }
  }

  void addPlaces() {
    std::vector<int> sizes(count());
    for (const std::int32_t area : areas_) {
      if (area >= 0) ++sizes[area];
    }
    const std::vector<int> order = largestFirst(sizes);
    const bool oceanic =
        std::accumulate(sizes.begin(), sizes.end(), 0) >= kLeastWaterWithOcean * grid_.tileCount();
    std::vector<int> indexes(count());
    for (const int area : order) {
      if (sizes[area] == 0) break;
      PlaceKind kind = kinds_[area];
      if (kind == PlaceKind::sea && oceanic &&
          (area == order.front() || sizes[area] >= kLeastOcean * grid_.tileCount()))
        kind = PlaceKind::ocean;
      if (kind == PlaceKind::gulf && sizes[area] > forms_.area(kLargestGulf)) kind = PlaceKind::sea;
      indexes[area] = places_.add(kind);
    }
    for (const TileId tile : grid_.tiles()) {
      if (areas_[tile] >= 0) places_[PlaceLayer::body][tile] = indexes[areas_[tile]];
    }
  }

  const Landforms& forms_;
  const Grid& grid_;
  Places& places_;
  Areas areas_;
  std::vector<PlaceKind> kinds_;  ///< of each area; every basin is a sea until the end
  PerTile<int> nearestLand_;      ///< -1 where ice or the map's edge is nearer
  PerTile<int> offshore_;
  std::vector<TileId> outward_;  ///< all but the shaping land, from the shore outwards
};

}  // namespace

void findSeas(const Landforms& forms, Places& places) { SeaChart(forms, places).divide(); }

}  // namespace mapgen::places
