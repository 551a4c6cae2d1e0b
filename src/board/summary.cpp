#include "board/summary.hpp"

#include <algorithm>
#include <cmath>

#include "board/board.hpp"
#include "board/settings.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

constexpr std::size_t kLineLength = 100;

const Json* settingOf(const Map& map, std::string_view section, std::string_view key) {
  const Json* own = map.recipe.preset.find(section);
  return own != nullptr ? own->find(key) : nullptr;
}

std::string counted(std::size_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::size_t lettersIn(std::string_view text) {
  std::size_t letters = 0;
  for (std::size_t position = 0; position < text.size(); ++letters) nextCodePoint(text, position);
  return letters;
}

Board outlineOf(const Map& map) { return {map.grid, map.layer("tile").values}; }

std::string boxList(const Map& map) {
  std::vector<std::string> lines{" "};
  for (const BoxItem& item : tilesToTake(map)) {
    const std::string entry = formatted(" {} {},", item.count, item.tile->name);
    if (lettersIn(lines.back() + entry) > kLineLength) lines.emplace_back(" ");
    lines.back() += entry;
  }
  lines.back().pop_back();
  return joined(lines, "\n");
}

/// Names stand where their tiles do, so hexes in odd rows are set half a name to the right.
std::string rowByRow(const Map& map) {
  const Layer& layer = map.layer("tile");
  PerTile<std::string> names(map.grid.tileCount());
  for (const TileId hole : findHoles(outlineOf(map)).places) names[hole] = "(hole)";
  std::size_t column = 0;
  for (const TileId tile : map.grid.tiles()) {
    if (const LegendEntry* entry = layer.entry(tile)) names[tile] = entry->name;
  }
  for (std::size_t start = 0; start < map.starts.size(); ++start) {
    names[map.grid.at(map.starts[start].at)] += formatted(" {}", start + 1);
  }
  for (const std::string& name : names) column = std::max(column, (lettersIn(name) + 2) / 2 * 2);
  std::string text;
  for (int y = 0; y < map.grid.height(); ++y) {
    std::string row = formatted("  row {:<3}", y);
    if (map.grid.shape() == Shape::hex && y % 2 == 1) row.append(column / 2, ' ');
    for (int x = 0; x < map.grid.width(); ++x) row += formatted("{:^{}}", names[map.grid.at({x, y})], column);
    text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string verdictLines(const Report& report) {
  std::vector<std::string> broken;
  std::vector<std::string> scores;
  std::string balance;
  for (const RuleResult& rule : report.rules) {
    const std::optional<double> score = report.metric(lowerCase(rule.id));
    if (rule.hard) {
      if (!rule.ok) broken.push_back(rule.id);
    } else if (score) {
      scores.push_back(formatted("{} {}{}", rule.id, roundTo(*score, 2), rule.ok ? " ✓" : ""));
    } else {
      balance = rule.detail;
    }
  }
  return formatted("{}\nHard rules: {}\nScores, lower is better: {}", balance,
                   broken.empty() ? "all hold" : joined(broken) + " BROKEN", joined(scores));
}

}  // namespace

std::vector<BoxItem> tilesToTake(const Map& map) {
  const Layer& layer = map.layer("tile");
  std::vector<BoxItem> items;
  items.reserve(layer.legend.size());
  for (const LegendEntry& entry : layer.legend) items.push_back({&entry, 0});
  for (const std::int32_t index : layer.values) {
    if (index >= 0) ++items[index].count;
  }
  std::erase_if(items, [](const BoxItem& item) { return item.count == 0 || item.tile->id.empty(); });
  return items;
}

std::string describeBoard(const Map& map) {
  const Board outline = outlineOf(map);
  std::vector<std::string> parts{counted(map.starts.size(), "player")};
  if (const Json* form = settingOf(map, "shape", "form");
      form != nullptr && form->as<std::string>() != nullptr) {
    parts.push_back(*form->as<std::string>());
  }
  parts.push_back(counted(outline.fields().size(), "field"));
  if (const int holes = findHoles(outline).count; holes > 0) parts.push_back(counted(holes, "hole"));
  const auto addStep = [&](std::string_view name, const Json* step) {
    if (step == nullptr || step->as<double>() == nullptr || *step->as<double>() == 0) return;
    parts.push_back(formatted("{} {:+}", name, *step->as<double>()));
  };
  const Json* modifiers = settingOf(map, "tiles", "modifiers");
  if (modifiers != nullptr && modifiers->as<Json::Object>() != nullptr) {
    for (const Json::Member& modifier : *modifiers->as<Json::Object>())
      addStep(modifier.key, &modifier.value);
  }
  addStep(kCapitalsModifier, settingOf(map, "shape", "capitals"));
  if (const Json* promos = settingOf(map, "tiles", "promos"); promos != nullptr && *promos == Json(true)) {
    parts.emplace_back("promos");
  }
  return joined(parts, " · ");
}

std::string differenceLabel(double difference) {
  const double size = roundTo(std::abs(difference), 1);
  return size == 0 ? "±0" : formatted("{}{:.1f}", difference < 0 ? '-' : '+', size);
}

std::string summarise(const Map& map) {
  return formatted("{} · seed {} · {}\n\nTake from the box:\n{}\n\nLay them out row by row:\n{}\n{}",
                   map.presetName(), map.recipe.seed.text(), describeBoard(map), boxList(map), rowByRow(map),
                   verdictLines(map.report));
}

}  // namespace mapgen::board
