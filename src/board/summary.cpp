#include "board/summary.hpp"

#include <algorithm>
#include <cmath>

#include "board/board.hpp"
#include "board/settings.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "geometry/coord_text.hpp"
#include "map/imported.hpp"

namespace mapgen::board {
namespace {

constexpr std::size_t kLineLength = 100;

std::size_t lettersIn(std::string_view text) {
  std::size_t letters = 0;
  for (std::size_t position = 0; position < text.size(); ++letters) nextCodePoint(text, position);
  return letters;
}

Board outlineOf(const Map& map) { return {map.grid, map.layer("tile").values}; }

/// Joins entries with commas into indented lines.
std::string listed(const std::vector<std::string>& entries) {
  std::vector<std::string> lines{" "};
  for (const std::string& entry : entries) {
    if (lettersIn(lines.back() + entry) + 2 > kLineLength) lines.emplace_back(" ");
    lines.back() += formatted(" {},", entry);
  }
  lines.back().pop_back();
  return joined(lines, "\n");
}

std::string boxList(const Map& map) {
  std::vector<std::string> entries;
  for (const BoxItem& item : tilesToTake(map)) {
    if (!isNumbered(*item.tile)) entries.push_back(formatted("{} {}", item.count, item.tile->name));
  }
  std::string text = listed(entries);
  for (const auto& [group, ids] : numberedTiles(map)) text += formatted("\n  {}: {}", group, ids);
  return text;
}

PerTile<std::string> namesOnFields(const Map& map) {
  const Layer& layer = map.layer("tile");
  const Layer* numbers = map.findLayer("number");
  PerTile<std::string> names(map.grid.tileCount());
  for (const TileId hole : findHoles(outlineOf(map)).places) names[hole] = "(hole)";
  for (const TileId tile : map.grid.tiles()) {
    if (const LegendEntry* entry = layer.entry(tile))
      names[tile] = isNumbered(*entry) ? printedId(entry->id) : entry->name;
    if (numbers != nullptr && numbers->values[tile] != 0)
      names[tile] += formatted(" {}", numbers->values[tile]);
  }
  for (const JsonView& lane : JsonView(map.details).itemsAt("lanes"))
    names[fieldNamedBy(map.grid, lane)] += std::to_string(lane.at("turns").integer());
  for (std::size_t start = 0; start < map.starts.size(); ++start) {
    names[map.grid.at(map.starts[start].at)] += formatted(" {}", start + 1);
  }
  return names;
}

/// Names stand where their tiles do: half a name to the right in odd rows of hexes, and on a line of their
/// own in odd columns of flat-top ones.
std::string rowByRow(const Map& map) {
  const PerTile<std::string> names = namesOnFields(map);
  const int linesInRow = map.grid.shape() == Shape::hexFlat ? 2 : 1;
  std::size_t column = 0;
  for (const std::string& name : names) column = std::max(column, (lettersIn(name) + 2) / 2 * 2);
  std::string text;
  for (int line = 0; line < map.grid.height() * linesInRow; ++line) {
    const int y = line / linesInRow;
    std::string row = line % linesInRow == 0 ? formatted("  row {:<3}", y) : formatted("{:9}", "");
    if (map.grid.shape() == Shape::hex && y % 2 == 1) row.append(column / 2, ' ');
    for (int x = 0; x < map.grid.width(); ++x)
      row +=
          formatted("{:^{}}", x % linesInRow == line % linesInRow ? names[map.grid.at({x, y})] : "", column);
    text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string borderList(const Map& map) {
  const std::span<const std::string_view> sides = compassOf(map.grid);
  std::vector<std::string> entries;
  for (const BorderSite& site : borderOf(map))
    entries.push_back(formatted("{} {} of {},{}", site.type->name, sides[site.side], site.at.x, site.at.y));
  return entries.empty() ? "" : formatted("Around the edge, clockwise:\n{}\n\n", listed(entries));
}

/// What each player gets: from the draft, or by the figures of the capitals.
std::string playerLines(const Map& map) {
  std::string text;
  int number = 0;
  for (const Seat& seat : seatsOf(map))
    text += formatted("Seat {} can open on corners worth {} = {:.10g}\n", ++number, seat.picks, seat.total);
  number = 0;
  for (const Start& capital : map.starts) {
    std::vector<std::string> parts;
    for (const auto& [name, figure] : figuresOf(map, capital))
      parts.push_back(formatted("{} {:.2f}", lowerCase(name), figure));
    if (parts.empty()) continue;
    text += formatted("{} {}: {}\n", capitalName(map), ++number, joined(parts));
  }
  return text;
}

std::string verdictLines(const Report& report) {
  std::vector<std::string> broken;
  std::vector<std::string> scores;
  std::vector<std::string> lines;
  for (const RuleResult& rule : report.rules) {
    if (rule.hard) {
      if (!rule.ok) broken.push_back(rule.id);
    } else if (isScore(report, rule)) {
      const double score = report.metric(lowerCase(rule.id)).value_or(0);
      scores.push_back(formatted("{} {}{}", rule.id, roundTo(score, 2), rule.ok ? " ✓" : ""));
    } else {
      // The balance has no metric of its name, and gives its verdict in words.
      lines.push_back(!report.metric(lowerCase(rule.id)) ? rule.detail
                                                         : rule.detail + (rule.ok ? " ✓" : " (MISSED)"));
    }
  }
  lines.push_back("Hard rules: " + (broken.empty() ? "all hold" : joined(broken) + " BROKEN"));
  if (!scores.empty()) lines.push_back("Scores, lower is better: " + joined(scores));
  return joined(lines, "\n");
}

}  // namespace

std::vector<BoxItem> tilesToTake(const Map& map) {
  const Layer& layer = map.layer("tile");
  auto items = transformed(layer.legend, [](const LegendEntry& entry) { return BoxItem{&entry, 0}; });
  for (const std::int32_t index : layer.values) {
    if (index >= 0) ++items[index].count;
  }
  std::erase_if(items, [](const BoxItem& item) { return item.count == 0 || item.tile->id.empty(); });
  return items;
}

std::vector<BorderSite> borderOf(const Map& map) {
  std::vector<BorderSite> border;
  for (const Site& site : map.sites) {
    const LegendEntry* type = findBy(map.siteTypes, site.type, &LegendEntry::id);
    const std::optional<JsonView> side = JsonView(site.details, "sites").find("side");
    if (type != nullptr && side)
      border.push_back({type, site.at, side->integer(0, map.grid.directionCount() - 1)});
  }
  return border;
}

std::vector<BoxItem> borderToTake(const Map& map) {
  const std::vector<BorderSite> border = borderOf(map);
  std::vector<BoxItem> items;
  for (const LegendEntry& type : map.siteTypes) {
    const auto count = std::ranges::count(border, &type, &BorderSite::type);
    if (count > 0) items.push_back({&type, static_cast<int>(count)});
  }
  return items;
}

bool isNumbered(const LegendEntry& tile) {
  return !tile.id.empty() && tile.id[0] >= '0' && tile.id[0] <= '9' &&
         tile.name.ends_with(printedId(tile.id));
}

Table<std::string> numberedTiles(const Map& map) {
  Table<std::string> groups;
  for (const BoxItem& item : tilesToTake(map)) {
    if (!isNumbered(*item.tile)) continue;
    const std::string group = textOf(*item.tile, "group");
    const std::string title = titleOf(group.empty() ? textOf(*item.tile, "role") : group);
    auto row = std::ranges::find_if(groups, [&](const auto& one) { return one.first == title; });
    if (row == groups.end()) row = groups.emplace(row, title, "");
    row->second += formatted("{}{}", row->second.empty() ? "" : " ", printedId(item.tile->id));
    if (const std::string caption = textOf(*item.tile, "caption");
        title == "Centre" && !caption.empty() && caption != title)
      row->second += formatted(" ({})", caption);
    if (item.count > 1) row->second += formatted("×{}", item.count);
  }
  return groups;
}

std::string textOf(const LegendEntry& entry, std::string_view property) {
  return JsonView(entry.properties, "legend").textOr(property);
}

std::string capitalName(const Map& map) {
  const Layer& layer = map.layer("tile");
  const int index = layer.indexOf("capital");
  return index < 0 ? "Capital" : layer.legend[index].name;
}

bool isScore(const Report& report, const RuleResult& rule) {
  const std::vector<JsonView> scores = JsonView(report.details).itemsAt("scores");
  return std::ranges::any_of(scores, [&](const JsonView& id) { return id.text() == rule.id; });
}

TileId fieldNamedBy(const Grid& grid, const JsonView& source) {
  return grid.at({source.at("x").integer(0, grid.width() - 1), source.at("y").integer(0, grid.height() - 1)});
}

Table<double> figuresOf(const Map& map, const Start& capital) {
  Table<double> named;
  const std::optional<JsonView> figures = JsonView(capital.details).find("figures");
  if (!figures) return named;
  for (const auto& [id, figure] : figures->members()) {
    named.emplace_back(titleOf(id), figure.number());
    for (const JsonView& value : JsonView(map.details).itemsAt("values")) {
      if (value.at("id").text() == id) named.back().first = value.at("name").text();
    }
  }
  return named;
}

std::vector<JsonView> draftOf(const Map& map) {
  const Json* draft = map.report.details.find("draft");
  return draft != nullptr ? JsonView(*draft).itemsAt("picks") : std::vector<JsonView>();
}

std::vector<Seat> seatsOf(const Map& map) {
  std::vector<Seat> seats;
  for (const JsonView& pick : draftOf(map)) {
    const auto number = static_cast<std::size_t>(pick.at("seat").integer(1, kMostPlayers));
    seats.resize(std::max(seats.size(), number));
    Seat& seat = seats[number - 1];
    seat.picks += formatted("{}{}", seat.picks.empty() ? "" : " + ", pick.at("amount").number());
    seat.total += pick.at("amount").number();
  }
  return seats;
}

std::string describeBoard(const Map& map) {
  const Board outline = outlineOf(map);
  const Json& preset = map.recipe.preset;
  const std::optional<JsonView> seats = JsonView(preset).find("players");
  std::vector<std::string> parts{
      counted(map.starts.empty() && seats ? seats->integer(0) : map.starts.size(), "player")};
  if (const auto form = valueAt<std::string>(preset, "shape", "form")) parts.push_back(*form);
  const std::string layout = valueAt<std::string>(preset, "shape", "layout").value_or("");
  if (!layout.empty() && !isImported(map)) parts.push_back("layout " + layout);
  parts.push_back(counted(outline.fieldCount(), "field"));
  if (const int holes = findHoles(outline).count; holes > 0) parts.push_back(counted(holes, "hole"));
  const auto addStep = [&](std::string_view name, std::optional<double> step) {
    if (step && *step != 0) parts.push_back(formatted("{} {:+}", name, *step));
  };
  for (const auto& [name, step] :
       valueAt<Json::Object>(preset, "tiles", "modifiers").value_or(Json::Object()))
    addStep(name, valueAt<double>(step));
  addStep(kCapitalsModifier, valueAt<double>(preset, "shape", "capitals"));
  if (valueAt<bool>(preset, "tiles", "promos").value_or(false)) parts.emplace_back("promos");
  return joined(parts, " · ");
}

std::string differenceLabel(double difference) {
  const double size = roundTo(std::abs(difference), 1);
  return size == 0 ? "±0" : formatted("{}{:.1f}", difference < 0 ? '-' : '+', size);
}

std::string summarise(const Map& map) {
  const std::optional<JsonView> tileString = JsonView(map.details).find("tile_string");
  return formatted("{} · {} · {}\n\nTake from the box:\n{}\n\nLay them out row by row:\n{}\n{}{}{}{}",
                   map.presetName(), isImported(map) ? "imported" : "seed " + map.recipe.seed.text(),
                   describeBoard(map), boxList(map), rowByRow(map),
                   tileString ? formatted("Tile string:\n{}\n\n", tileString->text()) : "", borderList(map),
                   playerLines(map), verdictLines(map.report));
}

}  // namespace mapgen::board
