#include <algorithm>
#include <cmath>

#include "cli/commands/commands.hpp"
#include "cli/files/user_files.hpp"
#include "cli/generate/other_modes.hpp"
#include "cli/generate/plan.hpp"
#include "cli/terminal/console.hpp"
#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "io/live_events.hpp"
#include "mapgen/endless/live_world.hpp"
#include "preset/header.hpp"

namespace mapgen::cli {
namespace {

constexpr std::size_t kLongestPositionLine = 1024;

std::vector<std::optional<double>> numbersInLine(std::string line) {
  if (line.starts_with('{') || line.starts_with('[')) {
    const Json json = parseJson(line, "position");
    const JsonView view(json);
    if (line.starts_with('{')) return {view.at("x").number(), view.at("y").number()};
    const std::vector<double> numbers = view.numbers();
    return {numbers.begin(), numbers.end()};
  }
  std::ranges::replace(line, '\t', ' ');
  const bool byComma = line.find(',') != std::string::npos;
  std::vector<std::optional<double>> numbers;
  for (const std::string_view part : split(line, byComma ? ',' : ' ')) {
    if (byComma || !part.empty()) numbers.push_back(parseNumber(trimmed(part)));
  }
  return numbers;
}

/// A position with a fraction is on the tile that covers it. Throws InputError.
Coord parsePosition(std::string_view line) {
  if (line.size() > kLongestPositionLine)
    refuse("the line is longer than {} bytes; send one position a line", kLongestPositionLine);
  const std::vector<std::optional<double>> numbers = numbersInLine(std::string(trimmed(line)));
  const auto coordinate = [&](std::size_t axis) {
    const std::optional<double> number = numbers.size() == 2 ? numbers[axis] : std::nullopt;
    if (!number)
      refuse(R"({} is not a position; expected X Y, X,Y, [X, Y] or {{"x": X, "y": Y}})", inQuotes(line));
    if (*number < JsonView::kLowest || std::floor(*number) > JsonView::kHighest) {
      refuse("{} is off the map; coordinates run from {} to {}", inQuotes(line), JsonView::kLowest,
             JsonView::kHighest);
    }
    return static_cast<int>(std::floor(*number));
  };
  return {coordinate(0), coordinate(1)};
}

void printEvent(const std::string& event) { printBytes(event + "\n"); }

void followUnit(LiveWorld& world, Coord position) {
  for (const SupertileId gone : world.moveTo(position.x, position.y)) printEvent(unloadEvent(world, gone));
  while (world.queued() > 0) {
    for (const SupertileId fresh : world.step().loaded) printEvent(loadEvent(world, fresh));
  }
}

/// Answers {"road_map": [X, Y, WIDTH, HEIGHT]}, and returns false for any other line. Throws InputError.
bool answerRoadMap(const LiveWorld& world, std::string_view line) {
  if (line.size() > kLongestPositionLine || !trimmed(line).starts_with('{')) return false;
  const Json json = parseJson(std::string(line), "position");
  const std::optional<JsonView> wanted = JsonView(json).find("road_map");
  if (!wanted) return false;
  const std::vector<std::int32_t> area = wanted->column(4, JsonView::kLowest, JsonView::kHighest);
  printEvent(roadMapEvent(world, {area[0], area[1]}, area[2], area[3]));
  return true;
}

/// All that does not change the tiles is refused, apart from --json and --jobs, which never change a stream.
void refuseOptionsOfWholeMaps(const Arguments& arguments) {
  for (const OptionGroup& group : allCommands().front().groups) {
    for (const Option& option : group.options) {
      const std::string& flag = option.flag;
      const bool isRecipe =
          group.title.starts_with("For ") || flag == "preset" || flag == "seed" || flag == "set";
      if ((isRecipe && flag != "window") || flag == "json" || flag == "jobs" || !arguments.has(flag))
        continue;
      refuse("--{} cannot go with --stream, which follows positions and writes only events; leave one out",
             flag);
    }
  }
}

}  // namespace

Exit runStream(const Arguments& arguments) {
  refuseOptionsOfWholeMaps(arguments);
  ChosenPreset chosen = choosePreset(arguments);
  if (kindOf(chosen.preset) != Kind::endless)
    refuse("--stream is for endless maps; add --preset endless, or leave it out");
  const Seed seed = chooseSeed(arguments, {});
  LiveWorld world(chosen.preset, seed, chosen.files);
  if (!world.keepsHardRules())
    printWarning("this tileset has no valid background, so tiles may break its hard rules");
  printEvent(readyEvent(world, seed));
  std::int64_t number = 0;
  while (const std::optional<std::string> line = readInputLine(kLongestPositionLine)) {
    ++number;
    // The rest of a line that is too long is skipped.
    if (line->size() > kLongestPositionLine) {
      while (!readInputLine(0).value_or("").empty()) {
      }
    }
    const std::string text(withoutByteOrderMark(*line));
    if (trimmed(text).empty()) continue;
    try {
      if (!answerRoadMap(world, text)) followUnit(world, parsePosition(text));
    } catch (const InputError& error) {
      printJsonLine(Json::object({{"event", "error"}, {"line", number}, {"message", error.what()}}));
    }
  }
  return world.keepsHardRules() ? Exit::done : Exit::ruleBroken;
}

}  // namespace mapgen::cli
