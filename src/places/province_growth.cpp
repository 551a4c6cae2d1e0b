#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "geometry/routes.hpp"
#include "growth/growth.hpp"
#include "places/finders.hpp"

namespace mapgen::places {
namespace {

/// Each round starts every province again from the middle of what it got in the last.
constexpr int kProvinceRounds = 5;

/// A mesh whose cells are the tiles, under the same indexes.
Mesh meshOfTiles(const Grid& grid) {
  // The last of a shifted row or column has its centre on the edge, where no site may lie.
  const bool shiftsRows = grid.shape() == Shape::hex || grid.shape() == Shape::iso;
  const Vec2 inset{shiftsRows ? grid.columnWidth() / 4 : 0, grid.shape() == Shape::hexFlat ? 0.25 : 0};
  std::vector<LatticePoint> sites;
  sites.reserve(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    const Vec2 at = (grid.centre(tile) - inset) * kLatticeSteps;
    sites.push_back({roundToInt(at.x), roundToInt(at.y)});
  }
  return {Space(grid), std::move(sites)};
}

class ProvinceGrowth {
 public:
  ProvinceGrowth(const Landforms& forms, const ProvinceSettings& settings, Stream stream)
      : forms_(forms),
        grid_(forms.grid),
        settings_(settings),
        stream_(stream),
        mesh_(meshOfTiles(grid_)),
        river_(forms.map.findLayer("river")),
        riverEdges_(forms.map.findLayer("river_edges")) {
    radius_ = std::max(std::sqrt(forms.landTiles / 3.0 / settings.count), 1.0);
    weighTiles();
    const Noise noise = noiseOver(mesh_.space(), stream.named("noise"), radius_ + 1.5, 1.5, 0.7);
    roughness_ = PerTile<float>(grid_.tileCount());
    for (const TileId tile : grid_.tiles()) {
      const Vec2 at = grid_.centre(tile);
      if (forms.isLand(tile))
        roughness_[tile] = static_cast<float>(std::max(1 + 1.8 * noise.at(at.x, at.y), 0.2));
    }
  }

  Areas grow() {
    placeSeeds();
    Areas areas = growOnce();
    for (int round = 1; round < kProvinceRounds; ++round) {
      recentre(areas);
      areas = growOnce();
    }
    // On squares the mesh has no diagonals, which may be all that joins a piece of land.
    spreadAreas(grid_, areas, heldTiles(areas), [&](TileId tile) { return forms_.isLand(tile); });
    trimSpurs(areas);
    return areas;
  }

 private:
  struct ProvinceSeed {
    TileId seed;
    double mass = 1;  ///< its share of its landmass
    double tiles = 1;
  };
  /// A tile and where it lies, unbroken by the wrap.
  struct UnwrappedTile {
    TileId tile;
    Vec2 at;
  };

  /// Provinces get about equal masses, so a heavier tile makes a smaller province.
  void weighTiles() {
    // Even barren land has some mass, or a province would have to take a whole desert.
    constexpr double kBareMass = 0.35;
    const Layer* weight = forms_.map.findLayer("weight");
    const auto worth = [&](TileId tile) {
      return weight != nullptr ? std::max(weight->number(tile), 0.0) : 1.0;
    };
    double sum = 0;
    for (const TileId tile : grid_.tiles()) sum += forms_.isLand(tile) ? worth(tile) : 0;
    mass_ = PerTile<float>(grid_.tileCount());
    for (const TileId tile : grid_.tiles()) {
      if (!forms_.isLand(tile)) continue;
      const double relative = sum > 0 ? worth(tile) * forms_.landTiles / sum : 1;
      mass_[tile] = static_cast<float>(portablePow(kBareMass + relative * relative, settings_.richness));
    }
  }

  std::vector<std::vector<UnwrappedTile>> landmasses() const {
    std::vector<std::vector<UnwrappedTile>> all;
    PerTile<Flag> seen(grid_.tileCount());
    for (const TileId first : grid_.tiles()) {
      if (seen[first] != 0 || !forms_.isLand(first)) continue;
      seen[first] = 1;
      std::vector<UnwrappedTile>& tiles = all.emplace_back(1, UnwrappedTile{first, {}});
      for (std::size_t head = 0; head < tiles.size(); ++head) {
        const UnwrappedTile here = tiles[head];
        for (const TileId next : grid_.neighbours(here.tile)) {
          if (!forms_.isLand(next) || std::exchange(seen[next], 1) != 0) continue;
          tiles.push_back({next, here.at + offset(here.tile, next)});
        }
      }
    }
    return all;
  }

  Vec2 offset(TileId from, TileId to) const {
    return mesh_.space().offset(grid_.centre(from), grid_.centre(to));
  }

  double massOf(std::span<const UnwrappedTile> tiles) const {
    double sum = 0;
    for (const UnwrappedTile& member : tiles) sum += mass_[member.tile];
    return sum;
  }

