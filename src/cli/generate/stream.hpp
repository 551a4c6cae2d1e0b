#pragma once

#include "cli/arguments/command.hpp"

namespace mapgen::cli {

Option streamOption();

/// --stream: positions come as lines on stdin, and the events of a live world go out as JSON lines.
Exit runStream(const Arguments& arguments);

}  // namespace mapgen::cli
