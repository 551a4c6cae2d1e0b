#include "endless/tilesets/wang.hpp"

#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::endless {
namespace {

/// Turned clockwise, and then mirrored east to west.
struct Transform {
  int turns = 0;
  bool mirrored = false;
};

std::vector<Transform> allowedTransforms(const TiledTileset& tiled) {
  std::vector<Transform> transforms;
  for (const bool mirrored : {false, true}) {
    for (int turns = 0; turns < kSides; ++turns) {
      const bool byTurning = tiled.rotates && (!mirrored || tiled.flipsAcross || tiled.flipsDown);
      const bool down = turns == 2;
      const bool across = mirrored != down;
      const bool byFlipping = turns % 2 == 0 && (!down || tiled.flipsDown) && (!across || tiled.flipsAcross);
      if (byTurning || byFlipping) transforms.push_back({turns, mirrored});
    }
  }
  return transforms;
}

Sockets socketsOf(const WangTile& tile, WangType type, Transform transform) {
  Sockets sockets{};
  for (int index = 0; index < kSides; ++index) {
    if (type != WangType::corner) sockets[index] = tile.colours[(2 * index + 2) % 8];
    if (type != WangType::edge) sockets[kFirstCornerSite + index] = tile.colours[(2 * index + 7) % 8];
  }
  for (int turn = 0; turn < transform.turns; ++turn) sockets = turnedSockets(sockets);
  if (!transform.mirrored) return sockets;
  return {sockets[kWest], sockets[kSouth], sockets[kEast], sockets[kNorth],
          sockets[5],     sockets[4],      sockets[7],     sockets[6]};
}

const WangSet& chooseSet(const TiledTileset& tiled, const std::string& subset, Tileset& tileset) {
  if (tiled.sets.empty()) {
    refuse("{}: it has no Wang set, so nothing says which tiles fit; add one in Tiled under Terrain Sets",
           tiled.source);
  }
  std::vector<std::string> names;
  for (const WangSet& set : tiled.sets) {
    if (!subset.empty() && set.name == subset) return set;
    names.push_back(set.name);
  }
  if (!subset.empty())
    refuse("{}: there is no Wang set {}; {}", tiled.source, inQuotes(subset), suggestName(subset, names));
  if (names.size() > 1) {
    tileset.warnings.push_back(
        formatted("the tileset has {} Wang sets, and the first, {}, is used; --subset picks another",
                  names.size(), inQuotes(names[0])));
  }
  return tiled.sets.front();
}

/// Tiled says nothing of where a colour belongs. So that the map has a large scale, the colours after the
/// first take high, wet, low and dry land in turn, further ones the more extreme parts of those, and the
/// first what is left. No two share any land, since each block would then settle on one of them, and its
/// outline would show.
std::vector<Habitat> habitatsOfColours(const WangSet& set) {
  constexpr double kBorder = 0.3;
  constexpr double kBandsWidth = 0.4;
  constexpr int kHeight = 0;
  // The colours of edges are paths and fences, which should thin out slowly and never fill a region.
  const bool paths = set.type == WangType::edge;
  const int others = static_cast<int>(set.colours.size()) - 1;
  Habitat rest{Habitat::kAnywhere, paths ? 0.22 : 0.05};
  std::vector<Habitat> habitats(set.colours.size(), rest);
  if (others < 1) return habitats;
  rest.ranges[kHeight] = {others > 2 ? -kBorder : -1, kBorder};
  if (others > 1) rest.ranges[1] = {others > 3 ? -kBorder : -1, kBorder};
  if (!paths) habitats[0] = rest;
  for (int index = 0; index < others; ++index) {
    const int bands = (others - 1 - index % 4) / 4 + 1;
    const int band = index / 4;
    const double from = kBorder + kBandsWidth * band / bands;
    const double to = band == bands - 1 ? 1 : kBorder + kBandsWidth * (band + 1) / bands;
    Habitat& own = habitats[index + 1];
    own.ranges[kHeight] = rest.ranges[kHeight];
    own.ranges[index % 2] = index % 4 < 2 ? Interval{from, to} : Interval{-to, -from};
  }
  return habitats;
}

Json imageOf(const TiledTileset& tiled, int id, Transform transform) {
  Json image = Json::object();
  if (const auto own = tiled.tileImages.find(id); own != tiled.tileImages.end()) {
    image.set("file", own->second);
  } else if (!tiled.image.empty() && tiled.columns > 0) {
    image.set("file", tiled.image);
    const auto start = [&](std::int64_t index, int size) {
      return tiled.margin + index * (size + tiled.spacing);
    };
    image.set("part",
              Json::list({start(id % tiled.columns, tiled.tileWidth),
                          start(id / tiled.columns, tiled.tileHeight), tiled.tileWidth, tiled.tileHeight}));
  } else {
    return {};
  }
  if (transform.turns != 0) image.set("turns", transform.turns);
  if (transform.mirrored) image.set("mirrored", true);
  return image;
}

Tile makeWangTile(const TiledTileset& tiled, const WangSet& set, int id, const Sockets& sockets,
                  Transform transform) {
  Tile tile;
  const int orientation = transform.turns + (transform.mirrored ? kSides : 0);
  tile.legend.id = orientation == 0 ? std::to_string(id) : formatted("{} {}", id, orientation);
  const auto probability = tiled.probabilities.find(id);
  tile.weight = probability == tiled.probabilities.end() ? 1 : probability->second;
  std::ptrdiff_t mostUses = 0;
  for (int site = 0; site < kMiddleSite; ++site) {
    if (sockets[site] == 0) continue;
    const WangColour& colour = set.colours[sockets[site] - 1];
    tile.weight *= colour.probability;
    if (set.colours.size() > 1) tile.pulls.push_back({sockets[site] - 1, site});
    if (std::find(tile.groups.begin(), tile.groups.end(), colour.name) == tile.groups.end())
      tile.groups.push_back(colour.name);
    if (const auto uses = std::count(sockets.begin(), sockets.end(), sockets[site]); uses > mostUses) {
      mostUses = uses;
      tile.legend.colour = colour.colour;
      tile.legend.properties.set("terrain", lowerCase(colour.name));
    }
  }
  tile.legend.name = tile.groups.empty() ? "Unset" : joined(tile.groups, " and ");
  tile.legend.properties.set("tile_id", id);
  if (Json image = imageOf(tiled, id, transform); !image.isNull())
    tile.legend.properties.set("image", std::move(image));
  return tile;
}

}  // namespace

