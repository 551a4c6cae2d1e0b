#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/common/mapping.hpp"
#include "formats/tiled/map_document.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

/// Tiled counts pixels in 32 bits, so a window far out is moved to the origin.
Coord placeWindow(const Map& map, const tiled::Layout& layout, Losses& losses) {
  const double farthest =
      std::max(std::abs(1.0 * map.origin.x), std::abs(1.0 * map.origin.y)) + limits::kMapSide;
  if (farthest * std::max(layout.width, layout.height) < 1 << 30) return map.origin;
  losses.add(
      "Tiled cannot reach so far out, so the window starts at 0,0; the properties origin_x and origin_y give "
      "its place");
  return {};
}

bool wantsTmx(const std::string& fileName) {
  const std::string name = lowerCase(fileName);
  if (!name.ends_with(".tmx") && !name.ends_with(".tmj") && !name.ends_with(".json"))
    refuse("--out {}: the name of a Tiled map must end in .tmj or .tmx", inQuotes(fileName));
  return name.ends_with(".tmx");
}

/// The Tiled tilesets that an endless map was made from, if Tiled can show it with them.
const tiled::PaintedMap* paintedWith(const endless::TileArt* art, Losses& losses) {
  if (art == nullptr) return nullptr;
  const std::optional<tiled::PaintedMap>& source = art->imported().source();
  if (!source) return nullptr;
  if (art->imported().hasImages()) return &*source;
  losses.add(
      formatted("the images of {} are not there, so the tiles are plain ones of ours", source->source));
  return nullptr;
}

std::optional<tiled::Layout> layoutOfArt(const endless::TileArt* art,
                                         const std::optional<tiled::Tileset>& own) {
  if (art != nullptr && art->imported().layout().width > 0 && (!own || art->imported().source()))
    return art->imported().layout();
  // An image collection reports the size of its largest image, which says nothing about the grid.
  return own && !own->image.empty() ? std::optional(own->grid) : std::nullopt;
}

}  // namespace

Export exportTiled(const ExportJob& job) {
  const Map& map = job.map;
  const bool tmx = wantsTmx(job.options.fileName);
  allowLayerKeys(map, job.mapping,
                 {"tileset", "orientation", "tile_width", "tile_height", "hex_side", "river", "road",
                  "obstacles", "sites", "number", "passable"});
  Losses losses;
  std::optional<endless::TileArt> endlessArt;
  const endless::TileArt* art = map.kind == Kind::endless ? &endlessArt.emplace(map, job.files) : nullptr;
  const tiled::PaintedMap* painted = paintedWith(art, losses);
  const std::optional<tiled::Tileset> own = openOwnTileset(job);
  const CellShape shape(map.grid, chooseLayout(job, layoutOfArt(art, own), losses));
  const std::vector<SpriteLayer> sprites = drawSprites(map, shape, art, painted != nullptr);
  TiledTilesets tilesets(job, shape, own ? &*own : nullptr, painted);
  TiledDocument document(map, shape, tilesets, placeWindow(map, shape.layout(), losses));
  for (const ChosenLayer& layer : tilesets.choose(sprites, losses)) document.addLayer(layer);
  if (map.kind == Kind::world) document.addPlaces();
  if (map.kind != Kind::endless) document.addStarts();

  std::vector<std::string_view> held{"variant", "river_edges", "river_clockwise"};
  if (map.findLayer("river_edges") == nullptr) held.emplace_back("navigable");
  for (const SpriteLayer& layer : sprites) held.emplace_back(layer.table);
  losses.addLayers(map, held);
  Export result{{{job.options.fileName}}, losses.notes()};
  const Json json = document.finish(tilesets.toJson(result));
  result.files.front().bytes = tmx ? tiledJsonToTmx(json) : toText(json);
  return result;
}

}  // namespace mapgen
