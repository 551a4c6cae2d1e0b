#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/json_view.hpp"
#include "core/xml_file.hpp"
#include "mapgen/preset/file_source.hpp"

// Tiled's XML and JSON formats hold the same things. XML is brought into the shape of the JSON, with its
// lines kept for messages, so that there is one reader.
namespace mapgen::tiled {

inline constexpr int kMaxTileId = 1 << 24;
inline constexpr int kMaxTilePixels = 1 << 14;

/// Throws InputError.
Json readDocument(const InputFile& file);

bool isMapDocument(const Json& document);
bool isTilesetDocument(const Json& document);

/// Joins `folder` and a name that is relative to it.
std::string pathFrom(const std::string& folder, const std::string& name);

/// The custom properties of a map, tile or object, from their names to their values.
Json propertiesOf(const JsonView& owner);

/// Tiled 1.9 wrote a tile's or object's type as its "class".
std::string typeOf(const JsonView& owner);

/// The `count` global tile ids in the "data" of a layer or of one of its chunks: a list of numbers, or base64
/// that is plain or compressed as the layer says. Throws InputError.
std::vector<std::uint32_t> readLayerData(const JsonView& data, const JsonView& layer, std::size_t count);

}  // namespace mapgen::tiled
