#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/core/colour.hpp"
#include "mapgen/core/json.hpp"
#include "mapgen/core/version.hpp"
#include "mapgen/geometry/grid.hpp"
#include "mapgen/map/recipe.hpp"
#include "mapgen/map/report.hpp"
#include "mapgen/map/scenery.hpp"

namespace mapgen {

enum class Kind : std::uint8_t { world, board, endless };
inline constexpr std::array<std::string_view, 3> kKindNames{"world", "board", "endless"};

/// What an index in a layer stands for. It carries enough to draw and explain a stored map.
struct LegendEntry {
  std::string id;
  std::string name;
  Colour colour = rgb(0x808080);
  std::string symbol;                ///< which of the renderer's drawings to use, if any
  std::string rule;                  ///< what it does in the game, in words, if anything
  Json properties = Json::object();  ///< further members, such as "water" and "food"

  /// Whether a property is present and true.
  bool is(std::string_view property) const;
};

/// Weights are stored in ten-thousandths, so that a stored map gives back exactly the same values.
inline constexpr int kWeightDecimals = 4;

/// One number for each tile: an index into `legend` (-1 for none), or a fixed-point quantity.
struct Layer {
  std::string name;
  PerTile<std::int32_t> values;
  int decimals = 0;
  bool hasLegend = false;
  std::vector<LegendEntry> legend;

  /// The quantity, with its decimals applied.
  double number(TileId tile) const;
  /// The legend entry on a tile, or null.
  const LegendEntry* entry(TileId tile) const;
  /// The index of an id in the legend, or -1.
  int indexOf(std::string_view id) const;
};

Layer numberLayer(std::string name, PerTile<std::int32_t> values, int decimals = 0);
Layer legendLayer(std::string name, PerTile<std::int32_t> values, std::vector<LegendEntry> legend);

/// A player's start, or a capital on a board.
struct Start {
  Coord at;
  int team = 0;
  double value = 0;
  double room = 0;
  Json details = Json::object();  ///< further members, such as "difference" and "nearest_rival"
};

/// A neutral place, such as a village, a harbour or a checkpoint.
struct Site {
  std::string type;
  Coord at;
  Json details = Json::object();  ///< further members, such as "id" and "held_by"
};

/// A finished map of any kind: the content of map.json.
struct Map {
  Kind kind = Kind::world;
  std::string generatorVersion{version()};
  int revision = kRevision;
  Recipe recipe;
  Grid grid;
  Coord origin;  ///< of an endless map's window
  std::vector<Layer> layers;
  std::vector<Start> starts;
  Scenery scenery;
  Report report;
  std::vector<Site> sites;
  std::vector<LegendEntry> siteTypes;  ///< a stored map may lack the entry of a type
  Json details = Json::object();       ///< further members of map.json

  const Layer* findLayer(std::string_view name) const;
  /// Throws InputError, with the names that exist, if there is no such layer.
  const Layer& layer(std::string_view name) const;
  Layer& layer(std::string_view name);
  /// Replaces the layer of that name, or appends it.
  void setLayer(Layer replacement);
  std::vector<TileId> startTiles() const;
  std::string presetName() const;
};

}  // namespace mapgen
