#include "world/judge/surroundings.hpp"

#include <algorithm>

#include "geometry/routes.hpp"

namespace mapgen::world {

PerTile<ContentId> contentsOf(const StartContext& context, const PerTile<Tile>& tiles,
                              std::span<const Site> sites, ContentTable& table) {
  PerTile<ContentId> contents = tabulate(tiles.ids(), [&](TileId tile) { return table.idOf(tiles[tile]); });
  for (const Site& site : sites) {
    const TileId tile = context.grid().at(site.at);
    contents[tile] = table.idOf(tiles[tile], context.settings.sites.find(site.type));
  }
  return contents;
}

Ground groundOf(const StartContext& context, const PerTile<ContentId>& contents, const ContentTable& table) {
  const FigureTable& figures = context.settings.figures;
  Ground ground{context.grid(), PerTile<double>(contents.size()), PerTile<Flag>(contents.size()),
                StepRule::straight, context.settings.reach};
  for (const TileId tile : contents.ids()) {
    ground.weight[tile] = table.amount(contents[tile], figures.value);
    ground.passable[tile] = static_cast<Flag>(table.amount(contents[tile], figures.room));
  }
  return ground;
}

Locations::Locations(const StartContext& context, const PerTile<Tile>& tiles, const PerTile<Flag>& passable)
    : grid_(context.grid()), lands_(findComponents(grid_, [&](TileId tile) { return passable[tile]; })) {
  if (std::ranges::count(context.settings.biases, figure::kBesideOpenSea, &Bias::figure) == 0) return;
  // A sea is open if it is at least this share of the largest.
  constexpr double kOpenSeaShare = 0.25;
  const Tables& tables = context.tables;
  const auto seas = findComponents(grid_, [&](TileId tile) {
    return tables.isSailable(tiles[tile]) && tiles[tile].terrain != tables.lake;
  });
  const int largest = seas.sizes.empty() ? 0 : std::ranges::max(seas.sizes);
  openSea_ = PerTile<Flag>(tiles.size());
  for (const TileId tile : tiles.ids())
    openSea_[tile] = static_cast<Flag>(seas.of[tile] >= 0 && seas.sizeAt(tile) >= kOpenSeaShare * largest);
}

void Locations::write(TileId tile, Figures& figures) const {
  const Coord at = grid_.coord(tile);
  const int toSide = grid_.wrapsX() ? kUnreached : std::min(at.x, grid_.width() - 1 - at.x);
  const auto isOpenSea = [&](TileId next) { return !openSea_.empty() && openSea_[next] != 0; };
  figures[figure::kLand] = lands_.sizeAt(tile);
  figures[figure::kEdgeDistance] =
      grid_.wrapsY() ? kNoFigure : std::min({toSide, at.y, grid_.height() - 1 - at.y});
  figures[figure::kBesideOpenSea] = countAround(grid_, tile, isOpenSea) > 0 ? 1 : 0;
}

std::vector<TileId> sealedResources(const StartContext& context, const PerTile<Tile>& tiles,
                                    const PerTile<Flag>& passable, std::span<const TileId> starts) {
  const PerTile<int> steps =
      stepsFrom(context.grid(), std::vector(starts.begin(), starts.end()),
                [&](TileId tile) { return passable[tile] || context.tables.isSailable(tiles[tile]); });
  const auto reached = [&](TileId tile) { return steps[tile] != kUnreached; };
  return idsWhere(tiles.ids(), [&](TileId tile) {
    return !reached(tile) && tiles[tile].resource.valid() && countAround(context.grid(), tile, reached) == 0;
  });
}

bool meetsNeed(const StartContext& context, const PerTile<Tile>& tiles, TileId site, const Tally& need) {
  const Grid& grid = context.grid();
  const Interval rings = need.rings(context.settings.reach.radius());
  return std::ranges::any_of(grid.within(site, static_cast<int>(rings.high)), [&](TileId tile) {
    return need.amountOn(context.tables, tiles[tile]) > 0 && grid.distance(site, tile) >= rings.low;
  });
}

std::vector<Flag> excusedStarts(const StartContext& context, std::span<const TileId> starts,
                                const Measure& measure) {
  std::vector<Flag> excused(starts.size());
  const auto excuse = [&](std::string_view cause, int seat) {
    if (seat >= std::ssize(starts) || std::ranges::count(measure.excusedBy, cause) == 0) return;
    const Symmetry& symmetry = context.frame.symmetry;
    for (std::size_t other = 0; other < starts.size(); ++other) {
      if (symmetry.leader(starts[other]) == symmetry.leader(starts[seat])) excused[other] = 1;
    }
  };
  for (const Pin& pin : context.settings.pins) {
    if (pin.isInRecipe) excuse("pin", pin.start - 1);
  }
  for (const Bias& bias : context.settings.biases) {
    for (const int seat : bias.seats) excuse(bias.name, seat);
  }
  return excused;
}

}  // namespace mapgen::world
