#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/map.hpp"

// The named places of a world, and how a map stores them.
namespace mapgen::places {

enum class PlaceKind : std::uint8_t {
  province,
  continent,
  island,
  ocean,
  sea,
  gulf,
  strait,
  lake,
  range,
  desert,
  forest,
  region,
  river,
  wonder,
  peak,
  cape
};
inline constexpr std::array<std::string_view, 16> kPlaceKindNames{
    "province", "continent", "island", "ocean",  "sea",   "gulf",   "strait", "lake",
    "range",    "desert",    "forest", "region", "river", "wonder", "peak",   "cape"};
constexpr std::string_view nameOf(PlaceKind kind) { return kPlaceKindNames[static_cast<int>(kind)]; }

/// Places of one layer never overlap.
enum class PlaceLayer : std::uint8_t { body, landscape, river, province };
inline constexpr std::array<std::string_view, 4> kPlaceLayerNames{"place_body", "place_landscape",
                                                                  "place_river", "province"};

/// Nothing for a place that is a single tile: a wonder, a peak or a cape.
constexpr std::optional<PlaceLayer> layerOf(PlaceKind kind) {
  if (kind == PlaceKind::province) return PlaceLayer::province;
  if (kind <= PlaceKind::lake) return PlaceLayer::body;
  if (kind <= PlaceKind::region) return PlaceLayer::landscape;
  return kind == PlaceKind::river ? std::optional(PlaceLayer::river) : std::nullopt;
}
constexpr bool isWaterBody(PlaceKind kind) { return kind >= PlaceKind::ocean && kind <= PlaceKind::lake; }

struct Place {
  PlaceKind kind = PlaceKind::island;
  TileId label;  ///< one of its tiles, where its name belongs
  int tiles = 1;
  std::string id;
  std::string name;
  TileId capital;                 ///< of a province
  Json details = Json::object();  ///< further members, such as "mouth" and "neighbours"
};

class Places {
 public:
  std::string worldName;
  std::vector<Place> list;
  /// By PlaceLayer: an index into `list`, or -1. That of provinces is empty where there are none.
  std::array<PerTile<std::int32_t>, 4> layers;

  PerTile<std::int32_t>& operator[](PlaceLayer layer) { return layers[static_cast<int>(layer)]; }
  const PerTile<std::int32_t>& operator[](PlaceLayer layer) const { return layers[static_cast<int>(layer)]; }

  /// Appends a place with the next id of its kind, and returns its index.
  int add(PlaceKind kind, TileId label = {});
  /// Whether the place of this index covers a tile.
  bool holds(int index, TileId tile) const;
  /// The indexes of the places that cover a tile.
  std::vector<int> at(TileId tile) const;

 private:
  std::array<int, kPlaceKindNames.size()> counts_{};
};

/// Boards, endless maps and the worlds of early releases have none.
bool hasPlaces(const Map& map);

/// Returns the places that the map stores. Returns nothing if it has none, or if they do not match its grid
/// and layers, as when someone has cut the map down. Throws InputError for a member of the wrong type.
std::optional<Places> readPlaces(const Map& map);
/// Replaces the members "places" and "world_name", and the layers. The layer "province" counts provinces
/// alone.
void storePlaces(Places places, Map& map);

/// A tile as map.json gives it: [x, y].
Json coordToJson(const Grid& grid, TileId tile);

}  // namespace mapgen::places
