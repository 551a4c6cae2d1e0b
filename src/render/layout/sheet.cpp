#include "render/layout/sheet.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/math.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/layout/frame.hpp"

namespace mapgen {
namespace {

struct SheetLayout {
  int width = 0;
  int columns = 1;
  int gap = 0;
  int cellWidth = 0;
  double unit = 1;  ///< the size of lettering

  int labelHeight() const { return roundToInt(54 * unit); }
};

SheetLayout planSheet(int count, int width) {
  checkPictureWidth(width);
  if (count < 1) refuse("a contact sheet needs at least one map");
  SheetLayout layout;
  while (layout.columns * layout.columns < count) ++layout.columns;
  layout.width = width != 0 ? width : std::clamp(layout.columns * 660, kDefaultPictureWidth, 6400);
  layout.gap = std::max(layout.width / layout.columns / 36, 2);
  layout.cellWidth = (layout.width - layout.gap) / layout.columns - layout.gap;
  if (layout.cellWidth < kLeastPictureWidth) {
    refuse("{} maps do not fit on a sheet {} pixels wide; give a larger --width or fewer maps", count,
           layout.width);
  }
  layout.unit = std::min(layout.cellWidth / 420.0, std::sqrt(layout.cellWidth / 600.0));
  return layout;
}

void drawSheetLabel(Painter& painter, const SheetCell& cell, int number, Vec2 corner,
                    const SheetLayout& layout) {
  const double unit = layout.unit;
  const TextStyle title{19 * unit, kInk, Align::left, true};
  const std::string heading = fitText(formatted("{}.  {}", number, cell.title), title, layout.cellWidth);
  painter.text(corner + Vec2{0, 18 * unit}, heading, title);
  const TextStyle origin{14 * unit, kFaintInk, Align::right};
  painter.text(corner + Vec2{1.0 * layout.cellWidth, 19 * unit},
               fitText(cell.origin, origin, layout.cellWidth - textWidth(heading, title) - 16 * unit),
               origin);
  const TextStyle fairness{15 * unit, cell.fair ? kInk : kAlarm};
  painter.text(corner + Vec2{0, 41 * unit}, fitText(cell.fairness, fairness, layout.cellWidth), fairness);
}

/// The broken rules, or else the missed goals, with the figures of the first as far as the label has room.
std::string describeFailures(const Report& report) {
  std::vector<std::string> names;
  std::string figures;
  for (const RuleResult& rule : report.rules) {
    if (rule.ok || rule.hard == report.ok) continue;
    if (names.empty()) figures = rule.detail;
    names.push_back(rule.id);
  }
  if (names.empty()) return report.ok ? "Not balanced" : "Breaks a rule";
  return formatted("{} {}: {}", report.ok ? "Misses" : "Breaks", joined(names), figures);
}

}  // namespace

SheetCell sheetCell(const Map& map, Image picture) {
  const Report& report = map.report;
  std::vector<std::string> facts;
  const bool fair = report.ok && report.balanced;
  if (!fair) facts.push_back(describeFailures(report));
  // Beside a failure, figures that pass would only mislead.
  if (fair && !map.starts.empty()) {
    facts.emplace_back("Balanced");
    for (const std::string_view measure : {"value", "room"}) {
      if (const std::optional<double> spread = report.metric(formatted("{}_spread", measure)))
        facts.push_back(formatted("{} spread {:.1f}%", measure, *spread * 100));
    }
  }
  std::string origin = formatted("{} · {}×{}", map.presetName(), map.grid.width(), map.grid.height());
  if (map.starts.size() > 1) origin += formatted(" · {} players", map.starts.size());
  const std::optional<std::string> file = valueAt<std::string>(map.details, "imported", "file");
  return {std::move(picture), file.value_or("Seed " + map.recipe.seed.text()), std::move(origin),
          joined(facts, " · "), fair};
}

Image drawSheet(int count, const PictureOptions& options,
                const std::function<SheetCell(int index, const PictureOptions&)>& cell) {
  const SheetLayout layout = planSheet(count, options.width);
  PictureOptions each = options;
  each.width = layout.cellWidth;
  each.jobs = 1;

  // The size is checked after every row, so that a sheet that is too large is refused early.
  std::vector<SheetCell> cells(count);
  std::vector<int> rowTops{layout.gap};
  for (int first = 0; first < count; first += layout.columns) {
    const int inRow = std::min(layout.columns, count - first);
    parallelFor(inRow, options.jobs, [&](int column) { cells[first + column] = cell(first + column, each); });
    int tallest = 0;
    for (int column = 0; column < inRow; ++column)
      tallest = std::max(tallest, cells[first + column].picture.height);
    rowTops.push_back(rowTops.back() + tallest + layout.labelHeight() + layout.gap);
    checkPictureSize(layout.width, rowTops.back());
  }

  Image sheet(layout.width, rowTops.back(), kPaper);
  RasterPainter painter(sheet);
  for (int index = 0; index < count; ++index) {
    const Image& picture = cells[index].picture;
    const int left = layout.gap + index % layout.columns * (layout.cellWidth + layout.gap);
    const int top = rowTops[index / layout.columns];
    painter.paste(picture, left + (layout.cellWidth - picture.width) / 2, top);
    drawSheetLabel(painter, cells[index], index + 1, {1.0 * left, 1.0 * top + picture.height}, layout);
  }
  return sheet;
}

}  // namespace mapgen
