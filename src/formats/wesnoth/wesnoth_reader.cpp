#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/game_names.hpp"
#include "formats/readers.hpp"
#include "formats/wesnoth/scenario.hpp"
#include "formats/wesnoth/source_codes.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::importing {
namespace {

struct WesnothRow {
  int line = 0;
  std::string_view text;
};

/// Returns the map's rows. Skips blank lines, and the header that maps had until version 1.12.
std::vector<WesnothRow> wesnothRows(std::string_view text, int firstLine = 1) {
  std::vector<WesnothRow> rows;
  for (int line = firstLine; !text.empty() && std::ssize(rows) <= limits::kMapSide + 2; ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view row = trimmed(text.substr(0, end));
    if (!row.empty() && !row.starts_with("border_size=") && !row.starts_with("usage="))
      rows.push_back({line, row});
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return rows;
}

/// Returns the whole code if the mapping knows no prefix of it.
std::string_view longestKnownPrefix(const GameNames& names, std::string_view code) {
  for (std::string_view part = code; !part.empty(); part.remove_suffix(1)) {
    if (names.knows(part)) return part;
  }
  return code;
}

void keepSourceCodes(const PerTile<std::string_view>& codes, Map& map) {
  const PerTile<std::string> contents = games::contentsOf(map);
  std::map<std::string_view, int> rows;
  Layer layer =
      legendLayer(std::string(games::kSourceCodeLayer), PerTile<std::int32_t>(codes.size(), -1), {});
  for (const TileId tile : codes.ids()) {
    if (!rows.contains(codes[tile]) && rows.size() < limits::kTableRows) {
      rows[codes[tile]] = static_cast<int>(layer.legend.size());
      layer.legend.push_back(
          {.id = std::string(codes[tile]),
           .name = std::string(codes[tile]),
           .colour = map.layer("terrain").entry(tile)->colour,
           .properties = Json::object({{std::string(games::kReadAsProperty), contents[tile]}})});
    }
    if (rows.contains(codes[tile])) layer.values[tile] = rows[codes[tile]];
  }
  map.setLayer(std::move(layer));
}

/// The border's codes, in the order of the file. Returns the teams, if our export has named a hex after them.
std::vector<int> keepWesnothBorder(const std::vector<WesnothRow>& rows, WorldDraft& draft) {
  Json border = Json::list();
  std::vector<int> teams;
  bool sound = true;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::vector<std::string_view> hexes = split(rows[y].text, ',');
    for (std::size_t x = 0; x < hexes.size(); x += y == 0 || y + 1 == rows.size() ? 1 : hexes.size() - 1) {
      const std::string_view hex = trimmed(hexes[x]);
      const std::string_view code = games::codeOf(hex);
      sound = sound && games::isTerrainCode(code) && !code.starts_with('^');
      border.push(code);
      const std::vector<std::string_view> label =
          split(trimmed(hex.substr(0, hex.size() - code.size())), '_');
      if (label.front() != games::kTeamsLabel && code != hex) draft.leftOut("named places");
      for (std::size_t word = 1; word < label.size() && label.front() == games::kTeamsLabel; ++word)
        teams.push_back(parseInteger<int>(label[word]).value_or(0));
    }
  }
  if (sound) draft.kept.set("border", std::move(border));
  return teams;
}

/// A side without a team's name plays alone.
std::vector<int> wesnothTeams(const WesnothScenario& scenario, const std::multimap<int, TileId>& sides) {
  std::map<std::string, int> numbers;
  std::vector<int> teams;
  for (const auto& [side, tile] : sides) {
    const auto named = scenario.teamOfSide.find(side);
    const std::string name =
        named != scenario.teamOfSide.end() ? named->second : formatted("side {} alone", side);
    teams.push_back(numbers.try_emplace(name, static_cast<int>(numbers.size())).first->second);
  }
  return teams;
}

void listWesnothTags(const WesnothScenario& scenario, WorldDraft& draft) {
  const auto tags = transformed(scenario.otherTags, [](const auto& tag) {
    return formatted("{} {}", tag.second, inQuotes("[" + tag.first + "]"));
  });
  draft.notes.add(
      formatted("left out: all of the scenario but its map, its name, its description and its teams{}{}",
                tags.empty() ? "" : ", such as ", joined(tags)));
}

bool isWesnothMap(std::string_view text) {
  constexpr std::size_t kEnough = 4096;
  const std::vector<WesnothRow> rows = wesnothRows(text.substr(0, kEnough));
  if (rows.empty()) return false;
  const std::vector<std::string_view> hexes = split(rows.front().text, ',');
  return hexes.size() >= 3 && std::all_of(hexes.begin(), hexes.begin() + 3, [](std::string_view hex) {
           const std::string_view code = games::codeOf(trimmed(hex));
           return games::isTerrainCode(code) && code.front() <= '_';
         });
}

}  // namespace

