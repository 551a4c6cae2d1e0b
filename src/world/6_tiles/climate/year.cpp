#include "world/6_tiles/climate/year.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace mapgen::world::climate {
namespace {

/// The yearly rain below which a climate is dry. Rain that falls in summer does less good.
double dryLimit(const Year& year) {
  const double summerExcess = (year.summerRain - year.winterRain) / std::numbers::pi;
  const double third = year.rain() / 3;
  return 20 * year.meanCelsius() + (summerExcess >= third ? 280 : summerExcess <= -third ? 0 : 140);
}

std::string_view tropicalCode(const Year& year) {
  const double driestMonth = std::min({year.summerRain, year.equinoxRain, year.winterRain}) / 12;
  if (driestMonth >= 60) return "Af";
  if (year.rain() >= 25 * (100 - driestMonth)) return "Am";
  return "Aw";
}

std::string_view seasonalCode(const Year& year, double warmest, double coldest) {
  using Codes = std::array<std::array<std::string_view, 4>, 3>;
  static constexpr Codes kMild{
      {{"Csa", "Csb", "Csc", "Csc"}, {"Cwa", "Cwb", "Cwc", "Cwc"}, {"Cfa", "Cfb", "Cfc", "Cfc"}}};
  static constexpr Codes kSnowy{
      {{"Dsa", "Dsb", "Dsc", "Dsd"}, {"Dwa", "Dwb", "Dwc", "Dwd"}, {"Dfa", "Dfb", "Dfc", "Dfd"}}};
  const bool drySummer = year.winterRain > 3 * year.summerRain && year.summerRain < 40 * 12;
  const bool dryWinter = year.summerRain > 10 * year.winterRain;
  const double fourthWarmest = year.meanCelsius() + 0.6 * (warmest - year.meanCelsius());
  const int heat = warmest >= 22 ? 0 : fourthWarmest >= 10 ? 1 : coldest > -38 ? 2 : 3;
  return (coldest > -3 ? kMild : kSnowy)[drySummer ? 0 : dryWinter ? 1 : 2][heat];
}

}  // namespace

std::string_view classify(const Year& year) {
  const double warmest = std::max(year.summerCelsius, year.winterCelsius);
  const double coldest = std::min(year.summerCelsius, year.winterCelsius);
  if (warmest < 10) return warmest < 0 ? "EF" : "ET";
  if (const double limit = dryLimit(year); year.rain() < limit) {
    const bool hot = year.meanCelsius() >= 18;
    if (year.rain() <= limit / 2) return hot ? "BWh" : "BWk";
    return hot ? "BSh" : "BSk";
  }
  return coldest >= 18 ? tropicalCode(year) : seasonalCode(year, warmest, coldest);
}

}  // namespace mapgen::world::climate
