#include <map>

#include "core/json_view.hpp"
#include "core/text.hpp"
#include "render/board/pieces.hpp"
#include "render/overlays/sites.hpp"
#include "render/page/page.hpp"

namespace mapgen {

LegendItem siteItemOf(const Map& map, const LegendEntry& type, bool onBorder) {
  return {type.name, type.colour,
          [icons = IconSet(map.recipe.preset), type, onBorder](Painter& painter, Vec2 at, double size) {
            if (onBorder) return drawBorderPiece(painter, icons, type, at, 0.62 * size);
            drawSiteSymbol(painter, icons, type, at, size);
          }};
}

void addPageSites(Json& data, const Map& map) {
  Json types = Json::list();
  Json sites = Json::list();
  std::map<std::string_view, std::size_t> indexes;
  for (const Site& site : map.sites) {
    const TileId tile = map.grid.at(site.at);
    if (!tile.valid()) continue;
    const auto [entry, fresh] = indexes.try_emplace(site.type, indexes.size());
    // A board's harbour lies off one side of its tile.
    const double direction = valueAt<double>(site.details, "side").value_or(-1);
    const bool offshore = direction >= 0 && direction < map.grid.directionCount();
    const Vec2 at = map.grid.centre(tile) +
                    (offshore ? sideStep(map.grid, static_cast<int>(direction)) * kBorderPieceReach : Vec2{});
    if (fresh) {
      const LegendEntry type = siteTypeOf(map, site.type);
      Json described = keyToJson(siteItemOf(map, type, offshore));
      described.set("rule", type.rule);
      types.push(std::move(described));
    }
    Json facts = Json::list();
    if (const auto* members = site.details.as<Json::Object>()) {
      for (const auto& [key, value] : *members) {
        if (const std::string text = plainText(value); !text.empty() && key != "side")
          facts.push(Json::list({titleOf(key), text}));
      }
    }
    sites.push(Json::object({{"tile", tile.index()},
                             {"x", at.x},
                             {"y", at.y},
                             {"type", entry->second},
                             {"facts", std::move(facts)}}));
  }
  data.set("siteTypes", std::move(types));
  data.set("sites", std::move(sites));
  const Json* routes = map.details.find("routes");
  data.set("routes", routes != nullptr && routes->as<Json::List>() != nullptr ? *routes : Json::list());
}

}  // namespace mapgen
