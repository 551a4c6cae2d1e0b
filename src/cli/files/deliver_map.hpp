#pragma once

#include "cli/arguments/command.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/map/map.hpp"

// How `import` and `balance` write their map and report on it.
namespace mapgen::cli {

/// --out, --write, --strict, --force and --jobs. The command should take pictureOptions() too.
OptionGroup deliveryOptions();

/// Throws InputError if those options are wrong. Call it after reading the inputs and before the work.
void checkDelivery(const Arguments& arguments);

/// Writes a judged map's folder, or prints its map.json. Then gives its summary or --json line, its warnings
/// and its broken rules. `details` are further members of that line, and `afterSummary` is printed below the
/// summary.
Exit deliverMap(const Map& map, DiskFiles& files, const Arguments& arguments, const Json& details,
                std::string_view afterSummary = {});

}  // namespace mapgen::cli
