#pragma once

#include <string>
#include <vector>

#include "preset/fields.hpp"
#include "world/content/tile.hpp"

namespace mapgen::world {

struct Tables;

/// Names of rows from another table. With no names, it allows all.
struct RowFilter {
  std::vector<std::string> names;
  std::vector<Flag> allowed;  ///< by row + 1, so that "none" comes first

  bool allows(int row) const { return allowed.empty() || allowed[row + 1] != 0; }
};

/// The names that each row of a table answers to.
using RowNames = std::vector<std::vector<std::string>>;

/// Works out which rows the filter's names allow, and refuses unknown names.
void resolveFilter(Fields& fields, Fields::Key key, RowFilter& filter, RowNames rows);
/// Drops the names of a built-in row that the user's tables lack. True if there were any.
bool dropLostNames(const Fields& fields, Fields::Key key, RowFilter& filter, const RowNames& rows);

enum class WaterNeed : std::uint8_t {
  any,
  river,
  noRiver,
  freshWater,
  noFreshWater,
  seaside,
  inland,
  navigable
};

/// Where a terrain, feature, resource or site may lie.
struct Habitat {
  RowFilter terrains;
  RowFilter reliefs;
  RowFilter features;  ///< "none" stands for a bare tile
  RowFilter climates;
  RowFilter places;  ///< rows of the layout
  Interval temperature{-100, 100};
  Interval rainfall{0, 100000};
  Interval elevation{-20000, 20000};
  Interval stepsToSea{0, kFarSteps};
  Interval stepsToVolcano{0, kFarSteps};
  WaterNeed water = WaterNeed::any;
  Region region = Region::none;  ///< only there, if any

  bool suitsClimate(const Tile& tile) const;
  /// All but the climate.
  bool suitsPlace(const Tile& tile) const;
  /// The terrain refuses most tiles, without a call.
  bool suits(const Tile& tile) const {
    return terrains.allows(tile.terrain.index()) && suitsPlace(tile) && suitsClimate(tile);
  }
  bool limitsClimate() const;
  bool limitsPlace() const;
};

/// What is placed, which decides what its habitat may name: each comes after those before it.
enum class Dweller : std::uint8_t { terrain, feature, resource, tally };

/// How a row of a built-in preset fares when the user has replaced the terrains or features that it names.
enum class Inheritance : std::uint8_t { whole, moved, homeless };

Inheritance describeHabitat(Fields& fields, Habitat& habitat, Dweller dweller, const Tables& tables);

}  // namespace mapgen::world
