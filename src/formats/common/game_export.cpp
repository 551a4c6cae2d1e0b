#include "formats/common/game_export.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"

namespace mapgen {

std::string gameTitle(const Map& map) {
  constexpr std::size_t kLongestBytes = 200;
  std::string title = formatted("{} {}", map.presetName(), map.recipe.seed.text()).substr(0, kLongestBytes);
  title.resize(validUtf8Length(title));
  for (char& letter : title) letter = static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  return title;
}

std::string gameDescription(const Map& map) {
  return formatted("A world for {} players, made by mapgen {}.", map.starts.size(), version());
}

Map onHexes(const Map& map, Shape shape, std::string_view game, bool gameWraps, Losses& losses) {
  const std::string_view wanted = kShapeNames[static_cast<int>(shape)];
  if (map.grid.shape() == Shape::square)
    refuse("{} is played on hexes, and squares have no exact form there; make the map with --grid {}", game,
           wanted);
  if (!gameWraps && map.grid.wrapsX())
    losses.add(
        formatted("{}'s maps do not wrap, so the seam is now an edge; make the map with --wrap none", game));
  if (map.grid.shape() != shape) {
    if (gameWraps && map.grid.wrapsX()) {
      refuse(
          "{} staggers its hexes the other way, so the map would have to turn, and its wrap with it; make it "
          "with "
          "--grid {}, or with --wrap none",
          game, wanted);
    }
    losses.add(
        formatted("x and y are swapped, so north is on the left; --grid {} keeps it at the top", wanted));
    return games::transposed(map);
  }
  if (gameWraps && map.grid.wrapsY())
    losses.add(formatted("{} does not wrap north to south, so that seam is now an edge; use --wrap x", game));
  Map result = map;
  result.grid =
      Grid(shape, map.grid.width(), map.grid.height(), gameWraps && map.grid.wrapsX() ? Wrap::x : Wrap::none);
  return result;
}

games::EdgeRivers riversAlongEdges(const Map& map, Losses& losses) {
  if (games::hasTileRivers(map))
    losses.add(
        "rivers moved from their tiles to edges beside them; --rivers edges makes them as the game has them");
  return games::edgeRiversOf(map);
}

games::TileRivers riversThroughTiles(const Map& map, Losses& losses) {
  if (games::hasEdgeRivers(map))
    losses.add(
        "rivers moved from their edges to their right banks; --rivers tiles makes them as the game has them");
  return games::tileRiversOf(map);
}

SiteTable::SiteTable(const JsonView& mapping, const TargetReader& readTarget) {
  for (const auto& [key, row] : mapping.at("sites").members()) {
    if (!row.json().isNull()) rows_[key] = row.text().empty() ? "" : readTarget(row);
  }
}

const std::string* SiteTable::target(const Map& map, const Site& site, Losses& losses) const {
  auto row = rows_.find(site.type);
  for (const std::string_view layer : {"terrain", "relief", "feature"}) {
    const LegendEntry* beneath = map.layer(layer).entry(map.grid.at(site.at));
    if (const auto closer = beneath == nullptr ? rows_.end() : rows_.find(site.type + " on " + beneath->id);
        closer != rows_.end())
      row = closer;
  }
  if (row != rows_.end() && !row->second.empty()) return &row->second;
  losses.addTile("left out, since the mapping has no such site (see --mapping)", site.type);
  return nullptr;
}

DepositSizes::DepositSizes(const Map& map, const JsonView& mapping)
    : imported_(map.findLayer("resource_amount")) {
  for (const auto& [name, amount] : mapping.at("amounts").members()) {
    if (!amount.json().isNull()) amounts_[name] = amount.integer(1, UINT8_MAX);
  }
}

int DepositSizes::at(TileId tile, std::string_view resource) const {
  const auto row = amounts_.find(resource);
  if (row == amounts_.end()) return 0;
  return imported_ != nullptr && imported_->values[tile] > 0
             ? std::min<int>(imported_->values[tile], UINT8_MAX)
             : row->second;
}

void noteOtherLayers(const Map& map, std::vector<std::string_view> held, Losses& losses) {
  held.insert(held.end(),
              {"terrain", "relief", "feature", "resource", "river", "river_edges", "river_clockwise"});
  losses.addLayers(map, held);
}

}  // namespace mapgen
