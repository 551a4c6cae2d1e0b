#include "world/6_tiles/drainage.hpp"

#include <algorithm>
#include <utility>

#include "core/math.hpp"
#include "core/sort_keys.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"

namespace mapgen::world {
namespace {

/// A priority queue of tiles, ordered by level and then by a tie-breaker. No tile may be pushed below the
/// level of the last one taken. Only the present level is kept in order, so the cost of a tile does not grow
/// with the length of the shore.
class RisingQueue {
 public:
  bool empty() const { return size_ == 0; }
  /// The level of the tile that was taken last.
  std::int32_t level() const { return firstLevel_ + static_cast<std::int32_t>(present_); }

  void push(std::int32_t level, std::uint32_t tie, TileId tile) {
    if (latest_.empty()) firstLevel_ = level;
    const auto index = static_cast<std::size_t>(level - firstLevel_);
    if (index >= latest_.size()) latest_.resize(2 * index + 1, -1);
    const std::uint64_t key = std::uint64_t{tie} << 32 | static_cast<std::uint32_t>(tile.index());
    if (index == present_) {
      heap_.push(key);
    } else {
      waiting_.push_back({key, std::exchange(latest_[index], static_cast<int>(waiting_.size()))});
    }
    ++size_;
  }

  TileId take() {
    while (heap_.empty()) {
      for (int at = latest_[++present_]; at >= 0; at = waiting_[at].earlier) heap_.push(waiting_[at].key);
    }
    --size_;
    const TileId tile(static_cast<std::int32_t>(heap_.top()));
    heap_.pop();
    return tile;
  }

 private:
  struct Waiting {
    std::uint64_t key;
    int earlier;  ///< of the same level
  };

  KeyHeap heap_;
  std::vector<Waiting> waiting_;
  std::vector<int> latest_;  ///< by level, the head of its list in `waiting_`
  std::int32_t firstLevel_ = 0;
  std::size_t present_ = 0;
  std::size_t size_ = 0;
};

/// Priority flood: the sea rises, and each tile drains to the neighbour that wet it, which is its lowest.
/// Filled ground keeps a slight random slope and ties break at random, so no direction is favoured.
class Flood {
 public:
  Flood(const TileScene& scene, const PerTile<Tile>& tiles, Stream stream)
      : scene_(scene),
        tiles_(tiles),
        stream_(stream),
        wet_(tiles.size()),
        lake_(tiles.size()),
        result_{PerTile<std::int32_t>(tiles.size()), PerTile<TileId>(tiles.size()), {}} {}

  Drainage run() {
    const Grid& grid = scene_.grid();
    const Grid sides = grid.withoutDiagonals();
    TileId lowest(0);
    for (const TileId tile : grid.tiles()) {
      wet_[tile] = scene_.isSea(tile) ? 1 : 0;
      lake_[tile] = tiles_[tile].terrain == scene_.tables().lake ? 1 : 0;
      result_.level[tile] = tiles_[tile].elevationMetres;
      if (std::pair(!isLake(tile), result_.level[tile]) < std::pair(!isLake(lowest), result_.level[lowest]))
        lowest = tile;
      if (scene_.hexes[tile].surface == Surface::coast) enqueue(tile, 0);
    }
    // A world with no sea drains to its lowest lake.
    if (queue_.empty()) {
      wet_[lowest] = 1;
      enqueue(lowest, result_.level[lowest]);
    }
    while (!queue_.empty()) {
      const TileId tile = queue_.take();
      for (const TileId next : sides.neighbours(tile)) {
        if (wet_[next] == 0) reach(next, tile, queue_.level());
      }
    }
    return std::move(result_);
  }

 private:
  static constexpr int kTieBits = 24;

  bool isLake(TileId tile) const { return lake_[tile] != 0; }

  void enqueue(TileId tile, std::int32_t level) {
    // A tile on the mirror line has no symmetric way downhill, so no river may run through it.
    if (scene_.symmetry().fixed(tile) && !scene_.tables().isWater(tiles_[tile])) return;
    queue_.push(level, static_cast<std::uint32_t>(stream_.at(tile.index()).bits() >> (64 - kTieBits)), tile);
  }

  void reach(TileId tile, TileId from, std::int32_t fromLevel) {
    const Symmetry& symmetry = scene_.symmetry();
    const int slope = 1 + static_cast<int>(stream_.at(tile.index()).bits() % 4);
    const std::int32_t level = isLake(tile) ? fromLevel : std::max(result_.level[tile], fromLevel + slope);
    for (int copy = 0; copy < symmetry.order(); ++copy) {
      const TileId image = symmetry.image(tile, copy);
      if (!image.valid() || wet_[image] != 0) continue;
      wet_[image] = 1;
      result_.level[image] = level;
      if (!symmetry.fixed(tile)) result_.downstream[image] = symmetry.image(from, copy);
      result_.order.push_back(image);
    }
    enqueue(tile, level);
  }

