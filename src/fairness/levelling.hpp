#pragma once

#include <span>
#include <vector>

// Evens out several figures of the starts at once with a few edits, for any kind of tile.
namespace mapgen {

/// Something that each start has an amount of.
struct LevelledFigure {
  std::vector<double> totals;  ///< by start
  double width = 0;            ///< the gap that may remain
  bool whole = false;          ///< its amounts are whole numbers
  double urgency = 1;          ///< the cost of missing by 1
  bool last = false;           ///< it is levelled after the others, since their edits move it
  bool concedes = false;       ///< it is levelled only as far as no other figure suffers
  struct Leeway {
    double up = 1;
    double down = 1;
  };
  std::vector<Leeway> leeways;  ///< about how far edits can move each start; empty if alike
};

/// One edit that could be made.
struct Offer {
  struct Effect {
    int figure = 0;
    int start = 0;
    double change = 0;
    bool operator==(const Effect&) const = default;
  };
  int start = 0;  ///< whom it is made for

  std::vector<Effect> effects;
  double reluctance = 0;  ///< 0 to 1; it decides between edits that help about equally
};

/// Carries offers out.
class OfferTaker {
 public:
  virtual ~OfferTaker() = default;
  /// False if it is not legal, after those that have been made.
  virtual bool make(int offer) = 0;
  virtual void takeBackLast() = 0;
};

/// Makes offers until each figure's totals lie within its width, or as near as it finds. Returns the starts
/// that stood in the way.
std::vector<int> level(std::vector<LevelledFigure>& figures, std::span<const Offer> offers,
                       OfferTaker& taker);

}  // namespace mapgen
