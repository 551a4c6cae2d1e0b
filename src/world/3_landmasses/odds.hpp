#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "core/random.hpp"
#include "preset/fields.hpp"

namespace mapgen::world {

/// The relative chance of each value of an enum, written as an object of weights by name.
template <class Enum, std::size_t count>
struct Odds {
  std::array<double, count> weights{1};

  bool allows(Enum value) const { return weights[static_cast<std::size_t>(value)] > 0; }
  Enum draw(Random& random) const { return static_cast<Enum>(random.weighted(weights)); }

  void describe(Fields& fields, Fields::Key key, const std::array<std::string_view, count>& names,
                Fields::Help help) {
    fields.group(key, help, [&](Fields& inner) {
      for (std::size_t index = 0; index < count; ++index)
        inner.number(names[index], weights[index], 0, 1000, "Its relative chance.");
    });
    fields.check(*std::max_element(weights.begin(), weights.end()) > 0, key,
                 "every chance is 0; make one of them larger");
  }
};

}  // namespace mapgen::world
