#include <map>
#include <string>
#include <utility>
#include <vector>

#include "board/summary.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "render/board/pieces.hpp"
#include "render/board/tiles.hpp"
#include "render/page/page.hpp"

namespace mapgen {
namespace {

LegendItem boardTileItem(const Map& map, const LegendEntry& tile, std::string label) {
  return {std::move(label), tile.colour, [&map, &tile](Painter& painter, Vec2 at, double size) {
            drawBoardTile(painter, IconSet(map.recipe.preset), map.grid, tile, at, 1.1 * size);
          }};
}

/// Such as "2, 3 ×2, 4 ×2".
std::string tokensInWords(const Layer& numbers) {
  std::map<int, int> counts;
  for (const int number : numbers.values) {
    if (number != 0) ++counts[number];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [number, count] : counts)
    parts.push_back(count > 1 ? formatted("{}\u00a0×{}", number, count) : std::to_string(number));
  return joined(parts);
}

}  // namespace

Json pageBox(const Map& map) {
  Json pieces = Json::list();
  const auto add = [&](const LegendItem& item, int count) {
    Json piece = keyToJson(item);
    piece.set("count", count);
    pieces.push(std::move(piece));
  };
  for (const board::BoxItem& item : board::tilesToTake(map)) {
    if (!board::isNumbered(*item.tile)) add(boardTileItem(map, *item.tile, item.tile->name), item.count);
  }
  for (const board::BoxItem& item : board::borderToTake(map))
    add(siteItemOf(map, *item.tile, true), item.count);
  Json lists = Json::list();
  for (const auto& [group, ids] : board::numberedTiles(map)) lists.push(Json::list({group, ids}));
  if (const Layer* numbers = map.findLayer("number"))
    lists.push(Json::list({"Numbers", tokensInWords(*numbers)}));
  return Json::object({{"tileString", plainTextAt(map.details, "tile_string")},
                       {"pieces", std::move(pieces)},
                       {"lists", std::move(lists)}});
}

std::vector<LegendItem> boardKey(const Map& map, bool showsDraft) {
  std::vector<LegendItem> key;
  // The box lists the other tiles with their symbols. Numbered ones that look alike share a line.
  std::map<std::string, std::vector<const LegendEntry*>> bySymbol;
  for (const board::BoxItem& item : board::tilesToTake(map)) {
    if (board::isNumbered(*item.tile) && board::textOf(*item.tile, "role") != "lane")
      bySymbol[item.tile->symbol].push_back(item.tile);
  }
  for (const auto& [symbol, tiles] : bySymbol) {
    std::string label = board::textOf(*tiles.front(), "caption");
    for (const LegendEntry* tile : tiles) {
      if (label.empty() || board::textOf(*tile, "caption") != label) label = titleOf(symbol);
    }
    key.push_back(boardTileItem(map, *tiles.front(), label));
  }
  for (const JsonView& link : JsonView(map.details).itemsAt("links")) {
    if (link.at("fields").items().empty()) continue;
    key.push_back({link.at("name").text(), {}, [link](Painter& painter, Vec2 at, double size) {
                     drawLinkBadge(painter, link.json(), at, size / 2, true);
                   }});
  }
  if (!showsDraft) return key;
  for (const bool first : {true, false}) {
    key.push_back({first ? "A seat's first pick" : "Its second pick",
                   {},
                   [first](Painter& painter, Vec2 at, double size) {
                     drawSeatMarker(painter, 1, first, at, size / 2, true);
                   }});
  }
  return key;
}

}  // namespace mapgen
