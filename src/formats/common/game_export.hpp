#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/common/game_rivers.hpp"
#include "formats/common/mapping.hpp"

// What the exporters for games share.
namespace mapgen {

/// "pangaea 42", short enough for any game's menus.
std::string gameTitle(const Map& map);
std::string gameDescription(const Map& map);

/// The map on hexes of this shape: itself, or else transposed, which is noted. Refuses squares, and a wrap
/// that would turn with the map, unless the game has none.
Map onHexes(const Map& map, Shape shape, std::string_view game, bool gameWraps, Losses& losses);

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
