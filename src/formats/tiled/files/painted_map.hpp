#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/tiled/files/tileset.hpp"
#include "mapgen/preset/file_source.hpp"

// A map as Tiled saves it: .tmx or .tmj, finite or infinite, in any layer encoding.
namespace mapgen::tiled {

/// A tile as it was painted.
struct Cell {
  int tileset = 0;  ///< an index into the map's tilesets
  int id = 0;       ///< within that tileset
  Transform transform;
  bool operator==(const Cell&) const = default;
};

struct TileLayer {
  std::string name;
  bool visible = true;  ///< false if a group around it is hidden, too
  double opacity = 1;
  Json properties = Json::object();
  std::vector<std::uint32_t> globalIds;  ///< in rows from the top; read them through PaintedMap::cell
};

struct PaintedObject {
  std::string where;  ///< for messages
  std::string layer;
  std::string name;
  std::string type;  ///< its own, or else its tile's
  Coord at;          ///< the cell under its middle or foot, which may lie outside the map
  std::optional<Cell> tile;
  Json properties = Json::object();
  Vec2 foot;  ///< the middle of its tile's bottom edge, in Tiled's coordinates of objects
  bool visible = true;
  bool layerVisible = true;
};

/// Coordinates count from the top left cell.
struct PaintedMap {
  std::string source;  ///< for messages
  Layout layout;
  int width = 0;  ///< an infinite map is cut to what is painted, so it may be 0
  int height = 0;
  Coord origin;  ///< where Tiled shows the top left cell of an infinite map
  Json properties = Json::object();
  std::vector<Tileset> tilesets;
  std::vector<TileLayer> layers;  ///< from the bottom up, with groups opened
  std::vector<PaintedObject> objects;

  /// Nothing where the layer is empty, or outside the map.
  std::optional<Cell> cell(const TileLayer& layer, Coord at) const;
  const TileInfo& tile(const Cell& cell) const { return tilesets[cell.tileset].tile(cell.id); }
  const TileLayer* findLayer(std::string_view name) const;
};

/// Whether a file's content reads as a Tiled map's does. It never throws, so that formats can be told apart.
bool looksLikeMap(const InputFile& file);

/// Tilesets in files of their own are its companions. These throw InputError.
PaintedMap readMap(const InputFile& file, FileSource& files);
PaintedMap readMap(const Json& document, const InputFile& file, FileSource& files);

/// The tileset that a file refers to as `name`. `place` is blamed if it is not there.
Tileset openTileset(const std::string& name, const JsonView& place, const InputFile& file, FileSource& files);

/// A Tiled map, or a tileset as a map with no layers on its own grid. Nothing for any other document. Throws
/// InputError.
std::optional<PaintedMap> readMapOrTileset(const InputFile& file, FileSource& files);

struct TilesetFile {
  std::string extension;
  std::string bytes;
};

/// Returns the name under which the copied tileset refers to an image.
using ImageNamer = std::function<std::string(const std::string&)>;

/// A tileset, whole, as a file of its own in the format that it has: `holder` itself, or the one at `index`
/// in that map.
TilesetFile copyTileset(const InputFile& holder, std::optional<int> index, const ImageNamer& rename);

}  // namespace mapgen::tiled
