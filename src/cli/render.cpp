#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/png.hpp"
#include "pipeline/kind.hpp"
#include "render/page/page.hpp"
#include "render/sheet.hpp"

namespace mapgen::cli {
namespace {

/// The content of the file, in the format that its extension names.
std::string renderOneMap(const Arguments& arguments, const std::string& extension) {
  const std::string& path = arguments.operands.front();
  const PictureOptions options = readPictureOptions(arguments);
  const Map map = readMap(path);
  const KindInfo& info = infoOf(map.kind);
  info.checkPicture(options);
  refuseUnusedFiles(map.recipe, arguments);
  DiskFiles files = filesFor(map.recipe, path, arguments);
  if (extension == ".html") return drawPage(map, options);
  if (extension == ".png") return encodePng(info.draw(map, options, files));
  if (extension == ".svg" && info.drawSvg != nullptr) return info.drawSvg(map, options);
  refuse("--out: a map of kind \"{}\" cannot be drawn as {}; use .png", nameOf(map.kind), extension);
}

std::string renderContactSheet(const Arguments& arguments, const std::string& extension) {
  if (extension != ".png") refuse("--out: several maps make a contact sheet, whose name must end in .png");
  const auto drawCell = [&](int index, const PictureOptions& options) {
    const std::string& path = arguments.operands[index];
    const Map map = readMap(path);
    DiskFiles files = filesFor(map.recipe, path, arguments);
    try {
      infoOf(map.kind).checkPicture(options);
      return sheetCell(map, infoOf(map.kind).draw(map, options, files));
    } catch (const InputError& error) {
      refuse("{}: {}", path, error.what());
    }
  };
  return encodePng(
      drawSheet(static_cast<int>(arguments.operands.size()), readPictureOptions(arguments), drawCell));
}

Exit runRender(const Arguments& arguments) {
  const std::filesystem::path out = readOutFile(arguments, "map.png");
  const std::string extension = extensionOf(out);
  if (extension != ".png" && extension != ".svg" && extension != ".html")
    refuse("--out {}: the name must end in .png, .svg or .html", inQuotes(out.string()));
  saveFile(out, arguments.operands.size() == 1 ? renderOneMap(arguments, extension)
                                               : renderContactSheet(arguments, extension));
  if (arguments.has("json")) {
    printJsonLine(Json::object({{"ok", true}, {"path", out.string()}, {"maps", arguments.operands.size()}}));
  } else {
    printText("Wrote " + out.string());
  }
  return Exit::done;
}

}  // namespace

Command renderCommand() {
  Command command;
  command.name = "render";
  command.usage = "MAP... --out FILE [options]";
  command.summary = "Draw a stored map as .png, .svg or .html. Several maps make a contact sheet.";
  command.leastOperands = 1;
  command.mostOperands = Command::kAnyNumber;
  command.groups = {
      {"Output", {{"out", "FILE", "The file to write; its extension picks the format."}, jobsOption()}},
      pictureOptions(),
      outsideFileOptions()};
  command.examples = {"mapgen render maps/continents-42/map.json --width 4000 --out poster.png",
                      "mapgen render maps/continents-42/map.json --layer rainfall --out rain.png",
                      "mapgen render maps/*/map.json --out sheet.png"};
  command.run = runRender;
  return command;
}

}  // namespace mapgen::cli
