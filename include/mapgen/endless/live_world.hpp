#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "mapgen/endless/road_map.hpp"
#include "mapgen/map/map.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen {

/// Supertile (0, 0) has tile (0, 0) in its north-west corner.
struct SupertileId {
  std::int64_t x = 0;
  std::int64_t y = 0;
  auto operator<=>(const SupertileId&) const = default;
};

struct LiveTile {
  std::uint16_t tile = 0;  ///< an index into LiveWorld::legend()
  std::uint8_t variant = 0;
  bool operator==(const LiveTile&) const = default;
};

struct Supertile {
  SupertileId id;
  int side = 0;
  std::vector<LiveTile> tiles;           ///< in rows from the top
  std::vector<std::uint8_t> passable{};  ///< likewise: 1 where neither the tile nor an obstacle blocks
  RoadMap roadMap{};
};

/// In coordinates from the supertile's corner. All is empty where the preset has no scenery.
struct SupertileScenery {
  std::vector<std::int32_t> zone;  ///< for each tile, an index into scenery.zones, or -1
  Scenery scenery;
};

/// What one step did.
struct LiveStep {
  int collapsed = 0;
  int refined = 0;
  std::vector<SupertileId> loaded;
};

/// An endless map that grows around a moving unit, a little in each frame. Its tiles are those that any
/// window of the same preset and seed has, whatever the path and the budget. Use it from one thread at a
/// time.
///
///     LiveWorld world(loadPreset("endless"), Seed(42), files);
///     for (SupertileId gone : world.moveTo(unit.x, unit.y)) hide(gone);
///     for (SupertileId fresh : world.step().loaded) show(*world.find(fresh));
class LiveWorld {
 public:
  /// Takes a preset of the kind "endless". Throws InputError.
  LiveWorld(const Json& preset, const Seed& seed, FileSource& files);
  LiveWorld(LiveWorld&& other) noexcept;
  LiveWorld& operator=(LiveWorld&& other) noexcept;
  ~LiveWorld();

  /// Says on which tile the unit is. On entering a supertile, the nine around it are flagged as visited and
  /// queued, nearest first. Returns the loaded ones that are now too far, and so are unloaded.
  std::vector<SupertileId> moveTo(std::int32_t x, std::int32_t y);

  /// Collapses at most `budget` tiles and refines at most as many; by default the preset's live.budget.
  LiveStep step(std::optional<int> budget = {});

  /// The supertiles that are queued and not yet loaded.
  int queued() const;
  /// Whether a supertile is queued or loaded. Unloading clears the flag, so that memory stays flat.
  bool visited(SupertileId id) const;
  /// A loaded supertile, or null. It lasts until moveTo() unloads it.
  const Supertile* find(SupertileId id) const;
  /// Nothing where the supertile is not loaded.
  std::optional<LiveTile> tileAt(std::int32_t x, std::int32_t y) const;
  std::optional<bool> passableAt(std::int32_t x, std::int32_t y) const;
  /// The zones and obstacles of a loaded supertile, as a window of it has them. They are worked out anew on
  /// each call, outside the step budget, and far more slowly if the side is not a multiple of 16.
  SupertileScenery sceneryOf(const Supertile& supertile) const;

  /// The sites, routes and rivers of any rectangle, loaded or not, without making a tile. It works outside
  /// the step budget. Throws InputError unless each side is 1 to kLargestRoadMap.
  RoadMap roadMap(std::int32_t x, std::int32_t y, int width, int height) const;
  static constexpr int kLargestRoadMap = 4096;
  /// Nothing if the preset has no such site, or no town lies near 0,0.
  std::optional<WorldSite> spawn() const;
  /// An entry for each WorldSite::type.
  std::vector<LegendEntry> siteTypes() const;

  SupertileId supertileAt(std::int32_t x, std::int32_t y) const;
  int supertileSide() const;
  const std::vector<LegendEntry>& legend() const;
  /// False for a tileset with no valid background, whose neighbours may break its hard rules.
  bool keepsHardRules() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace mapgen
