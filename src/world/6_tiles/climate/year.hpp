#pragma once

#include <string_view>

namespace mapgen::world::climate {

/// The weather of one place. Between the solstices it follows the sun smoothly.
struct Year {
  double summerCelsius = 0;
  double winterCelsius = 0;
  // The millimetres that a whole year would bring at the season's rate.
  double summerRain = 0;
  double equinoxRain = 0;
  double winterRain = 0;

  double meanCelsius() const { return (summerCelsius + winterCelsius) / 2; }
  double rain() const { return (summerRain + 2 * equinoxRain + winterRain) / 4; }

  void warm(double celsius) {
    summerCelsius += celsius;
    winterCelsius += celsius;
  }
  void scaleRain(double factor) {
    summerRain *= factor;
    equinoxRain *= factor;
    winterRain *= factor;
  }
  void add(const Year& other, double share) {
    summerCelsius += share * other.summerCelsius;
    winterCelsius += share * other.winterCelsius;
    summerRain += share * other.summerRain;
    equinoxRain += share * other.equinoxRain;
    winterRain += share * other.winterRain;
  }
};

/// Its Köppen code, by the rules of Kottek and others (2006).
std::string_view classify(const Year& year);

}  // namespace mapgen::world::climate
