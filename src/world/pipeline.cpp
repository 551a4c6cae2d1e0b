#include "world/pipeline.hpp"

#include <utility>

#include "world/7_fairness/starts.hpp"
#include "world/images/drawn_land.hpp"

namespace mapgen::world {
namespace {

std::optional<SeatPlan> seatPlanOf(const Blueprint& blueprint, const Landmasses& landmasses,
                                   const Hexes& hexes) {
  if (blueprint.picture) return std::nullopt;
  const auto& continents = landmasses.land.continents;
  SeatPlan plan{{}, std::vector<int>(continents.size()), PerTile<int>(hexes.hexes.size(), -1)};
  for (const Continent& continent : continents) {
    plan.byRegion[static_cast<int>(continent.region)] += continent.players;
    plan.byLandmass[continent.landmass.index()] += continent.players;
  }
  for (const TileId tile : hexes.hexes.ids()) {
    const ContinentId id = hexes.hexes[tile].continent;
    if (id.valid() && id.index() < continents.size()) plan.landmassOf[tile] = continents[id].landmass.index();
  }
  return plan;
}

/// That of stage 3, for what later stages need of it even when it does not run.
Stream landStream(const WorldSettings& settings, const Seed& seed) {
  StageStreams streams(seed);
  streams.next(kStageNames[0], settings.points.seed);
  streams.next(kStageNames[1], settings.plates.seed);
  return streams.next(kStageNames[2], settings.landmasses.seed);
}

/// Frees what neither a stage after `done` nor the finished map reads.
void discardSpent(Stage done, World& world) {
  if (done == Stage::points) world.points.fine.dropOutlines();
  if (done == Stage::hexes) {
    world.points = {};
    world.landmasses.land.ofCell = {};
    world.islands = {};
  }
  if (done == Stage::tiles) world.plates.stress = {};
}

}  // namespace

void runStages(const Blueprint& blueprint, const Seed& seed, const StageRunner& runner, World& world,
               Keep keep) {
  const WorldSettings& set = blueprint.settings;
  const Frame& frame = blueprint.frame;
  StageStreams streams(seed);
  Stream stream;
  const auto stage = [&](Stage which, const std::optional<Seed>& own, const std::function<void()>& work) {
    stream = streams.next(kStageNames[static_cast<int>(which)], own);
    runner(which, work);
    if (keep == Keep::map) discardSpent(which, world);
  };
  const auto tilesToRepair = [&] { return keep == Keep::map ? std::exchange(world.tiles, {}) : world.tiles; };
  World& w = world;
  DrawnLand drawn(blueprint.picture, frame, set, landStream(set, seed));
  // clang-format off
  stage(Stage::points,     set.points.seed,     [&] { w.points = sprayPoints(frame, set.points, stream); });
  stage(Stage::plates,     set.plates.seed,     [&] { w.plates = growPlates(frame, w.points, set.plates, stream); });
  stage(Stage::landmasses, set.landmasses.seed, [&] { w.landmasses = growLandmasses(frame, w.points, w.plates, set.landmasses, drawn.coast(w), stream); });
  stage(Stage::islands,    set.islands.seed,    [&] { w.islands = blueprint.picture ? drawn.shape(w, stream) : shapeLand(frame, w.points, w.plates, w.landmasses, set.landmasses.islandArea(frame), set.islands, stream); });
  stage(Stage::hexes,      set.hexes.seed,      [&] { w.hexes = overlayHexes(frame, w.points.fine, w.plates.stress, w.islands, set.landmasses.finalLandShare(), drawn.coast(w), set.hexes, stream); });
  stage(Stage::tiles,      set.tiles.seed,      [&] { w.tiles = assignTiles({frame, w.hexes.hexes, w.plates.stress, set.tiles}, drawn.drawing(), set.islands.worldAge, stream); });
  stage(Stage::fairness,   set.fairness.seed,   [&] { w.fairness = placeStarts(frame, tilesToRepair(), seatPlanOf(blueprint, w.landmasses, w.hexes), set.tiles.tables, set.fairness, stream); });
  // clang-format on
}

}  // namespace mapgen::world
