#pragma once

#include "endless/tilesets/tileset.hpp"
#include "formats/tiled/files/painted_map.hpp"

namespace mapgen::endless {

bool hasWangSet(const tiled::PaintedMap& source);

/// The flips and turns that a tileset allows, beginning with none.
std::vector<tiled::Transform> allowedTransforms(const tiled::Tileset& sheet);
/// The numbers of the colours on a tile of a Wang set, once it is flipped or turned.
Sockets socketsOf(const tiled::WangTile& tile, tiled::WangType type, tiled::Transform transform);
/// The unset colour, and then a set's own.
std::vector<Terrain> terrainsOf(const tiled::WangSet& set);
TileTerrains terrainsAt(const Sockets& sockets);

/// The Wang set called `subset`, or the first if that is empty, from any of the tilesets. With `colours`,
/// only the tiles that have no other colour. Throws InputError.
Tileset wangTileset(const tiled::PaintedMap& source, const std::string& subset,
                    const std::vector<std::string>& colours);

/// Tiled says nothing of where a colour belongs, so each gets a habitat here, and the map has regions.
/// `meets` lists, for each colour, the others that share a tile with it. With `paths`, the colours are those
/// of roads or fences, which thin out slowly and never fill a region.
std::vector<Habitat> habitatsOfColours(const std::vector<std::vector<int>>& meets, bool paths);

}  // namespace mapgen::endless
