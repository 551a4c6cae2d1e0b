#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "geometry/paths.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/pipeline/generator.hpp"
#include "world/content/layers.hpp"
#include "world/settings.hpp"

namespace mapgen::world::audited {

using Settings = std::vector<std::string>;
using Faults = std::vector<std::string>;
/// A comparison with it prints the faults.
inline const Faults kNoFaults;

inline Json presetWith(const std::string& name, const Settings& settings) {
  Json preset = loadPreset(name);
  for (const std::string& setting : settings) applySetting(preset, setting);
  return preset;
}

inline Map worldOf(const std::string& name, const Settings& settings, int seed) {
  DiskFiles files;
  return makeGenerator(presetWith(name, settings), files)->generate(Seed(seed));
}

/// A finished map, read back as a game would read it. Nothing here calls the code that measures starts.
struct Finished {
  explicit Finished(Map made)
      : map(std::move(made)),
        settings(readSettings<WorldSettings>(map.recipe.preset)),
        starts(map.startTiles()),
        tiles(tilesFromLayers(
            map.grid, [&](std::string_view name) { return map.findLayer(name); }, settings.tiles.tables)) {
    const Layer& passable = map.layer("passable");
    for (const TileId start : starts) {
      flown.push_back(stepsFrom(map.grid, std::vector{start}, kAnywhere));
      walked.push_back(
          stepsFrom(map.grid, std::vector{start}, [&](TileId tile) { return passable.values[tile]; }));
    }
  }

  int players() const { return static_cast<int>(starts.size()); }
  std::vector<TileId> near(int seat, int steps) const {
    return idsWhere(tiles.ids(), [&](TileId tile) { return flown[seat][tile] <= steps; });
  }
  double total(std::string_view layer, int seat, int steps) const {
    double sum = 0;
    for (const TileId tile : near(seat, steps)) sum += map.layer(layer).number(tile);
    return sum;
  }
  int radius() const { return static_cast<int>(settings.fairness.reach.bySteps.size()); }
  double value(int seat) const {
    double sum = 0;
    for (const TileId tile : near(seat, radius())) {
      double pulls = 0;
      for (const PerTile<int>& steps : flown)
        pulls += steps[tile] <= radius() ? 1.0 / std::max(steps[tile], 1) : 0;
      const int steps = std::max(flown[seat][tile], 1);
      sum += map.layer("weight").number(tile) * settings.fairness.reach.bySteps[steps - 1] / steps / pulls;
    }
    return sum;
  }
  std::vector<TileId> land(int seat) const {
    return idsWhere(tiles.ids(), [&](TileId tile) { return walked[seat][tile] != kUnreached; });
  }
  double room(int seat) const {
    double sum = 0;
    for (const TileId tile : land(seat)) {
      int nearer = 0;
      int tied = 0;
      for (const PerTile<int>& steps : walked) {
        nearer += steps[tile] < walked[seat][tile] ? 1 : 0;
        tied += steps[tile] == walked[seat][tile] ? 1 : 0;
      }
      sum += nearer == 0 ? 1.0 / tied : 0;
    }
    return sum;
  }
  template <class Wanted>
  bool anyNear(int seat, int steps, Wanted wanted) const {
    const std::vector<TileId> around = near(seat, steps);
    return std::any_of(around.begin(), around.end(), [&](TileId tile) { return wanted(tiles[tile]); });
  }
  /// On foot, where the last step may be onto water or a peak.
  int stepsTo(int seat, TileId tile) const {
    if (map.layer("passable").values[tile] == 1) return walked[seat][tile];
    int least = kUnreached;
    for (const TileId next : map.grid.neighbours(tile)) least = std::min(least, walked[seat][next]);
    return least == kUnreached ? least : least + 1;
  }
  /// The start's share of what lies on a tile.
  double holds(int seat, TileId tile) const {
    const int own = stepsTo(seat, tile);
    int tied = 0;
    for (int other = 0; other < players(); ++other) {
      if (own == kUnreached || stepsTo(other, tile) < own) return 0;
      tied += stepsTo(other, tile) == own ? 1 : 0;
    }
    return 1.0 / tied;
  }
  bool walksTo(int seat, ResourceId resource) const {
    const std::vector<TileId> around = near(seat, radius());
    return std::any_of(around.begin(), around.end(), [&](TileId tile) {
      return tiles[tile].resource == resource && stepsTo(seat, tile) <= radius();
    });
  }
  template <class Figure>
  std::vector<double> bySeat(const Figure& figure) const {
    std::vector<double> figures(starts.size());
    for (int seat = 0; seat < players(); ++seat) figures[seat] = figure(seat);
    return figures;
  }
  /// Empty where the layer has no entry.
  std::string idAt(std::string_view layer, TileId tile) const {
    const LegendEntry* entry = map.layer(layer).entry(tile);
    return entry != nullptr ? entry->id : "";
  }
  double metric(std::string_view name) const { return map.report.metric(name).value_or(-1); }

  Map map;
  WorldSettings settings;
  std::vector<TileId> starts;
  PerTile<Tile> tiles;
  std::vector<PerTile<int>> flown;
  std::vector<PerTile<int>> walked;
};

inline double rangeOverMean(const std::vector<double>& figures) {
  double sum = 0;
  for (const double figure : figures) sum += figure;
  const auto [least, most] = std::minmax_element(figures.begin(), figures.end());
  return (*most - *least) * static_cast<double>(figures.size()) / sum;
}

inline Faults brokenStartRules(const Finished& world) {
  const StartRules& rules = world.settings.fairness.rules;
  const Tables& tables = world.settings.tiles.tables;
  Faults faults;
  const auto demand = [&](bool holds, const std::string& id) {
    if (!holds) faults.push_back(id);
  };
  demand(world.players() == world.settings.players, "start_count");
  for (int seat = 0; seat < world.players(); ++seat) {
    demand(world.map.layer("passable").values[world.starts[seat]] == 1, "start_tile");
    for (int other = 0; other < seat; ++other)
      demand(world.flown[seat][world.starts[other]] >= rules.minDistance, "start_distance");
    demand(static_cast<int>(world.land(seat).size()) >= rules.minLand, "start_land");
    for (int yield = 0; yield < tables.yieldCount(); ++yield) {
      const std::string& id = tables.yields[yield].id;
      demand(world.total(id, seat, rules.yieldSteps) >= rules.floors[yield], "start_" + id);
    }
    demand(rules.waterSteps == 0 ||
               world.anyNear(seat, rules.waterSteps,
                             [&](const Tile& tile) { return tile.onRiver() || tables[tile.terrain].water; }),
           "start_water");
    for (const ResourceId key : rules.keyResources) {
      demand(world.walksTo(seat, key) == world.walksTo(0, key), "key_" + tables[key].id);
    }
  }
  return faults;
}

inline double gapOf(const std::vector<double>& figures) {
  const auto [least, most] = std::minmax_element(figures.begin(), figures.end());
  return *most - *least;
}

}  // namespace mapgen::world::audited
