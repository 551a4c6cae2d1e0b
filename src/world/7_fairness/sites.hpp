#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "fairness/holdings.hpp"
#include "world/judge/surroundings.hpp"

// Neutral sites, and the roads between them and the starts.
namespace mapgen::world {

/// Where sites may stand, around some starts.
class SiteRules {
 public:
  /// The tiles must outlive it.
  SiteRules(const StartContext& context, const PerTile<Tile>& tiles, const PerTile<Flag>& passable,
            std::vector<TileId> starts);

  const StartContext& context() const { return context_; }
  const PerTile<Tile>& tiles() const { return tiles_; }
  const std::vector<TileId>& starts() const { return starts_; }
  const Holdings& holdings() const { return holdings_; }
  /// Whether the tile lies in the zone of a start.
  bool isHome(TileId tile) const { return homeZones_.contains(context_.zoneOf(tile)); }

  /// By its ground, its zone and its distance from the starts.
  bool suits(const SiteType& type, TileId tile) const;
  bool closesPass(const SiteType& type, TileId tile) const;
  int unmetNeeds(const SiteType& type, TileId tile) const;
  /// Whether the site on one tile may go to another, which suits its type.
  bool canMove(std::span<const Site> sites, TileId from, TileId to) const;

 private:
  const StartContext& context_;
  const PerTile<Tile>& tiles_;
  std::vector<TileId> starts_;
  Holdings holdings_;
  std::set<int> homeZones_;
};

struct PlacedSites {
  std::vector<Site> sites;
  int missing = 0;  ///< of those that the preset asks for
  std::vector<std::string> warnings;
};

/// Deals each type of site that `kept` lacks, evenly and at like distances.
PlacedSites placeSites(const SiteRules& rules, std::span<const Site> kept, Stream stream);

/// Replaces the tiles' roads, if the preset has any.
void layRoads(const StartContext& context, std::span<const Start> starts, std::span<const Site> sites,
              PerTile<Tile>& tiles);

}  // namespace mapgen::world
