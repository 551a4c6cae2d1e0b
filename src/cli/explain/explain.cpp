#include "cli/explain/explain.hpp"

#include "cli/arguments/shared_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/files/open_map.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "geometry/coord_text.hpp"
#include "mapgen/io/png.hpp"
#include "render/layers/explain_picture.hpp"

namespace mapgen::cli {
namespace {

int readStartIndex(const std::string& text, const Map& map) {
  if (map.starts.empty()) refuse("--start: this map has no starts; ask about a tile with --tile X,Y");
  const std::optional<int> number = parseInteger<int>(text);
  if (!number || *number < 1 || *number > static_cast<int>(map.starts.size())) {
    refuse("--start {}: starts are numbered from 1 to {}, as in the pictures", inQuotes(text),
           map.starts.size());
  }
  return *number - 1;
}

TileId readTile(const std::string& text, const Map& map) {
  const std::optional<Coord> at = parseCoord(text);
  if (!at) refuse("--tile {}: expected a column and a row, such as 12,20", inQuotes(text));
  const Coord first = map.origin;
  const Coord last{first.x + (map.grid.width() - 1), first.y + (map.grid.height() - 1)};
  if (at->x < first.x || at->x > last.x || at->y < first.y || at->y > last.y) {
    refuse("--tile {}: outside the map, whose tiles run from {},{} to {},{}", inQuotes(text), first.x,
           first.y, last.x, last.y);
  }
  return map.grid.at({at->x - first.x, at->y - first.y});
}

std::string saveStartPicture(const Map& map, int start, const Arguments& arguments) {
  const std::filesystem::path out = readOutFile(arguments, "start.png");
  const std::string extension = extensionOf(out);
  if (extension != ".png" && extension != ".svg")
    refuse("--out {}: the name must end in .png or .svg", inQuotes(out.string()));
  const int width = readPictureOptions(arguments).width;
  if (extension == ".png") warnOfUnshownLabels(map);
  const FramedPicture picture = explanationPicture(map, start, width);
  saveFile(out, extension == ".png" ? encodePng(picture.image()) : picture.svg(), arguments);
  return out.string();
}

Exit runExplain(const Arguments& arguments) {
  arguments.refuseTogether("start", "tile", "one thing is explained at a time");
  arguments.refuseTogether("out", "tile", "only a start has a picture");
  const auto startText = arguments.text("start");
  const auto tileText = arguments.text("tile");
  if (!startText && !tileText) refuse("say what to explain: --start N or --tile X,Y");
  if (arguments.has("width") && !arguments.has("out")) refuse("--width sizes a picture; add --out start.png");
  const Map map = openMap(arguments.operands.front(), arguments).map;
  Explanation explanation;
  if (tileText) explanation = explainTile(map, readTile(*tileText, map));
  if (startText) {
    const int start = readStartIndex(*startText, map);
    explanation = explainStart(map, start);
    if (arguments.has("out")) {
      const std::string path = saveStartPicture(map, start, arguments);
      explanation.text += "Wrote " + path;
      explanation.json.set("path", path);
    }
  }
  if (arguments.has("json")) {
    printJsonLine(explanation.json);
  } else {
    printText(explanation.text);
  }
  return Exit::done;
}

}  // namespace

Command explainCommand() {
  return {.name = "explain",
          .usage = "MAP (--start N | --tile X,Y) [options]",
          .summary = "Show the arithmetic behind a start or a tile.",
          .leastOperands = 1,
          .mostOperands = 1,
          .groups = {{"What to explain",
                      {{"start", "N", "List every tile that counts for a start. Starts are numbered from 1."},
                       {"tile", "X,Y", "Say what is on a tile, its rule, and who gains from it."},
                       {"out", "FILE", "With --start, also outline those tiles in a .png or .svg."},
                       forceOption(),
                       {"width", "PIXELS", "The width of that picture."}}},
                     outsideFileOptions()},
          .examples = {"mapgen explain maps/continents-42/map.json --start 1 --out start.png",
                       "mapgen explain maps/continents-42/map.json --tile 12,20"},
          .run = runExplain};
}

}  // namespace mapgen::cli
