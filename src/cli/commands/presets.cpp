#include <filesystem>
#include <optional>
#include <system_error>

#include "cli/commands/commands.hpp"
#include "cli/files/user_files.hpp"
#include "cli/generate/source.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "io/files.hpp"
#include "io/map_parts.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/choices.hpp"
#include "world/layout/followed.hpp"

namespace mapgen::cli {
namespace {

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
  const std::string path = mapPathOf(operand);
  if (contains(builtInPresets(), operand) || !isFile(pathOf(path))) return std::nullopt;
  const Json document = parseJson(readOperand(path), path);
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
    return printJson(isWorld ? world::presetWithLayoutOf(*map) : map->recipe.preset, arguments);
  }
  return printJson(openSource({{{"preset", arguments.operands}}}).generator->recipe(Seed()).preset,
                   arguments);
}

Exit runSchema(const Arguments& arguments) {
  std::vector<std::string_view> names(kKindNames.begin(), kKindNames.end());
  names.emplace_back("map");
  std::vector<Kind> kinds(kAllKinds.begin(), kAllKinds.end());
  for (const Json name : arguments.operands)
    kinds = {static_cast<Kind>(JsonView(name, "KIND").choice(names))};
  const bool ofMaps = !arguments.operands.empty() && arguments.operands.front() == names.back();
  return printJson(ofMaps ? mapSchema() : presetSchema(kinds), arguments);
}

}  // namespace

Command presetsCommand() {
  return {
      .name = "presets",
      .usage = "[NAME|FILE|MAP]",
      .summary =
          "List the built-in presets, or print one in full as JSON, or a map's with the layout that it got.",
      .mostOperands = 1,
      .examples = {"mapgen presets", "mapgen presets pangaea > my-preset.json",
                   "mapgen presets out/map.json > my-layout.json"},
      .run = runPresets};
}

Command schemaCommand() {
  return {.name = "schema",
          .usage = "[world|board|endless|map]",
          .summary = "Print the JSON Schema of presets, of one kind's, or of map.json.",
          .mostOperands = 1,
          .examples = {"mapgen schema world > world.schema.json"},
          .run = runSchema};
}

}  // namespace mapgen::cli
