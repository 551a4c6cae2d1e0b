#pragma once

#include <string>
#include <vector>

#include "mapgen/map/report.hpp"

namespace mapgen {

/// One message for each broken hard rule.
std::vector<std::string> brokenHardRules(const Report& report);

}  // namespace mapgen
