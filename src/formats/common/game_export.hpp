#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/common/game_rivers.hpp"
#include "formats/common/mapping.hpp"

// What the exporters for games share.
namespace mapgen {

/// A text in the map's `imported` object, whichever format it came from; empty if there is none.
std::string importedText(const Map& map, std::string_view key);
/// A member of the map's `imported` object, if the map was imported from this format.
std::optional<JsonView> importedValue(const Map& map, std::string_view format, std::string_view key);
/// The title, and the authors and description of an imported map, as members of an object.
Json creditsOf(const Map& map);

/// An imported map's own title, or else "pangaea 42". It is short enough for any game's menus.
std::string gameTitle(const Map& map);
/// An imported map's own description, followed by our signature unless the map is unchanged. `withAuthors`
/// adds the authors, for a format that has no field for them.
std::string gameDescription(const Map& map, const games::Rules& rules, bool withAuthors = true);
/// A setting from the user's mapping, or else from the imported file, or else from the built-in mapping.
bool gameFlag(const ExportJob& job, std::string_view format, std::string_view key);
/// "1, 3 against 2, 4", from what the game calls each start's player, or else from the starts' numbers.
std::string teamsInWords(const Map& map, const std::vector<std::string>& players = {});
/// Notes that the nations of another game's starts have no counterpart in this one.
void noteForeignNations(const Map& map, std::string_view format, Losses& losses);

/// Converts the map to the game's shape of hex, transposing it if necessary. Refuses a map of squares, and a
/// wrapping map that would have to be transposed for a game that wraps.
Map onHexes(const Map& map, Shape shape, std::string_view game, bool gameWraps, Losses& losses);

/// The tiles under obstacles that block. Notes that the other obstacles are left out.
std::vector<TileId> blockedTiles(const Map& map, Losses& losses);
/// Turns those tiles into mountains, or into ice on water, for a game in which these are impassable.
void replaceObstacles(Map& map, Losses& losses);

/// The index of a name in a file's list of names. A new name is appended.
int indexAdding(std::vector<std::string>& names, const std::string& name);

/// The mapping's "sites" table. A key is a type of site, such as "village" or "village on hills", and its
/// value is the game's name.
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

/// Notes which layers are left out. Terrain, relief, feature, resource and rivers always count as held.
void noteOtherLayers(const Map& map, std::vector<std::string_view> held, Losses& losses);

}  // namespace mapgen
