#include "formats/common/game_export.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"
#include "map/queries.hpp"

namespace mapgen {

std::string importedText(const Map& map, std::string_view key) {
  const std::optional<JsonView> imported = JsonView(map.details).find("imported");
  return imported ? imported->textOr(key) : "";
}

std::optional<JsonView> importedValue(const Map& map, std::string_view format, std::string_view key) {
  if (format.empty() || importedText(map, "format") != format) return std::nullopt;
  return JsonView(map.details).at("imported").find(key);
}

Json creditsOf(const Map& map) {
  return Json::object({{"title", gameTitle(map)},
                       {"authors", importedText(map, "authors")},
                       {"description", importedText(map, "description")}});
}

std::string gameTitle(const Map& map) {
  constexpr std::size_t kLongestBytes = 200;
  std::string title = importedText(map, "title");
  if (title.empty()) title = formatted("{} {}", map.presetName(), map.recipe.seed.text());
  title.resize(std::min(title.size(), kLongestBytes));
  title.resize(validUtf8Length(title));
  for (char& letter : title) letter = static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  return title;
}

std::string gameDescription(const Map& map, const games::Rules& rules, bool withAuthors) {
  std::vector<std::string> parts{importedText(map, "description")};
  const bool exportUnchanged = !parts.front().empty() && !hasTeams(map.starts) &&
                               map.details.find("balanced") == nullptr &&
                               !importedText(map, "format").empty();
  if (const std::string authors = importedText(map, "authors"); withAuthors && !authors.empty())
    parts.push_back("Authors: " + authors);
  if (!exportUnchanged) parts.push_back(games::signatureText(map, rules));
  std::erase(parts, "");
  std::string text = joined(parts, "\n\n");
  std::erase(text, '\0');
  return text;
}

bool gameFlag(const ExportJob& job, std::string_view format, std::string_view key) {
  const bool given = job.options.mapping && job.options.mapping->find(key) != nullptr;
  return (given ? std::nullopt : importedValue(job.map, format, key)).value_or(job.mapping.at(key)).flag();
}

std::string teamsInWords(const Map& map, const std::vector<std::string>& players) {
  std::map<int, std::vector<std::string>> members;
  for (std::size_t seat = 0; seat < map.starts.size(); ++seat)
    members[map.starts[seat].team].push_back(players.empty() ? std::to_string(seat + 1) : players[seat]);
  return joined(transformed(members, [](const auto& team) { return joined(team.second); }), " against ");
}

void noteForeignNations(const Map& map, std::string_view format, Losses& losses) {
  const std::string source = importedText(map, "format");
  if (source != format && importedValue(map, source, "nations"))
    losses.add(formatted("left out: the nations of the starts, which only {} knows", source));
}

Map onHexes(const Map& map, Shape shape, std::string_view game, bool gameWraps, Losses& losses) {
  const std::string_view wanted = kShapeNames[static_cast<int>(shape)];
  if (isSquare(map.grid.shape()))
    refuse("{} is played on hexes, and squares have no exact form there; make the map with --grid {}", game,
           wanted);
  if (!gameWraps && map.grid.wrapsX())
    losses.add(
        formatted("{}'s maps do not wrap, so the seam is now an edge; make the map with --wrap none", game));
  if (map.grid.shape() != shape) {
    if (gameWraps && map.grid.wrapsX()) {
      refuse(
          "{} staggers its hexes the other way, so the map would have to turn, and its wrap with it; make it "
          "with --grid {}, or with --wrap none",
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

void replaceObstacles(Map& map, Losses& losses) {
  Layer& relief = map.layer("relief");
  Layer& feature = map.layer("feature");
  for (const TileId tile : blockedTiles(map, losses)) {
    const bool water = map.layer("terrain").entry(tile)->is("water");
    if (!water) relief.values[tile] = relief.indexOf("mountain");
    feature.values[tile] = water ? feature.indexOf("ice") : -1;
    map.layer("resource").values[tile] = -1;
    losses.addTile("walls were built of the game's own tiles", water ? "ice" : "mountain");
  }
}

std::vector<TileId> blockedTiles(const Map& map, Losses& losses) {
  std::vector<TileId> tiles;
  int scenery = 0;
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    if (obstacle.blocks) {
      for (const Coord covered : obstacle.footprint) tiles.push_back(map.grid.at(covered));
    } else {
      ++scenery;
    }
  }
  if (scenery > 0) losses.add(formatted("left out: {} obstacles that block nothing", scenery));
  return tiles;
}

int indexAdding(std::vector<std::string>& names, const std::string& name) {
  if (const int index = indexIn(names, name); index >= 0) return index;
  names.push_back(name);
  return static_cast<int>(names.size()) - 1;
}

SiteTable::SiteTable(const JsonView& mapping, const TargetReader& readTarget) {
  for (const auto& [key, row] : mapping.at("sites").givenMembers())
    rows_[key] = row.text().empty() ? "" : readTarget(row);
}

const std::string* SiteTable::target(const Map& map, const Site& site, Losses& losses) const {
  const std::string* row = findRow(rows_, std::array{std::string_view(site.type)},
                                   layersBeneath(map, "resource"), map.grid.at(site.at));
  if (row != nullptr && !row->empty()) return row;
  losses.addTile("left out, since the mapping has no such site (see --mapping)", site.type);
  return nullptr;
}

DepositSizes::DepositSizes(const Map& map, const JsonView& mapping)
    : imported_(map.findLayer("resource_amount")) {
  for (const auto& [name, amount] : mapping.at("amounts").givenMembers())
    amounts_[name] = amount.integer(1, UINT8_MAX);
}

int DepositSizes::at(TileId tile, std::string_view resource) const {
  const auto row = amounts_.find(resource);
  if (row == amounts_.end()) return 0;
  return imported_ != nullptr && imported_->values[tile] > 0
             ? std::min<int>(imported_->values[tile], UINT8_MAX)
             : row->second;
}

void noteOtherLayers(const Map& map, std::vector<std::string_view> held, Losses& losses) {
  append(held, kTableLayers);
  held.insert(held.end(), {"river", "river_edges", "river_clockwise"});
  losses.addLayers(map, held);
}

}  // namespace mapgen