  /// Deals the provinces to the landmasses by Sainte-Laguë's method, as seats are dealt to parties.
  void placeSeeds() {
    std::vector<std::vector<UnwrappedTile>> lands = landmasses();
    const std::vector<double> masses = transformed(lands, [&](const auto& land) { return massOf(land); });
    std::priority_queue<std::pair<double, int>> claims;
    for (int land = 0; land < std::ssize(lands); ++land) claims.emplace(masses[land], land);
    std::vector<int> shares(lands.size());
    for (int dealt = 0; dealt < settings_.count; ++dealt) {
      const int land = claims.top().second;
      claims.pop();
      if (++shares[land] < std::ssize(lands[land]))
        claims.emplace(masses[land] / (2 * shares[land] + 1), land);
    }
    Random random(stream_.named("cuts"));
    for (std::size_t land = 0; land < lands.size(); ++land) {
      if (shares[land] > 0) cut(lands[land], shares[land], masses[land] / shares[land], random);
    }
  }

  /// Halves some land across its length, by mass, until each part is one province's.
  void cut(std::span<UnwrappedTile> tiles, int provinces, double massEach, Random& random) {
    Vec2 mean;
    for (const UnwrappedTile& member : tiles)
      mean = mean + member.at * (1.0 / static_cast<double>(tiles.size()));
    if (provinces == 1) {
      const auto nearest = std::ranges::min_element(
          tiles, {}, [&](const UnwrappedTile& member) { return length(member.at - mean); });
      seeds_.push_back({nearest->tile, massEach, static_cast<double>(tiles.size())});
      return;
    }
    constexpr int kTrials = 3;
    Vec2 axis;
    double widest = -1;
    for (int trial = 0; trial < kTrials; ++trial) {
      const Vec2 heading = growth::randomAxis(random);
      double spread = 0;
      for (const UnwrappedTile& member : tiles) spread += std::abs(dot(member.at - mean, heading));
      if (spread > widest) std::tie(widest, axis) = std::pair{spread, heading};
    }
    std::ranges::sort(
        tiles, {}, [&](const UnwrappedTile& member) { return std::pair{dot(member.at, axis), member.tile}; });
    const int first = provinces / 2;
    double left = massOf(tiles) * first / provinces;
    std::size_t split = 0;
    for (; split < tiles.size() && left > 0; ++split) left -= mass_[tiles[split].tile];
    split = std::clamp<std::size_t>(split, first, tiles.size() - (provinces - first));
    cut(tiles.first(split), first, massEach, random);
    cut(tiles.subspan(split), provinces - first, massEach, random);
  }

  bool onRiver(TileId tile) const { return river_ != nullptr && river_->values[tile] >= 0; }

  bool riverParts(TileId from, TileId to) const {
    if (riverEdges_ == nullptr || riverEdges_->values[from] <= 0) return false;
    const int side = grid_.directionTo(from, to);
    return side >= 0 && (riverEdges_->values[from] >> side & 1) != 0;
  }

  /// Climbing a ridge or entering a river costs a little, and going on beyond it costs much. So a province
  /// fills its own side first, and meets its neighbour on the crest or at the water.
  double stepCost(TileId from, TileId to) const {
    constexpr double kOnto = 0.3;
    constexpr double kBeyond = 1.2;
    constexpr double kOntoHills = 0.08;
    const auto barrier = [](bool leaves, bool enters) { return enters ? kOnto : leaves ? kBeyond : 0; };
    const double ridge = barrier(forms_.isPeak(from), forms_.isPeak(to)) + kOntoHills * forms_.hills[to];
    const double river = barrier(onRiver(from), onRiver(to)) + (riverParts(from, to) ? kOnto + kBeyond : 0);
    return roughness_[to] + radius_ * (settings_.ridges * ridge + settings_.rivers * river);
  }

  /// The province that should have a tile at the tip of another's spur, or -1 if it is no such tile.
  int takerOfTip(const Areas& areas, TileId tile) const {
    const std::span<const TileId> around = grid_.neighbours(tile);
    const auto countOf = [&](int area) {
      return countAround(grid_, tile, [&](TileId next) { return areas[next] == area; });
    };
    const int own = countOf(areas[tile]);
    if (own == 0 || own > 2 || 2 * own >= std::ssize(around) - countOf(-1)) return -1;
    // Two neighbours that do not touch may be joined by this tile alone.
    const auto isOwn = [&](TileId next) { return areas[next] == areas[tile]; };
    if (own == 2 && grid_.distance(*std::ranges::find_if(around, isOwn),
                                   *std::find_if(around.rbegin(), around.rend(), isOwn)) > 1)
      return -1;
    for (const TileId next : around) {
      if (areas[next] >= 0 && countOf(areas[next]) > own && !riverParts(tile, next)) return areas[next];
    }
    return -1;
  }

