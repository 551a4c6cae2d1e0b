#pragma once

#include <string>

#include "cli/arguments/command.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen::cli {

struct OpenedMap {
  Map map;
  DiskFiles files;  ///< finds the outside files of its recipe
};

/// What to do with a map that reads well but cannot be judged, as when its tiles are not its recipe's.
enum class IfUnjudged : std::uint8_t {
  refuse,
  warn,  ///< its report then holds one broken rule, which says why
};

/// The one way in which a command opens a stored map, or stdin for "-". It judges the map, and warns where
/// the stored figures differ. The command should take outsideFileOptions(). Throws InputError.
OpenedMap openMap(const std::string& operand, const Arguments& arguments,
                  IfUnjudged unjudged = IfUnjudged::refuse);

}  // namespace mapgen::cli
