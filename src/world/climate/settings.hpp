#pragma once

#include <vector>

namespace mapgen {
class Fields;
}

namespace mapgen::world {

struct ClimateSettings {
  double warming = 0;
  double rainfall = 1;
  double lapseRate = 5.5;
  std::vector<double> temperatureByLatitude{27.5, 27.5, 27, 21.5, 14, 8, 2, -5, -14, -21};
  std::vector<double> rainfallByLatitude{3200, 1900, 750, 470, 1200, 1500, 880, 850, 280, 150};
  double monsoon = 1900;
  double rainShadow = 1;
  double moistureReach = 20;
  double seasons = 1;
  double currents = 1;
  double variety = 1;
};

void describe(Fields& fields, ClimateSettings& settings);

}  // namespace mapgen::world
