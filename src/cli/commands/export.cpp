#include "mapgen/export/export.hpp"

#include "cli/arguments/shared_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/files/open_map.hpp"
#include "cli/files/save_export.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "formats/exporter.hpp"
#include "io/files.hpp"
#include "io/map_parts.hpp"

namespace mapgen::cli {
namespace {

std::string_view readExportFormat(const Arguments& arguments) {
  const std::vector<std::string_view> formats = exportFormats();
  const std::optional<int> index = arguments.choice("to", formats);
  if (!index) refuse("--to is missing; give one of {}", joined(formats));
  return formats[*index];
}

Exit printMapping(const Arguments& arguments) {
  constexpr std::array kOfExports{"out", "mapping", "width", "square", "preset", "as-is", "force"};
  if (!arguments.operands.empty() ||
      std::ranges::any_of(kOfExports, [&](const char* flag) { return arguments.has(flag); }))
    refuse("--print-mapping exports nothing; give it only --to");
  return printJson(defaultMapping(readExportFormat(arguments)), arguments);
}

/// What was changed, and how fair the game will find the file.
std::string verdictText(const GameVerdict& verdict) {
  const Report& report = verdict.report;
  std::string text;
  if (!verdict.changes.empty()) appendFormatted(text, "Evened out for the tables of {}:\n", verdict.preset);
  for (const std::string& change : verdict.changes) appendFormatted(text, "  {}\n", change);
  appendFormatted(text, "The map is {} by the tables of {}{}.",
                  report.ok && report.balanced ? "fair" : "not fair", verdict.preset,
                  verdict.changes.empty() ? "" : " after " + counted(verdict.changes.size(), "change"));
  for (const RuleResult& rule : report.rules) {
    if (!rule.ok && !rule.hard) appendFormatted(text, "\n  missed goal {}: {}", rule.id, rule.detail);
  }
  return text;
}

void reportExport(const Export& result, const std::vector<std::string>& paths, const Arguments& arguments) {
  if (arguments.has("json")) {
    const Json line = Json::object({{"ok", result.errors.empty()},
                                    {"format", readExportFormat(arguments)},
                                    {"path", paths.front()},
                                    {"files", Json::listOf(paths)}});
    return printJsonLine(withMembers(line, exportSummary(result)));
  }
  if (result.verdict) printText(verdictText(*result.verdict));
  printText("Wrote " + joined(paths));
  for (const auto& [name, value] : *result.facts.as<Json::Object>()) {
    const std::string* text = value.as<std::string>();
    printText(
        formatted("  {}: {}", titleOf(name), text != nullptr ? *text : toText(value, JsonLayout::line)));
  }
  if (!result.instructions.folder.empty()) printText(result.instructions.folder);
  for (const std::string& step : result.instructions.lobby) printText(step);
}

/// Some formats go by the extension, and stdout has none.
std::string nameForStdout(std::string_view format) {
  return format == "tiled" ? "map.tmj" : format == "heightmap" ? "map.png" : "map";
}

void printExport(const Export& result, std::string_view format) {
  if (result.files.size() > 1) {
    refuse("--out -: this {} export is {} files, and stdout holds one; name a file", format,
           result.files.size());
  }
  printBytes(result.files.front().bytes);
  if (result.verdict && !result.verdict->changes.empty()) printNote(verdictText(*result.verdict));
}

Exit runExport(const Arguments& arguments) {
  if (arguments.has("print-mapping")) return printMapping(arguments);
  if (arguments.operands.empty())
    refuse("no map was given; try: mapgen export map.json --to tiled --out map.tmj");
  const std::string_view format = readExportFormat(arguments);
  const std::filesystem::path given = readOutFile(arguments, "map.tmj");
  // Some formats write a folder, whose name may end in a slash.
  const std::filesystem::path out = given.has_filename() ? given : given.parent_path();
  ExportOptions options{out == kStandardStream ? nameForStdout(format) : out.filename().string()};
  options.width = arguments.integer("width", 1, limits::kPictureSide).value_or(0);
  options.square = arguments.has("square");
  options.asIs = arguments.has("as-is");
  options.preset = arguments.text("preset");
  options.folder = out.parent_path();
  if (const auto mapping = arguments.text("mapping")) options.mapping = readJsonFile(pathOf(*mapping));
  auto [map, files] = openMap(arguments.operands.front(), arguments, IfUnjudged::warn);
  showStep("Exporting the map");
  const Export result = exportSparingOtherMaps(map, format, options, files, arguments);
  if (given != out && result.files.front().name == options.fileName)
    refuse("--out {}: that is a folder, and this format is a file; add a name", inQuotes(given.string()));
  if (out == kStandardStream) {
    printExport(result, format);
  } else {
    reportExport(result, saveExport(result, out, arguments), arguments);
  }
  for (const std::string& note : result.notes) printNote("mapgen: note: " + note);
  for (const std::string& error : result.errors) printError(error);
  if (!result.errors.empty())
    printNote("mapgen: note: the export is complete all the same; --as-is skips this check");
  return result.errors.empty() ? Exit::done : Exit::ruleBroken;
}

}  // namespace

Command exportCommand() {
  return {
      .name = "export",
      .usage = "MAP --to FORMAT --out FILE [options]",
      .summary = "Write a stored map for a game, an editor or a data tool.",
      .mostOperands = 1,
      .groups =
          {{"Export",
            {{"to", joined(exportFormats(), "|"), "The format. Whatever it cannot hold is reported."},
             {"out", "FILE",
              "The file to write; .tmj or .tmx for Tiled. A tileset image or scale goes beside it. With -, "
              "stdout."},
             {"as-is", "", "Write the map unchanged, even where the game's own tables make it unfair."},
             {"preset", "NAME|FILE",
              "The tables of a modified game, to judge by in place of the game's own."},
             {"mapping", "FILE", "JSON that changes how our ids become the target's."},
             forceOption(),
             {"print-mapping", "", "Print the format's own mapping, and export nothing."},
             {"width", "PIXELS", "The width of a heightmap; 2048 by default."},
             {"square", "", "Make a heightmap as high as it is wide, as terrain engines want."}}},
           outsideFileOptions()},
      .examples = {"mapgen export maps/continents-42/map.json --to tiled --out world.tmj",
                   "mapgen export maps/freeciv-42/map.json --to freeciv --out world.sav",
                   "mapgen export --to wesnoth --print-mapping > my-codes.json"},
      .run = runExport};
}

}  // namespace mapgen::cli
