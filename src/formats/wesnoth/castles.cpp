#include <algorithm>
#include <utility>
#include <vector>

#include "core/format.hpp"
#include "formats/wesnoth/source_codes.hpp"
#include "geometry/paths.hpp"

namespace mapgen::games {
namespace {

/// The original terrain codes of a keep and its castle, as indexes into their layer's legend. -1 is the
/// default code.
struct Castle {
  std::int32_t keep = -1;
  std::vector<std::int32_t> hexes = std::vector<std::int32_t>(6, -1);
};

class CastleMover {
 public:
  explicit CastleMover(Map& map)
      : map_(map),
        features_(map.layer("feature")),
        codes_(map.layer(kSourceCodeLayer)),
        keep_(features_.indexOf("keep")),
        castle_(features_.indexOf("castle")),
        taken_(map.grid.tileCount()) {
    for (const TileId start : map.startTiles()) taken_[start] = 1;
  }

  bool run() {
    if (keep_ < 0 || castle_ < 0) return false;
    std::vector<Castle> castles;
    for (const TileId tile : map_.grid.tiles()) {
      if (features_.values[tile] == keep_ && wasImportedAsStart(tile) && taken_[tile] == 0)
        castles.push_back(removeCastle(tile));
    }
    bool changed = !castles.empty();
    for (const Site& site : map_.sites) taken_[map_.grid.at(site.at)] = 1;
    const std::vector<TileId> starts = map_.startTiles();
    for (std::size_t seat = 0; seat < starts.size(); ++seat) {
      if (features_.values[starts[seat]] == keep_ || wasImportedAsStart(starts[seat])) continue;
      auto own = std::ranges::find_if(castles, [&](const Castle& castle) {
        return codes_.legend[castle.keep].id.starts_with(formatted("{} ", seat + 1));
      });
      if (own == castles.end()) own = castles.begin();
      build(starts[seat], own == castles.end() ? Castle() : *own);
      changed = true;
    }
    return changed;
  }

 private:
  bool wasImportedAsStart(TileId tile) const { return readAs(codes_, tile).ends_with(" start"); }

  /// "Chw" and "Khw" stand in shallow water.
  bool isSunken(TileId tile) const {
    return codes_.entry(tile) != nullptr && codes_.entry(tile)->id.ends_with("hw");
  }

  void set(TileId tile, std::int32_t feature, std::int32_t code) {
    features_.values[tile] = feature;
    codes_.values[tile] = code;
  }

  /// A castle that also serves another keep stays, and only loses this one.
  Castle removeCastle(TileId keep) {
    Castle castle{codes_.values[keep], {}};
    PerTile<Flag> seen(map_.grid.tileCount());
    seen[keep] = 1;
    bool shared = false;
    const std::vector<TileId> hexes =
        floodFrom(map_.grid, std::vector{keep}, [&](TileId /*from*/, TileId next) {
          shared = shared || (next != keep && features_.values[next] == keep_);
          if (features_.values[next] != castle_ || std::exchange(seen[next], 1) != 0) return false;
          castle.hexes.push_back(codes_.values[next]);
          return true;
        });
    if (shared) {
      castle.hexes.resize(std::min(castle.hexes.size(), Castle().hexes.size()));
      set(keep, castle_, castle.hexes.empty() ? -1 : castle.hexes.front());
    } else {
      Layer& terrain = map_.layer("terrain");
      for (const TileId hex : hexes) {
        if (isSunken(hex) && terrain.indexOf("coast") >= 0) terrain.values[hex] = terrain.indexOf("coast");
        set(hex, -1, -1);
      }
    }
    return castle;
  }

  /// The castle grows outward from the keep. It avoids walls and villages, so that it opens no path and
  /// covers no village.
  void build(TileId keep, const Castle& castle) {
    const Layer& passable = map_.layer("passable");
    set(keep, keep_, castle.keep);
    std::size_t built = 0;
    floodFrom(map_.grid, std::vector{keep}, [&](TileId /*from*/, TileId next) {
      if (built == castle.hexes.size()) return false;
      if (passable.values[next] == 0 || features_.values[next] == keep_ ||
          std::exchange(taken_[next], 1) != 0)
        return false;
      set(next, castle_, castle.hexes[built++]);
      return true;
    });
  }

  Map& map_;
  Layer& features_;
  Layer& codes_;
  std::int32_t keep_;
  std::int32_t castle_;
  PerTile<Flag> taken_;  ///< by a start, a site or a castle that was just built
};

}  // namespace

bool moveCastles(Map& map) { return map.findLayer(kSourceCodeLayer) != nullptr && CastleMover(map).run(); }

}  // namespace mapgen::games
