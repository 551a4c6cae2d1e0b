#pragma once

// The measures of fairness, worked out from a finished map by their definitions.

#include <algorithm>
#include <cmath>
#include <set>

#include "finished.hpp"
#include "support/catch.hpp"

namespace mapgen::world::audited {

template <class Wanted>
std::vector<double> heldBySeat(const Finished& world, Wanted wanted) {
  const std::vector<TileId> tiles = idsWhere(world.tiles.ids(), [&](TileId tile) {
    return world.tiles[tile].resource.valid() && wanted(world.tiles[tile].resource);
  });
  return world.bySeat([&](int seat) {
    double sum = 0;
    for (const TileId tile : tiles) sum += world.holds(seat, tile);
    return sum;
  });
}

inline std::vector<double> classHeld(const Finished& world, ResourceClass kind) {
  return heldBySeat(world,
                    [&](ResourceId id) { return world.settings.tiles.tables[id].resourceClass == kind; });
}

inline double worthOf(const Finished& world, int seat) {
  const Layer& weight = world.map.layer("weight");
  double sum = 0;
  for (const TileId tile : world.land(seat)) sum += world.holds(seat, tile) * weight.number(tile);
  return sum;
}

inline double unevenKindsOf(const Finished& world) {
  const Tables& tables = world.settings.tiles.tables;
  int uneven = 0;
  for (int row = 0; row < std::ssize(tables.resources); ++row) {
    if (tables.resources[row].resourceClass != ResourceClass::strategic) continue;
    const std::vector<double> held = heldBySeat(world, [&](ResourceId id) { return id.index() == row; });
    const auto lacking = std::count(held.begin(), held.end(), 0.0);
    uneven += lacking > 0 && lacking < world.players() ? 1 : 0;
  }
  return uneven;
}

/// For each start that has a rival on foot, the walks to its rivals.
inline std::vector<std::vector<double>> walksToRivals(const Finished& world) {
  std::vector<std::vector<double>> walks(world.starts.size());
  for (int seat = 0; seat < world.players(); ++seat) {
    for (int other = 0; other < world.players(); ++other) {
      const int steps = world.walked[seat][world.starts[other]];
      if (world.map.starts[other].team != world.map.starts[seat].team && steps != kUnreached)
        walks[seat].push_back(steps);
    }
  }
  std::erase(walks, std::vector<double>());
  return walks;
}

inline double ratioOf(const std::vector<double>& figures) {
  return figures.empty() ? 0 : std::ranges::max(figures) / std::ranges::min(figures);
}

/// By seat, the tiles within some straight steps whose entry in a layer is one of these.
inline std::vector<double> tilesWith(const Finished& world, int steps, const char* layer,
                                     const std::set<std::string>& ids) {
  return world.bySeat([&](int seat) {
    return std::ranges::count_if(world.near(seat, steps),
                                 [&](TileId tile) { return ids.contains(world.idAt(layer, tile)); });
  });
}

inline bool hasFreshWater(const Finished& world, int seat) {
  return world.tiles[world.starts[seat]].riverEdges != 0 ||
         std::ranges::any_of(world.near(seat, 1), [&](TileId tile) {
           return world.tiles[tile].river >= 0 || world.idAt("terrain", tile) == "lake" ||
                  (tile != world.starts[seat] && world.idAt("feature", tile) == "oasis");
         });
}

inline std::vector<double> coastalCapitals(const Finished& world) {
  std::vector<double> seas = tilesWith(world, 1, "terrain", {"coast", "ocean"});
  for (double& count : seas) count = std::min(count, 1.0);
  return seas;
}

/// By kind of luxury, and then by seat.
inline std::vector<std::vector<double>> luxuriesHeld(const Finished& world) {
  const Tables& tables = world.settings.tiles.tables;
  std::vector<std::vector<double>> held;
  for (int row = 0; row < std::ssize(tables.resources); ++row) {
    if (tables.resources[row].resourceClass == ResourceClass::luxury)
      held.push_back(heldBySeat(world, [&](ResourceId id) { return id.index() == row; }));
  }
  return held;
}

inline double leastOf(const std::vector<double>& figures) {
  return *std::min_element(figures.begin(), figures.end());
}

struct Finding {
  std::string metric;
  double figure;
  double goal;
  bool isLeast = false;
};

/// The goals of `continents`, by their definitions.
inline std::vector<Finding> findingsOf(const Finished& world) {
  const Tables& tables = world.settings.tiles.tables;
  const auto nearby = [&](const char* yield) {
    return world.bySeat([&](int seat) { return world.total(yield, seat, 2); });
  };
  std::vector<double> walks;
  std::vector<double> pressures;
  for (const std::vector<double>& rivals : walksToRivals(world)) {
    walks.push_back(leastOf(rivals));
    double sum = 0;
    for (const double steps : rivals) sum += 1 / (steps * steps);
    pressures.push_back(std::sqrt(sum));
  }
  const auto inReach = [&](auto wanted) {
    return world.bySeat([&](int seat) { return std::ranges::count_if(world.near(seat, 3), wanted); });
  };
  const auto isBarren = [&](TileId tile) {
    return std::set<std::string>{"desert", "tundra", "snow"}.contains(world.idAt("terrain", tile)) &&
           world.idAt("feature", tile) != "floodplain" && world.idAt("feature", tile) != "oasis";
  };
  const auto earlyRoom = [&](int seat) {
    return std::ranges::count_if(world.walked[seat], [](int steps) { return steps <= 8; });
  };
  const auto luxuryKinds = [held = luxuriesHeld(world)](int seat) {
    return std::ranges::count_if(held, [&](const std::vector<double>& kind) { return kind[seat] > 0; });
  };
  const auto wondersHeld = [&, all = idsWhere(world.tiles.ids(), [&](TileId tile) {
                                 return tables.isWonder(world.tiles[tile]);
                               })](int seat) {
    double sum = 0;
    for (const TileId tile : all) sum += world.holds(seat, tile);
    return sum;
  };
  const auto foodBeside = [&](int seat) {
    double best = 0;
    for (const TileId tile : world.map.grid.neighbours(world.starts[seat]))
      best = std::max(best, world.map.layer("food").number(tile));
    return best;
  };
  const auto luxuriesInReach = [&](int seat) {
    const std::vector<TileId> reach = world.near(seat, 3);
    return std::count_if(reach.begin(), reach.end(), [&](TileId tile) {
      const ResourceId id = world.tiles[tile].resource;
      return id.valid() && tables[id].resourceClass == ResourceClass::luxury;
    });
  };
  const std::vector<double> keysLacking = world.bySeat([&](int seat) {
    const std::vector<ResourceId>& keys = world.settings.fairness.rules.keyResources;
    return std::count_if(keys.begin(), keys.end(), [&](ResourceId key) { return !world.walksTo(seat, key); });
  });
  const std::vector<double> wonders = world.bySeat([&](int seat) {
    return world.anyNear(seat, 2, [&](const Tile& tile) { return tables.isWonder(tile); });
  });
  return {
      {"value_spread", rangeOverMean(world.bySeat([&](int seat) { return world.value(seat); })), 0.05},
      {"room_spread", rangeOverMean(world.bySeat([&](int seat) { return world.room(seat); })), 0.2},
      {"worth_spread", rangeOverMean(world.bySeat([&](int seat) { return worthOf(world, seat); })), 0.25},
      {"capital_hill_gap", gapOf(tilesWith(world, 0, "relief", {"hills"})), 0},
      {"capital_coast_gap", gapOf(coastalCapitals(world)), 0},
      {"fresh_water_beside", leastOf(world.bySeat([&](int seat) { return hasFreshWater(world, seat); })), 1,
       true},
      {"resources_gap", gapOf(inReach([&](TileId tile) { return world.tiles[tile].resource.valid(); })), 1},
      {"hills_gap", gapOf(tilesWith(world, 3, "relief", {"hills"})), 3},
      {"rough_gap",
       gapOf(tilesWith(world, 3, "feature", {"forest", "taiga", "rainforest", "jungle", "marsh"})), 6},
      {"barren_gap", gapOf(inReach(isBarren)), 8},
      {"peaks_gap", gapOf(tilesWith(world, 3, "relief", {"mountain", "volcano"})), 11},
      {"wider_food_gap", gapOf(world.bySeat([&](int seat) { return world.total("food", seat, 5); })), 48},
      {"early_room_ratio", ratioOf(world.bySeat(earlyRoom)), 1.5},
      {"pressure_ratio", ratioOf(pressures), 1.6},
      {"food_gap", gapOf(nearby("food")), 4},
      {"production_gap", gapOf(nearby("production")), 4},
      {"trade_gap", gapOf(nearby("trade")), 4},
      {"bonus_gap", gapOf(classHeld(world, ResourceClass::bonus)), 2},
      {"luxury_kinds_gap", gapOf(world.bySeat(luxuryKinds)), 1},
      {"wonder_gap", gapOf(world.bySeat(wondersHeld)), 1},
      {"luxury_gap", gapOf(classHeld(world, ResourceClass::luxury)), 1},
      {"strategic_gap", gapOf(classHeld(world, ResourceClass::strategic)), 1},
      {"strategic_kinds_uneven", unevenKindsOf(world), 0},
      {"rival_ratio", ratioOf(walks), 1.6},
      {"lone_starts", walks.empty() ? 0.0 : world.players() - std::ssize(walks), 0},
      {"keys_lacking", leastOf(keysLacking) + gapOf(keysLacking), 0},
      {"wonder_starts", gapOf(wonders) * std::count(wonders.begin(), wonders.end(), 1.0), 0},
      {"food_beside", leastOf(world.bySeat(foodBeside)), 2, true},
      {"luxury_near", leastOf(world.bySeat(luxuriesInReach)), 2, true}};
}

/// Checks each reported figure on the way.
inline bool meetsAllGoals(const Finished& world) {
  constexpr double kRounding = 1e-5;
  bool meets = true;
  for (const auto& [metric, figure, goal, isLeast] : findingsOf(world)) {
    CAPTURE(metric);
    CHECK(world.metric(metric) == Approx(figure).margin(kRounding));
    meets = meets && (isLeast ? figure >= goal : figure <= goal + kRounding);
  }
  return meets;
}

}  // namespace mapgen::world::audited
