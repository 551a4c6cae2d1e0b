#include "endless/tilesets/tileset.hpp"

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
  const auto objects = [&](TileIndex subject, int towards, TileIndex other) {
    return constraint.subjects[subject] != 0 && constraint.banned[other] != 0 &&
           facesSide(constraint.facing, tiles[subject], towards);
  };
  return objects(a, side, b) || objects(b, oppositeSide(side), a);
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
    turned[kFirstCornerSite + (index + 1) % kSides] = sockets[kFirstCornerSite + index];
  }
  return turned;
}

void fitBySockets(Tileset& tileset, const std::vector<Sockets>& sockets) {
  constexpr int kNorthWest = kFirstCornerSite, kNorthEast = kNorthWest + 1;
  constexpr int kSouthEast = kNorthWest + 2, kSouthWest = kNorthWest + 3;
  checkTileCount(tileset);
  for (const Sockets& a : sockets) {
    for (const Sockets& b : sockets) {
      tileset.fitting[kEast].push_back(a[kEast] == b[kWest] && a[kNorthEast] == b[kNorthWest] &&
                                       a[kSouthEast] == b[kSouthWest]);
      tileset.fitting[kSouth].push_back(a[kSouth] == b[kNorth] && a[kSouthWest] == b[kNorthWest] &&
                                        a[kSouthEast] == b[kNorthEast]);
    }
  }
}

Colour colourOfName(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Colour>, 9> kTelling{{{"wall", rgb(0x8a8790)},
                                                                         {"tower", rgb(0x55525e)},
                                                                         {"water", rgb(0x4a9bd4)},
                                                                         {"river", rgb(0x4a9bd4)},
                                                                         {"road", rgb(0xdcc48e)},
                                                                         {"cliff", rgb(0x8a6446)},
                                                                         {"grass", rgb(0x86b85a)},
                                                                         {"ground", rgb(0x86b85a)},
                                                                         {"empty", rgb(0xece9e0)}}};
  Random random(Stream().named(name));
  for (const auto& [word, colour] : kTelling) {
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
  if (std::none_of(tileset.tiles.begin(), tileset.tiles.end(),
                   [](const Tile& tile) { return tile.weight > 0; })) {
    refuse("{}: no tile has a weight above 0, so there is nothing to place; add one", tileset.source);
  }
}

}  // namespace mapgen::endless
