#include <algorithm>

#include "cli/arguments/shared_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/files/deliver_map.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "formats/importer.hpp"
#include "io/files.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::cli {
namespace {

/// "1,2,2,1" gives each start's team, and "2v2" the sizes of teams that take the starts in order.
std::vector<int> readTeamOfEachStart(const std::string& given) {
  const std::string text = lowerCase(given);
  const bool sizes = text.find('v') != std::string::npos;
  const std::vector<std::string_view> parts = split(text, sizes ? 'v' : ',');
  std::vector<int> teams;
  for (int index = 0; index < std::ssize(parts); ++index) {
    const int number = parseInteger<int>(trimmed(parts[index])).value_or(0);
    if (number < 1 || number > limits::kPlayers || std::ssize(teams) > limits::kPlayers) {
      refuse("--teams: cannot read {}; give each start's team, as in 1,2,2,1, or the teams' sizes, as in 2v2",
             inQuotes(given));
    }
    teams.insert(teams.end(), sizes ? number : 1, sizes ? index : number - 1);
  }
  if (std::ranges::count(teams, teams.front()) == std::ssize(teams))
    refuse("--teams: one team has nobody to play; give two or more");
  return teams;
}

Exit runImport(const Arguments& arguments) {
  const std::string& path = arguments.operands.front();
  checkDelivery(arguments);
  ImportOptions options{arguments.text("preset"), arguments.values("set")};
  if (const auto mapping = arguments.text("mapping")) options.mapping = readJsonFile(pathOf(*mapping));
  if (const auto teams = arguments.text("teams")) options.teams = readTeamOfEachStart(*teams);
  showStep("Importing the map");
  DiskFiles files(pathOf(path).parent_path());
  const Imported imported = importMap({{}, path, readFile(pathOf(path), kImportBytes)}, options, files);
  for (const std::string& note : imported.notes) printNote("mapgen: note: " + note);
  return deliverMap(imported.map, files, arguments,
                    Json::object({{"format", imported.format},
                                  {"preset", imported.map.presetName()},
                                  {"notes", Json::listOf(imported.notes)}}));
}

}  // namespace

Command importCommand() {
  return {
      .name = "import",
      .usage = "FILE --out DIR [options]",
      .summary = "Read another program's map, and judge it.",
      .leastOperands = 1,
      .mostOperands = 1,
      .groups =
          {{"Import",
            {{"preset", "NAME|FILE", "The tables and rules to judge it by. By default, those of its game."},
             {"set", "PATH=VALUE", "Override a value of that preset.", true},
             {"teams", "LIST", "The team of each start in turn, such as 1,2,2,1; or sizes, such as 2v2."},
             {"mapping", "FILE", "JSON that changes how the game's names become our ids."}}},
           deliveryOptions(),
           pictureOptions()},
      .examples = {"mapgen import duel.map --out duel", "mapgen import earth.sav.gz --out earth --json"},
      .run = runImport};
}

}  // namespace mapgen::cli
