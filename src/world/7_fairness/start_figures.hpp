#pragma once

#include <span>
#include <vector>

#include "fairness/territory.hpp"
#include "world/7_fairness/survey.hpp"

namespace mapgen::world {

/// Keeps the starts' figures up to date while they move and the tiles stay as they were. A move picks up one
/// start with its images, tries some tiles, and puts them down.
class StartFigures {
 public:
  /// Of the sums over held tiles, it keeps those that the terms read and no edit can mend.
  StartFigures(const StartContext& context, Survey& survey, std::span<const Term> terms);

  /// Begins afresh.
  void seat(std::span<const TileId> starts, std::span<const int> teams);
  /// By seat.
  const std::vector<TileId>& starts() const { return starts_; }
  std::span<const Figures> figures() const { return figures_; }
  /// The other starts that a move of this one would matter to, nearest first.
  std::span<const int> neighboursOf(int seat);
  /// The side of a square as large as the mean room.
  double roomWidth() const;

  void pickUp(std::span<const int> seats);
  /// The seats in hand and their neighbours. The tries set the figures of these alone.
  std::span<const int> affected() const { return affected_; }
  /// Sets the figures that follow from the distances between starts, with the first seat in hand on this
  /// tile.
  void tryDistances(TileId tile);
  /// Sets the sums over held tiles, for the tile that was tried last.
  void tryTerritories();
  void putDown(TileId tile);
  /// Moves any number of starts at once.
  void moveTo(std::span<const TileId> starts);
  /// In a crowd, a move changes the pressure on far starts a little, which only this takes into account.
  void refresh();

  /// Takes the judge's word for the figures that were estimated. It holds for each start until that moves.
  void correct(std::span<const Figures> judged);

 private:
  /// How two starts lie to each other.
  struct Apart {
    int straight = 0;
    int walk = 0;
  };

  int seatCount() const { return static_cast<int>(starts_.size()); }
  bool isInHand(int seat) const { return std::ranges::count(inHand_, seat) > 0; }
  void place(int seat, TileId tile);
  Apart apartOf(int seat, TileId tile, int other, TileId there, int walk) const;
  void measureDetours();
  void meet(OtherStarts& others, int seat, TileId tile, int other, TileId there, Apart apart) const;
  OtherStarts othersOf(int seat) const;
  void write(int seat, const OtherStarts& others);
  void writeHeld(int seat);

  const StartContext& context_;
  Survey& survey_;
  std::vector<FigureId> held_;  ///< the tracker's kinds, of which room is the first
  TerritoryTracker territories_;
  bool readsFront_ = false;
  std::vector<TileId> starts_;
  std::vector<int> teams_;
  std::vector<Figures> figures_;
  std::vector<Figures> corrections_;
  std::vector<Apart> apart_;    ///< for each pair of seats
  std::vector<int> detours_;    ///< the same
  std::vector<Flag> hasMoved_;  ///< by seat, since its detours were measured
  std::vector<int> neighbours_;

  // The move in hand.
  std::vector<int> inHand_;
  std::vector<int> affected_;
  std::vector<int> near_;             ///< the seats that each try is measured against
  OtherStarts far_;                   ///< all the others
  std::vector<OtherStarts> staying_;  ///< by seat, what an affected start knows of those that are not in hand
  std::vector<OtherStarts> tried_;
  std::vector<TileId> images_;
  bool isLifted_ = false;
};

}  // namespace mapgen::world
