#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/map.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen {

struct ExportOptions {
  /// The main file's name, with no folder. Its companions are named after it.
  std::string fileName;
  /// Laid over the format's own mapping.
  std::optional<Json> mapping;
  /// Of a heightmap, in pixels; 0 for the default.
  int width = 0;
  /// A heightmap as high as it is wide.
  bool square = false;
  /// Where the files will be written, against which the paths inside them are resolved.
  std::filesystem::path folder;
};

struct ExportedFile {
  std::string name;
  std::string bytes;
};

struct Export {
  std::vector<ExportedFile> files;  ///< the main one first; they belong in one folder
  std::vector<std::string> notes;   ///< what the format could not hold, and each fall-back taken
  Json facts = Json::object();      ///< what a reader needs to know, such as a heightmap's sea level
};

std::vector<std::string_view> exportFormats();

/// A format's own mapping, as a start for another. Throws InputError if it takes none.
Json defaultMapping(std::string_view format);

/// Writes nothing to disk. `files` supplies the art of an imported tileset. Throws InputError.
Export exportMap(const Map& map, std::string_view format, const ExportOptions& options, FileSource& files);

}  // namespace mapgen
