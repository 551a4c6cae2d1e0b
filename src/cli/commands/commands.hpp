#pragma once

#include <vector>

#include "cli/arguments/command.hpp"

// To add a command: describe it in a file of its own, declare it here, and list it in allCommands().
namespace mapgen::cli {

Command generateCommand();
Command presetsCommand();
Command settingsCommand();
Command schemaCommand();
Command checkCommand();
Command explainCommand();
Command renderCommand();
Command exportCommand();
Command importCommand();
Command balanceCommand();
Command manualCommand();
Command completionCommand();

/// In the order of --help, each with --json and --help added. The first is the one without a name.
const std::vector<Command>& allCommands();

}  // namespace mapgen::cli
