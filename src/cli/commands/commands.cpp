#include "cli/commands/commands.hpp"

namespace mapgen::cli {

const std::vector<Command>& allCommands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> list{
        generateCommand(), presetsCommand(), settingsCommand(), schemaCommand(),
        checkCommand(),    explainCommand(), renderCommand(),   exportCommand(),
        importCommand(),   balanceCommand(), manualCommand(),   completionCommand(),
    };
    for (Command& command : list) {
      command.groups.push_back({"General",
                                {{"json", "", "Print each result as one line of JSON."},
                                 {"help", "", "Show the options and examples of this command."}}});
    }
    std::vector<Option>& general = list.front().groups.back().options;
    general.back().help = "Show the common jobs and options.";
    general.push_back({"help-all", "", "Show every command and option."});
    general.push_back({"version", "", "Show the version and the revision."});
    return list;
  }();
  return commands;
}

}  // namespace mapgen::cli
