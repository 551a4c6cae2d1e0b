#pragma once

#include <string>
#include <vector>

#include "board/game.hpp"

namespace mapgen::board {

/// The game of a merged preset. Throws InputError for bad settings, an unplayable layout and, unless the
/// caller means to list them, impossible modifiers.
Game readGame(const Json& preset);
Game readGameWithAnyModifiers(const Json& preset);

struct ModifierStep {
  int step = 0;
  bool chosen = false;
  bool possible = true;
  /// What it gives, or why it is impossible.
  std::string outcome;
};

struct ModifierSteps {
  std::string name;
  std::vector<ModifierStep> steps;
};

/// Every step of every modifier, with the other modifiers as they are set.
std::vector<ModifierSteps> listModifiers(const Game& game);

}  // namespace mapgen::board
