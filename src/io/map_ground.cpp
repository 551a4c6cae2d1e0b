#include "io/map_ground.hpp"

#include "io/map_parts.hpp"

namespace mapgen {

Ground groundOf(const Map& map) {
  const int count = map.grid.tileCount();
  Ground ground{map.grid,
                PerTile<double>(count),
                PerTile<Flag>(count),
                map.kind == Kind::board ? StepRule::walking : StepRule::straight,
                {}};
  const Layer& weight = map.layer("weight");
  const Layer& passable = map.layer("passable");
  for (const TileId tile : map.grid.tiles()) {
    ground.weight[tile] = weight.number(tile);
    ground.passable[tile] = static_cast<Flag>(passable.values[tile]);
  }
  if (const auto fairness = JsonView(map.recipe.preset, "recipe.preset").find("fairness")) {
    if (const auto reach = fairness->find("reach"))
      ground.reach = readSettings<Reach>(Json::object({{"reach", reach->json()}}));
  }
  for (const char* key : {"links", "lane_ends"}) {
    for (const JsonView& link : JsonView(map.details).itemsAt(key)) {
      std::vector<TileId>& ends = ground.links.emplace_back();
      for (const JsonView& field : link.at("fields").items())
        ends.push_back(map.grid.at(readCoord(field, map.grid)));
    }
  }
  return ground;
}

}  // namespace mapgen
