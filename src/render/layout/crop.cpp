#include "render/layout/crop.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/math.hpp"
#include "geometry/coord_text.hpp"
#include "map/compare.hpp"
#include "render/layout/view.hpp"

namespace mapgen {
namespace {

constexpr std::string_view kWholeSizeMember = "cut_from_size";

}  // namespace

Crop parseCrop(std::string_view text) {
  const auto [x, y, width, height] = parseRectangle<int>(text, "--crop", "10,5,30x20");
  return {x, y, width, height};
}

void checkCrop(const Crop& crop, const Grid& grid, Coord origin) {
  const auto check = [&](std::string_view lines, std::int64_t first, int count, std::int64_t low, int size,
                         bool wraps) {
    const std::string given = formatted("--crop {},{},{}x{}", crop.x, crop.y, crop.width, crop.height);
    if (first < low || first >= low + size)
      refuse("{} begins outside the map, whose {} are {} to {}", given, lines, low, low + size - 1);
    const std::int64_t most = wraps ? size : low + size - first;
    if (count < 1 || count > most) refuse("{}: from there, a crop can have 1 to {} {}", given, most, lines);
  };
  check("columns", crop.x, crop.width, origin.x, grid.width(), grid.wrapsX());
  check("rows", crop.y, crop.height, origin.y, grid.height(), grid.wrapsY());
}

Rect shownBounds(const Grid& grid, const PictureOptions& options) {
  if (!options.crop) return tileBounds(grid);
  const auto [x, y, width, height] = *options.crop;
  return tileBounds(grid, {x, y}, {x + width - 1, y + height - 1});
}

CutOut cutOut(const Map& map, const Crop& crop, PictureOptions options) {
  const Grid& whole = map.grid;
  checkCrop(crop, whole, map.origin);
  const Coord wanted{crop.x - map.origin.x, crop.y - map.origin.y};
  // A world's coasts, rivers and roads are drawn from the tiles around them too.
  const int margin = map.kind == Kind::world ? 3 : 0;
  const auto before = [&](int first, bool wraps, bool staggered) {
    const int count = wraps ? margin : std::min(margin, first);
    return count + (staggered ? floorMod(first - count, 2) : 0);
  };
  const auto after = [&](int end, int size, bool wraps) {
    return wraps ? margin : std::min(margin, size - end);
  };
  const Coord extra{
      before(wanted.x, whole.wrapsX(), whole.shape() == Shape::hexFlat),
      before(wanted.y, whole.wrapsY(), whole.shape() == Shape::hex || whole.shape() == Shape::iso)};
  const Coord first{wanted.x - extra.x, wanted.y - extra.y};
  const Coord size{extra.x + crop.width + after(wanted.x + crop.width, whole.width(), whole.wrapsX()),
                   extra.y + crop.height + after(wanted.y + crop.height, whole.height(), whole.wrapsY())};
  options.crop = {extra.x, extra.y, crop.width, crop.height};

  Map part = withoutLayers(map);
  part.grid = whole.cutOut(size);
  part.origin = {map.origin.x + first.x, map.origin.y + first.y};
  part.details.set(kWholeSizeMember, Json::list({whole.width(), whole.height()}));
  for (const Layer& layer : map.layers) {
    Layer& copy = part.layers.emplace_back(Layer{layer.name, PerTile<std::int32_t>(part.grid.tileCount()),
                                                 layer.decimals, layer.hasLegend, layer.legend});
    for (const TileId tile : part.grid.tiles()) {
      const Coord at = part.grid.coord(tile);
      copy.values[tile] = layer.values[whole.at({first.x + at.x, first.y + at.y})];
    }
  }

  const auto moved = [](int offset, int count, int ahead, int period, bool wraps) {
    if (wraps) offset = floorMod(offset, period);
    return ahead + (wraps && offset >= std::max(count, period - ahead) ? offset - period : offset);
  };
  const auto move = [&](Coord& at) {
    at = {moved(at.x - wanted.x, crop.width, extra.x, whole.width(), whole.wrapsX()),
          moved(at.y - wanted.y, crop.height, extra.y, whole.height(), whole.wrapsY())};
  };
  const auto isOff = [&](Coord at) { return !part.grid.at(at).valid(); };
  for (Start& start : part.starts) move(start.at);
  for (Site& site : part.sites) move(site.at);
  std::erase_if(part.sites, [&](const Site& site) { return isOff(site.at); });
  for (Obstacle& obstacle : part.scenery.obstacles) {
    move(obstacle.at);
    std::ranges::for_each(obstacle.footprint, move);
    std::erase_if(obstacle.footprint, isOff);
    if (isOff(obstacle.at) && !obstacle.footprint.empty()) obstacle.at = obstacle.footprint.front();
  }
  std::erase_if(part.scenery.obstacles, [&](const Obstacle& obstacle) { return isOff(obstacle.at); });
  return {std::move(part), std::move(options)};
}

Coord wholeSizeOf(const Map& map) {
  const std::optional<JsonView> size = JsonView(map.details).find(kWholeSizeMember);
  if (!size) return {map.grid.width(), map.grid.height()};
  const std::vector<JsonView> sides = size->items();
  if (sides.size() != 2) size->fail("expected [columns, rows]");
  return {sides[0].integer(1), sides[1].integer(1)};
}

Coord coordinatesInWhole(const Map& world, Coord at) {
  const Coord size = wholeSizeOf(world);
  return {floorMod(world.origin.x + at.x, size.x), floorMod(world.origin.y + at.y, size.y)};
}

}  // namespace mapgen
