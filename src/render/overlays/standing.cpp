#include "render/overlays/standing.hpp"

#include "core/format.hpp"
#include "core/math.hpp"
#include "render/board/tiles.hpp"

namespace mapgen {
namespace {

std::vector<std::string> textsUnder(const Json& details, std::string_view key) {
  std::vector<std::string> texts;
  const Json* list = details.find(key);
  if (list == nullptr || list->as<Json::List>() == nullptr) return texts;
  for (const Json& item : *list->as<Json::List>()) {
    if (const auto* text = item.as<std::string>()) texts.push_back(*text);
  }
  return texts;
}

}  // namespace

double toleranceOf(const Report& report) {
  const Json* tolerance = report.details.find("tolerance");
  return tolerance != nullptr && tolerance->as<double>() != nullptr ? *tolerance->as<double>() : 0;
}

std::vector<Standing> standingsOf(const Map& map) {
  constexpr double kRounding = 1e-9;
  double total = 0;
  for (const Start& start : map.starts) total += start.value;
  std::vector<Standing> standings;
  for (const Start& start : map.starts) {
    const double difference = start.value - total / static_cast<double>(map.starts.size());
    const bool behind =
        map.kind == Kind::board ? trails(start) : difference < -toleranceOf(map.report) - kRounding;
    standings.push_back({difference, behind, textsUnder(start.details, "strengths"),
                         textsUnder(start.details, "weaknesses")});
  }
  return standings;
}

std::string signedFigure(double value) {
  return roundTo(value, 2) == 0 ? "±0" : formatted("{}{:.2f}", value < 0 ? "−" : "+", std::abs(value));
}

}  // namespace mapgen
