#include <array>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "export/exporter.hpp"
#include "export/losses.hpp"
#include "export/outlines.hpp"
#include "fairness/measure.hpp"
#include "geometry/paths.hpp"
#include "io/map_ground.hpp"
#include "io/map_parts.hpp"

namespace mapgen {
namespace {

/// Gathers features, one a line, in the equirectangular projection.
class FeatureWriter {
 public:
  explicit FeatureWriter(const ExportJob& job)
      : extent_(outlineExtent(job.map.grid)), kinds_(job.mapping.at("kinds")) {
    job.mapping.allowKeys(std::array<std::string_view, 2>{"bounds", "kinds"});
    kinds_.allowKeys(
        std::array<std::string_view, 6>{"plate", "landmass", "lake", "territory", "river", "start"});
    const JsonView bounds = job.mapping.at("bounds");
    bounds.allowKeys(std::array<std::string_view, 4>{"west", "east", "south", "north"});
    northWest_ = {bounds.at("west").number(-180, 180), bounds.at("north").number(-90, 90)};
    span_ = Vec2{bounds.at("east").number(-180, 180), bounds.at("south").number(-90, 90)} - northWest_;
    constexpr double kLeastDegrees = 0.001;
    if (span_.x < kLeastDegrees || -span_.y < kLeastDegrees)
      bounds.fail("west must be at least 0.001 below east, and south as much below north");
  }

  Json coordinates(Vec2 point) const {
    constexpr int kDecimals = 9;
    return Json::Numbers{roundTo(northWest_.x + span_.x * point.x / extent_.x, kDecimals),
                         roundTo(northWest_.y + span_.y * point.y / extent_.y, kDecimals)};
  }
  template <class Part>
  Json coordinates(const std::vector<Part>& parts) const {
    Json list = Json::list();
    for (const Part& part : parts) list.push(coordinates(part));
    return list;
  }

  template <class Geometry>
  void add(std::string_view kind, const Json& properties, std::string_view type, const Geometry& geometry) {
    Json feature = Json::object(
        {{"type", "Feature"},
         {"properties", withMembers(Json::object({{"kind", kinds_.at(kind).text()}}), properties)}});
    feature.set("geometry", Json::object({{"type", type}})).set("coordinates", coordinates(geometry));
    lines_.push_back(toText(feature, JsonLayout::line));
  }

  std::string document() const {
    return "{\"type\":\"FeatureCollection\",\"features\":[\n" + joined(lines_, ",\n") + "\n]}\n";
  }

 private:
  Vec2 extent_;
  JsonView kinds_;
  Vec2 northWest_;
  Vec2 span_;
  std::vector<std::string> lines_;
};

void addAreaFeatures(FeatureWriter& writer, std::string_view kind, const Grid& grid,
                     const PerTile<int>& labels) {
  std::map<int, int> tiles;
  for (const int label : labels) ++tiles[label];
  for (const auto& [label, polygons] : traceAreas(grid, labels))
    writer.add(kind, Json::object({{"index", label}, {"tiles", tiles[label]}}), "MultiPolygon", polygons);
}

PerTile<int> lakeLabels(const Map& map) {
  const Layer& terrain = map.layer("terrain");
  const int lake = terrain.indexOf("lake");
  return findComponents<TileId>(map.grid, map.grid.tileCount(),
                                [&](TileId tile) { return terrain.values[tile] == lake; })
      .of;
}

/// Starts are numbered from 1, as in the pictures.
PerTile<int> territoryLabels(const Map& map) {
  PerTile<int> labels = measureTerritories(groundOf(map), map.startTiles()).owner;
  for (int& label : labels) label = label < 0 ? -1 : label + 1;
  return labels;
}

/// One feature for each reach: from a source or a confluence to the next confluence or the mouth.
void addRiverFeatures(FeatureWriter& writer, const Map& map) {
  const Grid& grid = map.grid;
  const PerTile<std::int32_t>& river = map.layer("river").values;
  const auto downstream = [&](TileId tile) {
    return river[tile] < 0 ? TileId() : grid.step(tile, river[tile]);
  };
  PerTile<int> inflows(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    if (downstream(tile).valid()) ++inflows[downstream(tile)];
  }
  int reaches = 0;
  for (const TileId head : grid.tiles()) {
    if (!downstream(head).valid() || inflows[head] == 1) continue;
    TileId last = head;
    std::vector<int> directions{river[head]};
    while (inflows[downstream(last)] == 1 && downstream(downstream(last)).valid()) {
      last = downstream(last);
      directions.push_back(river[last]);
    }
    writer.add(
        "river",
        Json::object(
            {{"index", reaches++}, {"tiles", directions.size()}, {"flow", map.layer("flow").values[last]}}),
        "MultiLineString", tracePath(grid, head, directions));
  }
}

}  // namespace

Export exportGeoJson(const ExportJob& job) {
  const Map& map = job.map;
  FeatureWriter writer(job);
  addAreaFeatures(writer, "plate", map.grid, map.layer("plate").values);
  addAreaFeatures(writer, "landmass", map.grid, map.layer("landmass").values);
  addAreaFeatures(writer, "lake", map.grid, lakeLabels(map));
  addAreaFeatures(writer, "territory", map.grid, territoryLabels(map));
  addRiverFeatures(writer, map);
  for (std::size_t index = 0; index < map.starts.size(); ++index) {
    const Start& start = map.starts[index];
    writer.add("start",
               Json::object({{"index", index + 1},
                             {"x", start.at.x},
                             {"y", start.at.y},
                             {"team", start.team},
                             {"value", start.value},
                             {"room", start.room}}),
               "Point", outlineCentre(map.grid, map.grid.at(start.at)));
  }
  Losses losses;
  if (map.grid.wrapsY())
    losses.add("a globe does not wrap from north to south, so shapes are cut at the poles");
  losses.addRest(map, {"plate", "landmass", "river", "flow"});
  return {{{job.options.fileName, writer.document()}}, losses.notes()};
}

}  // namespace mapgen
