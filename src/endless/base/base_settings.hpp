#pragma once

#include <optional>

#include "preset/fields.hpp"

namespace mapgen::endless {

struct FieldSettings {
  double wavelength = 200;
  int octaves = 5;
  double roughness = 0.5;
  double bias = 0;
};

struct TownSettings {
  int spacing = 60;
  double chance = 0.85;
  Interval radius{5, 14};
  Interval height{0.07, 0.33};
};

struct RoadSettings {
  double chance = 0.9;
  Interval height{0.03, 0.56};
  double streets = 0.7;
};

struct BaseSettings {
  std::optional<Seed> seed;
  FieldSettings height;
  FieldSettings moisture{70, 4, 0.55, 0};
  int home = 150;
  TownSettings towns;
  RoadSettings roads;
};

void describe(Fields& fields, BaseSettings& settings);

}  // namespace mapgen::endless
