#pragma once

#include <string>
#include <vector>

#include "mapgen/core/json.hpp"
#include "mapgen/core/seed.hpp"

namespace mapgen {

/// An outside file that went into a map.
struct FileRecord {
  std::string role;  ///< the flag that supplies it, without dashes: "mask", "tileset", "biomes", "objects"
  std::string name;  ///< never an absolute path
  std::string hash;
  bool operator==(const FileRecord&) const = default;
};

/// All that a map depends on.
struct Recipe {
  Seed seed;
  Json preset;  ///< fully resolved
  std::vector<FileRecord> files;
  bool operator==(const Recipe&) const = default;
};

}  // namespace mapgen
