#include "map/layer_table.hpp"

#include <array>
#include "core/ranges.hpp"

namespace mapgen {
namespace {

constexpr LayerSpec kZoneLayer{.name = "zone", .help = "An index into zones, or -1"};
constexpr LayerSpec kWeightLayer{.name = "weight",
                                 .help = "What the tile is worth",
                                 .required = true,
                                 .low = -1e5,
                                 .high = 1e5,
                                 .decimals = kWeightDecimals};

constexpr LayerSpec passableLayer(bool required) {
  return {.name = "passable", .help = "1 where one can walk", .required = required, .low = 0, .high = 1};
}

constexpr LayerSpec kRoadLayer{.name = "road", .help = "1 on a road", .low = 0, .high = 1};

// clang-format off
constexpr auto kWorldLayers = std::to_array<LayerSpec>({
    {.name = "terrain", .help = "The kind of ground or water", .required = true, .hasLegend = true, .low = 0},
    {.name = "relief", .help = "Flat, hills, mountain or volcano", .required = true, .hasLegend = true},
    {.name = "feature", .help = "What grows or lies on the tile", .required = true, .hasLegend = true},
    {.name = "resource", .help = "What can be worked on the tile", .required = true, .hasLegend = true},
    {.name = "region", .help = "The Homelands, the Distant Lands, or a region of the layout", .required = true, .hasLegend = true},
    {.name = "layout_area", .help = "The land or sea of the preset's layout", .hasLegend = true},
    {.name = "layout_patch", .help = "The patch of terrain of the preset's layout", .hasLegend = true},
    {.name = "layout_line", .help = "The range or river of the preset's layout", .hasLegend = true},
    {.name = "climate", .help = "The Köppen class; -1 on water", .hasLegend = true},
    {.name = "elevation", .help = "The height above the sea", .unit = "metres", .required = true, .low = -1e5, .high = 1e5},
    {.name = "temperature", .help = "The year's mean", .unit = "°C", .required = true, .low = -1e3, .high = 1e3, .decimals = 1},
    {.name = "rainfall", .help = "The year's rain and snow", .unit = "mm a year", .required = true, .low = 0, .high = 1e6},
    {.name = "river", .help = "The direction downstream, or -1", .required = true, .high = 5, .sides = LayerSides::direction},
    {.name = "river_edges", .help = "Bit d is set where a river runs along side d", .low = 0, .high = 63, .sides = LayerSides::bits},
    {.name = "river_clockwise", .help = "Bit d is set where that river flows clockwise round this tile", .low = 0, .high = 63, .sides = LayerSides::bits},
    {.name = "flow", .help = "The runoff of all tiles upstream", .unit = "mm a year × tiles", .required = true, .low = 0},
    {.name = "navigable", .help = "1 on the largest rivers", .low = 0, .high = 1},
    kRoadLayer,
    {.name = "plate", .help = "The tectonic plate"},
    {.name = "continent", .help = "One body of land as it grew, or -1"},
    {.name = "landmass", .help = "Connected land, or -1", .required = true},
    passableLayer(true),
    kWeightLayer,
    kZoneLayer,
    {.name = "place_body", .help = "The continent, island or body of water, as an index into places"},
    {.name = "place_landscape", .help = "The range, desert or forest, as an index into places, or -1"},
    {.name = "place_river", .help = "The named river, as an index into places, or -1"},
    {.name = "province", .help = "The province, counted from 0; -1 on water"}});

constexpr auto kBoardLayers = std::to_array<LayerSpec>({
    {.name = "tile", .help = "The tile on the field; -1 for a hole or outside", .required = true, .hasLegend = true},
    {.name = "number", .help = "The number token on the field, or 0", .low = 0},
    passableLayer(true),
    kWeightLayer});

constexpr auto kEndlessLayers = std::to_array<LayerSpec>({
    {.name = "tile", .help = "The tile", .required = true, .hasLegend = true, .low = 0},
    {.name = "variant", .help = "Which of the tile's looks", .required = true, .low = 0},
    {.name = "height", .help = "The lie of the land that steered the choice of tiles", .unit = "thousandths", .low = -1000, .high = 1000},
    {.name = "moisture", .help = "The wetness that steered the choice of tiles", .unit = "thousandths", .low = -1000, .high = 1000},
    passableLayer(false),
    kZoneLayer});
// clang-format on

}  // namespace

std::span<const LayerSpec> layerSpecs(Kind kind) {
  if (kind == Kind::world) return kWorldLayers;
  if (kind == Kind::board) return kBoardLayers;
  return kEndlessLayers;
}

const LayerSpec* findLayerSpec(Kind kind, std::string_view name) {
  const std::span<const LayerSpec> specs = layerSpecs(kind);
  return findBy(specs, name, &LayerSpec::name);
}

}  // namespace mapgen
