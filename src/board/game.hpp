#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "board/board.hpp"
#include "board/settings.hpp"

namespace mapgen::board {

/// The index of a type that the game lacks. It equals nothing on a board.
inline constexpr int kNoType = -3;

/// A field that has a tile or a link whatever the deal.
struct Fixture {
  Coord at;
  int index = 0;  ///< into the types or the links
};

/// A lane tile where the layout puts it.
struct Lane {
  Coord at;
  int type = 0;
  int turns = 0;
};

/// A preset's settings for its number of players, with names turned into indexes.
struct Game : Settings {
  explicit Game(Settings settings);

  Layout layout;
  /// How many of each type a board may have.
  std::vector<Range> ranges;
  int capitalType = kNoType;
  int centreType = kNoType;
  std::vector<int> linkOfType;  ///< -1 for none
  std::vector<Fixture> pins;
  std::vector<Fixture> fixedLinks;
  std::vector<Lane> lanes;
  /// The layout's number tokens and border pieces, one index for each piece.
  std::vector<int> tokenHand;
  std::vector<int> borderHand;

  bool hasCapitals() const { return capitalType != kNoType; }
  bool hasCentre() const { return centreType != kNoType; }
  int exclusiveRadius() const { return std::min(layout.exclusive.value_or(layout.radius), layout.radius); }
  /// The fewest steps from the centre tile to a capital.
  int clearance() const;
  /// The hard rule that gives each capital exclusive tiles of a group, or with no name of any group; or null.
  const Rule* ownershipRule(std::string_view group = {}) const;
  /// The id of the first rule of a kind, such as " (H2)", to end a message; empty if there is none.
  std::string cite(RuleKind kind) const;

  int typeCount() const { return static_cast<int>(types.size()); }
  /// -1 for an unknown or empty id.
  int typeIndex(std::string_view id) const;
  int groupIndex(std::string_view id) const;
  int borderIndex(std::string_view id) const;
  /// kNoToken for a number that the game lacks.
  int tokenIndex(int number) const;
  /// The types of a group; none for an empty id.
  std::vector<int> typesIn(std::string_view group) const;
  std::vector<int> typesWith(Role role) const;
  /// The types that a rule is about.
  std::vector<int> typesIn(const Selection& selection) const;
  /// The layout's count of a group, or of a type that is in none.
  int standardCount(std::string_view id) const;
  int modifierStep(std::string_view group) const;
  int tilesPerStep() const { return (players + 1) / 2; }

  bool walkable(const Board& board, TileId tile) const {
    const int type = board.tiles[tile];
    return type == kOpenField || (type != kNoField && !types[type].blocks);
  }
  /// Whether the solver may move a tile of this type.
  bool movable(int type) const { return types[type].role == Role::dealt || types[type].role == Role::promo; }
  bool takesNumber(int type) const { return !numbers.empty() && movable(type) && types[type].takesNumber; }
  /// Whether moving a tile of this type changes the paths.
  bool shapesPaths(int type) const { return types[type].blocks || linkOfType[type] >= 0; }
  /// "weight", "pips" or one of `values`, of a tile and the token on it.
  double amountOf(std::string_view value, int type, int token) const;
  /// The layout's fields, all open but for its capitals and lanes.
  Board fixedLayout() const;
  /// How often the lane tile on a field is turned clockwise.
  int turnsAt(Coord at) const;
  /// The field that the fixed layout names as its centre, or else those nearest to the centre of gravity.
  std::vector<TileId> centralFieldsOf(const Board& board) const;
};

}  // namespace mapgen::board
