#pragma once

#include "places/settings.hpp"
#include "preset/header.hpp"
#include "world/1_points/points.hpp"
#include "world/2_plates/plates.hpp"
#include "world/3_landmasses/landmasses.hpp"
#include "world/4_islands/islands.hpp"
#include "world/5_hexes/hexes.hpp"
#include "world/6_tiles/tiles.hpp"
#include "world/judge/settings.hpp"
#include "world/layout/rows.hpp"

namespace mapgen::world {

/// A size that "size" may name, and the players that it is meant for.
struct NamedSize {
  std::string id;
  int width = 84;
  int height = 54;
  int players = 8;
  bool operator==(const NamedSize&) const = default;
};

std::vector<NamedSize> usualSizes();

/// A whole world preset.
struct WorldSettings {
  PresetHeader header;
  std::vector<NamedSize> sizes = usualSizes();
  int width = 84;
  int height = 54;
  int players = 8;
  bool tempersForCrowds = true;
  Shape shape = Shape::hex;
  Diagonals diagonals = Diagonals::yes;
  Wrap wrap = Wrap::x;
  SymmetryKind symmetry = SymmetryKind::none;
  Interval latitudes{-90, 90};
  LayoutRows layout;
  PointSettings points;
  PlateSettings plates;
  LandmassSettings landmasses;
  IslandSettings islands;
  HexSettings hexes;
  TileSettings tiles;
  FairnessSettings fairness;
  places::NameSettings names;
  places::ProvinceSettings provinces;
};

void describe(Fields& fields, WorldSettings& settings);

Frame frameOf(const WorldSettings& settings);

}  // namespace mapgen::world
