#include <algorithm>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "fairness/measure.hpp"
#include "io/map_ground.hpp"
#include "io/map_parts.hpp"
#include "render/board/tiles.hpp"
#include "render/markers.hpp"
#include "render/page/page.hpp"
#include "render/palette.hpp"
#include "render/standing.hpp"

namespace mapgen {
namespace {

std::string tileTitle(const Map& map, TileId tile) {
  std::vector<std::string> names;
  for (const std::string_view name : {"tile", "terrain", "relief", "feature", "resource"}) {
    const Layer* layer = map.findLayer(name);
    const LegendEntry* entry = layer != nullptr && layer->hasLegend ? layer->entry(tile) : nullptr;
    if (entry != nullptr && (name != "relief" || entry->id != "flat")) names.push_back(entry->name);
  }
  return joined(names);
}

Json shareToJson(const Map& map, const Reach& reach, const Share& share) {
  const char* alone = reach.at(share.steps) < 1 ? "half" : "full";
  return Json::object({{"tile", share.tile.index()},
                       {"name", tileTitle(map, share.tile)},
                       {"kind", share.rivals.empty() ? alone : "shared"},
                       {"steps", share.steps},
                       {"weight", share.weight},
                       {"amount", formatted("{:.2f}", share.amount)},
                       {"rivals", Json::listOf(share.rivals)}});
}

Json outlineMeanings(const Reach& reach, std::string_view startWord) {
  std::vector<std::string> full;
  std::vector<std::string> part;
  bool halves = true;
  for (int steps = 1; steps <= reach.radius(); ++steps) {
    const double share = reach.at(steps);
    const std::string distance =
        share == 1 || share == 0.5 ? std::to_string(steps) : formatted("{} (×{})", steps, share);
    (share < 1 ? part : full).push_back(distance);
    halves = halves && (share >= 1 || share == 0.5);
  }
  Json meanings = Json::list();
  const auto add = [&](const char* kind, const std::string& meaning) {
    meanings.push(Json::object({{"kind", kind}, {"meaning", meaning}}));
  };
  if (!full.empty()) add("full", formatted("Counts in full: {} steps away.", joined(full, " or ")));
  if (!part.empty())
    add("half", formatted("Counts {}: {} steps away.", halves ? "half" : "in part", joined(part, " or ")));
  add("shared", formatted("Shared with another {}; the nearer gets more.", lowerCase(startWord)));
  return meanings;
}

bool isBehind(const Map& map, const Start& start, double difference) {
  if (map.kind == Kind::board) return trails(start);
  const Json* tolerance = map.report.details.find("tolerance");
  return tolerance != nullptr && tolerance->as<double>() != nullptr && difference < -*tolerance->as<double>();
}

}  // namespace

void addPageFigures(Json& data, const Map& map) {
  const std::string_view word = map.kind == Kind::board ? "Capital" : "Start";
  const Ground ground = groundOf(map);
  const std::vector<TileId> tiles = map.startTiles();
  const std::vector<std::vector<Share>> shares = measureShares(ground, tiles);
  const std::vector<double> rooms = measureTerritories(ground, tiles).room;
  const std::vector<Colour> colours = startColours(map.starts, rgb(0xb3261e));
  const bool teamed =
      std::any_of(colours.begin(), colours.end(), [&](Colour colour) { return colour != colours[0]; });
  std::vector<double> values;
  values.reserve(shares.size());
  for (const std::vector<Share>& own : shares) values.push_back(valueOf(own));
  Json& starts = data.set("starts", Json::list());
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const std::vector<Share> printed = roundedShares(shares[index], 2);
    Json start = Json::object({{"tile", tiles[index].index()},
                               {"label", std::to_string(index + 1)},
                               {"title", formatted("{} {}", word, index + 1)},
                               {"colour", toHex(colours[index])},
                               {"ink", toHex(inkOn(colours[index]))},
                               {"team", teamed ? map.starts[index].team + 1 : 0},
                               {"value", formatted("{:.2f}", valueOf(printed))},
                               {"difference", signedFigure(values[index] - meanOf(values))},
                               {"behind", isBehind(map, map.starts[index], values[index] - meanOf(values))},
                               {"room", roundTo(rooms[index], 1)}});
    Json& lines = start.set("shares", Json::list());
    for (const Share& share : printed) lines.push(shareToJson(map, ground.reach, share));
    starts.push(std::move(start));
  }
  data.set("startWord", word);
  data.set("outlines", outlineMeanings(ground.reach, word));
  data.set("report", reportToJson(map.report));
}

}  // namespace mapgen
