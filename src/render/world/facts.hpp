#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mapgen/map/map.hpp"
#include "world/content/tile.hpp"

namespace mapgen {

inline bool isWoods(const LegendEntry& feature) {
  return feature.symbol == "forest" || feature.symbol == "rainforest" || feature.symbol == "taiga";
}

inline const std::string& nameOf(const LegendEntry& entry) {
  return entry.name.empty() ? entry.id : entry.name;
}

/// What the pictures need to know of a world's tiles. A stored map may have been edited by hand, so any layer
/// but "terrain" may be missing, and every number is brought within a sane range. The map must outlive it.
class WorldFacts {
 public:
  /// Throws InputError unless the map has terrain.
  explicit WorldFacts(const Map& map);

  const Map& map() const { return map_; }
  const Grid& grid() const { return map_.grid; }

  /// Null for a hole in the map, which is drawn as ocean.
  const LegendEntry* terrain(TileId tile) const { return terrain_.entry(tile); }
  const std::vector<LegendEntry>& terrains() const { return terrain_.legend; }
  int terrainIndex(TileId tile) const { return terrain_.values[tile]; }
  const LegendEntry* reliefEntry(TileId tile) const { return entry(relief_, tile); }
  const LegendEntry* feature(TileId tile) const { return entry(feature_, tile); }
  /// The feature, if it is a natural wonder.
  const LegendEntry* wonder(TileId tile) const {
    return feature(tile) != nullptr && feature(tile)->is("wonder") ? feature(tile) : nullptr;
  }
  const LegendEntry* resource(TileId tile) const { return entry(resource_, tile); }

  enum class Cover : std::uint8_t { land, ocean, shallows, lake };
  Cover cover(TileId tile) const { return covers_[terrain_.values[tile] + 1]; }
  bool isLand(TileId tile) const { return cover(tile) == Cover::land; }
  world::Relief relief(TileId tile) const {
    return relief_ != nullptr && isLand(tile) ? reliefs_[relief_->values[tile] + 1] : world::Relief::flat;
  }

  /// Land that cannot be crossed on foot: an obstacle that blocks, or an impassable tile such as a mountain.
  enum class Wall : std::uint8_t { none, rock, trees };
  Wall wall(TileId tile) const {
    if (hasWalls() && obstacles_[tile] != Wall::none) return obstacles_[tile];
    return passable_ != nullptr && passable_->values[tile] == 0 && isLand(tile) ? Wall::rock : Wall::none;
  }
  /// Whether any obstacle blocks.
  bool hasWalls() const { return !obstacles_.empty(); }

  float metres(TileId tile) const;
  float celsius(TileId tile) const { return number(temperature_, tile, 15, -80, 60); }
  float rainfall(TileId tile) const { return number(rainfall_, tile, 800, 0, 10000); }
  float flow(TileId tile) const { return number(flow_, tile, 1, 1, 1e12F); }
  bool navigable(TileId tile) const { return navigable_ != nullptr && navigable_->values[tile] > 0; }
  /// The direction downstream, or -1.
  int river(TileId tile) const {
    const int direction = river_ != nullptr ? river_->values[tile] : -1;
    return direction >= 0 && direction < grid().directionCount() && isLand(tile) ? direction : -1;
  }
  /// Through the tile or along one of its sides.
  bool hasRiver(TileId tile) const {
    return river(tile) >= 0 || (hasRiverEdges() && riverEdges_->values[tile] > 0);
  }
  bool hasRiverEdges() const { return riverEdges_ != nullptr; }
  bool riverAlong(TileId tile, int side) const { return hasBit(riverEdges_, tile, side); }
  bool flowsClockwise(TileId tile, int side) const { return hasBit(riverClockwise_, tile, side); }

 private:
  /// The layer, if the map has it in the form that the table of layers gives it.
  const Layer* find(std::string_view name) const;
  static const LegendEntry* entry(const Layer* layer, TileId tile) {
    return layer != nullptr ? layer->entry(tile) : nullptr;
  }
  static bool hasBit(const Layer* layer, TileId tile, int bit) {
    return layer != nullptr && (layer->values[tile] >> bit & 1) != 0;
  }
  static float number(const Layer* layer, TileId tile, float otherwise, float low, float high);

  const Map& map_;
  const Layer& terrain_;
  const Layer* relief_ = find("relief");
  const Layer* feature_ = find("feature");
  const Layer* resource_ = find("resource");
  const Layer* elevation_ = find("elevation");
  const Layer* temperature_ = find("temperature");
  const Layer* rainfall_ = find("rainfall");
  const Layer* river_ = find("river");
  const Layer* riverEdges_ = find("river_edges");
  const Layer* riverClockwise_ = find("river_clockwise");
  const Layer* flow_ = find("flow");
  const Layer* navigable_ = find("navigable");
  const Layer* passable_ = find("passable");
  PerTile<Wall> obstacles_;
  // By legend index + 1, so that "none" comes first.
  std::vector<Cover> covers_{Cover::ocean};
  std::vector<world::Relief> reliefs_{world::Relief::flat};
};

}  // namespace mapgen
