#include "endless/base/ways.hpp"

#include <algorithm>
#include <cmath>

#include "core/noise.hpp"
#include "endless/base/search.hpp"
#include "mapgen/core/id.hpp"

namespace mapgen::endless {
namespace {

/// Smaller than the margin, so that every square that has a tile of such a cavern sees all of it.
constexpr int kLargestFilled = kWayMargin - 1;
/// A step through rock costs this many on open ground: at least, and at most, where the rock is hard.
constexpr int kSoftRockCost = 8, kHardRockCost = 60;
/// Tunnels wind along seams of soft rock, and swell and narrow, over about this many tiles.
constexpr double kSeamWavelength = 11;

class WayDigger {
 public:
  WayDigger(const Area& square, const BasePatch& ground, Stream stream)
      : square_(square),
        ground_(ground),
        gates_(stream.named("gates")),
        seams_(stream.named("seams"), {kSeamWavelength, 1}),
        widths_(stream.named("widths"), {kSeamWavelength, 1}),
        cavernAt_(ground.area, -1),
        joined_(ground.area) {}

  Ways plan() && {
    for (Cluster& tiles : clustersIn(ground_.area, [&](Point at) { return isOpen(at); }))
      addCavern(std::move(tiles));
    std::vector<Point> wanted;
    std::size_t largest = 0;
    for (const Cavern& cavern : caverns_) {
      if (!cavern.inSquare) continue;
      if (!cavern.lasts) {
        fill(cavern);
        continue;
      }
      wanted.push_back(cavern.tiles.front());
      if (cavern.tiles.size() <= largest) continue;
      largest = cavern.tiles.size();
      std::swap(wanted.front(), wanted.back());
    }
    for (const int side : {kEast, kSouth}) {
      wanted.push_back(gateAlong(square_.corner(), side));
      wanted.push_back(gateAlong(
          side == kEast ? Point{square_.x, square_.bottom()} : Point{square_.right(), square_.y}, side));
    }
    open(wanted.front());
    for (const Point at : wanted) tunnelFrom(at);
    return std::move(ways_);
  }

 private:
  struct Cavern {
    Cluster tiles;
    bool inSquare = false;
    bool lasts = false;  ///< no square fills it
  };

  bool isOpen(Point at) const { return ground_[at].footing != Footing::closed; }

  void addCavern(Cluster tiles) {
    Cavern cavern{.lasts = std::ssize(tiles) > kLargestFilled};
    for (const Point at : tiles) {
      cavernAt_[at] = static_cast<int>(caverns_.size());
      cavern.inSquare = cavern.inSquare || square_.contains(at);
      cavern.lasts = cavern.lasts || ground_[at].footing == Footing::kept;
    }
    cavern.tiles = std::move(tiles);
    caverns_.push_back(std::move(cavern));
  }

  void fill(const Cavern& cavern) {
    // Its first tile is its northernmost.
    const BaseCell& beside = ground_[cavern.tiles.front() + kSteps[kNorth]];
    for (const Point at : cavern.tiles) {
      if (square_.contains(at)) ways_.filled.push_back({at, beside.height, beside.moisture});
    }
  }

  /// The middle of the longest open stretch of a border, or anywhere on a closed one.
  Point gateAlong(Point start, int side) const {
    const auto tileAt = [&](int steps) {
      return start + Point{kSteps[side].x * steps, kSteps[side].y * steps};
    };
    int gate = Random(gates_.at(start.x, start.y).at(side)).below(square_.width);
    int longest = 0;
    for (int steps = 0, run = 0; steps < square_.width; ++steps) {
      run = isOpen(tileAt(steps)) ? run + 1 : 0;
      if (run <= longest) continue;
      longest = run;
      gate = steps - run / 2;
    }
    return tileAt(gate);
  }

  /// Makes a tile part of what is joined, with its whole cavern if that lasts.
  void open(Point at) {
    if (joined_[at] != 0) return;
    if (cavernAt_[at] >= 0 && caverns_[cavernAt_[at]].lasts) {
      for (const Point tile : caverns_[cavernAt_[at]].tiles) joined_[tile] = 1;
      return;
    }
    joined_[at] = 1;
    ways_.dug.push_back(at);
    const double width = noiseAt(widths_, at);
    for (const int side : {kEast, kSouth, kWest, kNorth}) {
      if (width > (side < kWest ? -0.25 : 0.2)) ways_.dug.push_back(at + kSteps[side]);
    }
  }

  void tunnelFrom(Point start) {
    if (joined_[start] != 0) return;
    const auto offerSteps = [&](Point at, auto offer) {
      for (const Point next : Plane::neighbours(at)) {
        if (!ground_.area.contains(next)) continue;
        const auto rockCost = [&] {
          return roundToInt(mix(kSoftRockCost, kHardRockCost, clamp01(2 * std::abs(noiseAt(seams_, next)))));
        };
        offer(next, isOpen(next) ? 1 : rockCost());
      }
    };
    for (const Point at :
         cheapestWay(ground_.area, start, offerSteps, [&](Point to) { return joined_[to] != 0; }))
      open(at);
  }

  Area square_;
  const BasePatch& ground_;
  Stream gates_;
  Noise seams_;
  Noise widths_;
  Patch<int> cavernAt_;
  std::vector<Cavern> caverns_;
  Patch<Flag> joined_;
  Ways ways_;
};

}  // namespace

void Ways::fill(BasePatch& patch) const {
  for (const Filling& filling : filled) {
    if (!patch.area.contains(filling.at)) continue;
    BaseCell& cell = patch[filling.at];
    cell.height = filling.height;
    cell.moisture = filling.moisture;
    cell.footing = Footing::closed;
  }
}

void Ways::dig(BasePatch& patch) const {
  for (const Point at : dug) {
    if (patch.area.contains(at)) patch[at].footing = std::max(patch[at].footing, Footing::open);
  }
}

void addNaturalFooting(BasePatch& patch, const WaySettings& settings) {
  patch.area.forEach([&](Point at) {
    if (patch[at].footing != Footing::any) return;
    const Conditions conditions = conditionsAt(patch, at, kMiddleSlot);
    const bool closed = std::ranges::any_of(
        settings.closed, [&](const Habitat& habitat) { return habitat.holds(conditions); });
    patch[at].footing = closed ? Footing::closed : Footing::open;
  });
}

Ways planWays(const Area& square, const BasePatch& ground, Stream stream) {
  return WayDigger(square, ground, stream).plan();
}

}  // namespace mapgen::endless
