#include "obstacles/walls.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "geometry/paths.hpp"

namespace mapgen::obstacles {
namespace {

/// Open ground of fewer tiles than this between walls is filled in, if nothing on it must stay reachable.
constexpr int kSmallestRoom = 6;
constexpr int kHomeExits = 3;

/// A way between two rooms: from each of two neighbouring tiles, back through the wall to its room.
struct WallCrossing {
  int lowRoom;
  int highRoom;
  int wallTiles;
  std::uint64_t luck;
  TileId from;
  TileId to;

  auto cost() const { return std::tuple(wallTiles, luck, from, to); }
};

/// Which rooms the passes so far have joined.
class JoinedRooms {
 public:
  explicit JoinedRooms(int count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

  /// Returns false if they were joined already.
  bool join(int first, int second) {
    first = root(first);
    second = root(second);
    parent_[first] = second;
    return first != second;
  }

 private:
  int root(int room) {
    while (parent_[room] != room) room = parent_[room] = parent_[parent_[room]];
    return room;
  }

  std::vector<int> parent_;
};

class WallPlanner {
 public:
  WallPlanner(PlacementArea& area, const PerTile<int>& enclosures, std::span<const int> homes, Stream stream)
      : area_(area), grid_(area.grid), enclosures_(enclosures), homes_(homes), stream_(stream) {}

  void plan(const WallSettings& settings) {
    raiseWalls(settings.thickness);
    fillPockets();
    openPasses(settings.passes);
  }

 private:
  bool canWall(TileId tile) const { return area_.spots[tile] != Spot::closed; }

  void mark(TileId tile, Spot spot) {
    for (const TileId image : area_.symmetry.orbit(tile)) {
      area_.spots[image] = spot;
      area_.walkable[image] = spot == Spot::wall ? 0 : 1;
    }
  }

  /// A border is walled on the side of the lower label. Where a river or resource is in the way, the other
  /// side is walled.
  void raiseWalls(double thickness) {
    Random random(stream_.named("thickness"));
    std::vector<TileId> walls;
    for (const TileId tile : grid_.tiles()) {
      if (!area_.walkable[tile] || !canWall(tile) || !area_.symmetry.leads(tile)) continue;
      bool border = false;
      bool needed = false;
      for (const TileId next : grid_.neighbours(tile)) {
        if (!area_.walkable[next] || enclosures_[next] == enclosures_[tile]) continue;
        border = true;
        needed = needed || enclosures_[tile] < enclosures_[next] || !canWall(next);
      }
      if (needed || (border && random.chance(thickness))) walls.push_back(tile);
    }
    for (const TileId tile : walls) mark(tile, Spot::wall);
  }

  Components<TileId> findRooms() const {
    return findComponents(
        grid_, [&](TileId tile) { return area_.walkable[tile] != 0; },
        [&](TileId a, TileId b) { return enclosures_[a] == enclosures_[b]; });
  }

  void fillPockets() {
    const Components<TileId> rooms = findRooms();
    std::vector<Flag> walled(rooms.count());
    std::vector<Flag> matters(rooms.count());
    for (const TileId tile : grid_.tiles()) {
      const int room = rooms.of[tile];
      if (room < 0 || rooms.sizes[room] >= kSmallestRoom) continue;
      if (!canWall(tile)) matters[room] = 1;
      for (const TileId next : grid_.neighbours(tile))
        walled[room] |= area_.spots[next] == Spot::wall ? 1 : 0;
    }
    for (const TileId tile : grid_.tiles()) {
      const int room = rooms.of[tile];
      if (room >= 0 && walled[room] && !matters[room]) mark(tile, Spot::wall);
    }
  }

