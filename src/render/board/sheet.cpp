#include "render/board/sheet.hpp"

#include <array>
#include <cmath>

#include "board/summary.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "map/imported.hpp"
#include "render/board/pieces.hpp"
#include "render/board/tiles.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/canvas/shifted_painter.hpp"
#include "render/canvas/svg_painter.hpp"
#include "render/layers/layer_picture.hpp"
#include "render/layout/frame.hpp"

namespace mapgen {
namespace {

/// In fewer pixels the report cannot be read, so the board has the picture to itself, as on contact sheets.
constexpr int kLeastSheetWidth = 600;

// The sheet is laid out at this size, and then scaled.
constexpr double kSheetWidth = 1600;
constexpr double kSheetHeight = 1131;
constexpr double kSheetMillimetres = 297;
constexpr double kSheetMargin = 56;
constexpr double kSheetBodyTop = 142;
constexpr Rect kPanelColumn{1074, kSheetBodyTop, kSheetWidth - kSheetMargin - 1074, 0};

struct BoardSheet {
  const Map& map;
  std::string title;
  bool colour = true;
  bool showsDraft = false;  ///< it tells the players where to settle, so it is only drawn on request
  double height = std::max(kSheetHeight,
                           drawBoardPanel(nullptr, map, kPanelColumn, true, showsDraft) + kSheetMargin - 24);

  Colour paper() const { return colour ? kPaper : kWhite; }

  void drawHeader(Painter& painter) const {
    const double right = kSheetWidth - kSheetMargin;
    const TextStyle large{36, kInk, Align::left, true};
    const TextStyle facts{18, kFaintInk};
    const TextStyle seed{22, kInk, Align::right, true};
    const std::string heading = fitText(title, large, 620);
    const std::string seedText =
        fitText(isImported(map) ? "Imported" : "Seed " + map.recipe.seed.text(), seed, 400);
    const double factsLeft = kSheetMargin + textWidth(heading, large) + 26;
    painter.text({kSheetMargin, 72}, heading, large);
    painter.text(
        {factsLeft, 78.5},
        fitText(board::describeBoard(map), facts, right - textWidth(seedText, seed) - 26 - factsLeft), facts);
    painter.text({right, 77}, seedText, seed);
    painter.rectangle({kSheetMargin, 104, right - kSheetMargin, 3}, kInk);
    painter.rectangle({kSheetMargin, 110, right - kSheetMargin, 1}, kInk);
  }

  void drawBoardIn(Painter& painter, Rect area) const {
    const View view = drawBoardTiles(painter, map, area, {.colour = colour});
    if (showsDraft) drawDraftPicks(painter, map, view, colour);
  }

  void draw(Painter& target, double scale) const {
    ShiftedPainter painter(target, {}, scale);
    drawHeader(painter);
    const Rect area{kSheetMargin, kSheetBodyTop - 8, kPanelColumn.x - kSheetMargin - 28,
                    height - kSheetBodyTop - 36};
    drawBoardIn(painter, area);
    drawBoardPanel(&painter, map, kPanelColumn, colour, showsDraft);
  }

  Image image(int width) const {
    const double scale = width == 0 ? 1 : width / kSheetWidth;
    checkPictureSize(kSheetWidth * scale, height * scale);
    Image picture(width == 0 ? static_cast<int>(kSheetWidth) : width,
                  static_cast<int>(std::ceil(height * scale)), paper());
    RasterPainter painter(picture);
    draw(painter, scale);
    return picture;
  }

  Image thumbnail(int width) const {
    Image picture(width, width * 7 / 8, paper());
    RasterPainter painter(picture);
    drawBoardIn(painter, Rect{0, 0, 1.0 * width, 1.0 * picture.height}.grown(-0.02 * width));
    return picture;
  }

  std::string svg(int width) const {
    const double scale = width == 0 ? 1 : width / kSheetWidth;
    SvgPainter painter(kSheetWidth * scale, height * scale);
    painter.rectangle({0, 0, kSheetWidth * scale, height * scale}, paper());
    draw(painter, scale);
    return painter.document(title, width == 0 ? kSheetMillimetres / kSheetWidth : 0);
  }
};

BoardSheet finishedSheet(const Map& map, const PictureOptions& options) {
  if (options.style == "draft" && board::draftOf(map).empty())
    refuse("--style draft: this game has no opening draft; use the style colour or print");
  const std::optional<JsonView> title = JsonView(map.recipe.preset).find("title");
  return {map, title && !title->text().empty() ? title->text() : titleOf(map.presetName()),
          options.style != "print", options.style == "draft"};
}

}  // namespace

void checkBoardPicture(const PictureOptions& options) {
  checkLayerPicture(options);
  if (options.crop) refuse("--crop: a board is drawn whole; leave it out");
  if (options.night) refuse("--night is for worlds; leave it out for a board");
  if (!options.starts && options.layer.empty())
    refuse("--no-starts: a board's capitals are tiles, and cannot be hidden; leave it out");
  checkStyle(options, "boards", {"colour", "print", "draft"});
}

Image drawBoard(const Map& map, const PictureOptions& options) {
  checkBoardPicture(options);
  if (!options.layer.empty()) return layerPicture(map, options).image();
  const BoardSheet sheet = finishedSheet(map, options);
  return options.width > 0 && options.width < kLeastSheetWidth ? sheet.thumbnail(options.width)
                                                               : sheet.image(options.width);
}

std::string drawBoardSvg(const Map& map, const PictureOptions& options) {
  checkBoardPicture(options);
  checkSvgSize(map.grid);
  return options.layer.empty() ? finishedSheet(map, options).svg(options.width)
                               : layerPicture(map, options).svg();
}

Image drawBoardStage(const Map& map, BoardStage stage) {
  constexpr std::array<const char*, 3> kTitles{"1 Shape", "2 Tiles, as dealt", "3 Fairness"};
  return BoardSheet{map, kTitles[static_cast<int>(stage)]}.image(0);
}

}  // namespace mapgen
