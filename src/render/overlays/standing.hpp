#pragma once

#include <string>
#include <vector>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// How a start compares with the others, by the figures of a judged map.
struct Standing {
  double difference = 0;  ///< its value less the mean
  bool behind = false;    ///< by more than the tolerance
  std::string strengths;
  std::string weaknesses;
};

std::vector<Standing> standingsOf(const Map& map);

/// How far below the mean a world's start may be.
double toleranceOf(const Report& report);

/// Such as "+0.25", "−1.00" or "±0".
std::string signedFigure(double value);

}  // namespace mapgen
