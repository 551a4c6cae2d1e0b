#pragma once

#include <array>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "world/judge/surroundings.hpp"

namespace mapgen::world {

/// A tile that differs from the one that the search was given.
struct TileChange {
  Tile before;
  Tile after;
  std::string reason;  ///< the rule or goal that it was made for
};

/// What the search decides.
struct Solution {
  std::vector<TileId> starts;  ///< by seat
  std::vector<Site> sites;
  std::map<TileId, TileChange> changes;
};

/// What may lie on a tile in place of what does.
struct Variant {
  TerrainId terrain;
  Relief relief = Relief::flat;
  FeatureId feature;
  ResourceId resource;
  ContentId content;

  Tile laidOn(Tile tile) const;
  bool hasGroundOf(const Tile& tile) const {
    return terrain == tile.terrain && relief == tile.relief && feature == tile.feature;
  }
  /// In how many of its four layers it differs from the tile.
  int changesTo(const Tile& tile) const;
};

/// Whether an edit may add or remove it. A feature that covers all of its habitat, or none, is part of the
/// land.
inline bool comesAndGoes(const FeatureType& feature) {
  return !feature.wonder && feature.passable && feature.cover > 0 && feature.cover < 1;
}

/// Such a feature, like an oasis, is added or removed only where nothing else serves.
inline bool isRare(const FeatureType& feature) { return feature.cover < 0.15; }

/// Changes within this many steps of a start count toward its `edits_per_start`.
int editRadiusOf(const FairnessSettings& settings);

/// The state of the search: the starts, the sites and the changed tiles. It also knows which changes the
/// preset's tables allow.
class Draft {
 public:
  /// Changes `tiles` in place. Somebody's finished map keeps its terrain, and its resources are not dealt
  /// anew.
  Draft(const StartContext& context, PerTile<Tile>& tiles, std::vector<Site> sites, bool isFinished);

  const StartContext& context() const { return context_; }
  bool isFinished() const { return isFinished_; }
  const PerTile<Tile>& tiles() const { return tiles_; }
  const Tile& original(TileId tile) const { return before_[tile] != nullptr ? *before_[tile] : tiles_[tile]; }
  const Solution& solution() const { return now_; }
  const std::vector<TileId>& starts() const { return now_.starts; }
  const std::vector<Site>& sites() const { return now_.sites; }
  bool hasSite(TileId tile) const { return hasSite_[tile] != 0; }
  bool isPond(TileId tile) const {
    return before_[tile] != nullptr && tables_.isWater(original(tile)) != tables_.isWater(tiles_[tile]);
  }
  /// None also for a site that the preset does not know.
  SiteTypeId siteTypeAt(TileId tile) const;

  ContentTable& table() { return table_; }
  const ContentTable& table() const { return table_; }
  const PerTile<ContentId>& contents() const { return contents_; }
  const PerTile<ContentId>& originalContents() const { return originalContents_; }
  PerTile<Flag> passable() const;
  int editRadius() const { return editRadiusOf(context_.settings); }

  void setStarts(std::vector<TileId> starts) { now_.starts = std::move(starts); }
  void setSites(std::vector<Site> sites);
  void moveSite(TileId from, TileId to);
  /// Also turns land into a lake, and back.
  void setTile(TileId tile, const Tile& content, std::string_view reason);
  /// A resource that has come back to its tile may lie too near one that was dealt, which then goes.
  void takeBackCrowdedResources();
  void restore(const Solution& solution);

  Variant variantOf(const Tile& content, SiteTypeId site = {});
  Variant current(TileId tile) const;
  /// All that the tables allow on the tile, its original first. Only with `groundToo` does more than the
  /// resource change.
  const std::vector<Variant>& variantsOf(TileId tile, bool groundToo);
  /// What the variant takes of a start's budget: the layers in which it differs from the original tile, but
  /// for a resource that is dealt.
  int editsOn(TileId tile, const Variant& variant) const {
    const Tile& first = original(tile);
    return variant.changesTo(first) - (!isFinished_ && variant.resource != first.resource ? 1 : 0);
  }
  /// How much a variant spoils the original tile.
  double priceOf(TileId tile, const Variant& variant) const;
  /// Whether the variant keeps the spacing of resources and features, the regions' minimums and what sites
  /// need. `partner` is a tile that hands its resource to this one, or takes this one's.
  bool allows(TileId tile, const Variant& variant, TileId partner = {}) const;
  /// The tile beside a start that would best become a pond; none if no tile can.
  TileId pondBeside(TileId start) const;
  Tile pondOn(TileId tile) const;

 private:
  void refresh(TileId tile);
  std::vector<Tile> groundsOf(TileId tile, const Tile& first) const;
  bool fitsTables(const Tile& before, const Tile& after) const;
  bool keepsPatches(TileId tile, TerrainId terrain) const;
  bool keepsSpacing(TileId tile, const Variant& variant, TileId partner) const;
  bool keepsStock(TileId tile, TileId partner) const;
  bool keepsSiteNeeds(TileId tile, const Tile& after) const;

  const StartContext& context_;
  const Tables& tables_;
  PerTile<Tile>& tiles_;
  bool isFinished_;
  bool keepsTerrain_;  ///< no tile becomes a pond, or takes the terrain of its neighbour
  ContentTable table_;
  Solution now_;
  PerTile<ContentId> originalContents_;
  PerTile<ContentId> contents_;
  PerTile<Flag> hasSite_;
  PerTile<const Tile*> before_;                ///< points into the changes; null for a tile that has none
  std::vector<Flag> meet_;                     ///< for each pair of terrains, whether they touch anywhere
  std::vector<std::map<Region, int>> stocks_;  ///< by resource
  PerTile<std::int32_t> variantsIndex_;
  std::deque<std::array<std::vector<Variant>, 2>> variants_;  ///< by `groundToo`
};

}  // namespace mapgen::world
