#include "board/modifiers.hpp"

#include "board/counts.hpp"
#include "board/stages.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

Game withStep(Game game, const std::string& name, int step) {
  if (name == kCapitalsModifier) {
    game.shape.capitals = step;
  } else {
    std::erase_if(game.tiles.modifiers, [&](const auto& modifier) { return modifier.first == name; });
    game.tiles.modifiers.emplace_back(name, step);
  }
  return game;
}

std::string spacingOutcome(const Game& game) {
  const int step = game.shape.capitals;
  if (game.shape.form == Form::freeform) {
    if (step == 0) return "the widest spacing that the outline allows";
    return counted(-step, "step") + " closer than the widest";
  }
  return formatted("{} steps apart{}", fixedSpacing(game) + step, step == 0 ? ", on the fixed spots" : "");
}

/// The counts on the fillable outline that is nearest in size to the fixed layout.
std::string countsOutcome(const Game& game) {
  const int fixed = game.fixedLayout().fieldCount();
  const std::vector<int> fillable = fillableCounts(game);
  const int fields = std::clamp(fixed, fillable.front(), fillable.back());
  const CountPlan plan = planCounts(game, fields);
  std::vector<std::string> parts;
  parts.reserve(game.groups.size());
  for (std::size_t group = 0; group < game.groups.size(); ++group) {
    parts.push_back(formatted("{} {}", game.groups[group].name, plan.byGroup[group]));
  }
  return joined(parts) + (game.shape.form == Form::freeform ? formatted(" (on {} fields)", fields) : "");
}

ModifierSteps stepsOf(const Game& game, const std::string& name) {
  const bool spacing = name == kCapitalsModifier;
  ModifierSteps result{name, {}};
  for (int step = -kLargestStep; step <= kLargestStep; ++step) {
    const Game changed = withStep(game, name, step);
    std::string outcome = modifierProblem(changed);
    const bool possible = outcome.empty();
    if (possible) outcome = spacing ? spacingOutcome(changed) : countsOutcome(changed);
    const bool chosen = step == (spacing ? game.shape.capitals : game.modifierStep(name));
    result.steps.push_back({step, chosen, possible, std::move(outcome)});
  }
  return result;
}

}  // namespace

Game readGameWithAnyModifiers(const Json& preset) {
  Game game(readBoardSettings(preset));
  if (const std::string problem = layoutProblem(game); !problem.empty()) {
    for (const JsonView& layout : JsonView(preset).at("layouts").items()) {
      if (layout.at("id").text() == game.layout.id) layout.fail(problem);
    }
  }
  return game;
}

Game readGame(const Json& preset) {
  Game game = readGameWithAnyModifiers(preset);
  const std::string problem = modifierProblem(game);
  if (problem.empty()) {
    // Pins and pieces that do not fit the fixed layout are refused before any seed is tried.
    const bool hasPieces = !game.pins.empty() || !game.numbers.empty() || !game.border.empty();
    if (hasPieces && game.shape.form == Form::symmetric && game.shape.capitals == 0 &&
        game.typesWith(Role::barrier).empty())
      dealTiles(game, makeShape(game, Stream()), Stream());
    return game;
  }
  Game standard = withStep(game, std::string(kCapitalsModifier), 0);
  standard.tiles.modifiers.clear();
  const char* promos = game.tiles.promos ? " with promos" : "";
  if (const std::string basic = modifierProblem(standard); !basic.empty()) {
    JsonView(preset).at("types").fail(formatted(
        "no board for {} players{} can be laid: {}; change the pools, or the layout's counts and ranges",
        game.players, promos, basic));
  }
  std::vector<std::string> chosen;
  for (const auto& [name, step] : game.tiles.modifiers) chosen.push_back(formatted("{}={:+}", name, step));
  if (game.shape.capitals != 0)
    chosen.push_back(formatted("{}={:+}", kCapitalsModifier, game.shape.capitals));
  refuse("--modifier {} is impossible for {} players{}: {}; --list-modifiers shows the steps that work",
         joined(chosen, " with "), game.players, promos, problem);
}

std::vector<ModifierSteps> listModifiers(const Game& game) {
  auto list = transformed(game.groups, [&](const Group& group) { return stepsOf(game, group.id); });
  if (game.hasCapitals()) list.push_back(stepsOf(game, std::string(kCapitalsModifier)));
  return list;
}

}  // namespace mapgen::board
