#include "mapgen/export/export.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "io/files.hpp"
#include "mapgen/io/map_file.hpp"

namespace mapgen::cli {
namespace {

std::string_view readExportFormat(const Arguments& arguments) {
  const std::vector<std::string_view> formats = exportFormats();
  const std::optional<int> index = arguments.choice("to", formats);
  if (!index) refuse("--to is missing; give one of {}", joined(formats));
  return formats[*index];
}

Exit printMapping(const Arguments& arguments) {
  if (!arguments.operands.empty() || arguments.has("out") || arguments.has("mapping") ||
      arguments.has("width"))
    refuse("--print-mapping exports nothing; give it only --to");
  const Json mapping = defaultMapping(readExportFormat(arguments));
  if (arguments.has("json")) {
    printJsonLine(mapping);
  } else {
    printJsonDocument(mapping);
  }
  return Exit::done;
}

void refuseOverwritingInputs(const std::vector<std::string>& paths, const Arguments& arguments) {
  std::vector<std::string> inputs = arguments.values("mapping");
  inputs.push_back(arguments.operands.front());
  for (const std::string& path : paths) {
    for (const std::string& input : inputs) {
      if (std::error_code error; std::filesystem::equivalent(path, input, error))
        refuse("--out: the export would replace its own input {}; choose another name", inQuotes(input));
    }
  }
}

void reportExport(const Export& result, const std::vector<std::string>& paths, const Arguments& arguments) {
  for (const std::string& note : result.notes) printNote("mapgen: note: " + note);
  if (arguments.has("json")) {
    printJsonLine(Json::object({{"ok", true},
                                {"format", readExportFormat(arguments)},
                                {"path", paths.front()},
                                {"files", Json::listOf(paths)},
                                {"notes", Json::listOf(result.notes)},
                                {"facts", result.facts}}));
    return;
  }
  printText("Wrote " + joined(paths));
  for (const auto& [name, value] : *result.facts.as<Json::Object>()) {
    const std::string* text = value.as<std::string>();
    printText(
        formatted("  {}: {}", titleOf(name), text != nullptr ? *text : toText(value, JsonLayout::line)));
  }
}

Exit runExport(const Arguments& arguments) {
  if (arguments.has("print-mapping")) return printMapping(arguments);
  if (arguments.operands.empty())
    refuse("no map was given; try: mapgen export map.json --to tiled --out map.tmj");
  const std::string_view format = readExportFormat(arguments);
  const std::filesystem::path out = readOutFile(arguments, "map.tmj");
  ExportOptions options{out.filename().string()};
  options.width = arguments.integer("width", 1, limits::kPictureSide).value_or(0);
  if (const auto mapping = arguments.text("mapping")) options.mapping = readJsonFile(*mapping);
  const Map map = readMap(arguments.operands.front());
  refuseUnusedFiles(map.recipe, arguments);
  DiskFiles files = filesFor(map.recipe, arguments.operands.front(), arguments);
  const Export result = exportMap(map, format, options, files);
  std::vector<std::string> paths;
  paths.reserve(result.files.size());
  for (const ExportedFile& file : result.files) paths.push_back((out.parent_path() / file.name).string());
  refuseOverwritingInputs(paths, arguments);
  // The main file goes last, so that it never names a companion that is missing.
  for (std::size_t index = paths.size(); index-- > 0;) saveFile(paths[index], result.files[index].bytes);
  reportExport(result, paths, arguments);
  return Exit::done;
}

}  // namespace

Command exportCommand() {
  Command command;
  command.name = "export";
  command.usage = "MAP --to FORMAT --out FILE [options]";
  command.summary = "Write a stored map for a game, an editor or a data tool.";
  command.mostOperands = 1;
  command.groups = {
      {"Export",
       {{"to", joined(exportFormats(), "|"), "The format. Whatever it cannot hold is reported."},
        {"out", "FILE",
         "The file to write; .tmj or .tmx for Tiled. A tileset image or scale goes beside it."},
        {"mapping", "FILE", "JSON that changes how our ids become the target's."},
        {"print-mapping", "", "Print the format's own mapping, and export nothing."},
        {"width", "PIXELS", "The width of a heightmap; 2048 by default."}}},
      outsideFileOptions()};
  command.examples = {"mapgen export maps/continents-42/map.json --to tiled --out world.tmj",
                      "mapgen export maps/freeciv-42/map.json --to freeciv --out world.sav",
                      "mapgen export --to wesnoth --print-mapping > my-codes.json"};
  command.run = runExport;
  return command;
}

}  // namespace mapgen::cli
