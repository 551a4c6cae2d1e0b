#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/common/game_rivers.hpp"
#include "formats/common/mapping.hpp"

// What the exporters for games share.
namespace mapgen {

/// What an import kept of its file under `key`, if that file was of this format.
std::optional<JsonView> keptByImport(const Map& map, std::string_view format, std::string_view key);
/// The title, and the authors and description of an imported map, as members of an object.
Json creditsOf(const Map& map);

/// An imported map's own title, or else "pangaea 42". It is short enough for any game's menus.
std::string gameTitle(const Map& map);
/// An imported map's own description, and the stamp unless that map goes back as it came. A format that has
/// no place for the authors gets them here.
std::string gameDescription(const Map& map, const games::Rules& rules, bool withAuthors = true);
/// The mapping's flag if the user gave it, or else what the imported file had, or else the usual one.
bool gameFlag(const ExportJob& job, std::string_view format, std::string_view key);
/// "1, 3 against 2, 4", from what the game calls each start's player, or else from the starts' numbers.
std::string teamsInWords(const Map& map, const std::vector<std::string>& players = {});
/// Notes that the nations of another game's starts have no counterpart in this one.
void noteForeignNations(const Map& map, std::string_view format, Losses& losses);

/// The map on hexes of this shape: itself, or else transposed, which is noted. Refuses squares, and a wrap
/// that would turn with the map, unless the game has none.
Map onHexes(const Map& map, Shape shape, std::string_view game, bool gameWraps, Losses& losses);

/// The tiles under obstacles that block. Notes that the other obstacles are left out.
std::vector<TileId> blockedTiles(const Map& map, Losses& losses);
/// Turns those tiles into mountains, or into ice on water, for a game in which these are impassable.
void replaceObstacles(Map& map, Losses& losses);

/// These note it when the rivers have to move.
games::EdgeRivers riversAlongEdges(const Map& map, Losses& losses);
games::TileRivers riversThroughTiles(const Map& map, Losses& losses);

/// The mapping's "sites": from a type, alone or followed by " on " and an id beneath it, to the game's name.
class SiteTable {
 public:
  SiteTable(const JsonView& mapping, const TargetReader& readTarget);

  /// Null for a site that the table lacks, which is reported.
  const std::string* target(const Map& map, const Site& site, Losses& losses) const;

 private:
  std::map<std::string, std::string, std::less<>> rows_;
};

/// The size of each deposit: as imported, or else by the mapping's "amounts". 0 where it has none.
class DepositSizes {
 public:
  DepositSizes(const Map& map, const JsonView& mapping);
  int at(TileId tile, std::string_view resource) const;

 private:
  const Layer* imported_;
  std::map<std::string, int, std::less<>> amounts_;
};

/// Notes the layers other than `held`, the four of the tiles' content, and those of rivers.
void noteOtherLayers(const Map& map, std::vector<std::string_view> held, Losses& losses);

}  // namespace mapgen
