#include "render/board/panel.hpp"

#include <algorithm>
#include <cmath>

#include "board/summary.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "render/board/tiles.hpp"
#include "render/palette.hpp"

namespace mapgen {
namespace {

constexpr Colour kTickGreen = rgb(0x23733f);
constexpr Colour kHairline = rgb(0xcfc9ba);
constexpr double kPanelText = 15;
constexpr double kPanelLine = 25;
constexpr std::size_t kMostWrappedLines = 6;
/// A damaged file may hold any number of types or rules; a generated board has fewer than this.
constexpr std::size_t kMostPanelRows = 64;

std::vector<std::string> wrappedLines(std::string_view text, const TextStyle& style, double width) {
  std::vector<std::string> lines{""};
  for (const std::string_view word : split(text, ' ')) {
    const std::string longer =
        lines.back().empty() ? std::string(word) : lines.back() + ' ' + std::string(word);
    if (lines.back().empty() || textWidth(longer, style) <= width) {
      lines.back() = longer;
    } else if (lines.size() == kMostWrappedLines) {
      lines.back() = longer;
      break;
    } else {
      lines.emplace_back(word);
    }
  }
  for (std::string& line : lines) line = fitText(line, style, width);
  return lines;
}

class BoardPanel {
 public:
  BoardPanel(Painter* painter, const Map& map, Rect column, bool colour)
      : painter_(painter), map_(map), column_(column), colour_(colour), y_(column.y) {}

  double draw() {
    if (!map_.report.rules.empty()) drawBoxList();
    drawCapitals();
    drawRules("Hard rules", "", true);
    drawRules("Scores", "penalties: lower is better", false);
    return y_;
  }

 private:
  Colour alarm() const { return colour_ ? kAlarm : kInk; }
  void write(double x, std::string_view text, const TextStyle& style) const {
    if (painter_ != nullptr) painter_->text({x, y_}, text, style);
  }
  /// A score is a rule that has a metric of its name.
  bool isScore(const RuleResult& rule) const { return !rule.hard && map_.report.metric(lowerCase(rule.id)); }

  void drawHeading(std::string_view title, std::string_view note) {
    y_ += y_ == column_.y ? 8 : 20;
    write(column_.x, title, {18, kInk, Align::left, true});
    write(column_.right(), note, {13, kFaintInk, Align::right});
    if (painter_ != nullptr)
      painter_->rectangle({column_.x, std::round(y_ + 15), column_.width, 1}, kHairline);
    y_ += 35;
  }

  void drawBoxList() {
    std::vector<board::BoxItem> items = board::tilesToTake(map_);
    items.resize(std::min(items.size(), kMostPanelRows));
    int total = 0;
    for (const board::BoxItem& item : items) total += item.count;
    drawHeading("Take from the box", formatted("{} tiles", total));
    const std::size_t rows = (items.size() + 1) / 2;
    const double top = y_ + 4;
    for (std::size_t index = 0; index < items.size() && painter_ != nullptr; ++index) {
      const LegendEntry& tile = *items[index].tile;
      const double x = column_.x + (index < rows ? 0 : column_.width / 2);
      y_ = top + 37.0 * static_cast<double>(index % rows);
      drawBoardTile(*painter_, map_.grid, colour_ ? tile : withoutColour(tile), {x + 15, y_}, 30);
      write(x + 62, std::to_string(items[index].count), {17, kInk, Align::right, true});
      const TextStyle name{kPanelText + 1, kInk};
      write(x + 71, fitText(tile.name, name, column_.width / 2 - 78), name);
    }
    y_ = top + 37.0 * static_cast<double>(rows) - 6;
  }

