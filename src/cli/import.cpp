#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/outcome.hpp"
#include "cli/shared_options.hpp"
#include "cli/signals.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "import/importer.hpp"
#include "io/files.hpp"
#include "io/map_parts.hpp"
#include "io/output_folder.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/png.hpp"
#include "pipeline/kind.hpp"

namespace mapgen::cli {
namespace {

void writeImportedMap(const std::filesystem::path& folder, const Map& map, const Arguments& arguments,
                      FileSource& files) {
  const std::string picture = encodePng(infoOf(map.kind).draw(map, readPictureOptions(arguments), files));
  const Uninterrupted guard;
  replaceFolderContent(
      folder,
      {{"map.json", [&](const TextSink& sink) { writeJson(mapToJson(map), JsonLayout::document, sink); }},
       {"map.png", [&](const TextSink& sink) { sink(picture); }}},
      {"map.json", "map.png"}, 1);
}

void printAudit(const Imported& imported, const std::string& folder, const Arguments& arguments, bool ok) {
  const Map& map = imported.map;
  if (arguments.has("json")) {
    printJsonLine(Json::object({{"ok", ok},
                                {"balanced", map.report.balanced},
                                {"format", imported.format},
                                {"preset", map.presetName()},
                                {"path", folder},
                                {"metrics", metricsToJson(map.report)},
                                {"notes", Json::listOf(imported.notes)}}));
    return;
  }
  printText(trimmed(infoOf(map.kind).summary(map)));
  printText("Wrote " + folder);
}

Exit runImport(const Arguments& arguments) {
  const std::string& path = arguments.operands.front();
  const std::optional<std::string> out = arguments.text("out");
  if (!out) refuse("--out is missing; name the folder to write, such as --out imported");
  ImportOptions options{arguments.text("preset"), arguments.values("set")};
  if (const auto mapping = arguments.text("mapping")) options.mapping = readJsonFile(*mapping);
  DiskFiles files(std::filesystem::path(path).parent_path());
  const Imported imported = importMap({{}, path, readFile(path, kImportBytes)}, options, files);
  if (*out == "-") {
    if (arguments.has("json")) refuse("--out - and --json would both write to stdout; leave one out");
    printJsonDocument(mapToJson(imported.map));
  } else {
    writeImportedMap(*out, imported.map, arguments, files);
  }
  for (const std::string& note : imported.notes) printNote("mapgen: note: " + note);
  const std::vector<std::string> errors = brokenRules(imported.map.report, arguments.has("strict"));
  if (*out != "-") printAudit(imported, *out, arguments, errors.empty());
  for (const std::string& warning : warningsOf(imported.map.report, arguments.has("strict")))
    printWarning(warning);
  for (const std::string& error : errors) printError(error);
  return errors.empty() ? Exit::done : Exit::ruleBroken;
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
       {{"out", "DIR", "The folder for map.json and map.png; - prints map.json."},
        {"preset", "NAME|FILE", "The tables and rules to judge it by. By default, those of its game."},
        {"set", "PATH=VALUE", "Override a value of that preset.", true},
        {"mapping", "FILE", "JSON that changes how the game's names become our ids."},
        {"strict", "", "A missed balance goal counts as a broken rule."}}},
      pictureOptions()};
  command.examples = {"mapgen import duel.map --out duel", "mapgen import earth.sav.gz --out earth --json"};
  command.run = runImport;
  return command;
}

}  // namespace mapgen::cli
