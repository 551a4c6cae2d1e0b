
#include <algorithm>
#include <cmath>

#include "board/rule.hpp"
#include "board/summary.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "render/board/pieces.hpp"
#include "render/board/tiles.hpp"
#include "render/canvas/palette.hpp"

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

  double draw(bool showsDraft) {
    if (!map_.report.rules.empty()) drawBoxList();
    drawTileString();
    drawCapitals();
    if (showsDraft) drawSeats();
    drawRules("Hard rules", "", board::Tier::hard);
    drawRules("Goals", "", board::Tier::goal);
    drawRules("Scores", "penalties: lower is better", board::Tier::score);
    return y_;
  }

 private:
  Colour alarm() const { return colour_ ? kAlarm : kInk; }
  void write(double x, std::string_view text, const TextStyle& style) const {
    if (painter_ != nullptr) painter_->text({x, y_}, text, style);
  }
  void writeWrapped(double x, std::string_view text, const TextStyle& style) {
    for (const std::string& line : wrappedLines(text, style, column_.right() - x)) {
      write(x, line, style);
      y_ += 20;
    }
    y_ += kPanelLine - 20;
  }
  /// Nothing for the balance, which has no metric of its name and stands with the capitals.
  std::optional<board::Tier> tierOf(const RuleResult& rule) const {
    if (rule.hard) return board::Tier::hard;
    if (!map_.report.metric(lowerCase(rule.id))) return std::nullopt;
    return board::isScore(map_.report, rule) ? board::Tier::score : board::Tier::goal;
  }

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
    int total = 0;
    for (const board::BoxItem& item : items) total += item.count;
    drawHeading("Take from the box", formatted("{} tiles", total));
    std::erase_if(items, [](const board::BoxItem& item) { return board::isNumbered(*item.tile); });
    const std::size_t tiles = items.size();
    append(items, board::borderToTake(map_));
    items.resize(std::min(items.size(), kMostPanelRows));
    const std::size_t rows = (items.size() + 1) / 2;
    const double top = y_ + 4;
    for (std::size_t index = 0; index < items.size() && painter_ != nullptr; ++index) {
      const LegendEntry& tile = *items[index].tile;
      const double x = column_.x + (index < rows ? 0 : column_.width / 2);
      y_ = top + 37.0 * static_cast<double>(index % rows);
      LegendEntry shown = colour_ ? tile : withoutColour(tile);
      if (index < tiles) {
        drawBoardTile(*painter_, icons_, map_.grid, shown, {x + 15, y_}, 30);
      } else {
        shown.properties.erase("label");
        drawBorderPiece(*painter_, icons_, shown, {x + 15, y_}, 16);
      }
      write(x + 62, std::to_string(items[index].count), {17, kInk, Align::right, true});
      const TextStyle name{kPanelText + 1, kInk};
      write(x + 71, fitText(tile.name, name, column_.width / 2 - 78), name);
    }
    y_ = top + 37.0 * static_cast<double>(rows) - 6;
    for (const auto& [group, ids] : board::numberedTiles(map_)) {
      const TextStyle name{kPanelText, kInk, Align::left, true};
      write(column_.x, fitText(group, name, 66), name);
      writeWrapped(column_.x + 71, ids, {kPanelText, kInk});
    }
    drawKey();
  }

  /// What the letters on the tiles stand for.
  void drawKey() {
    std::vector<std::string> parts;
    for (const auto& [list, letter] : {std::pair{"values", "label"}, {"links", "symbol"}}) {
      for (const JsonView& row : JsonView(map_.details).itemsAt(list)) {
        const std::string text = row.at(letter).text();
        if (!text.empty()) parts.push_back(formatted("{}: {}", text, lowerCase(row.at("name").text())));
      }
    }
    if (!parts.empty()) writeWrapped(column_.x, joined(parts, " · "), {13, kFaintInk});
  }

  void drawTileString() {
    const std::optional<JsonView> text = JsonView(map_.details).find("tile_string");
    if (!text) return;
    drawHeading("Tile string", "ring by ring, clockwise from the north");
    writeWrapped(column_.x, text->text(), {kPanelText, kInk});
  }

  void drawSeats() {
    const std::vector<board::Seat> seats = board::seatsOf(map_);
    if (seats.empty()) return;
    drawHeading("Opening draft", "each seat takes its best corner left");
    const std::size_t rows = (seats.size() + 1) / 2;
    const double top = y_ + 2;
    for (std::size_t index = 0; index < seats.size() && painter_ != nullptr; ++index) {
      const double x = column_.x + (index < rows ? 0 : column_.width / 2);
      y_ = top + 30.0 * static_cast<double>(index % rows);
      for (const bool first : {true, false})
        drawSeatMarker(*painter_, static_cast<int>(index) + 1, first, {x + (first ? 13 : 40), y_}, 10.5,
                       colour_);
      const TextStyle sum{kPanelText, kInk, Align::right};
      write(x + 150, fitText(seats[index].picks + " =", sum, 92), sum);
      write(x + 157, formatted("{:.6g}", seats[index].total), {kPanelText, kInk, Align::left, true});
    }
    y_ = top + 30.0 * static_cast<double>(rows) - 2;
    writeWrapped(column_.x, "A filled marker is a seat's first pick.", {13, kFaintInk});
  }

  /// A column for each of the capitals' figures, as many as fit.
  void drawFigures(const Table<double>& figures, bool names, Colour ink) const {
    constexpr std::size_t kMostFigures = 5;
    const std::size_t count = std::min(figures.size(), kMostFigures);
    for (std::size_t index = 0; index < count; ++index) {
      const TextStyle style{names ? 11.5 : kPanelText, ink, Align::right};
      const std::string text = names ? figures[index].first : formatted("{:.2f}", figures[index].second);
      write(column_.right() - 94.0 * static_cast<double>(count - 1 - index), fitText(text, style, 88), style);
    }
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
    if (map_.starts.empty()) return;
    double widest = 0.4;
    for (const Start& capital : map_.starts)
      widest = std::max(widest, std::abs(differenceOf(capital).value_or(0)));
    const bool valued = differenceOf(map_.starts.front()).has_value();
    const auto figuresOf = [&](const Start& capital) {
      return valued ? Table<double>() : board::figuresOf(map_, capital);
    };
    const bool figured = !figuresOf(map_.starts.front()).empty();
    // Another name may have any plural, so it stands as it is.
    const std::string name = board::capitalName(map_);
    drawHeading(fitText(name == "Capital" ? "Capitals" : name, {18, kInk, Align::left, true}, 280),
                valued    ? "value minus the mean"
                : figured ? "what each can count on"
                          : "");
    if (figured) {
      drawFigures(figuresOf(map_.starts.front()), true, kFaintInk);
      y_ += kPanelLine - 3;
    }
    int number = 0;
    for (const Start& capital : map_.starts) {
      const Colour ink = trails(capital) ? alarm() : kInk;
      write(column_.x + 15, std::to_string(++number), {kPanelText, ink, Align::centre, true});
      if (!figured)
        write(column_.x + 34, formatted("at {},{}", capital.at.x, capital.at.y), {kPanelText, ink});
      drawFigures(figuresOf(capital), false, ink);
      if (!figured) write(column_.x + 104, formatted("room {:.1f}", capital.room), {kPanelText, ink});
      if (const std::optional<double> difference = differenceOf(capital)) {
        write(column_.x + 198, formatted("value {:.2f}", roundTo(capital.value, 2)), {kPanelText, ink});
        drawGauge(*difference, widest, ink);
        write(column_.right(), board::differenceLabel(*difference), {kPanelText, ink, Align::right, true});
      }
      y_ += kPanelLine;
    }
    if (!valued) return;
    const bool balanced = std::ranges::all_of(
        map_.report.rules, [&](const RuleResult& rule) { return rule.ok || tierOf(rule); });
    const std::optional<double> tolerance = valueAt<double>(map_.recipe.preset, "fairness", "tolerance");
    const std::string bound = tolerance ? formatted("±{}", *tolerance) : "the tolerance";
    drawMark(balanced, true);
    write(column_.x + 34,
          (balanced ? "Balanced: all are within " : "Not balanced: not all are within ") + bound,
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

  /// Ids such as H3 are printed, since messages cite them. Longer ones would only repeat the words.
  void drawRules(std::string_view title, std::string_view note, board::Tier tier) {
    const std::vector<RuleResult>& rules = map_.report.rules;
    const bool shortIds = std::ranges::all_of(rules, [&](const RuleResult& rule) {
      return !tierOf(rule) || textWidth(rule.id, {kPanelText, kInk, Align::left, true}) <= 30;
    });
    const bool serious = tier != board::Tier::score;
    std::size_t drawn = 0;
    for (const RuleResult& rule : rules) {
      if (tierOf(rule) != tier || drawn == kMostPanelRows) continue;
      if (drawn++ == 0) drawHeading(title, note);
      const TextStyle words{kPanelText, serious && !rule.ok ? alarm() : kInk};
      drawMark(rule.ok, serious);
      if (shortIds) write(column_.x + 34, rule.id, {kPanelText, words.colour, Align::left, true});
      writeWrapped(column_.x + (shortIds ? 66 : 34), rule.detail, words);
    }
  }

  Painter* painter_;
  const Map& map_;
  IconSet icons_{map_.recipe.preset};
  Rect column_;
  bool colour_;
  double y_;
};

}  // namespace

double drawBoardPanel(Painter* painter, const Map& map, Rect column, bool colour, bool showsDraft) {
  return BoardPanel(painter, map, column, colour).draw(showsDraft);
}

}  // namespace mapgen
