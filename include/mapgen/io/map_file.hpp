#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "mapgen/core/json.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen {

/// The content of map.json. It borrows the layers, so the map must outlive it.
Json mapToJson(const Map& map);

/// Checks every length and index. Throws InputError with the place of the damage.
Map mapFromJson(const Json& document);
/// The same from the file's bytes, in a fraction of the time and memory. `source` names them in errors.
Map parseMap(std::string bytes, std::string_view source);
Map readMap(const std::filesystem::path& file);

}  // namespace mapgen
