#include <algorithm>

#include "fairness/holdings.hpp"
#include "fairness/walk.hpp"
#include "world/judge/judge.hpp"

namespace mapgen::world {
namespace {

class Auditor {
 public:
  Auditor(const StartContext& context, const PerTile<Tile>& tiles, std::span<const Site> sites, Audit& audit)
      : context_(context),
        sums_(context.settings.figures),
        tiles_(tiles),
        sites_(sites),
        audit_(audit),
        table_(sums_, context.tables),
        contents_(contentsOf(context, tiles, sites, table_)),
        ground_(groundOf(context, contents_, table_)) {}

  void run() {
    audit_.shares = measureShares(ground_, audit_.tiles);
    const Locations locations(context_, tiles_, ground_.passable);
    const std::vector<TileId> sealed = sealedResources(context_, tiles_, ground_.passable, audit_.tiles);
    int farthest = 0;
    for (const Sum& sum : sums_.sums) farthest = std::max(farthest, sum.farthest);
    Walk walk(ground_.grid, ground_.passable);
    for (int seat = 0; seat < std::ssize(audit_.tiles); ++seat) {
      const TileId start = audit_.tiles[seat];
      locations.write(start, audit_.figures[seat]);
      walk.from(start);
      for (const TileId tile : ground_.grid.within(start, farthest)) {
        count(seat, tile, Scope::rings, ground_.grid.distance(start, tile));
        count(seat, tile, Scope::walk, walk.steps(tile));
      }
      for (const Share& share : audit_.shares[seat])
        count(seat, share.tile, Scope::shares, 0, share.fraction);
      for (const TileId tile : sealed) count(seat, tile, Scope::unreached, 0);
      measureOthers(seat, walk);
    }
    markFront(audit_.figures);
    measureHoldings();
    for (const Bias& bias : context_.settings.biases) {
      for (const int seat : bias.seats) {
        if (seat < std::ssize(audit_.tiles) && audit_.figures[seat][bias.figure] < bias.least)
          audit_.figures[seat][figure::kBiasesMissed] = 1;
      }
    }
  }

 private:
  /// Adds a share of a tile to the start's sums of one scope.
  void count(int seat, TileId tile, Scope scope, int steps, double share = 1) {
    for (const FigureId id : table_.sumsOf(contents_[tile])) {
      const Sum& sum = sums_[id];
      if (sum.scope != scope || (scope != Scope::held && (steps < sum.nearest || steps > sum.farthest)))
        continue;
      const double amount = table_.amount(contents_[tile], id) * share * (sum.timesSteps ? steps : 1);
      double& figure = audit_.figures[seat][id];
      figure = sum.takesLargest ? std::max(figure, amount) : figure + amount;
    }
  }

  void measureOthers(int seat, const Walk& walk) {
    const TileId start = audit_.tiles[seat];
    OtherStarts others;
    for (int other = 0; other < std::ssize(audit_.tiles); ++other) {
      const TileId there = audit_.tiles[other];
      if (other == seat) continue;
      const bool onLand = ground_.passable[start] != 0 && ground_.passable[there] != 0;
      others.add(ground_.grid.distance(start, there), onLand ? walk.steps(there) : kUnreached,
                 audit_.teams[other] == audit_.teams[seat], context_.inSameZone(start, there));
    }
    others.write(audit_.figures[seat]);
  }

  void measureHoldings() {
    const Holdings holdings(ground_, audit_.tiles);
    for (const TileId tile : holdings.tiles()) {
      const std::span<const int> holders = holdings.holders(tile);
      for (const int seat : holders)
        count(seat, tile, Scope::held, holdings.steps(tile), 1 / static_cast<double>(holders.size()));
    }
    for (const Site& site : sites_) {
      const TileId tile = ground_.grid.at(site.at);
      const SiteTypeId type = context_.settings.sites.find(site.type);
      if (!type.valid() || holdings.holders(tile).empty()) continue;
      for (const Tally& need : context_.settings.sites.types[type].needs) {
        if (!meetsNeed(context_, tiles_, tile, need))
          ++audit_.figures[holdings.holders(tile).front()][figure::kSiteNeedsUnmet];
      }
    }
  }

  const StartContext& context_;
  const FigureTable& sums_;
  const PerTile<Tile>& tiles_;
  std::span<const Site> sites_;
  Audit& audit_;
  ContentTable table_;
  PerTile<ContentId> contents_;
  Ground ground_;
};

}  // namespace

Audit auditStarts(const StartContext& context, const PerTile<Tile>& tiles, std::span<const Start> starts,
                  std::span<const Site> sites) {
  Audit audit;
  for (const Start& start : starts) {
    audit.tiles.push_back(context.grid().at(start.at));
    audit.teams.push_back(start.team);
    audit.figures.emplace_back(context.settings.figures.count());
  }
  if (!starts.empty()) Auditor(context, tiles, sites, audit).run();
  return audit;
}

}  // namespace mapgen::world
