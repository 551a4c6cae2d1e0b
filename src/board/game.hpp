#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "board/board.hpp"
#include "board/settings.hpp"

namespace mapgen::board {

/// A preset's settings for its number of players, with names turned into indexes.
struct Game : Settings {
  explicit Game(Settings settings);

  Layout layout;
  /// H2, by type.
  std::vector<Range> ranges;
  int capitalType = -1;
  int centreType = -1;  ///< -1 if the game has none

  int typeCount() const { return static_cast<int>(types.size()); }
  /// -1 for an unknown or empty id.
  int typeIndex(std::string_view id) const;
  int groupIndex(std::string_view id) const;
  /// The types of a group; none for an empty id.
  std::vector<int> typesIn(std::string_view group) const;
  std::vector<int> typesWith(Role role) const;
  /// The name of a group, or of its type if it has only one.
  const std::string& singularName(std::string_view group) const;
  const std::string& pluralName(std::string_view group) const;
  /// The layout's count of a group or barrier type.
  int standardCount(std::string_view id) const;
  int modifierStep(std::string_view group) const;
  int tilesPerStep() const { return (players + 1) / 2; }

  bool walkable(const Board& board, TileId tile) const {
    const int type = board.tiles[tile];
    return type == kOpenField || (type != kNoField && !types[type].blocks);
  }
  /// Whether the solver may move a tile of this type.
  bool movable(int type) const { return types[type].role == Role::dealt || types[type].role == Role::promo; }
  /// The layout's fields, all open but for its capitals.
  Board fixedLayout() const;
};

}  // namespace mapgen::board
