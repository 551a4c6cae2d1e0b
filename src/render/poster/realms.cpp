#include "render/poster/realms.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string_view>
#include <utility>

#include "core/math.hpp"
#include "core/parallel.hpp"
#include "core/ranges.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "io/map_ground.hpp"
#include "map/compare.hpp"
#include "render/canvas/palette.hpp"
#include "render/world/atlas/atlas.hpp"

namespace mapgen::poster {
namespace {

constexpr std::array kProvinceTints{rgb(0xf2cf8d), rgb(0xb9d69a), rgb(0xeab0aa), rgb(0xc6b7e0), rgb(0xf1e79c),
                                    rgb(0x9fd2bf), rgb(0xeeb887), rgb(0xe3b4d2), rgb(0xd0cba4)};
constexpr Colour kUnclaimedTint = rgb(0xe6e1d6);
/// The relief is shaded on ground of this grey, which then stands for a realm's own colour.
constexpr std::uint8_t kPlainGrey = 216;

/// The same land and water with no colours of their own, and no woods or climate.
Map bareRelief(const WorldFacts& facts) {
  constexpr std::array<std::string_view, 10> kKept{"passable",        "terrain",  "relief", "elevation",
                                                   "feature",         "flow",     "river",  "river_edges",
                                                   "river_clockwise", "navigable"};
  constexpr int kSeaShallowing = 3;
  Map bare = withoutLayers(facts.map());
  for (const Layer& layer : facts.map().layers) {
    if (contains(kKept, layer.name)) bare.layers.push_back(layer);
  }
  for (LegendEntry& type : bare.layer("terrain").legend) {
    type.colour = !type.is("water")    ? Colour{kPlainGrey, kPlainGrey, kPlainGrey}
                  : type.id == "ocean" ? rgb(0xaccfe4)
                                       : rgb(0xb4d9ec);
  }
  for (Layer& layer : bare.layers) {
    for (const TileId tile : bare.grid.tiles()) {
      if (layer.name == "feature" && layer.values[tile] >= 0 && facts.isLand(tile)) layer.values[tile] = -1;
      if (layer.name == "elevation" && !facts.isLand(tile)) layer.values[tile] /= kSeaShallowing;
    }
  }
  return bare;
}

/// Finds the realm at a pixel by a vote of the tiles around it, the nearest counting most. That rounds the
/// tiles' steps off the borders, and leaves the centre of each tile to its owner.
class BorderFinder {
 public:
  struct RealmAtPoint {
    int owner = 0;
    double borderNearness = 0;          ///< 1 on a border, falling to 0 about a tile inside it
    double tilesToBorder = kVoteReach;  ///< exact only near one
  };

  BorderFinder(const WorldFacts& facts, const places::Areas& owners, const Noise& wobble)
      : facts_(facts), grid_(facts.grid()), space_(grid_), owners_(owners), wobble_(wobble) {}

  RealmAtPoint at(Vec2 position) {
    position = space_.wrapped(position);
    const auto within = [](double value, double size) {
      return std::clamp(floorToInt(value), 0, static_cast<int>(size) - 1);
    };
    const Coord cell{within(position.x / grid_.columnWidth(), grid_.width()),
                     within(position.y / grid_.rowHeight(), grid_.height())};
    if (cell != cell_) gatherVoters(cell);
    if (votes_.size() == 1) return {votes_.front().owner};

    position =
        position +
        Vec2{wobble_.at(position.x, position.y), wobble_.at(position.x + 7.3, position.y + 3.1)} * kWobble;
    for (Vote& vote : votes_) vote = {vote.owner};
    for (const Voter& voter : voters_) {
      const Vec2 offset = position - voter.centre;
      const double closeness = 1 - dot(offset, offset) / square(kVoteReach);
      if (closeness <= 0) continue;
      votes_[voter.vote].weight += voter.weight * closeness * closeness * closeness;
      votes_[voter.vote].slope =
          votes_[voter.vote].slope + offset * (6 * voter.weight * square(closeness / kVoteReach));
    }
    Vote first = votes_.front();
    Vote second;
    for (std::size_t index = 1; index < votes_.size(); ++index) {
      if (votes_[index].weight > second.weight) second = votes_[index];
      if (second.weight > first.weight) std::swap(first, second);
    }
    if (second.weight <= 0) return {first.owner};
    return {
        first.owner, second.weight / first.weight,
        (first.weight - second.weight) / std::max(length(first.slope - second.slope), 0.1 * first.weight)};
  }

 private:
  // In tiles.
  static constexpr double kVoteReach = 1.55;
  static constexpr double kWobble = 0.3;
  /// The weight of a vote by water, where land has 1, so that no realm spills across a strait.
  static constexpr double kWaterVoteWeight = 0.05;

  struct Vote {
    int owner = 0;
    double weight = 0;
    Vec2 slope;
  };
  struct Voter {
    Vec2 centre;
    std::size_t vote;
    double weight;
  };

  void gatherVoters(Coord cell) {
    cell_ = cell;
    voters_.clear();
    votes_.clear();
    const Vec2 middle{(cell.x + 0.5) * grid_.columnWidth(), (cell.y + 0.5) * grid_.rowHeight()};
    for (int y = cell.y - 3; y <= cell.y + 3; ++y) {
      for (int x = cell.x - 3; x <= cell.x + 3; ++x) {
        const TileId tile = grid_.at({x, y});
        if (!tile.valid()) continue;
        const Vec2 offset = space_.offset(middle, grid_.centre(tile));
        if (length(offset) > kVoteReach + 0.75) continue;
        const auto vote =
            static_cast<std::size_t>(std::ranges::find(votes_, owners_[tile], &Vote::owner) - votes_.begin());
        if (vote == votes_.size()) votes_.push_back({owners_[tile]});
        voters_.push_back({middle + offset, vote, facts_.isLand(tile) ? 1 : kWaterVoteWeight});
      }
    }
  }

