#pragma once

#include <string>
#include <vector>

#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"
#include "mapgen/preset/file_source.hpp"
#include "mapgen/render/picture_options.hpp"

// What can be done with a finished map of any kind. `files` supplies an endless map's tileset and its art.
// All of these throw InputError.
namespace mapgen {

struct JudgedMap {
  Map map;  ///< with the derived layers, the starts' figures and the report worked out from the tiles
  std::vector<std::string> differences;  ///< one line for each stored figure that says otherwise
};

/// Judges a map by its own recipe, and trusts none of its figures.
JudgedMap judgeMap(const Map& stored, FileSource& files);
/// The same without a copy. Returns the differences, and leaves the map as it was if it throws.
std::vector<std::string> judgeInPlace(Map& map, FileSource& files);

/// A picture shows the map's report as it stands, so judge a map that was read or changed first.
Image drawMap(const Map& map, const PictureOptions& options, FileSource& files);
/// For worlds and boards.
std::string drawMapSvg(const Map& map, const PictureOptions& options);

}  // namespace mapgen
