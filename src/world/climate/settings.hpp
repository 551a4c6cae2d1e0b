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
  std::vector<double> temperatureByLatitude{27.5, 27.5, 27, 22, 14, 7.5, 3, -2.5, -14, -21};
  std::vector<double> rainfallByLatitude{3200, 1600, 600, 500, 1000, 1400, 1000, 670, 340, 160};
  double monsoon = 1900;
  double rainShadow = 1;
  double moistureReach = 20;
  double seasons = 1;
  double currents = 1;
  double variety = 1;
};

void describe(Fields& fields, ClimateSettings& settings);

}  // namespace mapgen::world
