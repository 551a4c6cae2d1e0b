#pragma once

#include <span>
#include <vector>

#include "map/yields.hpp"
#include "preset/fields.hpp"

namespace mapgen::world {

/// A number for each of a preset's yields, in their order.
using ByYield = std::vector<double>;

/// How a preset gives such numbers: as a table by the yields' ids. Food, production and trade have keys of
/// their own beside it, and the resolved preset uses those.
struct YieldKeys {
  struct Shorthand {
    Fields::Key key;
    std::string_view yield;
    double byDefault = 0;
  };

  Fields::Key table;
  std::vector<Shorthand> shorthands;
  Interval range;
  bool whole = true;
  Fields::Help help;
};

/// False if a built-in preset gives an amount of a yield that is not in the list, which is then left out.
bool describeByYield(Fields& fields, const YieldKeys& keys, std::span<const YieldType> yields,
                     ByYield& amounts);

/// Describes "yields" and "weights" of the tiles section.
void describeYieldTypes(Fields& fields, std::vector<YieldType>& yields);

/// An id that can name a layer and a measure: small letters, digits and underscores.
void checkPlainId(Fields& fields, const std::string& id);

}  // namespace mapgen::world
