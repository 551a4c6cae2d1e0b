#include "endless/solver/background.hpp"

#include "core/format.hpp"
#include "core/text.hpp"
#include "endless/solver/block_solver.hpp"

namespace mapgen::endless {
namespace {

constexpr std::size_t kCandidatesTried = 8;
constexpr int kTrialBlocks = 2;
constexpr int kLongestPeriod = 6;
constexpr int kPatternSearchSteps = 50000;

/// A depth-first search for a pattern that wraps both ways.
class PatternSearch {
 public:
  PatternSearch(const Adjacency& adjacency, int width, int height)
      : adjacency_(adjacency), pattern_({0, 0, width, height}, kNoTile) {}

  std::optional<Background> startingWith(ConstMask firstTiles) {
    return fill(0, firstTiles) ? std::optional(Background{pattern_}) : std::nullopt;
  }

 private:
  bool fitsSoFar(Point at) const {
    for (int side = 0; side < kSides; ++side) {
      const TileIndex other = pattern_[{floorMod<std::int64_t>(at.x + kSteps[side].x, pattern_.area.width),
                                        floorMod<std::int64_t>(at.y + kSteps[side].y, pattern_.area.height)}];
      if (other != kNoTile && !adjacency_.allows(adjacency_.hardLevel(), pattern_[at], side, other))
        return false;
    }
    return true;
  }

  bool fill(int cell, ConstMask tiles) {
    if (cell == pattern_.area.count()) return true;
    bool done = false;
    // Most tiles of a large set are ruled out at once by the cells to the west and north.
    std::vector<Word> open(tiles.begin(), tiles.end());
    const auto keepBeside = [&](int other, int side) {
      keepAmong(open, adjacency_.beside(adjacency_.hardLevel(), pattern_.values[other], side));
    };
    if (cell % pattern_.area.width > 0) keepBeside(cell - 1, kEast);
    if (cell >= pattern_.area.width) keepBeside(cell - pattern_.area.width, kSouth);
    forEachTile(open, [&](TileIndex tile) {
      if (done || steps_ == kPatternSearchSteps) return;
      pattern_.values[cell] = tile;
      if (!fitsSoFar(pattern_.area.pointAt(cell))) return;
      ++steps_;
      done = fill(cell + 1, adjacency_.placeable());
    });
    if (!done) pattern_.values[cell] = kNoTile;
    return done;
  }

  const Adjacency& adjacency_;
  TilePatch pattern_;
  int steps_ = 0;
};

bool fitsItself(const Adjacency& adjacency, int level, TileIndex tile) {
  return adjacency.allows(level, tile, kEast, tile) && adjacency.allows(level, tile, kSouth, tile);
}

/// Keeps the best of the backgrounds that it is shown.
class BackgroundTrial {
 public:
  BackgroundTrial(const Tileset& tileset, const Adjacency& adjacency, int blockSide, int retries)
      : tileset_(tileset),
        adjacency_(adjacency),
        unsteered_(tileset, adjacency.words(), false),
        side_(blockSide),
        retries_(retries) {}

  void consider(const Background& candidate) {
    const int reach = sizeOf(tilesWithinReach(candidate, adjacency_, side_));
    if (reach < best_.reach || (reach == best_.reach && ++ties_ >= kCandidatesTried)) return;
    Score score{reach, fitsItself(adjacency_, 0, candidate.pattern.values[0])};
    for (int trial = 0; trial < kTrialBlocks; ++trial) {
      const Area area{0, 0, side_ + 1, side_ + 1};
      BlockSolver solver({adjacency_, unsteered_, retries_}, candidate.over(area), {}, Stream(trial));
      solver.solve();
      if (!solver.failed() && solver.result() != solver.before()) ++score.grown;
    }
    const TileIndex first = candidate.pattern.values[0];
    score.weight = tileset_.tiles[first].weight;
    score.neighbours = sizeOf(adjacency_.beside(0, first, kEast));
    if (score <= best_) return;
    best_ = score;
    winner_ = candidate;
  }

  const Background& winner() const { return winner_; }

 private:
  struct Score {
    int reach = -1;
    bool keepsSoftRules = false;
    int grown = 0;
    double weight = 0;
    int neighbours = 0;
    auto operator<=>(const Score&) const = default;
  };

  const Tileset& tileset_;
  const Adjacency& adjacency_;
  Steering unsteered_;
  int side_;
  int retries_;
  std::size_t ties_ = 0;
  Score best_;
  Background winner_;
};

}  // namespace

TilePatch Background::over(const Area& area) const {
  TilePatch tiles(area, pattern.values[0]);
  if (pattern.values.size() == 1) return tiles;
  area.forEach([&](Point at) {
    tiles[at] = pattern[{floorMod<std::int64_t>(at.x, pattern.area.width),
                         floorMod<std::int64_t>(at.y, pattern.area.height)}];
  });
  return tiles;
}

std::vector<Word> tilesWithinReach(const Background& background, const Adjacency& adjacency, int blockSide) {
  if (!background.valid()) return {adjacency.placeable().begin(), adjacency.placeable().end()};
  const TilePatch ring = background.over({0, 0, blockSide + 1, blockSide + 1});
  Wave wave(adjacency, ring.area.width, ring.area.height);
  for (int cell = 0; cell < ring.area.count(); ++cell) {
    wave.setLevel(cell, adjacency.hardLevel());
    if (!wave.isInside(cell)) wave.assign(cell, ring.values[cell]);
  }
  if (wave.propagate() >= 0) wave.undo();
  std::vector<Word> reach(adjacency.words());
  ring.area.grown(-1).forEach([&](Point at) {
    const ConstMask options = wave.options(ring.area.indexOf(at));
    for (std::size_t word = 0; word < reach.size(); ++word) reach[word] |= options[word];
  });
  return reach;
}

Background chooseBackground(const Tileset& tileset, const Adjacency& adjacency, int blockSide, int retries) {
  if (const TileIndex named = tileset.background; named != kNoTile) {
    if (!fitsItself(adjacency, adjacency.hardLevel(), named) || !includes(adjacency.placeable(), named)) {
      refuse("{}: the background {} must have a weight and fit beside itself; name another, or leave it out",
             tileset.source, inQuotes(tileset.tiles[named].legend.id));
    }
    return Background::plain(named);
  }
  BackgroundTrial trial(tileset, adjacency, blockSide, retries);
  forEachTile(adjacency.placeable(), [&](TileIndex tile) {
    if (fitsItself(adjacency, adjacency.hardLevel(), tile)) trial.consider(Background::plain(tile));
  });
  // A repeating pattern may reach what no single tile does.
  std::vector<Word> wanted(adjacency.placeable().begin(), adjacency.placeable().end());
  if (trial.winner().valid()) {
    forEachTile(tilesWithinReach(trial.winner(), adjacency, blockSide),
                [&](TileIndex tile) { exclude(wanted, tile); });
  }
  for (int width = 1; width <= kLongestPeriod && sizeOf(wanted) > 0; ++width) {
    for (int height = width == 1 ? 2 : 1; height <= kLongestPeriod; ++height) {
      if (const auto found = PatternSearch(adjacency, width, height).startingWith(wanted))
        trial.consider(*found);
    }
  }
  return trial.winner();
}

}  // namespace mapgen::endless
