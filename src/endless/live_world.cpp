#include "mapgen/endless/live_world.hpp"

#include <algorithm>
#include <limits>

#include "core/format.hpp"
#include "endless/live_work.hpp"
#include "endless/road_map_json.hpp"
#include "endless/scenery.hpp"

namespace mapgen {

class LiveWorld::State {
 public:
  State(const Json& preset, const Seed& seed, FileSource& files) : model(preset, files), work(model, seed) {}

  endless::Area areaOf(SupertileId id) const { return endless::Area::ofSquare({id.x, id.y}, side); }

  bool isOnMap(std::int64_t index) const {
    using Limits = std::numeric_limits<std::int32_t>;
    return index * side <= Limits::max() && (index + 1) * side > Limits::min();
  }

  const endless::Model model;
  const std::vector<LegendEntry> legend = model.tileset().legend();
  const int side = model.settings().supertile;
  endless::LiveWork work;
  std::vector<endless::LiveJob> queue;
  std::map<SupertileId, Supertile> loaded;
  std::optional<SupertileId> centre;
};

LiveWorld::LiveWorld(const Json& preset, const Seed& seed, FileSource& files) {
  if (kindOf(preset) != Kind::endless)
    refuse(R"(a live world needs a preset of kind "endless", such as endless or caves)");
  state_ = std::make_unique<State>(preset, seed, files);
}
LiveWorld::LiveWorld(LiveWorld&& other) noexcept = default;
LiveWorld& LiveWorld::operator=(LiveWorld&& other) noexcept = default;
LiveWorld::~LiveWorld() = default;

std::vector<SupertileId> LiveWorld::moveTo(std::int32_t x, std::int32_t y) {
  State& state = *state_;
  const SupertileId id = supertileAt(x, y);
  if (state.centre == id) return {};
  state.centre = id;
  const endless::Area around{id.x, id.y, 1, 1};
  const int keep = state.model.settings().live.keep;
  const auto isFar = [&](SupertileId other) { return !around.grown(keep).contains({other.x, other.y}); };
  std::vector<SupertileId> unloaded;
  for (const auto& entry : state.loaded) {
    if (isFar(entry.first)) unloaded.push_back(entry.first);
  }
  for (const SupertileId gone : unloaded) state.loaded.erase(gone);
  std::erase_if(state.queue, [&](const endless::LiveJob& job) { return isFar(job.supertile.id); });
  state.work.keepOnly(state.areaOf(id).grown(keep * state.side));
  around.grown(1).forEach([&](endless::Point at) {
    if (state.isOnMap(at.x) && state.isOnMap(at.y) && !visited({at.x, at.y}))
      state.queue.push_back({{{at.x, at.y}, state.side, {}}, state.areaOf({at.x, at.y})});
  });
  const auto distance = [&](const endless::LiveJob& job) {
    return std::abs(job.supertile.id.x - id.x) + std::abs(job.supertile.id.y - id.y);
  };
  std::ranges::stable_sort(state.queue, {}, distance);
  return unloaded;
}

LiveStep LiveWorld::step(std::optional<int> budget) {
  State& state = *state_;
  const int allowed = budget.value_or(state.model.settings().live.budget);
  LiveStep done;
  int left = allowed;
  for (endless::LiveJob& job : state.queue)
    job.collapsed = job.collapsed || state.work.collapse(job, left, done.collapsed);
  left = allowed;
  for (auto job = state.queue.begin(); job != state.queue.end() && left > 0;) {
    if (!job->collapsed || !state.work.finish(*job, left, done.refined)) {
      ++job;
      continue;
    }
    done.loaded.push_back(job->supertile.id);
    state.loaded.emplace(done.loaded.back(), std::move(job->supertile));
    job = state.queue.erase(job);
  }
  return done;
}

int LiveWorld::queued() const { return static_cast<int>(state_->queue.size()); }

bool LiveWorld::visited(SupertileId id) const {
  const auto makesIt = [&](const endless::LiveJob& job) { return job.supertile.id == id; };
  return state_->loaded.contains(id) || std::ranges::any_of(state_->queue, makesIt);
}

const Supertile* LiveWorld::find(SupertileId id) const {
  const auto match = state_->loaded.find(id);
  return match == state_->loaded.end() ? nullptr : &match->second;
}

std::optional<LiveTile> LiveWorld::tileAt(std::int32_t x, std::int32_t y) const {
  const Supertile* supertile = find(supertileAt(x, y));
  if (supertile == nullptr) return std::nullopt;
  return supertile->tiles[state_->areaOf(supertile->id).indexOf({x, y})];
}

std::optional<bool> LiveWorld::passableAt(std::int32_t x, std::int32_t y) const {
  const Supertile* supertile = find(supertileAt(x, y));
  if (supertile == nullptr) return std::nullopt;
  return supertile->passable[state_->areaOf(supertile->id).indexOf({x, y})] != 0;
}

RoadMap LiveWorld::roadMap(std::int32_t x, std::int32_t y, int width, int height) const {
  if (std::min(width, height) < 1 || std::max(width, height) > kLargestRoadMap)
    refuse("a road map of {}x{} tiles: each side must be 1 to {}; ask for it in parts", width, height,
           kLargestRoadMap);
  // A field of its own, so that its plans do not stay in memory.
  return endless::BaseField(state_->model.base(), state_->work.streams().base).roadMap({x, y, width, height});
}

std::optional<WorldSite> LiveWorld::spawn() const { return state_->work.base().spawn(); }

std::vector<LegendEntry> LiveWorld::siteTypes() const {
  return endless::siteTypesOf(state_->model.base().sites);
}

SupertileScenery LiveWorld::sceneryOf(const Supertile& supertile) const {
  if (!state_->model.scenery().active()) return {};
  endless::TilePatch tiles(state_->areaOf(supertile.id));
  for (std::size_t index = 0; index < tiles.values.size(); ++index)
    tiles.values[index] = supertile.tiles.at(index).tile;
  endless::PlacedScenery placed = sceneryOn(state_->model, state_->work.streams(), state_->work.base(), tiles,
                                            {}, Grid(Shape::square, state_->side, state_->side));
  return {std::move(placed.zone.raw()), std::move(placed.scenery)};
}

SupertileId LiveWorld::supertileAt(std::int32_t x, std::int32_t y) const {
  return {floorDiv<std::int64_t>(x, state_->side), floorDiv<std::int64_t>(y, state_->side)};
}

int LiveWorld::supertileSide() const { return state_->side; }
const std::vector<LegendEntry>& LiveWorld::legend() const { return state_->legend; }
bool LiveWorld::keepsHardRules() const { return state_->model.background().valid(); }

}  // namespace mapgen
