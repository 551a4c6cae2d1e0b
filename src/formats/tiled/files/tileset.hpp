#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/json_view.hpp"
#include "formats/tiled/files/layout.hpp"

// A tileset of Tiled's, from any version and either format.
namespace mapgen::tiled {

/// Left, top, width and height.
using PixelBox = std::array<int, 4>;

struct TileInfo {
  std::string type;
  double probability = 1;
  Json properties = Json::object();
  bool hasCollisionShape = false;
  std::string image;  ///< in a collection of images
  Coord imageSize;
  std::optional<PixelBox> part;  ///< of that image, if not all of it
};

struct WangColour {
  std::string name;
  std::optional<Colour> colour;
  double probability = 1;
  Json properties = Json::object();
};

struct WangTile {
  int id = 0;
  /// Clockwise from the top side, sides and corners in turn. Colours count from 1, and 0 is unset.
  std::array<int, 8> colours{};
  Transform transform;  ///< before Tiled 1.5, a set listed its flipped tiles one by one
};

enum class WangType : std::uint8_t { corner, edge, mixed };

/// Terrains from before Tiled 1.5 are a set of corners too.
struct WangSet {
  std::string name;
  WangType type = WangType::mixed;
  std::vector<WangColour> colours;
  std::vector<WangTile> tiles;
};

struct Tileset {
  std::string source;  ///< for messages
  std::string name;
  std::string file;  ///< as a map refers to it; empty if the map holds it, or if it was opened alone
  bool insideMap = false;
  int firstId = 1;  ///< in a map
  /// Empty for a collection of images. Every image is named from the folder of the file that was opened.
  std::string image;
  std::optional<Colour> transparent;
  int tileWidth = 0;
  int tileHeight = 0;
  int spacing = 0;
  int margin = 0;
  int columns = 0;  ///< 0 if only the image can tell
  int count = 0;    ///< likewise
  Coord offset;     ///< by which its tiles are drawn, in pixels
  Layout grid;      ///< of the maps that it is meant for
  std::string objectAlignment =
      "unspecified";  ///< which point of a tile object its position gives, such as "bottomleft"
  /// The ways in which Tiled may transform its tiles.
  bool flipsAcross = false;
  bool flipsDown = false;
  bool rotates = false;
  bool prefersUntransformed = false;
  std::map<int, TileInfo> tiles;  ///< those of which the file says anything
  std::vector<WangSet> wangSets;

  bool has(int id) const;
  const TileInfo& tile(int id) const;
  /// How many tiles a row of so many pixels holds.
  int tilesAcross(int pixels) const;
  const std::string& imageOf(int id) const;
  /// The tile's box in that image, for a sheet with this many columns. Nothing if the tile is the whole
  /// image.
  std::optional<PixelBox> partOf(int id, int sheetColumns) const;
  Vec2 sizeOf(int id) const;
  /// The point of a tile object that its position gives, in shares of its size from the top left.
  Vec2 objectAnchor(Orientation orientation) const;
};

/// `folder` leads from the file that was opened to the one that holds the tileset. Throws InputError.
Tileset readTileset(const JsonView& document, const std::string& source, const std::string& folder = {});

/// Whether properties such as "blocks" or "passable" say that one cannot walk there, if they speak of it.
std::optional<bool> saysBlocked(const Json& properties);

}  // namespace mapgen::tiled
