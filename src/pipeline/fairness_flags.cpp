#include "pipeline/fairness_flags.hpp"

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

void applyTeams(Json& preset, const std::vector<std::string>& values) {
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
  // A count that the user gave stays, to be refused if it disagrees.
  const Json* given = preset.find("players");
  const bool fromFlag =
      given != nullptr && given->place().source &&
      (given->place().source->starts_with("--players") || given->place().source->starts_with("--set"));
  if (!fromFlag) setByPath(preset, "players", players, "--teams");
}

void applyBiases(Json& preset, const std::vector<std::string>& values) {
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
      if (!biases[player - 1].empty()) refuse("--bias: player {} has two biases; remove one", player);
      biases[player - 1] = trimmed(item);
    }
  }
  for (std::string& bias : biases) {
    if (bias.empty()) bias = "none";
  }
  setByPath(preset, "fairness.biases", Json::listOf(biases), "--bias");
}

void applyPins(Json& preset, const std::vector<std::string>& values) {
  Json pins = Json::list();
  for (const std::string& value : values) {
    const std::vector<std::string_view> sides = split(value, '=');
    const std::vector<std::string_view> place = split(sides.back(), ',');
    const auto start = parseInteger<int>(trimmed(sides.front()));
    const auto x = parseInteger<int>(trimmed(place.front()));
    const auto y = parseInteger<int>(trimmed(place.back()));
    if (sides.size() != 2 || place.size() != 2 || !start || !x || !y)
      refuse("--start {}: expected a player, a column and a row, such as 1=12,20", inQuotes(value));
    pins.push(Json::object({{"start", *start}, {"x", *x}, {"y", *y}}));
  }
  setByPath(preset, "fairness.pins", std::move(pins), "--start");
}

/// A stored map may lack any detail, or hold it in another form.
template <class T>
const T* startDetail(const Json& details, std::string_view key) {
  const Json* member = details.find(key);
  return member != nullptr ? member->as<T>() : nullptr;
}

std::string startLine(const Start& start, int number, bool withTeam) {
  const auto figure = [&](std::string_view key) {
    const auto* value = startDetail<double>(start.details, key);
    return value != nullptr ? formatted("{:.0f}", *value) : "-";
  };
  const auto listed = [&](std::string_view key) {
    const auto* list = startDetail<Json::List>(start.details, key);
    return list != nullptr ? list->size() : 0;
  };
  const auto* difference = startDetail<double>(start.details, "difference");
  std::string line = formatted("{:>5}", number);
  if (withTeam) line += formatted("  {:>4}", start.team + 1LL);
  line += formatted("  {:>9}  {:>6.2f}  {:>+5.2f}  {:>7.1f}  {:>7}  {:>5}  {:>9}  {:>9}",
                    formatted("{},{}", start.at.x, start.at.y), start.value,
                    difference != nullptr ? roundTo(*difference, 2) : 0.0, start.room, figure("room_weight"),
                    figure("nearest_rival"), listed("exclusive_resources"), listed("contested_resources"));
  const auto* bias = startDetail<std::string>(start.details, "bias");
  const auto* met = startDetail<bool>(start.details, "bias_met");
  if (bias != nullptr && met != nullptr)
    line += formatted("  bias {} {}", inQuotes(*bias), *met ? "met" : "not met");
  const std::string points = pointsOf(start);
  return line + (points.empty() ? "" : "  " + points) + "\n";
}

}  // namespace

std::vector<Shorthand> fairnessShorthands() {
  return {
      {"teams", "AvB", "Team sizes, such as 4v4 or 2v2v2; they also give the number of players", applyTeams,
       false, false, "landmasses"},
      {"bias", "N=WHAT", "Where player N would like to start: coast, river, hills, a terrain or a feature",
       applyBiases, true},
      {"start", "N=X,Y", "Pins start N to a tile. Repeatable.", applyPins, true}};
}

std::string pointsOf(const Start& start) {
  std::vector<std::string> parts;
  for (const auto& [key, word] : {std::pair("strengths", "strong: "), std::pair("weaknesses", "weak: ")}) {
    std::vector<std::string> texts;
    const auto* list = startDetail<Json::List>(start.details, key);
    for (const Json& item : list != nullptr ? std::span<const Json>(*list) : std::span<const Json>()) {
      if (const auto* text = item.as<std::string>()) texts.push_back(*text);
    }
    if (!texts.empty()) parts.push_back(word + joined(texts));
  }
  return joined(parts, "; ");
}

std::string startsSummary(const Map& map) {
  if (map.starts.empty()) return {};
  const Report& report = map.report;
  const bool withTeams = report.details.find("teams") != nullptr;
  std::string text = formatted("start{}  {:>9}  {:>6}  {:>5}  {:>7}  {:>7}  rival  exclusive  contested\n",
                               withTeams ? "  team" : "", "x,y", "value", "diff", "room", "weight");
  for (std::size_t seat = 0; seat < map.starts.size(); ++seat)
    text += startLine(map.starts[seat], static_cast<int>(seat) + 1, withTeams);
  const auto metric = [&](std::string_view name) { return report.metric(name).value_or(0); };
  text += formatted(
      "value spread {:.3f}, room spread {:.3f}, worth spread {:.3f}, edits {:.0f}, dealt {:.0f}, retries "
      "{:.0f}\n",
      metric("value_spread"), metric("room_spread"), metric("worth_spread"), metric("edits"), metric("dealt"),
      metric("retries"));
  if (withTeams) {
    text += formatted("between teams: value spread {:.3f}, room spread {:.3f}\n", metric("team_value_spread"),
                      metric("team_room_spread"));
  }
  for (const RuleResult& rule : report.rules) {
    if (!rule.ok && !rule.hard) text += formatted("missed goal {}: {}\n", rule.id, rule.detail);
  }
  return text;
}

}  // namespace mapgen
