#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "board/survey.hpp"

namespace mapgen::board {

/// Values and scores in millionths, so that taking a swap back restores them exactly.
using Millionths = std::int64_t;
inline constexpr Millionths kWhole = 1'000'000;

/// What is wrong with a board, in order of priority.
struct Faults {
  int hard = 0;              ///< H3 to H5
  Millionths imbalance = 0;  ///< how far capitals lie outside the tolerance, added up
  int twins = 0;             ///< S7
  int distantHomes = 0;      ///< capitals that meet H3 only with tiles that are far away
  Millionths rest = 0;       ///< S1, S4, S5 and S6
  auto operator<=>(const Faults&) const = default;
};

/// A board's faults, kept up to date as tiles are swapped. judge.cpp works the same out from nothing.
class Scorecard {
 public:
  Scorecard(const Game& game, Board board);

  const Board& board() const { return board_; }
  void swapTiles(TileId first, TileId second);
  Faults faults() const;

 private:
  /// One bit for each capital.
  using Capitals = std::uint8_t;
  static_assert(kMostPlayers <= 8);

  enum class Goal : std::uint8_t { atLeast, atMost, equal };
  enum class Tier : std::uint8_t { hard, home, rest };

  /// How many tiles of some types each capital has in some zone around it, and how many it should have.
  struct Tally {
    PerTile<Capitals> zone;
    Goal goal;
    int bound;
    Tier tier;
    std::array<int, kMostPlayers> counts{};
    int penalty = 0;
  };

  struct TypeEffects {
    std::vector<int> tallies;
    PerTile<std::array<Millionths, kMostPlayers>> shares;
    PerTile<int> placement;  ///< its part of S4 or S5 on each field
    bool mayTouch = false;
  };

  template <class InZone>
  void addTally(const std::vector<int>& types, Goal goal, int bound, Tier tier, InZone inZone);
  void addTallies(const Game& game, const Survey& survey);
  void addTypeEffects(const Game& game, const Survey& survey);
  void count(TileId field, int sign);
  void rescore(Tally& tally);
  int twinsAt(TileId field) const;

  Board board_;
  int players_;
  Millionths tolerance_;
  std::vector<Tally> tallies_;
  std::vector<TypeEffects> effects_;
  std::array<Millionths, kMostPlayers> values_{};
  std::array<int, 3> penalties_{};  ///< by Tier
  int twins_ = 0;
};

}  // namespace mapgen::board