  /// A province that is hemmed in creeps along the ridges and rivers that its neighbours left for last. This
  /// wears such spurs away from their tips. Each change shortens the borders, so it comes to an end.
  void trimSpurs(Areas& areas) const {
    std::vector<TileId> queue = heldTiles(areas);
    std::vector<int> sizes(seeds_.size());
    for (const TileId tile : queue) ++sizes[areas[tile]];
    for (std::size_t head = 0; head < queue.size(); ++head) {
      const TileId tile = queue[head];
      const int taker = areas[tile] < 0 ? -1 : takerOfTip(areas, tile);
      // A small province is all tips.
      if (taker < 0 || sizes[areas[tile]] <= grid_.neighbourCount()) continue;
      --sizes[std::exchange(areas[tile], taker)];
      ++sizes[taker];
      append(queue, grid_.neighbours(tile));
    }
  }

  Areas growOnce() const {
    const Symmetry none(SymmetryKind::none, grid_);
    const growth::CellOrbits orbits(mesh_, none);
    growth::Claims claims(mesh_, orbits);
    growth::Scorer scorer(settings_.rules, claims, {none, forms_.scale}, stream_.named("rules"));
    PerTile<float> walked(grid_.tileCount());
    const auto walkTo = [&](growth::ClaimantId id, CellId cell) {
      const TileId tile(cell.index());
      double least = std::numeric_limits<double>::infinity();
      if (!forms_.isLand(tile)) return least;
      for (const TileId from : grid_.sides(tile)) {
        if (claims.owner(CellId(from.index())) == id)
          least = std::min(least, walked[from] + stepCost(from, tile));
      }
      return least;
    };
    // An infinite walk is a veto.
    scorer.add({.ofClaim = [&](growth::ClaimantId id, CellId cell) { return -walkTo(id, cell); }},
               1 / radius_);
    std::vector<growth::Grower> growers;
    for (const ProvinceSeed& planned : seeds_) {
      const CellId seed(planned.seed.index());
      const growth::ClaimantId id = claims.add(
          {.seed = seed, .targetArea = planned.tiles * grid_.tileArea(), .family = claims.claimantCount()});
      claims.claim(id, seed);
      growers.push_back({id, {mesh_.neighbours(seed).begin(), mesh_.neighbours(seed).end()}});
    }
    const auto noteWalk = [&](growth::ClaimantId id, CellId cell) {
      walked[TileId(cell.index())] = static_cast<float>(walkTo(id, cell));
      return true;
    };
    growth::grow(claims, scorer, growers, {.allows = noteWalk, .fillMap = true});
    return tabulate(grid_.tiles(), [&](TileId tile) { return claims.owner(CellId(tile.index())).index(); });
  }

  /// Moves each seed to the middle of its province, off any ridge or river, and sets the area that would hold
  /// its mass there.
  void recentre(const Areas& areas) {
    struct Sums {
      Vec2 offset;
      double mass = 0;
      int tiles = 0;
      double nearest = std::numeric_limits<double>::infinity();
      TileId middle;
    };
    std::vector<Sums> sums(seeds_.size());
    for (const TileId tile : grid_.tiles()) {
      if (areas[tile] < 0) continue;
      Sums& own = sums[areas[tile]];
      own.offset = own.offset + offset(seeds_[areas[tile]].seed, tile) * mass_[tile];
      own.mass += mass_[tile];
      ++own.tiles;
    }
    for (const TileId tile : grid_.tiles()) {
      if (areas[tile] < 0) continue;
      Sums& own = sums[areas[tile]];
      const double distance = length(offset(seeds_[areas[tile]].seed, tile) - own.offset * (1 / own.mass)) +
                              (forms_.isPeak(tile) || onRiver(tile) ? radius_ : 0);
      if (distance < own.nearest) std::tie(own.nearest, own.middle) = std::pair{distance, tile};
    }
    for (std::size_t index = 0; index < seeds_.size(); ++index) {
      seeds_[index].seed = sums[index].middle;
      seeds_[index].tiles = seeds_[index].mass * sums[index].tiles / sums[index].mass;
    }
  }

  const Landforms& forms_;
  const Grid& grid_;
  const ProvinceSettings& settings_;
  Stream stream_;
  Mesh mesh_;
  const Layer* river_;
  const Layer* riverEdges_;
  double radius_ = 1;  ///< of a typical province, in tiles
  PerTile<float> mass_;
  PerTile<float> roughness_;  ///< the cost of a step onto a tile, which varies so that borders wander
  std::vector<ProvinceSeed> seeds_;
};

}  // namespace

Areas growProvinces(const Landforms& forms, const ProvinceSettings& settings, Stream stream) {
  return ProvinceGrowth(forms, settings, stream).grow();
}

}  // namespace mapgen::places
