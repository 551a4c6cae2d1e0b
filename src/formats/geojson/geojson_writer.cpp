#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "fairness/measure.hpp"
#include "formats/common/losses.hpp"
#include "formats/exporter.hpp"
#include "formats/geojson/outlines.hpp"
#include "geometry/paths.hpp"
#include "io/map_ground.hpp"
#include "io/map_parts.hpp"
#include "places/places.hpp"
#include "render/overlays/roads.hpp"

namespace mapgen {
namespace {

/// Returns the latitude of the map's north or south edge: the mapping's if it gives one, or else the
/// preset's.
double latitudeBound(const ExportJob& job, std::string_view edge) {
  const Json* own = job.options.mapping ? job.options.mapping->find("bounds") : nullptr;
  const std::optional<JsonView> shown = JsonView(job.map.recipe.preset).find("latitudes");
  if (!shown || (own != nullptr && own->find(edge) != nullptr))
    return job.mapping.at("bounds").at(edge).number(-90, 90);
  const std::vector<double> latitudes = shown->numbers(-90, 90);
  if (latitudes.size() != 2) shown->fail("expected the southern latitude and the northern");
  return latitudes[edge == "north" ? 1 : 0];
}

/// Gathers features, one a line, in the equirectangular projection.
class FeatureWriter {
 public:
  explicit FeatureWriter(const ExportJob& job) : lattice_(job.map.grid), kinds_(job.mapping.at("kinds")) {
    job.mapping.allowKeys({"bounds", "kinds"});
    kinds_.allowKeys({"plate", "landmass", "lake", "territory", "climate", "river", "road", "start", "site",
                      "place", "province"});
    const JsonView bounds = job.mapping.at("bounds");
    bounds.allowKeys({"west", "east", "south", "north"});
    northWest_ = {bounds.at("west").number(-180, 180), latitudeBound(job, "north")};
    span_ = Vec2{bounds.at("east").number(-180, 180), latitudeBound(job, "south")} - northWest_;
    constexpr double kLeastDegrees = 0.001;
    if (span_.x < kLeastDegrees || -span_.y < kLeastDegrees)
      bounds.fail("west must be at least 0.001 below east, and south as much below north");
  }

  const Lattice& lattice() const { return lattice_; }

