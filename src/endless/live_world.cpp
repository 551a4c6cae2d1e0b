#include "mapgen/endless/live_world.hpp"

#include <algorithm>
#include <limits>

#include "core/format.hpp"
#include "endless/live_work.hpp"
#include "endless/road_map_json.hpp"
#include "endless/window.hpp"

namespace mapgen {

class LiveWorld::State {
 public:
  using Job = endless::LiveJob;

  State(const Json& preset, const Seed& seed, FileSource& files)
      : model(preset, files),
        legend(model.tileset().legend()),
        side(model.settings().supertile),
        streams(model.streams(seed)),
        work_(model, seed) {}

  std::vector<SupertileId> enter(SupertileId id) {
    if (centre_ == id) return {};
    centre_ = id;
    const endless::Area around{id.x, id.y, 1, 1};
    const int keep = model.settings().live.keep;
    const auto isFar = [&](SupertileId other) { return !around.grown(keep).contains({other.x, other.y}); };
    std::vector<SupertileId> unloaded;
    for (const auto& entry : loaded) {
      if (isFar(entry.first)) unloaded.push_back(entry.first);
    }
    for (const SupertileId gone : unloaded) loaded.erase(gone);
    std::erase_if(queue, [&](const Job& job) { return isFar(job.supertile.id); });
    work_.keepOnly(areaOf(id).grown(keep * side));
    around.grown(1).forEach([&](endless::Point at) {
      if (isOnMap(at.x) && isOnMap(at.y) && !visited({at.x, at.y}))
        queue.push_back({{{at.x, at.y}, side, {}}, areaOf({at.x, at.y})});
    });
    const auto distance = [&](const Job& job) {
      return std::abs(job.supertile.id.x - id.x) + std::abs(job.supertile.id.y - id.y);
    };
    std::ranges::stable_sort(queue, {}, distance);
    return unloaded;
  }

  LiveStep step(int budget) {
    LiveStep done;
    int left = budget;
    for (Job& job : queue) job.collapsed = job.collapsed || work_.collapse(job, left, done.collapsed);
    left = budget;
    for (auto job = queue.begin(); job != queue.end() && left > 0;) {
      if (!job->collapsed || !work_.finish(*job, left, done.refined)) {
        ++job;
        continue;
      }
      done.loaded.push_back(job->supertile.id);
      loaded.emplace(done.loaded.back(), std::move(job->supertile));
      job = queue.erase(job);
    }
    return done;
  }

  bool visited(SupertileId id) const {
    return loaded.contains(id) ||
           std::ranges::any_of(queue, [&](const Job& job) { return job.supertile.id == id; });
  }

  endless::Area areaOf(SupertileId id) const { return endless::Area::ofSquare({id.x, id.y}, side); }

  const endless::BaseField& base() const { return work_.base(); }

  const endless::Model model;
  const std::vector<LegendEntry> legend;
  const int side;
  const endless::Streams streams;
  std::vector<Job> queue;
  std::map<SupertileId, Supertile> loaded;

 private:
  bool isOnMap(std::int64_t index) const {
    using Limits = std::numeric_limits<std::int32_t>;
    return index * side <= Limits::max() && (index + 1) * side > Limits::min();
  }

  endless::LiveWork work_;
  std::optional<SupertileId> centre_;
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
  return state_->enter(supertileAt(x, y));
}

LiveStep LiveWorld::step(std::optional<int> budget) {
  return state_->step(budget.value_or(state_->model.settings().live.budget));
}

int LiveWorld::queued() const { return static_cast<int>(state_->queue.size()); }
bool LiveWorld::visited(SupertileId id) const { return state_->visited(id); }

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
  return endless::BaseField(state_->model.base(), state_->streams.base).roadMap({x, y, width, height});
}

std::optional<WorldSite> LiveWorld::spawn() const { return state_->base().spawn(); }

std::vector<LegendEntry> LiveWorld::siteTypes() const {
  return endless::siteTypesOf(state_->model.base().sites);
}

SupertileScenery LiveWorld::sceneryOf(const Supertile& supertile) const {
  if (!state_->model.scenery().active()) return {};
  endless::TilePatch tiles(state_->areaOf(supertile.id));
  for (std::size_t index = 0; index < tiles.values.size(); ++index)
    tiles.values[index] = supertile.tiles.at(index).tile;
  endless::PlacedScenery placed = sceneryOn(state_->model, state_->streams, state_->base(), tiles, {},
                                            Grid(Shape::square, state_->side, state_->side));
  return {std::move(placed.zone.raw()), std::move(placed.scenery)};
}

SupertileId LiveWorld::supertileAt(std::int32_t x, std::int32_t y) const {
  return {floorDiv<std::int64_t>(x, state_->side), floorDiv<std::int64_t>(y, state_->side)};
}

int LiveWorld::supertileSide() const { return state_->side; }
const std::vector<LegendEntry>& LiveWorld::legend() const { return state_->legend; }
bool LiveWorld::keepsHardRules() const { return state_->model.background().valid(); }

}  // namespace mapgen