  const TileScene& scene_;
  const PerTile<Tile>& tiles_;
  Stream stream_;
  PerTile<Flag> wet_;
  PerTile<Flag> lake_;  ///< The flood jumps about the map, so it keeps to small arrays.
  Drainage result_;
  RisingQueue queue_;
};

/// Tiles of one level keep their order.
void sortByLevel(Drainage& drainage) {
  const std::vector<TileId> wetted = drainage.order;
  std::vector<std::uint64_t> keys(wetted.size());
  for (std::size_t index = 0; index < keys.size(); ++index)
    keys[index] =
        static_cast<std::uint64_t>(std::int64_t{drainage.level[wetted[index]]} - INT32_MIN) << 32 | index;
  sortKeys(keys);
  for (std::size_t index = 0; index < keys.size(); ++index)
    drainage.order[index] = wetted[static_cast<std::uint32_t>(keys[index])];
}

/// The steepest way down is the same side all along a slope, so streams would run in the grid's own lines.
/// Instead each tile draws between the two sides that its slope lies between, by how near it lies to each,
/// and a stream that has run straight for long turns wherever the ground lets it.
void followSlopes(const TileScene& scene, const PerTile<Tile>& tiles, Stream stream, Drainage& drainage) {
  const Grid& grid = scene.grid();
  const Symmetry& symmetry = scene.symmetry();
  const int sides = grid.directionCount();
  const double cosine = cosTurns(1.0 / sides);
  const auto runsStraight = [&](TileId from, int direction) {
    for (int steps = 1; steps < sides / 2; ++steps) {
      if (!from.valid() || drainage.downstream[from] != grid.step(from, direction)) return false;
      from = drainage.downstream[from];
    }
    return true;
  };
  sortByLevel(drainage);
  for (const TileId tile : drainage.order) {
    const TileId lowest = drainage.downstream[tile];
    if (!lowest.valid() || !symmetry.leads(tile) || scene.tables().isWater(tiles[tile]) ||
        scene.tables().isWater(tiles[lowest]))
      continue;
    const auto dropTo = [&](TileId next) {
      return next.valid() && drainage.downstream[next].valid() ? drainage.level[tile] - drainage.level[next]
                                                               : 0;
    };
    const int steepest = grid.directionTo(tile, lowest);
    const TileId right = grid.step(tile, (steepest + 1) % sides);
    const TileId left = grid.step(tile, (steepest + sides - 1) % sides);
    const TileId flank = dropTo(left) > dropTo(right) ? left : right;
    const double aside = dropTo(flank) - cosine * dropTo(lowest);
    const double ahead = dropTo(lowest) - cosine * dropTo(flank);
    const bool turns =
        runsStraight(lowest, steepest) || stream.at(tile.index()).unit() * (aside + ahead) < aside;
    if (dropTo(flank) <= 0 || !turns) continue;
    for (int copy = 0; copy < symmetry.order(); ++copy)
      drainage.downstream[symmetry.image(tile, copy)] = symmetry.image(flank, copy);
  }
}

Drainage findDrainage(const TileScene& scene, const PerTile<Tile>& tiles, Stream stream) {
  Drainage drainage = Flood(scene, tiles, stream).run();
  followSlopes(scene, tiles, stream.named("slopes"), drainage);
  return drainage;
}

/// The deepest, wettest depressions hold lakes, unless a lake would block a path on foot. Each fills from its
/// lowest tile outward and keeps its distance from the others, or a wide basin would be pocked with ponds.
void fillLakes(const TileScene& scene, const Drainage& drainage, PerTile<Tile>& tiles) {
  constexpr int kLeastDepthMetres = 12;
  constexpr int kAmpleRainMm = 900;
  constexpr double kLargestLakeTiles = 3;  ///< on a standard map
  constexpr double kSpacingTiles = 2;
  const Grid& grid = scene.grid();
  const double scale = std::max(1.0, scene.frame.scale);
  const auto isLand = [&](TileId tile) { return !scene.tables().isWater(tiles[tile]); };
  const auto isWalkable = [&](TileId tile) { return isLand(tile) && !isPeak(tiles[tile].relief); };
  const auto masses = findComponents(grid, isLand);
  PerTile<float> hollowness(grid.tileCount());
  std::vector<Scored<TileId>> hollows;
  for (const TileId tile : drainage.order) {
    const int depth = drainage.level[tile] - tiles[tile].elevationMetres;
    if (depth < kLeastDepthMetres || !isWalkable(tile) || !scene.symmetry().leads(tile)) continue;
    // Every gap in a wide range is a deep hollow, and would be a pond.
    if (countAround(grid, tile, [&](TileId next) { return isPeak(tiles[next].relief); }) > 1) continue;
    hollowness[tile] = static_cast<float>(depth * std::min(tiles[tile].rainfallMm, kAmpleRainMm));
    hollows.push_back({hollowness[tile], tile});
  }
  sortBestFirst(hollows);
  std::vector<int> flooded(masses.count());
  const auto flood = [&](TileId tile) {
    const auto isBarred = [&](TileId next) {
      return scene.isSea(next) || scene.symmetry().leader(next) == tile;
    };
    if (flooded[masses.of[tile]] + 1 > masses.sizeAt(tile) * scene.settings.water.lakeShare ||
        arcsAround(grid, tile, isWalkable) > 1 || countAround(grid, tile, isBarred) > 0) {
      return false;
    }
    for (const TileId image : scene.symmetry().orbit(tile)) {
      tiles[image].terrain = scene.tables().lake;
      tiles[image].relief = Relief::flat;
      ++flooded[masses.of[image]];
    }
    return true;
  };
  PerTile<Flag> nearLake(grid.tileCount());
  for (const Scored<TileId>& deepest : hollows) {
    if (nearLake[deepest.id] != 0) continue;
    std::vector<Scored<TileId>> shore{deepest};
    for (int left = roundToInt(kLargestLakeTiles * scale * std::sqrt(scale)); left > 0 && !shore.empty();) {
      const auto lowest = std::max_element(shore.begin(), shore.end());
      const TileId tile = lowest->id;
      shore.erase(lowest);
      if (!isLand(tile) || !flood(tile)) continue;
      --left;
      for (const TileId near : grid.within(tile, roundToInt(kSpacingTiles * scale))) nearLake[near] = 1;
      for (const TileId next : grid.sides(tile)) {
        if (hollowness[next] > 0) shore.push_back({hollowness[next], next});
      }
    }
  }
}

void accumulateFlow(const TileScene& scene, const Drainage& drainage, PerTile<Tile>& tiles) {
  for (auto tile = drainage.order.rbegin(); tile != drainage.order.rend(); ++tile) {
    Tile& here = tiles[*tile];
    here.flow = static_cast<std::int32_t>(std::min<std::int64_t>(kMostFlow, here.flow + runoffOf(here)));
    here.elevationMetres = drainage.level[*tile];
    const TileId next = drainage.downstream[*tile];
    if (!next.valid() || scene.isSea(next)) continue;
    tiles[next].flow =
        static_cast<std::int32_t>(std::min(kMostFlow, std::int64_t{tiles[next].flow} + here.flow));
  }
}

/// Rivers need somewhere to end.
void ensureWater(const TileScene& scene, PerTile<Tile>& tiles) {
  if (std::any_of(tiles.begin(), tiles.end(), [&](const Tile& tile) { return scene.tables().isWater(tile); }))
    return;
  Tile& lowest = *std::ranges::min_element(tiles, {}, &Tile::elevationMetres);
  lowest.terrain = scene.tables().lake;
  lowest.relief = Relief::flat;
}

}  // namespace

int runoffOf(const Tile& tile) {
  constexpr int kMostEvaporatedPercent = 70;
  constexpr int kEvaporationAtFrostMm = 150;
  constexpr int kEvaporationMmPerTenth = 2;
  return tile.rainfallMm -
         std::min(tile.rainfallMm * kMostEvaporatedPercent / 100,
                  kEvaporationAtFrostMm + kEvaporationMmPerTenth * std::max(0, tile.temperatureTenths));
}

int basinShareOf(const Tile& tile) {
  constexpr int kFrozenTenths = -120;
  constexpr int kTemperateRainMm = 800;
  // A river of the layout outranks every other stream.
  constexpr int kLaidRiverShare = 3000;
  if (tile.layoutLine >= 0 && !isPeak(tile.relief)) return kLaidRiverShare;
  return tile.temperatureTenths > kFrozenTenths
             ? 100 * std::min(tile.rainfallMm, kTemperateRainMm) / kTemperateRainMm
             : 0;
}

PerTile<std::int32_t> measureBasins(const Drainage& drainage, const PerTile<Tile>& tiles) {
  PerTile<std::int32_t> basin(tiles.size());
  for (auto tile = drainage.order.rbegin(); tile != drainage.order.rend(); ++tile) {
    basin[*tile] += basinShareOf(tiles[*tile]);
    if (drainage.downstream[*tile].valid()) basin[drainage.downstream[*tile]] += basin[*tile];
  }
  return basin;
}

void drainLand(const TileScene& scene, HeightSource heights, Stream stream, PerTile<Tile>& tiles) {
  ensureWater(scene, tiles);
  const Drainage young = findDrainage(scene, tiles, stream);
  fillLakes(scene, young, tiles);
  if (heights == HeightSource::generated) cutValleys(scene, young, tiles);
  const Drainage drainage = findDrainage(scene, tiles, stream);
  accumulateFlow(scene, drainage, tiles);
  traceRivers(scene, drainage, stream.named("corners"), tiles);
}

}  // namespace mapgen::world
