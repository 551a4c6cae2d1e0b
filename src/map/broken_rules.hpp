#pragma once

#include <string>
#include <vector>

#include "mapgen/map/report.hpp"

namespace mapgen {

/// A message for each; none if the report is `ok`.
std::vector<std::string> brokenHardRules(const Report& report);

}  // namespace mapgen
