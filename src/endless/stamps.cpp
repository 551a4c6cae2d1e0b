#include "endless/stamps.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/solver/block_solver.hpp"

namespace mapgen::endless {
namespace {

/// The width of the ring around a stamp in which tiles must lead from its edge to the background.
constexpr int kSurround = 16;
constexpr int kLargestGroupSide = 1024;
/// A longer stretch of road on a stamp's edge runs along it, and not out of it.
constexpr int kWidestExit = 6;
constexpr int kFitRetries = 30;
constexpr int kFitAttempts = 3;
/// Tiles this many steps from the background, and further, all get the lowest weight in that ring.
constexpr int kFarthestStep = 6;
/// The heights around a stamp keep this share of their range away from each of its ends.
constexpr double kHeightInset = 0.2;
/// The heights around a stamp whose tiles have roles.
constexpr Interval kHeightsAtSea{-1, -0.05}, kHeightsOnLand{0.08, 0.35};

[[noreturn]] void refuseStamp(const Stamp& stamp, Point at, std::string_view cause) {
  const Area& area = stamp.tiles.area;
  refuse("{}: the stamp cannot fit at {},{}, which is its cell {},{}: {}", stamp.source, at.x, at.y,
         at.x - area.x, at.y - area.y, cause);
}

/// Blames the stamp that is nearest to a place, at its cell that is nearest.
[[noreturn]] void refuseNearestStamp(const std::vector<Stamp>& stamps, Point at, std::string_view cause) {
  const auto distance = [&](const Stamp& stamp) { return stepsBetween(stamp.tiles.area.nearestTo(at), at); };
  const Stamp& nearest = *std::ranges::min_element(stamps, {}, distance);
  refuseStamp(nearest, nearest.tiles.area.nearestTo(at), cause);
}

/// The stamps with their surrounds, joined where those overlap.
std::vector<Area> groupsOf(const std::vector<Stamp>& stamps) {
  std::vector<Area> groups;
  for (const Stamp& stamp : stamps) {
    Area own = stamp.tiles.area.grown(kSurround);
    for (auto other = groups.begin(); other != groups.end();) {
      if (!other->touches(own)) {
        ++other;
        continue;
      }
      own = own.joinedWith(*other);
      groups.erase(other);
      other = groups.begin();
    }
    if (std::max(own.width, own.height) > kLargestGroupSide) {
      refuse("{}: stamps that lie within {} tiles of each other may span at most {} tiles; leave a wider gap",
             stamp.source, 2 * kSurround, kLargestGroupSide);
    }
    groups.push_back(own);
  }
  return groups;
}

/// The tileset with weights that favour the background, and then the tiles that lead back to it soonest.
Tileset plainestFirst(Tileset tileset, const Adjacency& adjacency, const Background& background) {
  std::vector<int> steps(tileset.tiles.size());
  for (int side = 0; side < kSides; ++side) {
    std::vector<Word> near(adjacency.words());
    for (const TileIndex tile : background.pattern.values) include(near, tile);
    for (int step = 0; step < kFarthestStep; ++step) {
      std::vector<Word> wider = near;
      for (int tile = 0; tile < tileset.count(); ++tile) {
        if (includes(near, tile)) continue;
        ++steps[tile];
        if (overlap(adjacency.beside(0, static_cast<TileIndex>(tile), side), near)) include(wider, tile);
      }
      near = wider;
    }
  }
  for (int tile = 0; tile < tileset.count(); ++tile) {
    if (tileset.tiles[tile].weight > 0)
      tileset.tiles[tile].weight = square(square(halved(2.0 * steps[tile])));
  }
  return tileset;
}

/// The heights that suit the commonest tile on a stamp's edge.
Interval heightsAround(const Stamp& stamp, const Tileset& tileset) {
  const Area& area = stamp.tiles.area;
  std::map<TileIndex, int> counts;
  area.forEach([&](Point at) {
    if (stamp.tiles[at] != kNoTile && !area.grown(-1).contains(at)) ++counts[stamp.tiles[at]];
  });
  if (counts.empty() && tileset.background != kNoTile) counts[tileset.background] = 1;
  Interval heights{-1, 1};
  if (counts.empty()) return heights;
  const auto commonest =
      std::ranges::max_element(counts, [](const auto& a, const auto& b) { return a.second < b.second; });
  if (const Json* role = tileset.tiles[commonest->first].legend.properties.find("role"))
    return *role == Json("water") || *role == Json("deep") ? kHeightsAtSea : kHeightsOnLand;
  for (const HabitatLink& link : tileset.tiles[commonest->first].habitatLinks) {
    const Interval own = tileset.habitats[link.habitat].ranges[condition::kHeight];
    if (std::max(heights.low, own.low) < std::min(heights.high, own.high))
      heights = {std::max(heights.low, own.low), std::min(heights.high, own.high)};
  }
  const double inset = kHeightInset * (heights.high - heights.low);
  return {heights.low > -1 ? heights.low + inset : -1, heights.high < 1 ? heights.high - inset : 1};
}

/// Whether a road in a tileset from Tiled runs out of the stamp here. Of a wide road, only the middle does.
bool leadsOut(const Stamp& stamp, const Tileset& tileset, Point at, int side) {
  const auto isRoad = [&](Point place) {
    return isFixed(stamp.tiles, place) &&
           plainTextAt(tileset.tiles[stamp.tiles[place]].legend.properties, "role") == "road";
  };
  if (stamp.tiles.area.contains(at + kSteps[side]) || !isRoad(at) || !isRoad(at + kSteps[oppositeSide(side)]))
    return false;
  const auto runTowards = [&](int along) {
    int run = 0;
    for (Point next = at + kSteps[along]; isRoad(next); next = next + kSteps[along]) ++run;
    return run;
  };
  const int left = runTowards((side + 1) % kSides);
  const int right = runTowards((side + 3) % kSides);
  return left + right < kWidestExit && (left == right || left == right + 1);
}

std::vector<StampArea::Exit> exitsOf(const Stamp& stamp, const Tileset& tileset) {
  std::vector<StampArea::Exit> exits;
  stamp.tiles.area.forEach([&](Point at) {
    if (stamp.tiles[at] == kNoTile) return;
    for (int side = 0; side < kSides; ++side) {
      if (leadsOut(stamp, tileset, at, side)) exits.push_back({at, side});
    }
    for (const HabitatLink& link : tileset.tiles[stamp.tiles[at]].habitatLinks) {
      if (link.slot < kSides && tileset.habitats[link.habitat].needsRoad() &&
          !stamp.tiles.area.contains(at + kSteps[link.slot]))
        exits.push_back({at, link.slot});
    }
  });
  return exits;
}

void checkNeighbours(const std::vector<Stamp>& stamps, const TilePatch& fixed, const Tileset& tileset,
                     const Adjacency& adjacency) {
  fixed.area.grown(-1).forEach([&](Point at) {
    for (const int side : {kEast, kSouth}) {
      const TileIndex own = fixed[at];
      const TileIndex other = fixed[at + kSteps[side]];
      if (own == kNoTile || other == kNoTile || adjacency.allows(adjacency.hardLevel(), own, side, other))
        continue;
      std::string cause = formatted("{} may not lie {} of {}", inQuotes(tileset.tiles[other].legend.id),
                                    kSideNames[side], inQuotes(tileset.tiles[own].legend.id));
      for (const Constraint& rule : tileset.constraints) {
        if (rule.hard() && tileset.breaks(rule, own, side, other)) cause += formatted(" (rule {})", rule.id);
      }
      refuseNearestStamp(stamps, at, cause + "; change one of the two");
    }
  });
}

}  // namespace

void describe(Fields& fields, StampSettings& settings) {
  fields.text("file", settings.file, "A Tiled map, an endless map.json, or rows of tiles.");
  fields.require("file");
  fields.integer("x", settings.x, JsonView::kLowest, JsonView::kHighest, "The column of its west edge.");
  fields.integer("y", settings.y, JsonView::kLowest, JsonView::kHighest, "The row of its north edge.");
}

Stamps::Stamps(std::vector<StampSettings>& settings, const Tileset& tileset, const Adjacency& adjacency,
               const Background& background, FileSource& files) {
  for (StampSettings& row : settings) {
    const InputFile file = files.open(kStampRole, row.file);
    row.file = file.record.name;
    if (!contains(files_, row.file, &FileRecord::name)) files_.push_back(file.record);
    Stamp stamp = readStamp(file, {row.x, row.y}, tileset, files);
    const TilePatch earlier = fixedOver(stamp.tiles.area);
    stamp.tiles.area.forEach([&](Point at) {
      if (isFixed(earlier, at) && stamp.tiles[at] != kNoTile && stamp.tiles[at] != earlier[at])
        refuseStamp(stamp, at, "an earlier stamp has another tile there; move one of the two");
    });
    stampAreas_.push_back({stamp.tiles.area, heightsAround(stamp, tileset), exitsOf(stamp, tileset)});
    stamps_.push_back(std::move(stamp));
  }
  for (const Area& group : groupsOf(stamps_)) {
    const TilePatch fixed = fixedOver(group);
    checkNeighbours(stamps_, fixed, tileset, adjacency);
    TilePatch before = background.over(group);
    group.forEach([&](Point at) { before[at] = isFixed(fixed, at) ? fixed[at] : before[at]; });
    // With no background, blocks accept violations anyway.
    if (!background.valid()) {
      fitted_.push_back(before);
      continue;
    }
    const Steering plain(plainestFirst(tileset, adjacency, background), adjacency.words(), false);
    for (int attempt = 1;; ++attempt) {
      BlockSolver solver({adjacency, plain, kFitRetries}, before, {}, Stream(attempt), fixed);
      solver.solve();
      if (!solver.failed()) {
        fitted_.push_back(solver.result());
        break;
      }
      if (solver.started() && attempt < kFitAttempts) continue;
      refuseNearestStamp(
          stamps_, solver.contradictionPlace(),
          "no tiles lead from there to the land around it; change its edge, or leave more room");
    }
  }
}

TilePatch Stamps::fixedOver(const Area& area) const {
  TilePatch fixed;
  for (const Stamp& stamp : stamps_) {
    stamp.tiles.area.within(area).forEach([&](Point at) {
      if (fixed.values.empty()) fixed = TilePatch(area, kNoTile);
      if (stamp.tiles[at] != kNoTile) fixed[at] = stamp.tiles[at];
    });
  }
  return fixed;
}

void Stamps::layInto(TilePatch& background) const {
  for (const TilePatch& group : fitted_) background.paste(group);
}

std::optional<std::uint8_t> Stamps::variantAt(Point at, TileIndex tile) const {
  for (const Stamp& stamp : stamps_) {
    if (stamp.tiles.area.contains(at) && stamp.tiles[at] == tile && stamp.variants[at] != kAnyVariant)
      return stamp.variants[at];
  }
  return std::nullopt;
}

}  // namespace mapgen::endless
