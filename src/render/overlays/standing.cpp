#include "render/overlays/standing.hpp"

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/math.hpp"
#include "render/board/tiles.hpp"

namespace mapgen {

double toleranceOf(const Report& report) { return valueAt<double>(report.details, "tolerance").value_or(0); }

std::vector<Standing> standingsOf(const Map& map) {
  constexpr double kRounding = 1e-9;
  double total = 0;
  for (const Start& start : map.starts) total += start.value;
  std::vector<Standing> standings;
  for (const Start& start : map.starts) {
    const double difference = start.value - total / static_cast<double>(map.starts.size());
    const bool behind =
        map.kind == Kind::board ? trails(start) : difference < -toleranceOf(map.report) - kRounding;
    standings.push_back({difference, behind, plainTextAt(start.details, "strengths"),
                         plainTextAt(start.details, "weaknesses")});
  }
  return standings;
}

std::string signedFigure(double value) {
  return roundTo(value, 2) == 0 ? "±0" : formatted("{}{:.2f}", value < 0 ? "−" : "+", std::abs(value));
}

}  // namespace mapgen
