#pragma once

#include <string>
#include <string_view>

#include "core/json_view.hpp"
#include "core/xml_file.hpp"
#include "mapgen/preset/file_source.hpp"

// Tiled's XML and JSON formats hold the same things. XML is brought into the shape of the JSON, with its
// lines kept for messages, so that there is one reader.
namespace mapgen::tiled {

inline constexpr int kMaxTileId = 1 << 24;
inline constexpr int kMaxTilePixels = 1 << 14;

/// These throw InputError.
Json documentOf(const XmlFile& file);
Json readDocument(const InputFile& file);

bool isMapDocument(const Json& document);
bool isTilesetDocument(const Json& document);

/// Joins `folder` and a name that is relative to it.
std::string pathFrom(const std::string& folder, const std::string& name);

/// The custom properties of a map, tile or object, from their names to their values.
Json propertiesOf(const JsonView& owner);

/// A member that may be left out.
std::string textOr(const JsonView& owner, std::string_view key, std::string_view fallback = {});
int integerOr(const JsonView& owner, std::string_view key, int low, int high, int fallback = 0);
bool flagOr(const JsonView& owner, std::string_view key, bool fallback = false);
std::vector<JsonView> itemsOf(const JsonView& owner, std::string_view key);
/// Tiled 1.9 wrote a tile's or object's type as its "class".
std::string typeOf(const JsonView& owner);

}  // namespace mapgen::tiled
