#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/recipe.hpp"

namespace mapgen {

struct InputFile {
  FileRecord record;
  std::string location;  ///< where it was found, for messages; never stored in a map
  std::string bytes;
};

/// How a generator gets the outside files that its preset names, since no generator does I/O itself.
class FileSource {
 public:
  virtual ~FileSource() = default;

  /// Throws InputError. The resolved preset must name the file by `record.name`, not by `name`.
  virtual InputFile open(std::string_view role, const std::string& name) = 0;
  /// The same for a file, or for every .json file at the top of a folder, in order of name.
  virtual std::vector<InputFile> openAll(std::string_view role, const std::string& name) = 0;
  /// A file that another refers to and that changes no tile, such as a tileset's image. It is not recorded.
  virtual std::optional<std::string> companion(const InputFile& file, const std::string& relativeName) = 0;
};

}  // namespace mapgen
