#pragma once

#include <map>

#include "core/xml_file.hpp"
#include "endless/tilesets/tileset.hpp"

// The Wang sets of Tiled, as its .tsx and .tsj files both hold them.
namespace mapgen::endless {

inline constexpr int kMaxWangTileId = 1 << 24;
inline constexpr int kMaxWangPixels = 1 << 14;

struct WangColour {
  std::string name;
  Colour colour;
  double probability = 1;
};

struct WangTile {
  int id = 0;
  /// Clockwise from the top side, sides and corners in turn. Colours count from 1, and 0 is unset.
  std::array<int, 8> colours{};
};

enum class WangType : std::uint8_t { corner, edge, mixed };
inline constexpr std::array<std::string_view, 3> kWangTypeNames{"corner", "edge", "mixed"};

struct WangSet {
  std::string name;
  WangType type = WangType::mixed;
  std::vector<WangColour> colours;
  std::vector<WangTile> tiles;
};

struct TiledTileset {
  std::string source;
  std::string image;  ///< empty for a collection of images
  int tileWidth = 0;
  int tileHeight = 0;
  int spacing = 0;
  int margin = 0;
  int columns = 0;
  /// The ways in which Tiled may transform tiles.
  bool flipsAcross = false;
  bool flipsDown = false;
  bool rotates = false;
  bool prefersUntransformed = false;
  std::map<int, double> probabilities;
  std::map<int, std::string> tileImages;
  std::vector<WangSet> sets;
};

/// These throw InputError.
TiledTileset readTsx(const XmlFile& file);
TiledTileset readTsj(const JsonView& document, const std::string& source);
/// The Wang set called `subset`, or the first if that is empty.
Tileset wangTileset(const TiledTileset& tiled, const std::string& subset);

}  // namespace mapgen::endless
