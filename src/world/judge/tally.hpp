#pragma once

#include <string>
#include <vector>

#include "world/judge/figures.hpp"

namespace mapgen::world {

/// The steps within which a yield or a wonder is near a start.
inline constexpr int kNearSteps = 2;

enum class TallyScope : std::uint8_t { steps, near, reach, walk, held };

/// A sum over the tiles around a start that a preset asks for, such as the hills in its reach.
struct Tally {
  std::string id;
  std::string name;
  TallyScope over = TallyScope::steps;
  Interval steps{0, 2};
  double each = 0;  ///< what a tile counts in itself
  ByYield perYield;
  ByYield atLeast;  ///< a tile with less of any yield counts nothing
  bool landOnly = false;
  Habitat habitat;
  RowFilter without;  ///< allows the features that keep a tile from counting
  RowFilter resources;
  std::string site;
  std::vector<std::string> excusedBy;  ///< biases, and "pin"
  bool moreIsBetter = true;
  double outlook = 0;  ///< what one of it adds to a start's outlook

  /// A tally of a built-in preset is dropped when the user's tables have nothing that it counts.
  bool countsNothing = false;

  /// The nearest and the farthest ring that count.
  Interval rings(int reachRadius) const;
  /// Whatever site is on the tile.
  double amountOn(const Tables& tables, const Tile& tile) const;
};

void describe(Fields& fields, Tally& tally, const Tables& tables);

}  // namespace mapgen::world
