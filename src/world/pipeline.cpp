#include "world/pipeline.hpp"

#include <array>
#include <utility>

#include "core/format.hpp"
#include "world/6_tiles/laid_out.hpp"
#include "world/7_fairness/starts.hpp"
#include "world/images/drawn_land.hpp"
#include "world/layout/draw.hpp"
#include "world/layout/seats.hpp"
#include "world/reroll.hpp"

namespace mapgen::world {
namespace {

/// Each stage's random stream. A stage's own seed holds for the later stages too.
std::array<Stream, kStageNames.size()> streamsOf(const WorldSettings& set, const Seed& seed) {
  const std::array own{&set.points.seed, &set.plates.seed, &set.landmasses.seed, &set.islands.seed,
                       &set.hexes.seed,  &set.tiles.seed,  &set.fairness.seed};
  StageStreams source(seed);
  std::array<Stream, kStageNames.size()> streams;
  for (std::size_t stage = 0; stage < own.size(); ++stage)
    streams[stage] = source.next(kStageNames[stage], *own[stage]);
  return streams;
}

/// Frees what neither a stage after `done` nor the finished map reads.
void discardSpent(Stage done, World& world) {
  if (done == Stage::points) world.points.fine.dropOutlines();
  if (done == Stage::hexes) {
    world.points = {};
    world.plates.fineOrbits = {};
    world.landmasses.land.ofCell = {};
    world.islands = {};
  }
  if (done == Stage::tiles) world.plates.stress = {};
}

/// Hands each stage what it reads. A world with rerolls is the world with one reroll fewer, in which stages 3
/// to 7 replace one landmass.
class Stages {
 public:
  Stages(const Blueprint& blueprint, const Seed& seed, std::size_t rerolls, Keep keep, World& world)
      : blueprint_(blueprint),
        set_(blueprint.settings),
        frame_(blueprint.frame),
        seed_(seed),
        rerolls_(rerolls),
        keep_(keep),
        world_(world),
        streams_(streamsOf(set_, seed)),
        // The plates follow the layout, so it is drawn from their stream.
        layoutStream_(stream(Stage::plates).named("layout")),
        drawn_{drawLayout(frame_, set_, layoutStream_), set_.tiles.tables.regions, layoutStream_},
        picture_(blueprint.picture, frame_, set_, stream(Stage::landmasses)) {}

  void run(const StageRunner& runner) {
    const auto offer = [&](Stage stage, const std::function<void()>& work) {
      runner(stage, work);
      if (keep_ == Keep::map && rerolls_ == 0) discardSpent(stage, world_);
    };
    offer(Stage::points, [&] { world_.points = points(); });
    offer(Stage::plates, [&] { world_.plates = plates(); });
    offer(Stage::landmasses, [&] { world_.landmasses = landmasses(); });
    offer(Stage::islands, [&] { world_.islands = islands(); });
    offer(Stage::hexes, [&] { world_.hexes = hexes(); });
    offer(Stage::tiles, [&] { world_.tiles = tiles(); });
    offer(Stage::fairness, [&] { world_.fairness = fairness(); });
  }

 private:
  Stream stream(Stage stage) const { return streams_[static_cast<int>(stage)]; }

  Points points() const { return sprayPoints(frame_, set_.points, stream(Stage::points)); }

  Plates plates() const {
    const Layout wanted = placeLayout(frame_, drawn_.rows, drawn_.regions, layoutStream_);
    return growPlates(frame_, world_.points, wanted, set_.plates, stream(Stage::plates));
  }

  Landmasses landmasses() {
    if (rerolls_ > 0) return reroll().landmasses;
    return growLandmasses(frame_, world_.points, world_.plates, drawn_, set_.landmasses,
                          picture_.coast(world_), stream(Stage::landmasses));
  }

  Islands islands() {
    if (rerolls_ > 0) return reroll().islands;
    if (blueprint_.picture) return picture_.shape(world_, stream(Stage::islands));
    return shapeLand(frame_, world_.points, world_.plates, world_.landmasses, layout(),
                     set_.landmasses.islandArea(frame_), set_.islands, stream(Stage::islands));
  }

