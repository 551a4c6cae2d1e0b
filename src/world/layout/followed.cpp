#include "world/layout/followed.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "geometry/routes.hpp"
#include "world/6_tiles/laid_out.hpp"
#include "world/layout/draw.hpp"

namespace mapgen::world {
namespace {

using TileTest = std::function<bool(TileId)>;

/// Compares a finished map with its layout, and lists what differs.
class LayoutJudge {
 public:
  LayoutJudge(const Map& map, const Frame& frame, const PerTile<Tile>& tiles, const Tables& tables,
              const Layout& layout)
      : map_(map),
        frame_(frame),
        grid_(frame.grid),
        tiles_(tiles),
        tables_(tables),
        layout_(layout),
        continents_(map.layer("continent").values),
        masses_(findComponents(grid_, [&](TileId tile) { return !isWater(tile); })) {}

  std::vector<std::string> faults() {
    for (const ContinentId id : layout_.lands.ids()) {
      // Lands that the seed added to a layout without any are no part of the design.
      if (tables_.findLayoutPlace(layout_.lands[id].row.placeName()) >= 0) checkLand(id);
    }
    for (const Join& join : layout_.joins) {
      if (tables_.findLayoutPlace(layout_.lands[join.from].row.placeName()) >= 0) checkJoin(join);
    }
    for (const Piece& piece : layout_.others) checkOther(piece);
    return faults_;
  }

 private:
  bool isWater(TileId tile) const { return tables_.isWater(tiles_[tile]); }
  bool liesOn(TileId tile, ContinentId land) const {
    return continents_[tile] == land.index() && !isWater(tile);
  }
  std::vector<TileId> tilesOf(ContinentId land) const {
    return idsWhere(grid_.tiles(), [&](TileId tile) { return liesOn(tile, land); });
  }
  void fail(const Piece& piece, std::string_view fault) {
    faults_.push_back(formatted("{} {}", inQuotes(piece.row.id), fault));
  }

  /// The tiles that pass `test` must come near most of the piece's line, and mostly lie near it.
  void checkPlace(const Piece& piece, const TileTest& test, const TileTest& counts = kAnywhere) {
    constexpr double kLeastPart = 0.7;
    const double play = 1.5 + 5 * piece.looseness * frame_.scale;
    const std::vector<TileId> own = idsWhere(grid_.tiles(), test);
    const auto steps = stepsFrom(grid_, own);
    double points = 0;
    double met = 0;
    for (const Vec2 at : piece.given.resampled(1).points) {
      const TileId tile = grid_.tileAt(at);
      if (!tile.valid() || !counts(tile)) continue;
      ++points;
      // A land's own place may lie in a sea that it holds.
      met += steps[tile] <= play + (piece.row.kind == RowKind::land ? 0.5 * piece.halfWidth : 0) ? 1 : 0;
    }
    if (own.empty() || met < kLeastPart * points) fail(piece, "is missing from its place");
  }

  void checkSize(const Piece& piece, const TileTest& test, double tolerance) {
    constexpr double kLeastPartNear = 0.75;
    const double wanted = piece.area / grid_.tileArea();
    const double furthest = 1.3 + piece.looseness + 2 / piece.halfWidth;
    double count = 0;
    double near = 0;
    for (const TileId tile : idsWhere(grid_.tiles(), test)) {
      ++count;
      near += piece.remotenessOfAny(frame_, grid_.centre(tile)) <= furthest ? 1 : 0;
    }
    if (std::abs(count - wanted) > tolerance * wanted + 3 * frame_.symmetry.order())
      fail(piece, formatted("has {} tiles, and its share is {}", roundToInt(count), roundToInt(wanted)));
    else if (near < kLeastPartNear * count)
      fail(piece, "strays from its place");
  }