bool isWesnoth(std::string_view text) { return isWesnothMap(text) || isWesnothScenario(text); }

Imported readWesnoth(const ImportJob& job) {
  const bool bare = isWesnothMap(job.file.bytes);
  const WesnothScenario scenario =
      bare ? WesnothScenario() : readWesnothScenario(job.file.bytes, job.file.location);
  const std::vector<WesnothRow> rows =
      wesnothRows(bare ? job.file.bytes : scenario.mapData, scenario.mapLine);
  if (rows.empty()) refuse("{}:{}: the scenario's map_data is empty", job.file.location, scenario.mapLine);
  const auto lengthOf = [](const WesnothRow& row) { return 1 + std::ranges::count(row.text, ','); };
  const std::int64_t width = lengthOf(rows.front());
  for (const WesnothRow& row : rows) {
    if (lengthOf(row) != width)
      refuse("{}:{}: this row has {} hexes and the first has {}; make them equal", job.file.location,
             row.line, lengthOf(row), width);
  }
  // The outermost hexes are a border, which is not played on.
  if (rows.size() < 3)
    refuse("{}: a map needs 3 rows with its border, and this has {}; end each row with a line feed",
           job.file.location, rows.size());
  WorldDraft draft(job, gridFor(job, Shape::hexFlat, width - 2, std::ssize(rows) - 2, Wrap::none),
                   world::RiverCourse::tiles, job.preset(Kind::world));
  GameNames names(job, "wesnoth", draft);
  const Grid& grid = draft.grid();
  PerTile<std::string_view> codes(grid.tileCount());
  std::multimap<int, TileId> sides;
  for (int y = 0; y < grid.height(); ++y) {
    const std::vector<std::string_view> hexes = split(rows[y + 1].text, ',');
    for (int x = 0; x < grid.width(); ++x) {
      const TileId tile = grid.at({x, y});
      const std::string_view hex = trimmed(hexes[x + 1]);
      const std::string_view code = games::codeOf(hex);
      codes[tile] = hex;
      if (!games::isTerrainCode(code) || code.starts_with('^'))
        refuse(R"({}:{}: hex {}, {}, is no terrain code such as "Gg" or "Hh^Fp")", job.file.location,
               rows[y + 1].line, x + 2, inQuotes(hex));
      const std::size_t caret = std::min(code.find('^'), code.size());
      draft[tile].terrain = draft.tables().biomes.back().terrain;
      names.put(tile, longestKnownPrefix(names, code.substr(0, caret)));
      if (caret < code.size()) names.put(tile, longestKnownPrefix(names, code.substr(caret)));
      for (const std::string_view label : split(hex.substr(0, hex.size() - code.size()), ' ')) {
        if (const std::optional<int> side = parseInteger<int>(label)) {
          sides.emplace(*side, tile);
        } else if (!label.empty()) {
          draft.leftOut("named places");
        }
      }
    }
  }
  std::vector<std::string> numbers;
  bool renumbered = false;
  for (const auto& [side, tile] : sides) {
    draft.addStart(tile);
    numbers.push_back(std::to_string(side));
    renumbered = renumbered || side != std::ssize(numbers);
  }
  if (renumbered) draft.notes.add(formatted("its sides {} are now counted from 1", joined(numbers)));
  const std::vector<int> labelled = keepWesnothBorder(rows, draft);
  draft.setTeams(scenario.teamOfSide.empty() ? labelled : wesnothTeams(scenario, sides));
  draft.keepText("title", scenario.name);
  draft.keepText("description", scenario.description);
  if (!bare) listWesnothTags(scenario, draft);
  Imported result = draft.finish();
  keepSourceCodes(codes, result.map);
  return result;
}

}  // namespace mapgen::importing
