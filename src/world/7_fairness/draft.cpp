#include "world/7_fairness/draft.hpp"

#include <algorithm>

namespace mapgen::world {

Tile Variant::laidOn(Tile tile) const {
  tile.terrain = terrain;
  tile.relief = relief;
  tile.feature = feature;
  tile.resource = resource;
  return tile;
}

int Variant::changesTo(const Tile& tile) const {
  return static_cast<int>(terrain != tile.terrain) + static_cast<int>(relief != tile.relief) +
         static_cast<int>(feature != tile.feature) + static_cast<int>(resource != tile.resource);
}

Draft::Draft(const StartContext& context, PerTile<Tile>& tiles, std::vector<Site> sites, bool isFinished)
    : context_(context),
      tables_(context.tables),
      tiles_(tiles),
      isFinished_(isFinished),
      // In walled zones, the terrain is the zone's own.
      keepsTerrain_(isFinished || context.settings.goalOf("shared_zones")),
      table_(context.settings.figures, context.tables),
      originalContents_(contentsOf(context, tiles, {}, table_)),
      contents_(originalContents_),
      hasSite_(tiles.size()),
      before_(tiles.size()),
      stocks_(context.tables.resources.size()),
      variantsIndex_(tiles.size(), -1) {
  for (const Tile& tile : tiles) {
    if (tile.resource.valid()) ++stocks_[tile.resource.index()][tile.region];
  }
  const std::size_t terrains = tables_.terrains.size();
  meet_.resize(terrains * terrains);
  for (const TileId tile : tiles.ids()) {
    for (const TileId next : context.grid().neighbours(tile))
      meet_[tiles[tile].terrain.index() * terrains + tiles[next].terrain.index()] = 1;
  }
  setSites(std::move(sites));
}

SiteTypeId Draft::siteTypeAt(TileId tile) const {
  if (!hasSite(tile)) return {};
  return context_.settings.sites.find(
      std::ranges::find(now_.sites, context_.grid().coord(tile), &Site::at)->type);
}

int editRadiusOf(const FairnessSettings& settings) {
  return std::max({settings.reach.radius(), settings.rules.yieldSteps, kNearSteps});
}

PerTile<Flag> Draft::passable() const {
  PerTile<Flag> passable(contents_.size());
  for (const TileId tile : passable.ids())
    passable[tile] = static_cast<Flag>(table_.amount(contents_[tile], context_.settings.figures.room));
  return passable;
}

Variant Draft::variantOf(const Tile& content, SiteTypeId site) {
  return {content.terrain, content.relief, content.feature, content.resource, table_.idOf(content, site)};
}

Variant Draft::current(TileId tile) const {
  return {tiles_[tile].terrain, tiles_[tile].relief, tiles_[tile].feature, tiles_[tile].resource,
          contents_[tile]};
}

void Draft::setSites(std::vector<Site> sites) {
  const auto mark = [&](Flag present) {
    for (const Site& site : now_.sites) {
      const TileId tile = context_.grid().at(site.at);
      hasSite_[tile] = present;
      contents_[tile] =
          table_.idOf(tiles_[tile], present != 0 ? context_.settings.sites.find(site.type) : SiteTypeId());
    }
  };
  mark(0);
  now_.sites = std::move(sites);
  mark(1);
}

void Draft::moveSite(TileId from, TileId to) {
  std::ranges::find(now_.sites, context_.grid().coord(from), &Site::at)->at = context_.grid().coord(to);
  std::swap(hasSite_[from], hasSite_[to]);
  refresh(from);
  refresh(to);
}

/// Works out again what follows from a tile and its neighbours.
void Draft::refresh(TileId tile) {
  const auto givesFreshWater = [&](TileId next) {
    return tiles_[next].river != kNoRiver || tiles_[next].terrain == tables_.lake;
  };
  Tile& here = tiles_[tile];
  here.freshWater = here.riverEdges != 0 || givesFreshWater(tile) ||
                    std::ranges::any_of(context_.grid().neighbours(tile), givesFreshWater);
  contents_[tile] = table_.idOf(here, siteTypeAt(tile));
}

void Draft::setTile(TileId tile, const Tile& content, std::string_view reason) {
  const Tile old = tiles_[tile];
  const Tile before = original(tile);
  if (old.resource.valid()) --stocks_[old.resource.index()][old.region];
  if (content.resource.valid()) ++stocks_[content.resource.index()][old.region];
  tiles_[tile] = content;
  if (current(tile).changesTo(before) > 0) {
    before_[tile] = &(now_.changes[tile] = {before, content, std::string(reason)}).before;
  } else {
    before_[tile] = nullptr;
    now_.changes.erase(tile);
  }
  refresh(tile);
  if (tables_.isWater(tiles_[tile]) == tables_.isWater(old)) return;
  for (const TileId near : context_.grid().within(tile, 1)) {
    refresh(near);
    if (variantsIndex_[near] >= 0) variants_[variantsIndex_[near]] = {};
  }
}

void Draft::takeBackCrowdedResources() {
  const auto isCrowded = [&](const auto& entry) {
    const TileId tile = entry.first;
    const ResourceId resource = entry.second.after.resource;
    if (!resource.valid() || resource == entry.second.before.resource) return false;
    return std::ranges::any_of(
        context_.grid().within(tile, tables_[resource].spacing - 1),
        [&](TileId other) { return other != tile && tiles_[other].resource == resource; });
  };
  for (auto found = std::ranges::find_if(now_.changes, isCrowded); found != now_.changes.end();
       found = std::ranges::find_if(now_.changes, isCrowded)) {
    for (const TileId image : context_.frame.symmetry.orbit(found->first))
      setTile(image, Tile(original(image)), {});
  }
}

void Draft::restore(const Solution& solution) {
  for (const auto& [tile, change] : std::map(now_.changes)) setTile(tile, change.before, {});
  for (const auto& [tile, change] : solution.changes) setTile(tile, change.after, change.reason);
  setSites(solution.sites);
  now_.starts = solution.starts;
}

}  // namespace mapgen::world
