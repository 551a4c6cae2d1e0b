#pragma once

#include <span>
#include <vector>

#include "world/judge/settings.hpp"
#include "world/world.hpp"

// What lies around a start, for the judge and for the search alike.
namespace mapgen::world {

/// What stage 7 works within, apart from the tiles.
struct StartContext {
  const Frame& frame;
  const Tables& tables;
  const FairnessSettings& settings;
  const PerTile<std::int32_t>& zones;  ///< empty where there are none

  const Grid& grid() const { return frame.grid; }
  int zoneOf(TileId tile) const { return zones.empty() ? -1 : zones[tile]; }
  bool inSameZone(TileId one, TileId other) const { return zoneOf(one) >= 0 && zoneOf(one) == zoneOf(other); }
};

/// Stands for the tiles' contents, with the sites on them.
PerTile<ContentId> contentsOf(const StartContext& context, const PerTile<Tile>& tiles,
                              std::span<const Site> sites, ContentTable& table);

Ground groundOf(const StartContext& context, const PerTile<ContentId>& contents, const ContentTable& table);

/// The figures that a tile would give a start whatever is changed around it.
class Locations {
 public:
  Locations(const StartContext& context, const PerTile<Tile>& tiles, const PerTile<Flag>& passable);

  /// The stretches of land that can be walked.
  const Components<TileId>& lands() const { return lands_; }
  /// Sets kLand, kEdgeDistance and kBesideOpenSea.
  void write(TileId tile, Figures& figures) const;

 private:
  const Grid& grid_;
  Components<TileId> lands_;
  PerTile<Flag> openSea_;  ///< empty unless a player has a bias for it
};

/// The tiles with a resource that no start can walk or sail to.
std::vector<TileId> sealedResources(const StartContext& context, const PerTile<Tile>& tiles,
                                    const PerTile<Flag>& passable, std::span<const TileId> starts);

/// Whether the tiles around a site give it something that it needs.
bool meetsNeed(const StartContext& context, const PerTile<Tile>& tiles, TileId site, const Tally& need);

/// By seat, whether a bias or a pin leaves the start out of a measure. Its images are left out with it.
std::vector<Flag> excusedStarts(const StartContext& context, std::span<const TileId> starts,
                                const Measure& measure);

}  // namespace mapgen::world
