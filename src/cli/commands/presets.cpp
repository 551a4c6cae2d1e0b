#include <algorithm>
#include <filesystem>
#include <optional>
#include <system_error>

#include "cli/arguments/shared_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/files/user_files.hpp"
#include "cli/generate/source.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "io/map_schema.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/choices.hpp"
#include "pipeline/preset_schema.hpp"
#include "preset/header.hpp"
#include "world/layout/followed.hpp"

namespace mapgen::cli {
namespace {

void printSettings(const Json& json, const Arguments& arguments) {
  if (arguments.has("json")) {
    printJsonLine(json);
  } else {
    printJsonDocument(json);
  }
}

void listPresets(bool asJson) {
  const Json summaries = presetSummaries();
  for (const JsonView& preset : JsonView(summaries).items()) {
    if (asJson) {
      printJsonLine(preset.json());
    } else {
      printText(formatted("{:<18} {:<8} {}", preset.at("name").text(), preset.at("kind").text(),
                          preset.at("description").text()));
    }
  }
}

/// The map that an operand names, unless it names a preset.
std::optional<Map> mapNamedBy(const std::string& operand) {
  std::error_code error;
  if (std::ranges::count(builtInPresets(), operand) > 0 ||
      !std::filesystem::is_regular_file(pathOf(operand), error))
    return std::nullopt;
  const Json document = parseJson(readOperand(operand), operand);
  if (document.find("layers") == nullptr) return std::nullopt;
  return mapFromJson(document);
}

Exit runPresets(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    listPresets(arguments.has("json"));
    return Exit::done;
  }
  if (const std::optional<Map> map = mapNamedBy(arguments.operands.front())) {
    const bool isWorld = map->kind == Kind::world;
    if (isWorld && map->details.find("layout") == nullptr) {
      printWarning(
          "this map records no layout, since it was imported, drawn from a picture, or made by an earlier "
          "release; its preset is printed as it is");
    }
    printSettings(isWorld ? world::presetWithLayoutOf(*map) : map->recipe.preset, arguments);
    return Exit::done;
  }
  Arguments naming;
  naming.add("preset", arguments.operands);
  printSettings(openSource(naming).generator->recipe(Seed()).preset, arguments);
  return Exit::done;
}

Exit runSchema(const Arguments& arguments) {
  std::vector<std::string_view> names(kKindNames.begin(), kKindNames.end());
  names.emplace_back("map");
  std::vector<Kind> kinds(kAllKinds.begin(), kAllKinds.end());
  for (const Json name : arguments.operands)
    kinds = {static_cast<Kind>(JsonView(name, "KIND").choice(names))};
  const bool ofMaps = !arguments.operands.empty() && arguments.operands.front() == names.back();
  printSettings(ofMaps ? mapSchema() : presetSchema(kinds), arguments);
  return Exit::done;
}

}  // namespace

Command presetsCommand() {
  Command command;
  command.name = "presets";
  command.usage = "[NAME|FILE|MAP]";
  command.summary =
      "List the built-in presets, or print one in full as JSON, or a map's with the layout that it got.";
  command.mostOperands = 1;
  command.examples = {"mapgen presets", "mapgen presets pangaea > my-preset.json",
                      "mapgen presets out/map.json > my-layout.json"};
  command.run = runPresets;
  return command;
}

Command schemaCommand() {
  Command command;
  command.name = "schema";
  command.usage = "[world|board|endless|map]";
  command.summary = "Print the JSON Schema of presets, of one kind's, or of map.json.";
  command.mostOperands = 1;
  command.examples = {"mapgen schema world > world.schema.json"};
  command.run = runSchema;
  return command;
}

}  // namespace mapgen::cli