  /// Spreads the rooms into the walls, and returns the thinnest crossing of each pair that meet.
  std::vector<WallCrossing> findCrossings(PerTile<int> room) {
    PerTile<int> depth(grid_.tileCount(), 0);
    towardRoom_ = PerTile<TileId>(grid_.tileCount());
    std::vector<TileId> queue = idsWhere(grid_.tiles(), [&](TileId tile) { return room[tile] >= 0; });
    std::vector<WallCrossing> crossings;
    for (std::size_t head = 0; head < queue.size(); ++head) {
      const TileId here = queue[head];
      for (const TileId next : grid_.neighbours(here)) {
        if (room[next] < 0 && area_.spots[next] == Spot::wall) {
          room[next] = room[here];
          depth[next] = depth[here] + 1;
          towardRoom_[next] = here;
          queue.push_back(next);
        } else if (room[next] > room[here]) {
          crossings.push_back({room[here], room[next], depth[here] + depth[next],
                               stream_.at(here.index(), next.index()).bits(), here, next});
        }
      }
    }
    std::ranges::sort(crossings, [](const WallCrossing& a, const WallCrossing& b) {
      return std::tuple(a.lowRoom, a.highRoom, a.cost()) < std::tuple(b.lowRoom, b.highRoom, b.cost());
    });
    const auto samePair = [](const WallCrossing& a, const WallCrossing& b) {
      return a.lowRoom == b.lowRoom && a.highRoom == b.highRoom;
    };
    crossings.erase(std::unique(crossings.begin(), crossings.end(), samePair), crossings.end());
    return crossings;
  }

  /// Opens a spanning forest of the thinnest crossings, and then some of the others between large rooms.
  void openPasses(double extraChance) {
    const Components<TileId> rooms = findRooms();
    std::vector<WallCrossing> crossings = findCrossings(rooms.of);
    std::ranges::sort(crossings, {}, &WallCrossing::cost);
    std::vector<Flag> isHome(rooms.count());
    for (const TileId tile : grid_.tiles()) {
      if (rooms.of[tile] >= 0)
        isHome[rooms.of[tile]] = static_cast<Flag>(std::ranges::count(homes_, enclosures_[tile]));
    }
    const auto smallerRoomSize = [&](const WallCrossing& crossing) {
      return std::min(rooms.sizes[crossing.lowRoom], rooms.sizes[crossing.highRoom]);
    };
    const auto rankOf = [&](const WallCrossing& crossing) {
      const int homes = isHome[crossing.lowRoom] + isHome[crossing.highRoom];
      return std::pair(homes, homes == 0 ? 0 : -smallerRoomSize(crossing));
    };
    std::ranges::stable_sort(crossings, {}, rankOf);
    std::vector<int> exits(rooms.count());
    JoinedRooms joined(rooms.count());
    Random random(stream_.named("passes"));
    for (const WallCrossing& crossing : crossings) {
      const bool large = smallerRoomSize(crossing) >= kSmallestRoom;
      const bool needed = joined.join(crossing.lowRoom, crossing.highRoom);
      const int home = isHome[crossing.lowRoom]    ? crossing.lowRoom
                       : isHome[crossing.highRoom] ? crossing.highRoom
                                                   : -1;
      const bool extra = large && (home >= 0 ? exits[home] < kHomeExits : random.chance(extraChance));
      if (!needed && !extra) continue;
      ++exits[crossing.lowRoom];
      ++exits[crossing.highRoom];
      if (alreadyOpened(rooms, crossing)) continue;
      for (const TileId end : {crossing.from, crossing.to}) {
        for (TileId tile = end; tile.valid(); tile = towardRoom_[tile]) mark(tile, Spot::closed);
      }
    }
  }

  /// Whether a symmetric copy of an earlier pass joins these rooms. If not, records the copies of this pass.
  bool alreadyOpened(const Components<TileId>& rooms, const WallCrossing& crossing) {
    const Symmetry& symmetry = area_.symmetry;
    if (!symmetry.active() || !symmetry.inside(crossing.from) || !symmetry.inside(crossing.to)) return false;
    if (opened_.contains({crossing.lowRoom, crossing.highRoom})) return true;
    const auto roomBehind = [&](TileId tile, int copy) {
      while (towardRoom_[tile].valid()) tile = towardRoom_[tile];
      return symmetry.inside(tile) ? rooms.of[symmetry.image(tile, copy)] : -1;
    };
    for (int copy = 1; copy < symmetry.order(); ++copy) {
      const int first = roomBehind(crossing.from, copy);
      const int second = roomBehind(crossing.to, copy);
      opened_.emplace(std::min(first, second), std::max(first, second));
    }
    return false;
  }

  PlacementArea& area_;
  const Grid& grid_;
  const PerTile<int>& enclosures_;
  std::span<const int> homes_;
  Stream stream_;
  PerTile<TileId> towardRoom_;
  std::set<std::pair<int, int>> opened_;
};

}  // namespace

void planWalls(PlacementArea& area, const PerTile<int>& enclosures, const WallSettings& settings,
               Stream stream, std::span<const int> homes) {
  WallPlanner(area, enclosures, homes, stream).plan(settings);
}

}  // namespace mapgen::obstacles
