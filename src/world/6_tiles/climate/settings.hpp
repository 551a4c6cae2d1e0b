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
  std::vector<double> temperatureByLatitude{27.5, 27.5, 27, 21.5, 14.5, 7, 3.5, -2, -14, -21};
  std::vector<double> rainfallByLatitude{3200, 1700, 610, 540, 1300, 1600, 890, 620, 300, 190};
  double monsoon = 1900;
  double rainShadow = 1;
  double moistureReach = 20;
  double seasons = 1;
  double currents = 1;
  double variety = 1;
};

void describe(Fields& fields, ClimateSettings& settings);

}  // namespace mapgen::world
