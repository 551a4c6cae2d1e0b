#include "cli/arguments/help.hpp"
#include "cli/commands/commands.hpp"
#include "cli/files/user_files.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/progress.hpp"
#include "cli/terminal/signals.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "mapgen/core/version.hpp"
#include "os/os.hpp"

namespace mapgen::cli {
namespace {

/// Takes the command's name, if there is one, off the front of the words.
const Command& takeCommand(std::vector<std::string>& words) {
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (words.empty() || words.front().starts_with('-')) return allCommands().front();
  std::vector<std::string> names;
  for (const Command& command : allCommands()) {
    if (command.name.empty()) continue;
    if (command.name == words.front()) {
      words.erase(words.begin());
      return command;
    }
    names.push_back(command.name);
  }
  refuse("{} is not a command; {}. To make a map, give options only: mapgen --preset NAME",
         inQuotes(words.front()), suggestName(words.front(), names));
}

void printVersion(bool asJson) {
  if (asJson) {
    printJsonLine(
        Json::object({{"version", version()}, {"revision", kRevision}, {"format_version", kFormatVersion}}));
  } else {
    printText(formatted("mapgen {} (revision {}, format version {})", version(), kRevision, kFormatVersion));
  }
}

Exit dispatch(std::vector<std::string> words) {
  const Command& command = takeCommand(words);
  const Arguments arguments = parseArguments(command, std::move(words));
  if (arguments.has("help-all")) {
    printText(helpText(command));
  } else if (arguments.has("help")) {
    printText(command.name.empty() ? shortHelp() : helpText(command));
  } else if (arguments.has("version")) {
    printVersion(arguments.has("json"));
  } else {
    return command.run(arguments);
  }
  return Exit::done;
}

}  // namespace
}  // namespace mapgen::cli

int main(int argc, char** argv) {
  using namespace mapgen::cli;
  mapgen::os::prepareHeap();
  mapgen::os::prepareStandardStreams();
  installSignalHandlers();
  startNotingInputs();
  showLoopsOfThisThread();
  try {
    return static_cast<int>(dispatch(mapgen::os::commandLine(argc, argv)));
  } catch (const OutputClosed&) {
    mapgen::os::dieOfLostReader();
  } catch (...) {
    const Failure failure = currentFailure();
    printError(failure.message);
    return static_cast<int>(failure.status);
  }
}