  /// A dot on a line, with the mean in the middle.
  void drawGauge(double difference, double widest, Colour colour) const {
    if (painter_ == nullptr) return;
    const double half = 52;
    const double middle = column_.right() - half - 62;
    painter_->line({middle - half, y_}, {middle + half, y_}, {kHairline, 2});
    painter_->line({middle, y_ - 6}, {middle, y_ + 6}, {kFaintInk, 1});
    painter_->circle({middle + half * difference / widest, y_}, 4.5, colour);
  }

  void drawCapitals() {
    double widest = 0.4;
    for (const Start& capital : map_.starts)
      widest = std::max(widest, std::abs(differenceOf(capital).value_or(0)));
    const bool valued = !map_.starts.empty() && differenceOf(map_.starts.front());
    drawHeading("Capitals", valued ? "value minus the mean" : "in reading order");
    int number = 0;
    for (const Start& capital : map_.starts) {
      const Colour ink = trails(capital) ? alarm() : kInk;
      write(column_.x + 15, std::to_string(++number), {kPanelText, ink, Align::centre, true});
      write(column_.x + 34, formatted("at {},{}", capital.at.x, capital.at.y), {kPanelText, ink});
      write(column_.x + 104, formatted("room {:.1f}", capital.room), {kPanelText, ink});
      if (const std::optional<double> difference = differenceOf(capital)) {
        write(column_.x + 198, formatted("value {:.2f}", capital.value), {kPanelText, ink});
        drawGauge(*difference, widest, ink);
        write(column_.right(), board::differenceLabel(*difference), {kPanelText, ink, Align::right, true});
      }
      y_ += kPanelLine;
    }
    if (!valued) return;
    const bool balanced = map_.report.balanced;
    const Json* fairness = map_.recipe.preset.find("fairness");
    const Json* tolerance = fairness != nullptr ? fairness->find("tolerance") : nullptr;
    const std::string bound = tolerance != nullptr && tolerance->as<double>() != nullptr
                                  ? formatted("±{}", *tolerance->as<double>())
                                  : "the tolerance";
    drawMark(balanced, true);
    write(column_.x + 34,
          balanced ? "Balanced: all are within " + bound : "Not balanced: not all are within " + bound,
          {kPanelText, balanced ? kInk : alarm(), Align::left, true});
    y_ += kPanelLine;
  }

  void drawMark(bool ok, bool serious) const {
    if (painter_ == nullptr) return;
    const Vec2 at{column_.x + 15, y_};
    if (ok) {
      painter_->polyline({at + Vec2{-6, 0}, at + Vec2{-2, 4.5}, at + Vec2{6, -5}},
                         {colour_ ? kTickGreen : kInk, 2.6});
    } else if (serious) {
      for (const double side : {-5.0, 5.0})
        painter_->line(at + Vec2{side, -5}, at + Vec2{-side, 5}, {alarm(), 2.8});
    } else {
      painter_->ring(at, 4, {kFaintInk, 1.3});
    }
  }

  void drawRules(std::string_view title, std::string_view note, bool hard) {
    std::size_t drawn = 0;
    for (const RuleResult& rule : map_.report.rules) {
      if (!(hard ? rule.hard : isScore(rule)) || drawn == kMostPanelRows) continue;
      if (drawn++ == 0) drawHeading(title, note);
      const TextStyle words{kPanelText, rule.hard && !rule.ok ? alarm() : kInk};
      const TextStyle id{kPanelText, words.colour, Align::left, true};
      drawMark(rule.ok, rule.hard);
      write(column_.x + 34, fitText(rule.id, id, 30), id);
      for (const std::string& line : wrappedLines(rule.detail, words, column_.width - 66)) {
        write(column_.x + 66, line, words);
        y_ += 20;
      }
      y_ += kPanelLine - 20;
    }
  }

  Painter* painter_;
  const Map& map_;
  Rect column_;
  bool colour_;
  double y_;
};

}  // namespace

double drawBoardPanel(Painter* painter, const Map& map, Rect column, bool colour) {
  return BoardPanel(painter, map, column, colour).draw();
}

}  // namespace mapgen
