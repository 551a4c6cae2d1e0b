#pragma once

#include <functional>
#include <span>
#include <vector>

// Evens out several figures of the starts at once with a few edits, for any kind of tile.
namespace mapgen {

/// Something that each start has an amount of.
struct LevelledFigure {
  std::vector<double> totals;  ///< by start
  double width = 0;            ///< the gap that may remain
  bool whole = false;          ///< its amounts are whole numbers
  double urgency = 1;          ///< the cost of missing by 1; an easily mended figure gives way to the others
  double lift = 0.5;           ///< 0 to 1: how much easier raising it is than lowering it
};

/// One edit that could be made.
struct Offer {
  struct Effect {
    int figure = 0;
    int start = 0;
    double change = 0;
  };
  int start = 0;  ///< whom it is made for
  std::vector<Effect> effects;
  double reluctance = 0;  ///< 0 to 1; it decides between edits that help about equally
};

/// Makes offers until each figure's totals lie within its width, or none helps. `make(index)` carries one
/// out, or returns false if it is not legal any more. Returns the starts that still stand out.
std::vector<int> level(std::vector<LevelledFigure>& figures, std::span<const Offer> offers,
                       const std::function<bool(int)>& make);

}  // namespace mapgen
