#include <algorithm>

#include "cli/arguments/shared_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/files/open_map.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "mapgen/io/png.hpp"
#include "mapgen/pipeline/any_map.hpp"
#include "pipeline/picture_file.hpp"
#include "render/layout/sheet.hpp"

namespace mapgen::cli {
namespace {

PictureFormat readPictureFormat(const Arguments& arguments, const std::filesystem::path& out) {
  const std::vector<std::string_view> names(kPictureFormatNames.begin(), kPictureFormatNames.end());
  const std::optional<int> given = arguments.choice("format", names);
  for (int index = 0; index < std::ssize(names); ++index) {
    if (extensionOf(out) != formatted(".{}", names[index])) continue;
    if (given && given != index)
      refuse("--format {} differs from the extension of {}; leave it out", names[*given],
             inQuotes(out.string()));
    return static_cast<PictureFormat>(index);
  }
  if (!given && out != kStandardStream && !isStream(out))
    refuse("--out {}: the name must end in .png, .svg or .html", inQuotes(out.string()));
  return static_cast<PictureFormat>(given.value_or(0));
}

std::string renderOneMap(const Arguments& arguments, PictureFormat format) {
  const PictureOptions options = readPictureOptions(arguments);
  auto [map, files] = openMap(arguments.operands.front(), arguments, IfUnjudged::warn);
  if (format == PictureFormat::png) warnOfUnshownLabels(map);
  showStep("Drawing the map");
  return drawPictureFile(map, format, options, files);
}

std::string renderContactSheet(const Arguments& arguments, PictureFormat format) {
  if (format != PictureFormat::png)
    refuse("--out: several maps make a contact sheet, whose name must end in .png");
  if (std::ranges::count(arguments.operands, kStandardStream) > 1)
    refuse("stdin holds one map; give - only once");
  const auto drawCell = [&](int index, const PictureOptions& options) {
    const std::string& path = arguments.operands[index];
    OpenedMap opened = openMap(path, arguments, IfUnjudged::warn);
    showStep(formatted("Drawing map {} of {}", index + 1, arguments.operands.size()));
    try {
      return sheetCell(opened.map, drawMap(opened.map, options, opened.files));
    } catch (const InputError& error) {
      refuse("{}: {}", nameOfOperand(path), error.what());
    }
  };
  return encodePng(
      drawSheet(static_cast<int>(arguments.operands.size()), readPictureOptions(arguments), drawCell));
}

Exit runRender(const Arguments& arguments) {
  const std::filesystem::path out = readOutFile(arguments, "map.png");
  const PictureFormat format = readPictureFormat(arguments, out);
  saveFile(out,
           arguments.operands.size() == 1 ? renderOneMap(arguments, format)
                                          : renderContactSheet(arguments, format),
           arguments);
  if (arguments.has("json")) {
    printJsonLine(Json::object({{"ok", true}, {"path", out.string()}, {"maps", arguments.operands.size()}}));
  } else if (out != kStandardStream) {
    printText("Wrote " + out.string());
  }
  return Exit::done;
}

}  // namespace

Command renderCommand() {
  return {.name = "render",
          .usage = "MAP... --out FILE [options]",
          .summary = "Draw a stored map as .png, .svg or .html. Several maps make a contact sheet.",
          .leastOperands = 1,
          .mostOperands = Command::kAnyNumber,
          .groups = {{"Output",
                      {{"out", "FILE", "The file to write; its extension picks the format. With -, stdout."},
                       {"format", "png|svg|html", "The format where --out has no extension; png by default."},
                       forceOption(),
                       jobsOption()}},
                     pictureOptions(),
                     outsideFileOptions()},
          .examples = {"mapgen render maps/continents-42/map.json --width 4000 --out poster.png",
                       "mapgen render maps/continents-42/map.json --layer rainfall --out rain.png",
                       "mapgen render maps/*/map.json --out sheet.png"},
          .run = runRender};
}

}  // namespace mapgen::cli
