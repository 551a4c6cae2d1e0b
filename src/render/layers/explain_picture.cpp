#include "render/layers/explain_picture.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "fairness/measure.hpp"
#include "io/map_ground.hpp"
#include "render/layers/layer_meaning.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/sites.hpp"

namespace mapgen {
namespace {

enum class Claim : std::uint8_t { full, part, shared };

/// Each claim differs in its pattern as well as its colour.
void outlineClaim(Painter& painter, const TileShape& shape, Claim claim, double width) {
  if (claim == Claim::full) return painter.outline(shape, {kInk, width});
  if (claim == Claim::shared) {
    painter.outline(shape, {kAlarm, width * 1.8});
    return painter.outline(shape, {kWhite, width * 0.6});
  }
  constexpr int kDashes = 3;  // on each side
  for (std::size_t side = 0; side < shape.count; ++side) {
    const Vec2 from = shape.corners[side];
    const Vec2 step = (shape.corners[(side + 1) % shape.count] - from) * (1.0 / kDashes);
    for (int dash = 0; dash < kDashes; ++dash)
      painter.line(from + step * dash, from + step * (dash + 0.5), {rgb(0x0b5cad), width});
  }
}

LegendItem claimItem(const Grid& grid, std::string label, Claim claim) {
  return {std::move(label), kInk, [grid, claim](Painter& painter, Vec2 centre, double size) {
            outlineClaim(painter, View{{}, size * 0.9}.shapeAt(grid, centre), claim, size * 0.09);
          }};
}

class Explanation {
 public:
  Explanation(const Map& map, int start)
      : map_(map), start_(start), ground_(groundOf(map)), starts_(map.startTiles()) {
    if (start < 0 || start >= std::ssize(starts_)) {
      refuse("there is no start {}: the map has {}", start + 1, starts_.size());
    }
    shares_ = roundedShares(measureShares(ground_, starts_)[start], 2);
    const Coord home = map.starts[start].at;
    const Grid& grid = map.grid;
    const int reach = ground_.reach.radius() + 1;
    // Across a wrap the window runs on, but never so far that it shows a tile twice.
    const auto span = [](int centre, int radius, int size, bool wraps) {
      return wraps ? std::pair{centre - std::min(radius, size / 2), centre + std::min(radius, (size - 1) / 2)}
                   : std::pair{std::max(centre - radius, 0), std::min(centre + radius, size - 1)};
    };
    std::tie(first_.x, last_.x) = span(home.x, reach + 1, grid.width(), grid.wrapsX());
    std::tie(first_.y, last_.y) =
        span(home.y, grid.shape() == Shape::iso ? 2 * reach : reach, grid.height(), grid.wrapsY());
    // Links, such as a board's wormholes, may carry the reach any distance.
    const auto far = [&](const Share& share) { return grid.distance(starts_[start], share.tile) > reach; };
    if (std::any_of(shares_.begin(), shares_.end(), far)) {
      first_ = {};
      last_ = {grid.width() - 1, grid.height() - 1};
    }
  }

  PictureFrame frame(int width) const {
    const std::vector<double>& reach = ground_.reach.bySteps;
    const bool halves =
        std::all_of(reach.begin(), reach.end(), [](double part) { return part == 1 || part == 0.5; });
    return {{formatted("Start {}: value {:.2f}", start_ + 1, valueOf(shares_)),
             describeMap(map_),
             {claimItem(map_.grid, "Counts in full", Claim::full),
              claimItem(map_.grid, halves ? "Counts half" : "Counts in part", Claim::part),
              claimItem(map_.grid, "Shared with another start", Claim::shared)}},
            tileBounds(map_.grid, first_, last_),
            width == 0 ? 1300 : width};
  }

  void draw(Painter& painter, const View& view) const {
    for (int y = first_.y; y <= last_.y; ++y) {
      for (int x = first_.x; x <= last_.x; ++x)
        drawTile(painter, view, map_.grid.at({x, y}), view.toPixel(map_.grid.centre(Coord{x, y})));
    }
  }

 private:
  /// What sets the tile apart most, since there is room for one name.
  std::string nameOn(TileId tile) const {
    if (const Site* site = findBy(map_.sites, map_.grid.coord(tile), &Site::at))
      return siteTypeOf(map_, site->type).name;
    return contentsOf(map_, tile).back()->name;
  }

  void drawTile(Painter& painter, const View& view, TileId tile, Vec2 at) const {
    const Layer& ground = groundLayerOf(map_);
    const LegendEntry* base = ground.hasLegend ? ground.entry(tile) : nullptr;
    if (base == nullptr) return;
    const Share* share = findBy(shares_, tile, &Share::tile);
    const bool counts = share != nullptr;
    const Colour fill = counts ? lighter(base->colour, 0.45) : blend(base->colour, kPaper, 0.78);
    const double size = view.scale;
    painter.polygon(view.shapeAt(map_.grid, at, 0.98), fill);
    const TextStyle small{size * 0.095, counts ? kInk : kFaintInk, Align::centre};
    if (const int index = indexIn(starts_, tile); index < 0) {
      painter.text(at - Vec2{0, counts ? 0.22 * size : 0}, fitText(nameOn(tile), small, size * 0.78), small);
    } else {
      drawMarker(painter, at - Vec2{0, counts ? 0.27 * size : 0}, size * 0.14, std::to_string(index + 1),
                 index == start_ ? kInk : kAlarm);
    }
    if (counts) drawShare(painter, view, *share, at, small);
  }

  void drawShare(Painter& painter, const View& view, const Share& share, Vec2 at,
                 const TextStyle& small) const {
    const double size = view.scale;
    const Claim alone = ground_.reach.at(share.steps) < 1 ? Claim::part : Claim::full;
    outlineClaim(painter, view.shapeAt(map_.grid, at, 0.91), share.rivals.empty() ? alone : Claim::shared,
                 size * 0.026);
    painter.text(at, formatted("{:.2f}", share.amount), {size * 0.18, kInk, Align::centre, true});
    painter.text(at + Vec2{0, 0.19 * size}, formatted("of {}", roundTo(share.weight, 2)), small);
    if (share.rivals.empty()) return;
    const auto rivals = transformed(share.rivals, [](int rival) { return std::to_string(rival + 1); });
    painter.text(at + Vec2{0, 0.31 * size}, fitText("with " + joined(rivals), small, size * 0.56), small);
  }

  const Map& map_;
  int start_;
  Ground ground_;
  std::vector<TileId> starts_;
  std::vector<Share> shares_;
  Coord first_;
  Coord last_;
};

}  // namespace

FramedPicture explanationPicture(const Map& map, int start, int width) {
  const Explanation explanation(map, start);
  return {explanation.frame(width), [explanation](Painter& painter, const PictureFrame& frame) {
            explanation.draw(painter, frame.view());
          }};
}

}  // namespace mapgen
