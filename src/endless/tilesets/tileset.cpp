#include "endless/tilesets/tileset.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/format.hpp"

namespace mapgen::endless {
namespace {

bool facesSide(Facing facing, const Tile& tile, int side) {
  if (facing == Facing::any) return true;
  if (facing >= Facing::east) return side == static_cast<int>(facing) - static_cast<int>(Facing::east);
  // Seen from in front: with the front to the south, the left is to the west.
  return side == (kSouth + static_cast<int>(facing) - static_cast<int>(Facing::front) + tile.turns) % kSides;
}

}  // namespace

bool Tileset::breaks(const Constraint& constraint, TileIndex a, int side, TileIndex b) const {
  const auto forbids = [&](TileIndex subject, int towards, TileIndex other) {
    return constraint.subjects[subject] != 0 && constraint.banned[other] != 0 &&
           facesSide(constraint.facing, tiles[subject], towards);
  };
  return forbids(a, side, b) || forbids(b, oppositeSide(side), a);
}

TileIndex Tileset::find(std::string_view id) const {
  for (int index = 0; index < count(); ++index) {
    if (tiles[index].legend.id == id) return static_cast<TileIndex>(index);
  }
  return kNoTile;
}

std::vector<LegendEntry> Tileset::legend() const {
  std::vector<LegendEntry> entries;
  entries.reserve(tiles.size());
  for (const Tile& tile : tiles) entries.emplace_back(tile.legend).properties.set("passable", tile.passable);
  return entries;
}

Sockets turnedSockets(const Sockets& sockets) {
  Sockets turned{};
  for (int index = 0; index < kSides; ++index) {
    turned[(index + 1) % kSides] = sockets[index];
    turned[kFirstCornerSlot + (index + 1) % kSides] = sockets[kFirstCornerSlot + index];
  }
  return turned;
}

void fitBySockets(Tileset& tileset, const std::vector<Sockets>& sockets) {
  checkTileCount(tileset);
  for (const Sockets& a : sockets) {
    for (const Sockets& b : sockets) {
      for (const int side : {kEast, kSouth}) tileset.fitting[side].push_back(socketsFit(a, side, b));
    }
  }
}

void fitAsFamilies(Tileset& tileset) {
  checkTileCount(tileset);
  const int count = tileset.count();
  const int before = roundToInt(std::sqrt(static_cast<double>(tileset.fitting[kEast].size())));
  for (std::vector<Flag>& fitting : tileset.fitting) {
    const auto fitted = [&](int a, int b) {
      return a < before && b < before && fitting[a * before + b] != 0;
    };
    std::vector<Flag> wider(static_cast<std::size_t>(count) * count);
    for (int a = 0; a < count; ++a) {
      for (int b = 0; b < count; ++b)
        wider[a * count + b] =
            fitted(a, b) || fitted(tileset.tiles[a].family, tileset.tiles[b].family) ? 1 : 0;
    }
    fitting = std::move(wider);
  }
}

void fillCorners(Tile& tile, TerrainIndex terrain) {
  std::fill(tile.terrains.begin() + kFirstCornerSlot, tile.terrains.end(), terrain);
}

TerrainIndex plainTerrainOf(const Tile& tile) {
  const TerrainIndex terrain = *std::ranges::max_element(tile.terrains);
  // Its sides, and its corners, either all have the terrain or are all unset.
  for (const int first : {0, kFirstCornerSlot}) {
    const auto slots = std::span(tile.terrains).subspan(first, kSides);
    if (std::ranges::count(slots, slots[0]) < kSides || (slots[0] != terrain && slots[0] != kUnsetTerrain))
      return kNoTerrain;
  }
  return terrain;
}

TerrainIndex mainTerrainOf(const Tile& tile) {
  const auto corners = std::span(tile.terrains).subspan(kFirstCornerSlot);
  const auto rank = [&](TerrainIndex own) { return std::pair(-std::ranges::count(corners, own), own); };
  return *std::ranges::min_element(corners, {}, rank);
}

TileIndex plainTileOf(const Tileset& tileset, TerrainIndex terrain) {
  TileIndex best = kNoTile;
  const auto rank = [&](int tile) {
    return std::pair(tileset.tiles[tile].fitsByTerrain, tileset.tiles[tile].weight);
  };
  for (int index = 0; index < tileset.count() && terrain != kNoTerrain; ++index) {
    const Tile& tile = tileset.tiles[index];
    if (tile.weight > 0 && tile.cover == Cover::none && plainTerrainOf(tile) == terrain &&
        (best == kNoTile || rank(index) > rank(best)))
      best = static_cast<TileIndex>(index);
  }
  return best;
}

std::vector<double> terrainShares(const Tileset& tileset, const TilePatch& tiles) {
  std::vector<double> shares(tileset.terrains.size());
  for (const TileIndex tile : tiles.values) {
    for (int slot = kFirstCornerSlot; slot < kMiddleSlot; ++slot)
      shares[tileset.tiles[tile].terrains[slot]] += 0.25 / tiles.area.count();
  }
  return shares;
}

Colour colourOfName(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Colour>, 9> kTellingNames{{{"wall", rgb(0x8a8790)},
                                                                              {"tower", rgb(0x55525e)},
                                                                              {"water", rgb(0x4a9bd4)},
                                                                              {"river", rgb(0x4a9bd4)},
                                                                              {"road", rgb(0xdcc48e)},
                                                                              {"cliff", rgb(0x8a6446)},
                                                                              {"grass", rgb(0x86b85a)},
                                                                              {"ground", rgb(0x86b85a)},
                                                                              {"empty", rgb(0xece9e0)}}};
  Random random(Stream().named(name));
  for (const auto& [word, colour] : kTellingNames) {
    if (name.starts_with(word))
      return name == word ? colour : blend(colour, rgb(0xffffff), random.uniform(0.08, 0.3));
  }
  const double hue = random.unit();
  const double lightness = random.uniform(70, 205);
  const auto channel = [&](double phase) {
    return static_cast<std::uint8_t>(lightness + 45 * cosTurns(hue + phase));
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3)};
}

void checkTileCount(const Tileset& tileset) {
  if (tileset.count() > kMaxTiles) {
    refuse("{}: more than {} tiles, counting each orientation, which is the limit", tileset.source,
           kMaxTiles);
  }
  if (std::ranges::none_of(tileset.tiles, [](const Tile& tile) { return tile.weight > 0; })) {
    refuse("{}: no tile has a weight above 0, so there is nothing to place; add one", tileset.source);
  }
}

}  // namespace mapgen::endless
