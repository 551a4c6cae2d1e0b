#include <algorithm>
#include <array>

#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/tiled/sprites.hpp"
#include "geometry/coord_text.hpp"
#include "render/overlays/curves.hpp"
#include "render/overlays/roads.hpp"

namespace mapgen {
namespace {

constexpr Colour kRiverWater = rgb(0x2877c2);
/// Widths, in tiles.
constexpr double kStreamWidth = 0.09;
constexpr double kNavigableWidth = 0.15;
constexpr double kBankRiverWidth = 0.14;
constexpr std::array<Stroke, 2> kRoadStrokes{{{rgb(0x6b4a28), 0.15}, {rgb(0xf0dcae), 0.085}}};

constexpr int kSpriteBendSteps = 8;

/// The set bits of a mask.
std::vector<int> waysIn(int mask) {
  std::vector<int> ways;
  for (int way = 0; mask >> way != 0; ++way) {
    if (((mask >> way) & 1) != 0) ways.push_back(way);
  }
  return ways;
}

/// Such as "E W", in the order of the alphabet.
std::string nameOfWays(const Grid& grid, int mask) {
  std::vector<std::string_view> names;
  for (const int way : waysIn(mask)) names.push_back(compassOf(grid)[way]);
  std::ranges::sort(names);
  return joined(names, " ");
}

/// The keys by which a mapping can name a piece: each name with its directions, and then each name alone.
Sprite pieceSprite(std::string id, const std::vector<std::string>& names, const std::string& ways,
                   Image image, Json properties) {
  std::vector<std::string> keys =
      transformed(names, [&](const std::string& name) { return name + " " + ways; });
  append(keys, names);
  properties.set("sides", ways);
  return {std::move(id), std::move(keys), std::move(image), std::move(properties)};
}

Vec2 exitOf(const CellShape& shape, int way) {
  return way < shape.sides() ? shape.sideMiddle(way) : shape.corner(way);
}

struct RiverPiece {
  int downstream = -1;  ///< none at a mouth
  int inflows = 0;      ///< a bit for each direction
  bool navigable = false;
  auto operator<=>(const RiverPiece&) const = default;
};

Sprite riverSprite(const Grid& grid, const CellShape& shape, RiverPiece piece) {
  const bool mouth = piece.downstream < 0;
  const Stroke water{kRiverWater, shape.symbolSize() * (piece.navigable ? kNavigableWidth : kStreamWidth)};
  Image image = paintSprite(shape, [&](Painter& painter) {
    const Vec2 end = mouth ? Vec2() : shape.sideMiddle(piece.downstream);
    if (piece.inflows == 0) painter.line({}, end, water);
    for (const int side : waysIn(piece.inflows)) {
      std::vector<Vec2> bend = bendBetween(shape.sideMiddle(side), end, kSpriteBendSteps);
      if (mouth) bend.resize(2);  // it ends just beyond the shore
      painter.polyline(bend, water);
    }
  });
  std::vector<std::string> names{"river"};
  if (mouth || piece.navigable) names.insert(names.begin(), mouth ? "mouth" : "navigable");
  return pieceSprite(
      mouth ? "river_mouth" : "river", names,
      nameOfWays(grid, piece.inflows | (mouth ? 0 : 1 << piece.downstream)), std::move(image),
      Json::object(
          {{"downstream", piece.downstream}, {"inflows", piece.inflows}, {"navigable", piece.navigable}}));
}

SpriteLayer tileRiverSprites(const Map& map, const CellShape& shape) {
  const Layer* navigable = map.findLayer("navigable");
  const Layer& river = map.layer("river");
  PerTile<RiverPiece> pieces(map.grid.tileCount());
  for (const TileId tile : map.grid.tiles()) {
    const int direction = pieces[tile].downstream = river.values[tile];
    if (direction < 0) continue;
    pieces[tile].navigable = navigable != nullptr && navigable->values[tile] != 0;
    if (const TileId next = map.grid.step(tile, direction); next.valid())
      pieces[next].inflows |= 1 << map.grid.opposite(direction);
  }
  SpriteLayer layer{"river", "river"};
  std::map<RiverPiece, int> known;
  for (const RiverPiece& piece : pieces) {
    const auto make = [&] { return riverSprite(map.grid, shape, piece); };
    layer.choices.push_back(piece == RiverPiece() ? -1 : spriteIndex(layer, known, piece, make));
  }
  return layer;
}

/// Each bank draws its half of the river.
SpriteLayer edgeRiverSprites(const Map& map, const CellShape& shape, const Layer& edges) {
  const Layer* clockwise = map.findLayer("river_clockwise");
  SpriteLayer layer{edges.name, "river"};
  std::map<std::pair<int, int>, int> known;
  for (const TileId tile : map.grid.tiles()) {
    const std::pair<int, int> masks{edges.values[tile], clockwise != nullptr ? clockwise->values[tile] : 0};
    const auto draw = [&](Painter& painter) {
      for (const int side : waysIn(masks.first))
        painter.line(shape.corner(side), shape.corner(side + 1),
                     {kRiverWater, kBankRiverWidth * shape.symbolSize()});
    };
    const auto make = [&] {
      return pieceSprite("river_edges", {"river"}, nameOfWays(map.grid, masks.first),
                         paintSprite(shape, draw),
                         Json::object({{"edges", masks.first}, {"clockwise", masks.second}}));
    };
    layer.choices.push_back(masks.first == 0 ? -1 : spriteIndex(layer, known, masks, make));
  }
  return layer;
}

/// For each tile, a bit for each way by which a road leaves it.
PerTile<int> roadWays(const Map& map) {
  const Grid& grid = map.grid;
  PerTile<int> ways(grid.tileCount());
  const auto add = [&](Vec2 from, Vec2 to) {
    for (int way = 0; way < grid.neighbourCount(); ++way) {
      const Vec2 miss =
          from + grid.corner(way) + grid.corner(way < grid.directionCount() ? way + 1 : way) - to;
      if (dot(miss, miss) < 0.01) ways[grid.tileAt(from)] |= 1 << way;
    }
  };
  for (const std::vector<Vec2>& line : traceRoads(map)) {
    for (std::size_t index = 1; index < line.size(); ++index) {
      add(line[index - 1], line[index]);
      add(line[index], line[index - 1]);
    }
  }
  return ways;
}

Sprite roadSprite(const Grid& grid, const CellShape& shape, int mask) {
  const std::vector<int> ways = waysIn(mask);
  Image image = paintSprite(shape, [&](Painter& painter) {
    for (Stroke stroke : kRoadStrokes) {
      stroke.width *= shape.symbolSize();
      if (ways.size() == 2) {
        painter.polyline(bendBetween(exitOf(shape, ways[0]), exitOf(shape, ways[1]), kSpriteBendSteps),
                         stroke);
        continue;
      }
      painter.circle({}, stroke.width / 2, stroke.colour);
      for (const int way : ways) painter.line({}, exitOf(shape, way), stroke);
    }
  });
  return pieceSprite("road", {"road"}, nameOfWays(grid, mask), std::move(image), Json::object());
}

}  // namespace

SpriteLayer riverSprites(const Map& map, const CellShape& shape) {
  const Layer* edges = map.findLayer("river_edges");
  return edges != nullptr ? edgeRiverSprites(map, shape, *edges) : tileRiverSprites(map, shape);
}

SpriteLayer roadSprites(const Map& map, const CellShape& shape) {
  const Layer& road = map.layer("road");
  const PerTile<int> ways = roadWays(map);
  SpriteLayer layer{road.name, road.name};
  std::map<int, int> known;
  for (const TileId tile : map.grid.tiles()) {
    const auto make = [&] { return roadSprite(map.grid, shape, ways[tile]); };
    layer.choices.push_back(road.values[tile] == 0 ? -1 : spriteIndex(layer, known, ways[tile], make));
  }
  return layer;
}

}  // namespace mapgen