  Hexes hexes() {
    const Mesh& mesh = world_.points.fine;
    if (rerolls_ > 0) {
      return replaceLandmass(frame_, mesh, world_.plates.stress, world_.islands, world_.landmasses.reserved,
                             reroll().before.hexes, reroll().landmass, set_.hexes, stream(Stage::hexes));
    }
    const double landShare = hasLand(set_.layout)
                                 ? plannedLandShare(frame_, world_.landmasses, set_.landmasses)
                                 : set_.landmasses.finalLandShare();
    // A layout's capes and ranges stay where they were asked for.
    Frame frame = frame_;
    if (!set_.layout.empty()) frame.crowding = 0;
    return overlayHexes(frame, mesh, world_.plates.stress, world_.islands, world_.landmasses.reserved,
                        landShare, picture_.coast(world_), set_.hexes, stream(Stage::hexes));
  }

  Tiles tiles() {
    const PerTile<Hex>& ground = world_.hexes.hexes;
    const LaidTiles laid(frame_, ground, set_.tiles.tables, layout(), world_.landmasses.reserved,
                         stream(Stage::tiles).named("layout"));
    TileScene scene{frame_, ground, world_.plates.stress, set_.tiles, set_.layout.empty() ? nullptr : &laid};
    if (rerolls_ > 0) scene.kept = tilesToKeep(reroll(), ground);
    return assignTiles(scene, picture_.drawing(), set_.islands.worldAge, stream(Stage::tiles));
  }

  Fairness fairness() {
    std::optional<SeatPlan> seats;
    if (!blueprint_.picture) seats = seatPlanOf(layout(), world_.landmasses, world_.hexes);
    if (seats && rerolls_ > 0) {
      seats->earlier = startsToKeep(reroll(), world_.hexes.hexes);
      seats->earlierChanges = changesToKeep(reroll(), world_.hexes.hexes, set_.tiles.tables);
    }
    return placeStarts(frame_, keep_ == Keep::map ? std::exchange(world_.tiles, {}) : world_.tiles, seats,
                       set_.tiles.tables, set_.fairness, stream(Stage::fairness));
  }

  /// The layout that a world's land grew from.
  Layout layoutOf(const World& world) const {
    if (world.landmasses.layout.isNull()) return {};
    const LayoutRows rows = readDrawnLayout(JsonView(world.landmasses.layout, "layout"));
    return placeLayout(frame_, rows, drawn_.regions, layoutStream_);
  }

  const Layout& layout() { return layout_ ? *layout_ : layout_.emplace(layoutOf(world_)); }

  /// The last reroll, made on first use, since a run may begin at any stage.
  const Reroll& reroll() {
    if (reroll_) return *reroll_;
    World before{frame_, world_.points, world_.plates};
    Stages(blueprint_, seed_, rerolls_ - 1, Keep::stages, before)
        .run([](Stage stage, const std::function<void()>& work) {
          if (stage > Stage::plates) work();
        });
    const int continents = world_.islands.land.continents.size();
    if (continents > 0 && continents != before.islands.land.continents.size())
      refuse("landmasses.reroll: the stage file's land is not that of its recipe; go on from 2-plates.json");
    const Layout earlier = layoutOf(before);
    return reroll_.emplace(rerollAt(std::move(before), earlier, set_.landmasses.rerolls[rerolls_ - 1], set_,
                                    stream(Stage::landmasses).named("reroll").at(rerolls_)));
  }

  const Blueprint& blueprint_;
  const WorldSettings& set_;
  const Frame& frame_;
  const Seed& seed_;
  std::size_t rerolls_;
  Keep keep_;
  World& world_;
  std::array<Stream, kStageNames.size()> streams_;
  Stream layoutStream_;
  DrawnLayout drawn_;
  DrawnLand picture_;
  std::optional<Layout> layout_;
  std::optional<Reroll> reroll_;
};

}  // namespace

void runStages(const Blueprint& blueprint, const Seed& seed, const StageRunner& runner, World& world,
               Keep keep) {
  Stages(blueprint, seed, blueprint.settings.landmasses.rerolls.size(), keep, world).run(runner);
}

}  // namespace mapgen::world
