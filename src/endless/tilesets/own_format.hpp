#pragma once

#include "endless/tilesets/rules.hpp"

// Our own tileset format: the "tileset" of a preset, or a JSON file with the same content.
namespace mapgen::endless {

/// What lies at a corner or crosses a side.
struct MaterialSettings {
  std::string id;
  std::string terrain;
  Colour colour = rgb(0x808080);
  std::string symbol;
  double weight = 1;
  Habitat habitat;
  Habitat limits;
  bool passable = true;
  bool river = false;
};

struct Light {
  double radius = 0;
  Colour glow = rgb(0xffc878);
};

/// All the tiles that lie between two materials.
struct BlendSettings {
  std::string id;
  std::string name;
  std::vector<std::string> materials;
  std::vector<std::string> edges;
  std::vector<std::string> groups;
  bool road = false;
  bool boxes = false;
  double weight = 1;
  std::vector<double> variants{1};
  Light light;
};

struct TileSettings {
  std::string id;
  std::string name;
  std::vector<std::string> corners;
  std::vector<std::string> edges;
  std::vector<std::string> groups;
  bool rotate = false;
  double weight = 1;
  std::vector<double> variants{1};
  Habitat habitat;
  std::string terrain;
  bool road = false;
  bool building = false;
  bool passable = true;
  std::string symbol;
  std::string colour;
  Light light;
};

struct TilesetSettings {
  std::vector<MaterialSettings> materials;
  std::vector<BlendSettings> blends;
  std::vector<TileSettings> tiles;
  std::string background;
  std::vector<ConstraintSettings> rules;
  std::vector<RefineSettings> refine;
};

void describe(Fields& fields, TilesetSettings& settings);

/// Throws InputError.
Tileset readOwnTileset(const JsonView& source);

}  // namespace mapgen::endless
