#pragma once

#include "cli/arguments/command.hpp"

namespace mapgen::cli {

/// Adds --list-modifiers beside --modifier.
void addListModifiersOption(Command& command);

/// Prints every step of a board's modifiers for the present settings, and makes no map.
Exit printModifiers(const Arguments& arguments);

}  // namespace mapgen::cli