Tileset wangTileset(const TiledTileset& tiled, const std::string& subset) {
  Tileset tileset;
  tileset.source = tiled.source;
  const WangSet& set = chooseSet(tiled, subset, tileset);
  tileset.habitats = habitatsOfColours(set);
  std::vector<Sockets> sockets;
  std::ptrdiff_t untransformed = 0;
  for (const Transform transform : allowedTransforms(tiled)) {
    for (const WangTile& given : set.tiles) {
      const Sockets own = socketsOf(given, set.type, transform);
      const auto originalsEnd = sockets.begin() + untransformed;
      if (tiled.prefersUntransformed && std::find(sockets.begin(), originalsEnd, own) != originalsEnd)
        continue;
      Tile tile = makeWangTile(tiled, set, given.id, own, transform);
      if (tileset.find(tile.legend.id) != kNoTile) {
        refuse("{}: tile {} is in the Wang set {} twice; remove one", tiled.source, given.id,
               inQuotes(set.name));
      }
      if (tileset.count() > kMaxTiles) checkTileCount(tileset);
      tileset.tiles.push_back(std::move(tile));
      sockets.push_back(own);
    }
    if (untransformed == 0) untransformed = std::ssize(sockets);
  }
  fitBySockets(tileset, sockets);
  return tileset;
}

}  // namespace mapgen::endless