  const WorldFacts& facts_;
  const Grid& grid_;
  Space space_;
  const places::Areas& owners_;
  const Noise& wobble_;
  Coord cell_{-1, -1};
  std::vector<Voter> voters_;
  std::vector<Vote> votes_;
};

/// A realm's colour under the light and shade of a pixel of the grey relief.
Colour litTint(Colour tint, Colour relief) {
  constexpr double kShadeStrength = 0.62;
  const double light = (relief.red + 2.0 * relief.green + relief.blue) / (4.0 * kPlainGrey) - 1;
  return light < 0 ? blend(tint, rgb(0x2b2430), -light * kShadeStrength) : lighter(tint, 2 * light);
}

}  // namespace

Realms realmsOfProvinces(const Grid& grid, const places::Places& places) {
  Realms realms{places[places::PlaceLayer::province],
                std::vector<Colour>(places.list.size(), kUnclaimedTint)};
  places::spreadAreas(grid, realms.owners, places::heldTiles(realms.owners), kAnywhere);
  for (std::int32_t& owner : realms.owners) owner = std::max(owner, 0);
  const std::vector<std::set<int>> neighbours =
      places::touchingAreas(grid, realms.owners, static_cast<int>(places.list.size()));
  // Those with most neighbours choose first. Each takes the tint that its neighbours, and then all, have used
  // least.
  const std::vector<int> order = places::largestFirst(
      transformed(neighbours, [](const std::set<int>& own) -> int { return std::ssize(own); }));
  std::array<int, kProvinceTints.size()> uses{};
  for (const int index : order) {
    if (places.list[index].kind != places::PlaceKind::province) continue;
    const auto usage = [&](std::size_t tint) {
      return std::pair{
          std::ranges::count_if(neighbours[index],
                                [&](int other) { return realms.colours[other] == kProvinceTints[tint]; }),
          uses[tint]};
    };
    std::size_t best = 0;
    for (std::size_t tint = 1; tint < kProvinceTints.size(); ++tint)
      best = usage(tint) < usage(best) ? tint : best;
    ++uses[best];
    realms.colours[index] = kProvinceTints[best];
  }
  return realms;
}

Realms realmsOfStarts(const WorldFacts& facts) {
  const Map& map = facts.map();
  const Grid& grid = facts.grid();
  Realms realms{places::Areas(grid.tileCount(), -1), {}};
  constexpr int kTints = kProvinceTints.size();
  for (const Start& start : map.starts)
    realms.colours.push_back(
        darker(kProvinceTints[floorMod(start.team, kTints)], 0.13 * floorMod(start.team / kTints, 3)));
  if (!map.starts.empty()) realms.owners = measureTerritories(groundOf(map), map.startTiles()).owner;
  // Mountains, and tiles that two starts reach at once, are divided between the territories beside them.
  places::spreadAreas(grid, realms.owners, places::heldTiles(realms.owners),
                      [&](TileId tile) { return facts.isLand(tile); });
  const int nobody = static_cast<int>(realms.colours.size());
  realms.colours.push_back(kUnclaimedTint);
  for (const TileId tile : grid.tiles()) {
    if (realms.owners[tile] < 0 && facts.isLand(tile)) realms.owners[tile] = nobody;
  }
  places::spreadAreas(grid, realms.owners, places::heldTiles(realms.owners), kAnywhere);
  for (std::int32_t& owner : realms.owners) owner = owner < 0 ? nobody : owner;
  return realms;
}

Image drawRealms(const WorldFacts& facts, const Realms& realms, const View& view, double unit, int jobs) {
  const Grid& grid = facts.grid();
  const Map bare = bareRelief(facts);
  Image image = shadeAtlas(WorldFacts(bare), view, jobs, AtlasAlpha::land);
  const Noise wobble =
      noiseOver(Space(grid), Stream(facts.map().recipe.seed.value()).named("borders"), 1.7, 0.4);
  const double halfLine = std::min(0.65 * unit, 0.3 * view.scale);
  parallelFor(image.height, jobs, [&](int y) {
    BorderFinder finder(facts, realms.owners, wobble);
    for (int x = 0; x < image.width; ++x) {
      Colour& pixel = image.at(x, y);
      const double dry = std::exchange(pixel.alpha, 255) / 255.0;
      if (dry == 0) continue;
      const BorderFinder::RealmAtPoint found = finder.at(view.toMap({x + 0.5, y + 0.5}));
      const Colour own = realms.colours[found.owner];
      // A band of deeper colour runs inside each border.
      const auto deepened = [](std::uint8_t channel) {
        return static_cast<std::uint8_t>(channel * channel / 270);
      };
      const Colour deep{deepened(own.red), deepened(own.green), deepened(own.blue)};
      const Colour land = litTint(blend(own, deep, 0.8 * smoothStep(0.02, 0.6, found.borderNearness)), pixel);
      const double line =
          found.borderNearness > 0 ? clamp01(halfLine + 0.5 - found.tilesToBorder * view.scale) : 0;
      pixel = blend(pixel, blend(land, kBorderInk, 0.85 * line), dry);
    }
  });
  return image;
}

}  // namespace mapgen::poster