  void checkLand(ContinentId id) {
    constexpr double kSizeTolerance = 0.3;
    const Piece& land = layout_.lands[id];
    if (land.isFree()) return;
    const TileTest onLand = [&](TileId tile) { return liesOn(tile, id); };
    checkPlace(land, onLand);
    checkSize(land, onLand, kSizeTolerance);
    int starts = 0;
    for (const Start& start : map_.starts) {
      if (!onLand(grid_.at(start.at))) continue;
      ++starts;
      if (land.row.team && start.team + 1 != *land.row.team)
        fail(land, formatted("has a start of team {}", start.team + 1));
    }
    if (!map_.starts.empty() && starts != layout_.continents[id].players)
      fail(land, formatted("has {} starts, and is for {}", starts, layout_.continents[id].players));
  }

  /// The largest piece of land that a continent has tiles on.
  int mainlandOf(ContinentId land) const {
    int main = -1;
    for (const TileId tile : tilesOf(land)) {
      if (main < 0 || masses_.sizeAt(tile) > masses_.sizes[main]) main = masses_.of[tile];
    }
    return main;
  }

  /// The fewest tiles of a land, all equally far from another, that cut it off close to where the two meet.
  /// Their border itself may wind along a narrow neck.
  int tilesAcross(ContinentId land, ContinentId other) const {
    constexpr int kFarthest = 4;
    const std::vector<TileId> own = tilesOf(land);
    const PerTile<int> steps =
        stepsFrom(grid_, tilesOf(other), [&](TileId tile) { return liesOn(tile, land); });
    int fewest = kUnreached;
    // Past its middle, a small land narrows by itself.
    for (int ring = 1, passed = 0; ring <= kFarthest && 2 * passed <= std::ssize(own); ++ring) {
      const int tiles =
          static_cast<int>(std::ranges::count(own, ring, [&](TileId tile) { return steps[tile]; }));
      if (tiles > 0) fewest = std::min(fewest, tiles);
      passed += tiles;
    }
    return fewest;
  }

  void checkJoin(const Join& join) {
    const Piece& from = layout_.lands[join.from];
    const Piece& to = layout_.lands[join.to];
    if (join.from == join.to) return;
    const std::string other = inQuotes(to.row.id);
    const std::vector<TileId> own = tilesOf(join.from);
    const auto onOther = [&](TileId tile) { return liesOn(tile, join.to); };
    const bool touches =
        std::ranges::any_of(own, [&](TileId tile) { return countAround(grid_, tile, onOther) > 0; });
    if (join.link == Link::ocean) {
      const auto steps =
          stepsFrom(grid_, own, [&](TileId tile) { return tiles_[tile].terrain != tables_.ocean; });
      const auto isReached = [&](TileId tile) { return steps[tile] != kUnreached; };
      if (std::ranges::any_of(tilesOf(join.to), isReached))
        fail(from, formatted("has no deep ocean between it and {}", other));
    } else if (join.link == Link::sea) {
      if (touches) fail(from, formatted("touches {}", other));
    } else if (from.isFree() || to.isFree()
                   ? mainlandOf(join.from) != mainlandOf(join.to) && !frame_.symmetry.active()
                   : !touches) {
      fail(from, formatted("does not meet {}", other));
    } else if (join.link == Link::isthmus && !join.course.points.empty() &&
               std::min(tilesAcross(join.from, join.to), tilesAcross(join.to, join.from)) >
                   layout_.mostTilesAcross(frame_, join)) {
      fail(from, formatted("meets {} along a border, and not by an isthmus", other));
    }
  }

  void checkSea(const Piece& sea, const TileTest& inSea) {
    constexpr double kSizeTolerance = 0.45;
    checkPlace(sea, inSea);
    if (sea.row.group.empty()) checkSize(sea, inSea, kSizeTolerance);
    if (!layout_.landAround(frame_, sea).valid()) return;
    const auto bodies = findComponents(grid_, [&](TileId tile) { return isWater(tile); });
    double seas = 0;
    for (const Piece& other : layout_.others) seas += other.row.kind == RowKind::sea ? other.area : 0;
    const TileId middle = grid_.tileAt(sea.given.middle());
    if (middle.valid() && bodies.sizeAt(middle) > 2 * seas / grid_.tileArea() + 20)
      fail(sea, "lies open to the ocean");
  }

