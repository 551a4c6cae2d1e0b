#include <algorithm>

#include "board/modifiers.hpp"
#include "cli/commands/commands.hpp"
#include "cli/generate/other_modes.hpp"
#include "cli/generate/source.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "pipeline/choices.hpp"
#include "preset/header.hpp"

namespace mapgen::cli {
namespace {

void refuseMapMakingOptions(const Arguments& arguments) {
  std::vector<std::string> allowed{"list-modifiers", "preset", "set", "json"};
  for (const Shorthand* shorthand : allShorthands()) allowed.emplace_back(shorthand->flag);
  for (const Option& option : allCommands().front().options()) {
    if (contains(allowed, option.flag)) continue;
    arguments.refuseTogether("list-modifiers", option.flag,
                             "the list is the same for every seed, and no map is made");
  }
}

/// Uses Unicode's combining stroke, which survives a pipe or a file where a terminal's escape code would not.
std::string struckOut(std::string_view text) {
  std::string result;
  for (const char letter : text) result += std::string(1, letter) + "\u0336";
  return result;
}

std::string modifierLine(const std::string& name, const board::ModifierStep& step, std::size_t nameWidth) {
  const std::string setting = formatted("{}={}{}", name, step.step > 0 ? "+" : "", step.step);
  return formatted("{} {}{}  {}{}\n", step.chosen ? '*' : ' ', step.possible ? setting : struckOut(setting),
                   std::string(nameWidth + 3 - setting.size(), ' '),
                   step.possible ? "" : "impossible: ", step.outcome);
}

std::string modifierTable(const board::Game& game, const std::vector<board::ModifierSteps>& modifiers) {
  if (modifiers.empty()) return "This game has no modifiers: it has neither groups of tiles nor capitals.";
  std::size_t nameWidth = 0;
  for (const board::ModifierSteps& modifier : modifiers)
    nameWidth = std::max(nameWidth, modifier.name.size());
  std::string text =
      formatted("Modifiers for {} players, {}{}. A step is {}; * marks the present one.\n", game.players,
                board::kFormNames[static_cast<int>(game.shape.form)],
                game.tiles.promos ? ", with promos" : "", counted(game.tilesPerStep(), "tile"));
  for (const board::ModifierSteps& modifier : modifiers) {
    text += '\n';
    for (const board::ModifierStep& step : modifier.steps)
      text += modifierLine(modifier.name, step, nameWidth);
  }
  text.pop_back();
  return text;
}

}  // namespace

Exit printModifiers(const Arguments& arguments) {
  refuseMapMakingOptions(arguments);
  const Json preset = choosePreset(arguments).preset;
  if (kindOf(preset) != Kind::board) refuse("--list-modifiers is for boards; add --preset board");
  const board::Game game = board::readGameWithAnyModifiers(preset);
  const std::vector<board::ModifierSteps> modifiers = board::listModifiers(game);
  if (!arguments.has("json")) {
    printText(modifierTable(game, modifiers));
    return Exit::done;
  }
  for (const board::ModifierSteps& modifier : modifiers) {
    for (const board::ModifierStep& step : modifier.steps)
      printJsonLine(modifierStepToJson(modifier.name, step));
  }
  return Exit::done;
}

}  // namespace mapgen::cli
