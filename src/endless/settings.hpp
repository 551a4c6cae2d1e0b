#pragma once

#include "endless/base/base_settings.hpp"
#include "endless/country/buildings.hpp"
#include "endless/scenery_rules.hpp"
#include "endless/stamps.hpp"
#include "endless/tilesets/rules.hpp"
#include "preset/header.hpp"

namespace mapgen::endless {

struct WindowSettings {
  int x = 0;
  int y = 0;
  int width = 256;
  int height = 256;
  Area area() const { return {x, y, width, height}; }
};

struct CollapseSettings {
  std::optional<Seed> seed;
  int block = 24;
  int retries = 100;
  bool steered = true;
  bool planned = true;
  std::vector<SteeringSettings> steering;
  std::vector<ConstraintSettings> rules;
};

struct LiveSettings {
  int budget = 200;
  int keep = 2;
};

struct EndlessSettings {
  PresetHeader header;
  WindowSettings window;
  int supertile = 128;
  Json tileset;
  std::string subset;
  std::vector<std::string> colours;
  bool learn = false;
  Table<std::string> roles;
  std::vector<BuildingSettings> buildings;
  BaseSettings base;
  std::vector<StampSettings> stamps;
  CollapseSettings collapse;
  std::optional<Seed> refineSeed;
  std::vector<RefineSettings> refineRules;
  std::optional<Seed> variantsSeed;
  ScenerySettings scenery;
  LiveSettings live;
};

void describe(Fields& fields, EndlessSettings& settings);

/// The JSON Schema of endless presets.
Json endlessSchema();

}  // namespace mapgen::endless
