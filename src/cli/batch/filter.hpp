#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/report.hpp"

namespace mapgen::cli {

struct Filter {
  std::function<bool(const Report&)> passes;
  /// The same for some of a map's metrics: false only if no value of the rest could make it pass.
  std::function<bool(const Report&)> mayPass;
  std::vector<std::string> metrics;  ///< those that it names
};

/// Reads comparisons of metrics and numbers, `ok` and `balanced`, joined by and, or, not and brackets.
/// Throws InputError with the place of a mistake, and with the list for a metric that is not among `known`.
Filter parseFilter(std::string_view text, const std::vector<std::string>& known);

}  // namespace mapgen::cli
