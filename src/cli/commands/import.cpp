#include "cli/arguments/shared_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/files/deliver_map.hpp"
#include "cli/terminal/console.hpp"
#include "core/path.hpp"
#include "formats/importer.hpp"
#include "io/files.hpp"

namespace mapgen::cli {
namespace {

Exit runImport(const Arguments& arguments) {
  const std::string& path = arguments.operands.front();
  checkDelivery(arguments);
  ImportOptions options{arguments.text("preset"), arguments.values("set")};
  if (const auto mapping = arguments.text("mapping")) options.mapping = readJsonFile(pathOf(*mapping));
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
  Command command;
  command.name = "import";
  command.usage = "FILE --out DIR [options]";
  command.summary = "Read another program's map, and judge it.";
  command.leastOperands = 1;
  command.mostOperands = 1;
  command.groups = {
      {"Import",
       {{"preset", "NAME|FILE", "The tables and rules to judge it by. By default, those of its game."},
        {"set", "PATH=VALUE", "Override a value of that preset.", true},
        {"mapping", "FILE", "JSON that changes how the game's names become our ids."}}},
      deliveryOptions(),
      pictureOptions()};
  command.examples = {"mapgen import duel.map --out duel", "mapgen import earth.sav.gz --out earth --json"};
  command.run = runImport;
  return command;
}

}  // namespace mapgen::cli
