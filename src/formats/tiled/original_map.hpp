#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/json_view.hpp"
#include "mapgen/map/map.hpp"

// Tiled has no layers of numbers, so an exported world carries its own map.json in a property. The import
// takes the heights, the climate and the zones from there.
namespace mapgen::tiled {

inline constexpr std::string_view kOriginalMapProperty = "map_json";

/// The map as gzip in base64; nothing if it is too large to be imported again.
std::optional<std::string> packOriginalMap(const Map& map);
/// The world in a Tiled map's properties, if there is one. Throws InputError if it is damaged.
std::optional<Map> unpackOriginalMap(const JsonView& properties, std::string_view source);

}  // namespace mapgen::tiled