  Json coordinates(Vec2 point) const {
    constexpr int kDecimals = 9;
    return Json::Numbers{roundTo(northWest_.x + span_.x * point.x / lattice_.extent().x, kDecimals),
                         roundTo(northWest_.y + span_.y * point.y / lattice_.extent().y, kDecimals)};
  }
  template <class Part>
  Json coordinates(const std::vector<Part>& parts) const {
    return Json::listOf(parts, [this](const Part& part) { return this->coordinates(part); });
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
  Lattice lattice_;
  JsonView kinds_;
  Vec2 northWest_;
  Vec2 span_;
  std::vector<std::string> lines_;
};

void addAreaFeatures(FeatureWriter& writer, std::string_view kind, const PerTile<int>& labels,
                     std::span<const LegendEntry> legend = {}) {
  std::map<int, int> tiles;
  for (const int label : labels) ++tiles[label];
  for (const auto& [label, polygons] : traceAreas(writer.lattice(), labels)) {
    Json properties = Json::object({{"index", label}, {"tiles", tiles[label]}});
    if (!legend.empty()) {
      properties.set("code", legend[label].id);
      properties.set("name", legend[label].name);
    }
    writer.add(kind, properties, "MultiPolygon", polygons);
  }
}

PerTile<int> lakeLabels(const Map& map) {
  const Layer& terrain = map.layer("terrain");
  const int lake = terrain.indexOf("lake");
  return findComponents(map.grid, [&](TileId tile) { return terrain.values[tile] == lake; }).of;
}

/// Starts are numbered from 1, as in the pictures.
PerTile<int> territoryLabels(const Map& map) {
  PerTile<int> labels = measureTerritories(groundOf(map), map.startTiles()).owner;
  for (int& label : labels) label = label < 0 ? -1 : label + 1;
  return labels;
}

using PointKey = std::pair<double, double>;

/// The same for a point and its copy across a seam.
PointKey pointKey(const Lattice& lattice, Vec2 point) {
  const Vec2 at = lattice.wrapped(point);
  return {at.x, at.y};
}

struct RiverStep {
  Segment segment;  ///< downstream
  int flow = 0;
  std::array<TileId, 2> banks;  ///< the same tile twice, for a river through it
};

/// Lists every step of every river. A step joins two tiles' centres, or two corners if rivers run along
/// edges.
std::vector<RiverStep> riverSteps(const Map& map, const Lattice& lattice) {
  const Grid& grid = map.grid;
  const PerTile<std::int32_t>& river = map.layer("river").values;
  const PerTile<std::int32_t>& flow = map.layer("flow").values;
  const Layer* clockwise = map.findLayer("river_clockwise");
  std::vector<RiverStep> steps;
  for (const TileId tile : grid.tiles()) {
    const Vec2 centre = lattice.centre(grid.coord(tile));
    for (int side = 0; side < grid.directionCount(); ++side) {
      const TileId across = grid.step(tile, side);
      if (!across.valid()) continue;
      if (river[tile] == side)
        steps.push_back({{centre, centre + lattice.stride(side)}, flow[tile], {tile, tile}});
      if (clockwise == nullptr || ((clockwise->values[tile] >> side) & 1) == 0) continue;
      steps.push_back({{centre + lattice.corner(side), centre + lattice.corner(side + 1)},
                       std::min(flow[tile], flow[across]),
                       {tile, across}});
    }
  }
  return steps;
}

/// One feature for each reach: from a source or a confluence to the next confluence or the mouth.
void addRiverFeatures(FeatureWriter& writer, const Map& map) {
  struct Node {
    int inflows = 0;
    std::vector<const RiverStep*> outflows;
    bool passes() const { return inflows == 1 && outflows.size() == 1; }
  };
  std::map<PointKey, Node> nodes;
  const auto nodeAt = [&](Vec2 point) -> Node& { return nodes[pointKey(writer.lattice(), point)]; };
  const std::vector<RiverStep> steps = riverSteps(map, writer.lattice());
  for (const RiverStep& step : steps) {
    nodeAt(step.segment.from).outflows.push_back(&step);
    ++nodeAt(step.segment.to).inflows;
  }
  int reaches = 0;
  for (const RiverStep& head : steps) {
    if (nodeAt(head.segment.from).passes()) continue;
    const RiverStep* last = &head;
    std::vector<Segment> segments{head.segment};
    while (nodeAt(last->segment.to).passes()) {
      last = nodeAt(last->segment.to).outflows.front();
      segments.push_back(last->segment);
    }
    writer.add("river",
               Json::object({{"index", reaches++}, {"tiles", segments.size()}, {"flow", last->flow}}),
               "MultiLineString", traceLines(writer.lattice(), segments));
  }
}

/// One feature for each stretch between junctions, starts and sites.
void addRoadFeatures(FeatureWriter& writer, const Map& map) {
  int stretches = 0;
  for (const std::vector<Vec2>& line : traceRoads(map)) {
    std::vector<Segment> segments;
    for (std::size_t index = 1; index < line.size(); ++index)
      segments.push_back({writer.lattice().pointOf(line[index - 1]), writer.lattice().pointOf(line[index])});
    writer.add("road", Json::object({{"index", stretches++}, {"tiles", line.size()}}), "MultiLineString",
               traceLines(writer.lattice(), segments));
  }
}

/// A river's main stem as a line. Along edges, that is the sides between its two banks.
std::vector<Segment> segmentsOfRiver(const std::vector<RiverStep>& steps, const Lattice& lattice) {
  std::map<PointKey, const RiverStep*> leaving;
  std::set<PointKey> reached;
  const auto keyOf = [&](Vec2 point) { return pointKey(lattice, point); };
  for (const RiverStep& step : steps) {
    leaving[keyOf(step.segment.from)] = &step;
    reached.insert(keyOf(step.segment.to));
  }
  std::vector<Segment> longest;
  for (const RiverStep& source : steps) {
    if (reached.contains(keyOf(source.segment.from))) continue;
    std::vector<Segment> segments{source.segment};
    while (segments.size() < steps.size() && leaving.contains(keyOf(segments.back().to)))
      segments.push_back(leaving[keyOf(segments.back().to)]->segment);
    if (segments.size() > longest.size()) longest = std::move(segments);
  }
  return longest;
}

/// An area is a polygon, a river a line and a landmark a point.
void addPlaceFeatures(FeatureWriter& writer, const Map& map) {
  using places::PlaceLayer;
  const places::Places all = places::placesOf(map);
  const Lattice& lattice = writer.lattice();
  std::map<int, std::vector<Polygon>> areas;
  for (const PlaceLayer layer : {PlaceLayer::body, PlaceLayer::landscape, PlaceLayer::province}) {
    if (!all[layer].empty()) areas.merge(traceAreas(lattice, all[layer]));
  }
  std::map<int, std::vector<RiverStep>> rivers;
  for (const RiverStep& step : riverSteps(map, lattice)) {
    // A longer river takes the banks that two share, and comes earlier in the list.
    rivers[std::max(all[PlaceLayer::river][step.banks[0]], all[PlaceLayer::river][step.banks[1]])].push_back(
        step);
  }
  int provinces = 0;
  for (int index = 0; index < std::ssize(all.list); ++index) {
    const places::Place& place = all.list[index];
    const bool isProvince = place.kind == places::PlaceKind::province;
    const Coord at = map.grid.coord(place.label);
    Json properties = Json::object({{"index", isProvince ? provinces++ : index},
                                    {"id", place.id},
                                    {"type", places::nameOf(place.kind)},
                                    {"name", place.name},
                                    {"x", at.x},
                                    {"y", at.y},
                                    {"tiles", place.tiles}});
    if (place.capital.valid()) properties.set("capital", places::coordToJson(map.grid, place.capital));
    properties = withMembers(std::move(properties), place.details);
    const std::string_view kind = isProvince ? "province" : "place";
    if (areas.contains(index)) {
      writer.add(kind, properties, "MultiPolygon", areas[index]);
    } else if (const std::vector<Segment> stem = segmentsOfRiver(rivers[index], lattice); !stem.empty()) {
      writer.add(kind, properties, "MultiLineString", traceLines(lattice, stem));
    } else {
      writer.add(kind, properties, "Point", lattice.centre(at));
    }
  }
}

void addPointFeatures(FeatureWriter& writer, const Map& map) {
  const auto add = [&](std::string_view kind, std::size_t index, Coord at, const Json& properties) {
    writer.add(kind, withMembers(Json::object({{"index", index + 1}, {"x", at.x}, {"y", at.y}}), properties),
               "Point", writer.lattice().centre(at));
  };
  for (std::size_t index = 0; index < map.starts.size(); ++index) {
    const Start& start = map.starts[index];
    add("start", index, start.at,
        Json::object({{"team", start.team}, {"value", start.value}, {"room", start.room}}));
  }
  for (std::size_t index = 0; index < map.sites.size(); ++index)
    add("site", index, map.sites[index].at, Json::object({{"type", map.sites[index].type}}));
}

}  // namespace

Export exportGeoJson(const ExportJob& job) {
  const Map& map = job.map;
  FeatureWriter writer(job);
  for (const char* name : {"plate", "landmass"}) {
    if (const Layer* layer = map.findLayer(name)) addAreaFeatures(writer, name, layer->values);
  }
  addAreaFeatures(writer, "lake", lakeLabels(map));
  addAreaFeatures(writer, "territory", territoryLabels(map));
  if (const Layer* climate = map.findLayer("climate"))
    addAreaFeatures(writer, "climate", climate->values, climate->legend);
  addRiverFeatures(writer, map);
  addRoadFeatures(writer, map);
  addPointFeatures(writer, map);
  addPlaceFeatures(writer, map);
  Losses losses;
  if (map.grid.wrapsY())
    losses.add("a globe does not wrap from north to south, so shapes are cut at the poles");
  losses.addLayers(map, {"plate", "landmass", "climate", "river", "river_edges", "river_clockwise", "flow",
                         "road", "place_body", "place_landscape", "place_river", "province"});
  if (!map.scenery.obstacles.empty())
    losses.add(formatted("left out: {} obstacles", map.scenery.obstacles.size()));
  return {{{job.options.fileName, writer.document()}}, losses.notes()};
}

}  // namespace mapgen
