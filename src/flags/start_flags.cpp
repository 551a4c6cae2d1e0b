#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"
#include "flags/shorthand.hpp"
#include "geometry/coord_text.hpp"
#include "mapgen/core/limits.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

void applyTeams(Json& preset, const FlagValues& values) {
  const std::string text = lowerCase(values[0]);
  std::vector<int> sizes;
  int players = 0;
  for (const std::string_view part : split(text, 'v')) {
    const int size = parseInteger<int>(trimmed(part)).value_or(0);
    if (size < 1 || text.find('v') == std::string::npos)
      refuse("--teams: {} is not a list of teams; write their sizes as in 4v4 or 2v2v2", inQuotes(values[0]));
    if (size > limits::kPlayers - players)
      refuse("--teams: {} is more than {} players, which is the limit", inQuotes(values[0]),
             limits::kPlayers);
    sizes.push_back(size);
    players += size;
  }
  setByPath(preset, "fairness.teams", Json::listOf(sizes), "--teams");
  if (std::equal(sizes.begin() + 1, sizes.end(), sizes.begin()))
    setByPath(preset, "landmasses.team_size", sizes.front(), "--teams");
  // Keep a number of players that the user gave, so that a mismatch with the teams is refused.
  const Json* given = preset.find("players");
  const bool fromFlag =
      given != nullptr && given->place().source &&
      (given->place().source->starts_with("--players") || given->place().source->starts_with("--set"));
  if (!fromFlag) setByPath(preset, "players", players, "--teams");
}

void applyBiases(Json& preset, const FlagValues& values) {
  std::vector<std::string> biases;
  int player = 0;
  for (const std::string& value : values) {
    for (std::string_view item : split(value, ',')) {
      ++player;
      if (const std::size_t equals = item.find('='); equals != std::string_view::npos) {
        player = parseInteger<int>(trimmed(item.substr(0, equals))).value_or(0);
        item.remove_prefix(equals + 1);
      }
      if (player < 1 || player > limits::kPlayers || trimmed(item).empty()) {
        refuse(
            "--bias: cannot read {}; write 3=coast for the third player, or coast,none,river for each in "
            "turn",
            inQuotes(value));
      }
      if (static_cast<int>(biases.size()) < player) biases.resize(player);
      if (!biases[player - 1].empty()) biases[player - 1] += '+';
      biases[player - 1] += trimmed(item);
    }
  }
  for (std::string& bias : biases) {
    if (bias.empty()) bias = "none";
  }
  setByPath(preset, "fairness.biases", Json::listOf(biases), "--bias");
}

void applyPins(Json& preset, const FlagValues& values) {
  Json pins = Json::list();
  for (const std::string& value : values) {
    const std::vector<std::string_view> sides = split(value, '=');
    const auto start = parseInteger<int>(trimmed(sides.front()));
    const std::optional<Coord> at = parseCoord(sides.back());
    if (sides.size() != 2 || !start || !at)
      refuse("--start {}: expected a player, a column and a row, such as 1=12,20", inQuotes(value));
    pins.push(Json::object({{"start", *start}, {"x", at->x}, {"y", at->y}}));
  }
  setByPath(preset, "fairness.pins", std::move(pins), "--start");
}

}  // namespace

std::vector<Shorthand> startShorthands() {
  return {numberFlag("players", "N",
                     "The number of players. By default, it suits the size of a world, and is 4 on a board.",
                     "players"),
          {"teams", "AvB", "Team sizes, such as 4v4 or 2v2v2. They also give the number of players.",
           applyTeams, false, false, "landmasses"},
          {"bias", "N=WHAT",
           "Where player N would like to start: coast, inland, river, hills, a terrain or a feature.",
           applyBiases, true},
          {"start", "N=X,Y", "Pin start N to a tile. Repeatable.", applyPins, true}};
}

}  // namespace mapgen