  void checkOther(const Piece& piece) {
    constexpr double kSizeTolerance = 0.3;
    const int place = tables_.findLayoutPlace(piece.row.placeName());
    const TileTest onLand = [&](TileId tile) { return !isWater(tile); };
    const TerrainId terrain = terrainNamed(tables_, piece.row.terrain);
    const TileTest inPatch = [&](TileId tile) {
      const Tile& here = tiles_[tile];
      return here.layoutPatch == place && (!terrain.valid() || here.terrain == terrain);
    };
    // Where two seas overlap, a tile has the row of one and counts for both.
    const TileTest inSea = [&](TileId tile) {
      const int area = tiles_[tile].layoutArea;
      if (area < 0 || !isWater(tile) ||
          tables_.layoutPlaces[area].kind != kRowKindNames[static_cast<int>(RowKind::sea)])
        return false;
      return area == place || piece.remotenessOfAny(frame_, grid_.centre(tile)) <= 1;
    };
    switch (piece.row.kind) {
      case RowKind::sea:
        checkSea(piece, inSea);
        break;
      case RowKind::range:
        checkPlace(
            piece,
            [&](TileId tile) { return tiles_[tile].layoutLine == place && isPeak(tiles_[tile].relief); },
            onLand);
        break;
      case RowKind::river:
        checkPlace(
            piece, [&](TileId tile) { return tiles_[tile].layoutLine == place && tiles_[tile].onRiver(); },
            onLand);
        break;
      case RowKind::terrain:
        checkPlace(piece, inPatch, onLand);
        if (piece.row.group.empty()) checkSize(piece, inPatch, kSizeTolerance);
        break;
      case RowKind::land:
        break;
    }
  }

  const Map& map_;
  const Frame& frame_;
  const Grid& grid_;
  const PerTile<Tile>& tiles_;
  const Tables& tables_;
  const Layout& layout_;
  const PerTile<std::int32_t>& continents_;
  Components<TileId> masses_;
  std::vector<std::string> faults_;
};

/// The rows that a map got, as map.json holds them; none for a map from before layouts, or from a picture.
LayoutRows layoutOfMap(const Map& map) {
  const std::optional<JsonView> rows = JsonView(map.details).find("layout");
  return rows ? readDrawnLayout(*rows) : LayoutRows();
}

}  // namespace

void judgeLayout(const Map& map, const Frame& frame, const PerTile<Tile>& tiles,
                 const WorldSettings& settings, Report& report) {
  if (settings.layout.empty()) return;
  if (settings.landmasses.picture.given()) {
    report.warnings.push_back(
        formatted("the {} takes the place of the preset's layout", settings.landmasses.picture.role()));
  }
  const LayoutRows rows = layoutOfMap(map);
  if (rows.empty() || map.findLayer("continent") == nullptr) return;
  const Tables& tables = settings.tiles.tables;
  const Layout layout = placeLayout(frame, rows, tables.regions, {});
  const std::vector<std::string> faults = LayoutJudge(map, frame, tiles, tables, layout).faults();
  report.addRule({"layout", true, faults.empty(),
                  faults.empty() ? "the map follows every row of the layout" : joined(faults, "; ")});
}

Json presetWithLayoutOf(const Map& map) {
  auto settings = readSettings<WorldSettings>(map.recipe.preset);
  LayoutRows rows = layoutOfMap(map);
  if (rows.empty()) return writeSettings(settings);
  for (LayoutRow& row : rows) {
    if (row.kind == RowKind::land && row.share)
      row.share = exactly(std::min(1.0, row.share->low / settings.landmasses.exposure()), 6);
  }
  // Habitats may name the rows that this seed left out.
  for (LayoutRow& row : settings.layout) {
    if (contains(rows, row.placeName(), &LayoutRow::placeName)) continue;
    row.chance = 0;
    row.shapes.clear();
    row.joins.clear();
    rows.push_back(row);
  }
  settings.layout = std::move(rows);
  settings.landmasses.turn = {};
  settings.landmasses.rerolls.clear();
  return writeSettings(settings);
}

}  // namespace mapgen::world
