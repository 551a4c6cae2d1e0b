#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"
#include "world/layout/draw.hpp"

// Refusing a layout that cannot fit, before any land grows.
namespace mapgen::world {
namespace {

void refuseOverfullMap(const Frame& frame, const LandmassSettings& settings, const Layout& layout) {
  // Lands that lie apart need water between them.
  constexpr double kMostOfSeveralLands = 0.8;
  double share =
      layout.lands.empty() ? settings.finalLandShare() : settings.islandArea(frame) / frame.areaInPlay();
  std::vector<std::string> names;
  const auto add = [&](const Piece& piece) {
    share += piece.area / frame.areaInPlay();
    const std::string name = inQuotes(piece.row.placeName());
    if (!contains(names, name)) names.push_back(name);
  };
  for (const Piece& land : layout.lands) add(land);
  const bool oneBody =
      std::ranges::all_of(layout.families, [](ContinentId family) { return family.index() == 0; });
  if (!oneBody && share > kMostOfSeveralLands) {
    refuse(
        "layout: {} and the islands take {:.0f}% of the map, and lands that lie apart can take {:.0f}%; "
        "lower their shares",
        joined(names), 100 * share, 100 * kMostOfSeveralLands);
  }
  for (const Piece& other : layout.others) {
    if (other.row.kind == RowKind::sea) add(other);
  }
  if (share > 1.001 && layout.lands.empty()) {
    refuse("layout: {} and the land take {:.0f}% of the map; lower their shares, or landmasses.land_share",
           joined(names), 100 * share);
  }
  if (share > 1.001)
    refuse(
        "layout: {} and the islands take {:.0f}% of the map; lower their shares, or landmasses.island_share",
        joined(names), 100 * share);
}

void refuseCrampedLands(const Frame& frame, const Layout& layout) {
  constexpr double kFewestTilesEach = 7;
  // Two lands can grow away from each other, but not from this near.
  constexpr double kLeastSpacing = 0.4;
  for (const ContinentId id : layout.lands.ids()) {
    const Piece& land = layout.lands[id];
    const double tiles = land.area / frame.grid.tileArea();
    if (tiles < std::max(1.0, kFewestTilesEach * layout.continents[id].players)) {
      refuse(
          "layout: {} would have {} tiles for {} players; give it a larger share, raise "
          "landmasses.land_share, or use a larger size",
          inQuotes(land.row.id), floorToInt(tiles), layout.continents[id].players);
    }
    for (const ContinentId otherId : IdRange<ContinentId>(id.index())) {
      const Piece& other = layout.lands[otherId];
      if (land.isFree() || other.isFree() || layout.families[id] == layout.families[otherId]) continue;
      double distance = std::numeric_limits<double>::max();
      for (const Vec2 at : land.given.resampled(frame.scale).points)
        distance = std::min(distance, other.remotenessOfAny(frame, at) * other.halfWidth);
      if (distance >= kLeastSpacing * (land.halfWidth + other.halfWidth)) continue;
      refuse(
          "layout: {} and {} lie {:.0f} tiles apart, and would be {:.0f} and {:.0f} tiles wide; move them "
          "apart, lower their shares, or join them by a border",
          inQuotes(other.row.id), inQuotes(land.row.id), distance, 2 * other.halfWidth, 2 * land.halfWidth);
    }
  }
}

void refuseStrandedRows(const Frame& frame, const Layout& layout) {
  // A land reaches out this far for a row that must lie on it.
  constexpr double kFurthestReach = 2;
  double room = 0;
  for (const Piece& land : layout.lands) room += land.area;
  for (const Piece& piece : layout.others) {
    if (piece.row.kind == RowKind::sea || layout.lands.empty()) continue;
    const Vec2 at = piece.row.kind == RowKind::river ? piece.given.points.front() : piece.given.middle();
    const Piece& land = layout.lands[layout.landNearest(frame, at)];
    if (!land.isFree() &&
        (land.remotenessOfAny(frame, at) - kFurthestReach) * land.halfWidth > 3 * frame.scale) {
      refuse("layout: {} lies far out at sea, and the nearest land is {}; move one of them, or add a land",
             inQuotes(piece.row.id), inQuotes(land.row.id));
    }
    if (piece.area > room)
      refuse("layout: {} has a larger share than all the land; lower it", inQuotes(piece.row.id));
  }
}

void refuseRepeatedRows(const LayoutRows& rows) {
  if (rows.size() > limits::kTableRows)
    refuse("layout: with their copies there are more than {} rows, which is the limit", limits::kTableRows);
  for (const LayoutRow& row : rows) {
    if (std::ranges::count(rows, row.id, &LayoutRow::id) > 1)
      refuse("layout: the id {} is also that of a copy of another row; rename it", inQuotes(row.id));
  }
}

}  // namespace

void refuseUnfitLayout(const Frame& frame, const WorldSettings& settings) {
  constexpr int kTrials = 4;
  if (settings.layout.empty() || settings.landmasses.picture.given()) return;
  for (const std::string& shape : shapesOf(settings.layout)) {
    // One unlucky draw from the ranges says little. A layout is refused if it fits in none of a few.
    for (int trial = 1; trial <= kTrials; ++trial) {
      const LayoutRows rows = drawShape(frame, settings, shape, Stream(trial));
      refuseRepeatedRows(rows);
      const Layout layout = placeLayout(frame, rows, settings.tiles.tables.regions, {});
      try {
        refuseOverfullMap(frame, settings.landmasses, layout);
        refuseCrampedLands(frame, layout);
        refuseStrandedRows(frame, layout);
        break;
      } catch (const InputError&) {
        if (trial == kTrials) throw;
      }
    }
  }
}

}  // namespace mapgen::world
