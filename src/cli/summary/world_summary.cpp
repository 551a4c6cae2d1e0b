#include <optional>
#include <string_view>
#include <vector>

#include "cli/summary/summary.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "map/imported.hpp"
#include "render/overlays/standing.hpp"

namespace mapgen::cli {
namespace {

constexpr std::string_view kTableKey =
    "Value is what the tiles near a start are worth. Room is the tiles that it\n"
    "reaches on foot first. A spread is (largest - smallest) / mean.\n";

std::string landLines(const Map& map) {
  const double landmasses = map.report.metric("landmasses").value_or(0);
  std::string text =
      formatted("{}, {}: {}x{} {}, {:.0f}% land in {} landmass{}", map.presetName(),
                isImported(map) ? "imported" : "seed " + map.recipe.seed.text(), map.grid.width(),
                map.grid.height(), isSquare(map.grid.shape()) ? "squares" : "hexes",
                100 * map.report.metric("land_share").value_or(0), landmasses, landmasses == 1 ? "" : "es");
  if (const std::optional<JsonView> latitudes = JsonView(map.recipe.preset).find("latitudes")) {
    const std::vector<double> ends = latitudes->numbers(-90, 90);
    if (ends.size() == 2 && ends[1] - ends[0] < 180)
      appendFormatted(text, ", latitudes {:g}..{:g}", ends[0], ends[1]);
  }
  for (const JsonView& note : JsonView(map.details).itemsAt("picture_notes")) text += "\n" + note.text();
  return text + "\n";
}

std::string startRow(const Start& start, const Standing& standing) {
  // A stored map may lack any detail, or hold it in another form.
  const auto rival = valueAt<double>(start.details, "nearest_rival");
  std::string row = formatted("{:>9}{:>9.2f}{:>11}{:>7.0f}{:>15}", formatted("{},{}", start.at.x, start.at.y),
                              start.value, signedFigure(standing.difference), start.room,
                              rival && *rival >= 0 ? formatted("{:.0f} steps", *rival) : "none on foot");
  const auto bias = valueAt<std::string>(start.details, "bias");
  const auto met = valueAt<bool>(start.details, "bias_met");
  if (bias && met) appendFormatted(row, "  bias {} {}", inQuotes(*bias), *met ? "met" : "not met");
  return row;
}

std::string startsTable(const Map& map) {
  const bool withTeams = map.report.details.find("teams") != nullptr;
  std::string text = formatted("Start{}{:>9}{:>9}{:>11}{:>7}{:>15}\n", withTeams ? "  Team" : "", "Tile",
                               "Value", "From mean", "Room", "Nearest rival");
  const std::vector<Standing> standings = standingsOf(map);
  for (std::size_t index = 0; index < map.starts.size(); ++index) {
    const Start& start = map.starts[index];
    appendFormatted(text, "{:>5}{}{}\n", index + 1, withTeams ? formatted("{:>6}", start.team + 1LL) : "",
                    startRow(start, standings[index]));
  }
  const auto percent = [&](std::string_view name) { return 100 * map.report.metric(name).value_or(0); };
  appendFormatted(text, "Value spread {:.1f}%, room spread {:.1f}%", percent("value_spread"),
                  percent("room_spread"));
  if (withTeams)
    appendFormatted(text, "; between teams {:.1f}% and {:.1f}%", percent("team_value_spread"),
                    percent("team_room_spread"));
  return formatted("{}\n\n{}", text, kTableKey);
}

}  // namespace

std::string describeWorld(const Map& map) {
  return landLines(map) + (map.starts.empty() ? "" : "\n" + startsTable(map));
}

}  // namespace mapgen::cli
