#pragma once

#include "cli/arguments/command.hpp"

// What the main command can do in place of making maps.
namespace mapgen::cli {

/// --stream: positions come as lines on stdin, and the events of a live world go out as JSON lines.
Exit runStream(const Arguments& arguments);

/// Prints every step of a board's modifiers for the present settings, and makes no map.
Exit printModifiers(const Arguments& arguments);

}  // namespace mapgen::cli
