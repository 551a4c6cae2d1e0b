#include "world/7_fairness/preparation.hpp"

#include <algorithm>
#include <map>

#include "core/ranges.hpp"

namespace mapgen::world {

void repeatEarlierChanges(Draft& draft, const SeatPlan& plan) {
  const Tables& tables = draft.context().tables;
  for (const auto& [tile, change] : plan.earlierChanges) {
    const Tile& here = draft.tiles()[tile];
    // The scenery was placed anew, so an obstacle may block the tile now.
    if (here.blocked || draft.variantOf(change.before).changesTo(here) > 0) continue;
    const bool isPond = tables.isWater(change.after) && !tables.isWater(here);
    const Tile after = isPond ? draft.pondOn(tile) : draft.variantOf(change.after).laidOn(here);
    if (after.resource.valid() && !tables.canHold(after, after.resource)) continue;
    if (tables.isPassable(after) || !contains(draft.starts(), tile))
      draft.setTile(tile, after, change.reason);
  }
}

void takeBackStaleChanges(Draft& draft, std::span<const TileId> before, std::span<const TileId> lasting) {
  const Tables& tables = draft.context().tables;
  const Grid& grid = draft.context().grid();
  for (std::size_t seat = 0; seat < before.size(); ++seat) {
    const TileId now = draft.starts()[seat];
    if (before[seat] == now) continue;
    for (const auto& [tile, change] : std::map(draft.solution().changes)) {
      const bool isWonder = tables.isWonder(change.before) || tables.isWonder(change.after);
      const int steps = std::min(grid.distance(tile, before[seat]), grid.distance(tile, now));
      const bool isStale = steps <= draft.editRadius() && (tile == now || !contains(lasting, tile));
      if (isStale || isWonder) draft.setTile(tile, change.before, {});
    }
  }
  draft.takeBackCrowdedResources();
}

void digPonds(Draft& draft, const Survey& survey) {
  const Symmetry& symmetry = draft.context().frame.symmetry;
  for (const TileId start : draft.starts()) {
    const TileId pond = symmetry.leads(start) ? survey.pondFor(start) : TileId();
    // On a crowded map, that tile may be another start.
    if (!pond.valid() || contains(draft.starts(), pond)) continue;
    for (const TileId image : symmetry.orbit(pond))
      draft.setTile(image, draft.pondOn(image), "fresh_water_beside");
  }
}

void clearSealedResources(Draft& draft, const PerTile<Flag>& passable) {
  const FairnessSettings& settings = draft.context().settings;
  if (!settings.goalOf("sealed_resources") || settings.editsPerStart == 0) return;
  for (const TileId tile : sealedResources(draft.context(), draft.tiles(), passable, draft.starts())) {
    Tile bare = draft.tiles()[tile];
    bare.resource = ResourceId();
    draft.setTile(tile, bare, "sealed_resources");
  }
}

}  // namespace mapgen::world
