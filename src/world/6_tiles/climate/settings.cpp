#include "world/6_tiles/climate/settings.hpp"

#include "preset/fields.hpp"

namespace mapgen::world {

void describe(Fields& fields, ClimateSettings& climate) {
  fields.number("temperature", climate.warming, -30, 30, "Degrees Celsius added everywhere.");
  fields.number("rainfall", climate.rainfall, 0, 5, "Multiplies all rain.");
  fields.number("lapse_rate", climate.lapseRate, 0, 10,
                "Degrees Celsius lost for each 1000 metres of height.");
  const auto profile = [&](Fields::Key key, std::vector<double>& values, double low, double high,
                           Fields::Help help) {
    fields.numbers(key, values, low, high, help);
    fields.check(values.size() >= 2, key,
                 "give at least two numbers: the equator's first and the pole's last");
  };
  profile("temperature_by_latitude", climate.temperatureByLatitude, -50, 50,
          "Degrees Celsius at sea level, at even steps from the equator to the poles.");
  profile("rainfall_by_latitude", climate.rainfallByLatitude, 0, 5000,
          "Millimetres a year from moist air, at even steps from the equator to the poles.");
  fields.number("monsoon", climate.monsoon, 0, 3000,
                "Millimetres a year that sea winds add to the eastern shores of the subtropics.");
  fields.number("rain_shadow", climate.rainShadow, 0, 3,
                "How strongly rising ground wrings the rain from the wind.");
  fields.number("moisture_reach", climate.moistureReach, 1, 100,
                "Tiles of a standard map over which wind from the sea loses most of its rain.");
  fields.number("seasons", climate.seasons, 0, 2,
                "The strength of the seasons: 0 for none, and 1 for Earth's.");
  fields.number("currents", climate.currents, 0, 3, "The strength of warm and cold currents: 1 for Earth's.");
  fields.number("variety", climate.variety, 0, 3,
                "How much the belts, the showers and the poles vary by chance.");
}

}  // namespace mapgen::world
