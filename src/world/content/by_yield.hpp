#pragma once

#include <span>
#include <vector>

#include "map/yields.hpp"
#include "preset/fields.hpp"

namespace mapgen::world {

/// A number for each of a preset's yields, in their order.
using ByYield = std::vector<double>;

/// A setting that gives such numbers, as a table by the yields' ids.
struct YieldKeys {
  Fields::Key table;
  Interval range;
  bool whole = true;
  Fields::Help help;
};

/// Returns false if a built-in preset gives an amount of a yield that is not in the list. That amount is left
/// out.
bool describeByYield(Fields& fields, const YieldKeys& keys, std::span<const YieldType> yields,
                     ByYield& amounts);
/// The same for a table in which an amount of 0 differs from none. `named` holds what the preset gives.
bool describeByYield(Fields& fields, const YieldKeys& keys, std::span<const YieldType> yields,
                     ByYield& amounts, Table<double>& named);

/// Describes "yields" of the tiles section.
void describeYieldTypes(Fields& fields, std::vector<YieldType>& yields);

/// An id that can name a layer and a measure: small letters, digits and underscores.
void checkPlainId(Fields& fields, const std::string& id);

}  // namespace mapgen::world
