#include "formats/wesnoth/source_codes.hpp"

#include <algorithm>

#include "formats/common/mapping.hpp"

namespace mapgen::games {

PerTile<std::string> contentsOf(const Map& map) {
  PerTile<std::string> words(map.grid.tileCount());
  const Layer& river = map.layer("river");
  const Layer* road = map.findLayer("road");
  for (const std::string_view name : kTableLayers) {
    const Layer& layer = map.layer(name);
    for (const TileId tile : map.grid.tiles()) {
      if (const LegendEntry* entry = layer.entry(tile))
        words[tile] += (words[tile].empty() ? "" : " ") + entry->id;
    }
  }
  for (const TileId tile : map.grid.tiles()) {
    if (river.values[tile] >= 0) words[tile] += " river";
    if (road != nullptr && road->values[tile] != 0) words[tile] += " road";
  }
  for (const Site& site : map.sites) words[map.grid.at(site.at)] += " " + site.type;
  for (const Start& start : map.starts) words[map.grid.at(start.at)] += " start";
  return words;
}

std::string_view readAs(const Layer& codes, TileId tile) {
  const LegendEntry* entry = codes.entry(tile);
  return entry != nullptr ? textProperty(*entry, kReadAsProperty) : std::string_view();
}

bool isTerrainCode(std::string_view text) {
  const auto wellFormed = [](std::string_view part) {
    return part.size() >= 2 && part.size() <= 4 && std::ranges::all_of(part, [](char letter) {
             return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '/' ||
                    letter == '|' || letter == '\\' || letter == '_';
           });
  };
  const std::size_t caret = text.find('^');
  if (caret == std::string_view::npos) return wellFormed(text);
  return (caret == 0 || wellFormed(text.substr(0, caret))) && wellFormed(text.substr(caret + 1));
}

}  // namespace mapgen::games
