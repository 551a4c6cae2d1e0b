#include "render/world/atlas/surface.hpp"

#include "core/ranges.hpp"
#include "render/canvas/lanes.hpp"
#include "render/layout/view.hpp"
#include "render/world/atlas/land_colours.hpp"

namespace mapgen::atlas {
namespace {

using lanes::clampUnit;
using lanes::ease;
using world::Relief;

// The least size of a field's cells, in pixels.
constexpr double kLeastShoreCell = 0.9;
constexpr double kLeastSurfaceCell = 3;

constexpr Vec2 kAwayFromSun{0.7, 0.7};
// A rise of this much from one cell to the next is lit half as strongly as a cliff. Land is lit by the square
// root of its metres, so that a lowland's valleys show as well as a plateau's edge.
constexpr float kSteepLandRise = 7;
constexpr float kLitFromBelowMetres = 30;
constexpr float kSteepSeaMetres = 2200;

constexpr Colour kNaturalWoods = rgb(0x45693a);
constexpr Colour kNaturalShallows = rgb(0x55aecb);
constexpr Colour kNaturalOcean = rgb(0x1f5690);
constexpr Colour kAsh = rgb(0x5d4c46);
constexpr Colour kWallOfTrees = rgb(0x1f5030);
// How much of each of those shows.
constexpr double kWoodsNature = 0.35;
constexpr double kWaterNature = 0.5;
constexpr double kAshOnVolcanoes = 0.45;
constexpr double kFeatureOnGround = 0.45;

// The snow line, in grains of ridge.
constexpr float kSnowLineAtFreezing = 0.62F;
constexpr float kSnowLinePerDegree = 0.015F;
constexpr float kLowestSnowLine = 0.4F;
constexpr float kHighestSnowLine = 1;
constexpr float kSnowLineOfVolcanoes = 1.15F;

constexpr float kLowlandFolds = 0.07F;
constexpr float kUplandFolds = 0.12F;
constexpr float kHillFolds = 0.18F;
constexpr float kDuneFolds = 0.05F;
constexpr float kLowlandMetres = 100;
constexpr float kUplandMetres = 900;
constexpr float kFirstDunesMm = 320;
constexpr float kAllDunesMm = 140;
constexpr float kFirstDunesCelsius = 4;
constexpr float kAllDunesCelsius = 12;

constexpr float kMostCopses = 0.38F;
constexpr float kFirstCopsesMm = 100;
constexpr float kAllCopsesMm = 550;
constexpr double kCopseDarkness = 0.6;

// Ice clings to a frozen shore.
constexpr float kFirstShoreIceCelsius = -8;
constexpr float kAllShoreIceCelsius = -14;

// Values of sea::depth.
constexpr float kBeachDepth = 0.04F;
constexpr float kShelfDepth = 0.27F;
constexpr float kShelfFall = 0.08F;
constexpr float kLakeDepth = 0.42F;
constexpr float kOceanDepth = 0.5F;
constexpr float kShelfEdgeMetres = 250;
constexpr float kTrenchMetres = 8000;

// How far each round of softening moves a channel towards its neighbours' mean.
constexpr float kSlightSoftening = 0.1F;
constexpr float kColourSoftening = 0.3F;
constexpr Channels<sea::count> kFirstSeaSoftening{0.35F, 0.5F, 0.4F, 0.15F};
constexpr Channels<sea::count> kSecondSeaSoftening{0.2F, 0.3F, 0.2F, 0};

/// Means over the tiles of each cell that count, such as those on land.
template <std::size_t Count>
class Means {
 public:
  /// `sample(tile, channels)` fills in a tile's numbers, and says whether it counts.
  template <class Sample>
  Means(const WorldFacts& facts, const Cells& cells, Sample sample)
      : values(cells.grid().tileCount()), grid_(cells.grid()), weights_(grid_.tileCount()) {
    for (const TileId tile : facts.grid().tiles()) {
      Channels<Count> channels{};
      if (!sample(tile, channels)) continue;
      const TileId cell = cells.cellOf(tile);
      weights_[cell] += 1;
      for (std::size_t index = 0; index < Count; ++index) {
        values[cell][index] += (channels[index] - values[cell][index]) / weights_[cell];
      }
    }
  }

  /// Moves each channel towards its neighbours' mean by its own share, and carries the values one cell
  /// further into the cells that have none.
  void soften(const Channels<Count>& shares) {
    const PerTile<Channels<Count>> before = values;
    const PerTile<float> known = weights_;
    for (const TileId cell : grid_.tiles()) {
      Channels<Count> sum{};
      float count = 0;
      for (const TileId next : grid_.neighbours(cell)) {
        if (known[next] == 0) continue;
        count += 1;
        for (std::size_t index = 0; index < Count; ++index) sum[index] += before[next][index];
      }
      if (count == 0) continue;
      for (std::size_t index = 0; index < Count; ++index) {
        const float share = known[cell] == 0 ? 1 : shares[index];
        values[cell][index] += (sum[index] / count - before[cell][index]) * share;
      }
      weights_[cell] = 1;
    }
  }

  /// Replaces a height by how far its slope faces the north-west.
  void light(std::size_t channel, float steepRise) {
    const int sides = grid_.directionCount();
    std::array<float, 6> away{};
    for (int side = 0; side < sides; ++side)
      away[side] = static_cast<float>(dot(sideStep(grid_, side), kAwayFromSun));
    const PerTile<Channels<Count>> before = values;
    for (const TileId cell : grid_.tiles()) {
      float rise = 0;
      for (int direction = 0; direction < sides; ++direction) {
        const TileId next = grid_.step(cell, direction);
        if (next.valid() && weights_[next] > 0)
          rise += (before[next][channel] - before[cell][channel]) * away[direction];
      }
      rise *= 2 / (steepRise * static_cast<float>(sides));
      values[cell][channel] = rise / (1 + std::abs(rise));
    }
  }

  PerTile<Channels<Count>> values;

 private:
  const Grid& grid_;
  PerTile<float> weights_;
};

Field<shore::count> layShore(const WorldFacts& facts, const Canvas& canvas) {
  // By how far a cell's neighbours are of the other kind, from -1 to 1.
  constexpr float kLonely = 0.2F;
  constexpr float kLonelyUnpushed = 0.3F;
  constexpr float kLonelyPush = 1.3F;
  const Cells cells(facts.grid(), canvas, kLeastShoreCell);
  Means<shore::count> means(facts, cells, [&](TileId tile, auto& channels) {
    channels[shore::side] = facts.isLand(tile) ? 1 : -1;
    return true;
  });
  for (const TileId cell : cells.grid().tiles()) {
    const float side = means.values[cell][shore::side];
    float around = 0;
    for (const TileId next : cells.grid().neighbours(cell)) around += means.values[next][shore::side];
    around /= static_cast<float>(cells.grid().neighbourCount());
    // Smoothing would shrink islets, ponds and narrows to nothing, so those lean their own way.
    const float alike = around * side;
    means.values[cell][shore::lean] =
        alike < -kLonely ? side * (-alike - kLonelyUnpushed) * kLonelyPush : around;
  }
  return {cells, means.values};
}

void setColour(float* channels, Colour colour) {
  channels[0] = colour.red;
  channels[1] = colour.green;
  channels[2] = colour.blue;
}

Colour colourIn(const Channels<land::count>& channels) {
  const auto whole = [&](land::Channel channel) { return static_cast<std::uint8_t>(channels[channel]); };
  return {whole(land::red), whole(land::green), whole(land::blue)};
}

/// A legend's colour, drawn a little towards the natural one if it is near that anyway.
Colour tempered(Colour own, Colour natural, double share) {
  return blend(own, natural, share * (1 - unnaturalness(own, natural)));
}

float foldsOf(const WorldFacts& facts, TileId tile) {
  if (facts.relief(tile) != Relief::flat) return kHillFolds;
  const float upland = ease(kLowlandMetres, kUplandMetres, facts.metres(tile));
  const float sandy = ease(kFirstDunesMm, kAllDunesMm, facts.rainfall(tile)) *
                      ease(kFirstDunesCelsius, kAllDunesCelsius, facts.celsius(tile));
  return kLowlandFolds + (kUplandFolds - kLowlandFolds) * upland + kDuneFolds * sandy;
}

/// Open land has scattered trees where it is mild and wet enough. The shader draws them where its noise is
/// high.
float copsesOn(const WorldFacts& facts, TileId tile) {
  return kMostCopses * ease(kFirstCopsesMm, kAllCopsesMm, facts.rainfall(tile)) *
         ease(-2, 4, facts.celsius(tile));
}

void sampleLand(const WorldFacts& facts, const LandColours& colours, TileId tile,
                Channels<land::count>& channels) {
  const bool volcano = facts.relief(tile) == Relief::volcano;
  Colour colour = colours.at(tile);
  if (facts.wall(tile) == WorldFacts::Wall::trees) {
    setColour(&channels[land::woodRed], kWallOfTrees);
    channels[land::woods] = 1;
  } else if (const LegendEntry* feature = facts.feature(tile)) {
    if (isWoods(*feature)) {
      setColour(&channels[land::woodRed], tempered(feature->colour, kNaturalWoods, kWoodsNature));
      channels[land::woods] = 1;
    } else if (feature->symbol != "wonder") {
      colour = blend(colour, feature->colour, kFeatureOnGround);
      channels[land::marsh] = feature->symbol == "marsh" ? 1 : 0;
    }
  } else if (!facts.hasWalls()) {
    const float copses = copsesOn(facts, tile) * (1 - colours.unnaturalnessAt(tile));
    setColour(&channels[land::woodRed], blend(colour, kNaturalWoods, kCopseDarkness));
    for (const land::Channel channel : {land::woodRed, land::woodGreen, land::woodBlue})
      channels[channel] *= copses;
    channels[land::woods] = copses;
  }
  if (volcano) colour = blend(colour, kAsh, kAshOnVolcanoes);
  setColour(&channels[land::red], colour);
  channels[land::light] = std::sqrt(facts.metres(tile) + kLitFromBelowMetres);
  const float snowLine = kSnowLineAtFreezing + colours.groundCelsius(tile) * kSnowLinePerDegree;
  channels[land::snowLine] =
      volcano ? kSnowLineOfVolcanoes : std::clamp(snowLine, kLowestSnowLine, kHighestSnowLine);
  channels[land::folds] = foldsOf(facts, tile);
  channels[land::unnatural] = colours.unnaturalnessAt(tile);
}

/// Natural terrains shade into each other, unless that would lose a small patch. An unnatural colour neither
/// spreads nor takes any in.
void restoreOwnColours(const Grid& grid, const PerTile<Channels<land::count>>& sharp,
                       PerTile<Channels<land::count>>& soft) {
  for (const TileId cell : grid.tiles()) {
    // Only land has a snow line.
    if (sharp[cell][land::snowLine] == 0) continue;
    float unnatural =
        std::max(sharp[cell][land::unnatural], unnaturalness(colourIn(sharp[cell]), colourIn(soft[cell])));
    for (const TileId next : grid.neighbours(cell))
      unnatural = std::max(unnatural, sharp[next][land::unnatural]);
    for (const land::Channel channel : {land::red, land::green, land::blue, land::unnatural})
      soft[cell][channel] += (sharp[cell][channel] - soft[cell][channel]) * unnatural;
  }
}

Field<land::count> layLand(const WorldFacts& facts, const Cells& cells) {
  const LandColours colours(facts);
  Means<land::count> means(facts, cells, [&](TileId tile, auto& channels) {
    if (facts.isLand(tile)) sampleLand(facts, colours, tile, channels);
    return facts.isLand(tile);
  });
  const PerTile<Channels<land::count>> sharp = means.values;
  Channels<land::count> shares;
  shares.fill(kSlightSoftening);
  shares[land::red] = shares[land::green] = shares[land::blue] = kColourSoftening;
  means.soften(shares);
  shares[land::light] = 0;
  means.soften(shares);
  means.soften({});
  restoreOwnColours(cells.grid(), sharp, means.values);
  means.light(land::light, kSteepLandRise);
  return {cells, means.values};
}

float depthOf(const WorldFacts& facts, TileId tile, float below) {
  switch (facts.cover(tile)) {
    case WorldFacts::Cover::ocean:
      return kOceanDepth + (1 - kOceanDepth) * clampUnit(below / kTrenchMetres);
    case WorldFacts::Cover::shallows:
      return kShelfDepth + kShelfFall * clampUnit(below / kShelfEdgeMetres);
    case WorldFacts::Cover::lake:
      return kLakeDepth;
    case WorldFacts::Cover::land:
      break;
  }
  return kBeachDepth;
}

Field<sea::count> laySea(const WorldFacts& facts, const Cells& cells) {
  Means<sea::count> means(facts, cells, [&](TileId tile, auto& channels) {
    const float below = std::max(-facts.metres(tile), 0.0F);
    channels[sea::depth] = depthOf(facts, tile, below);
    channels[sea::light] = -below;
    if (facts.isLand(tile)) {
      channels[sea::ice] = ease(kFirstShoreIceCelsius, kAllShoreIceCelsius, facts.celsius(tile)) * 0.5F;
    } else if (const LegendEntry* feature = facts.feature(tile)) {
      channels[sea::ice] = feature->symbol == "ice" ? 1 : 0;
      channels[sea::reef] = feature->symbol == "reef" ? 1 : 0;
    }
    return true;
  });
  means.soften(kFirstSeaSoftening);
  means.soften(kSecondSeaSoftening);
  means.light(sea::light, kSteepSeaMetres);
  return {cells, means.values};
}

std::optional<Field<dye::count>> layDye(const WorldFacts& facts, const Cells& cells, Colour shallows) {
  std::vector<float> strengths;
  for (const LegendEntry& type : facts.terrains())
    strengths.push_back(type.is("water") && type.id != "ocean" ? unnaturalness(type.colour, shallows) : 0);
  constexpr float kFaint = 0.2F;
  if (std::all_of(strengths.begin(), strengths.end(), [](float strength) { return strength < kFaint; }))
    return std::nullopt;
  Means<dye::count> means(facts, cells, [&](TileId tile, auto& channels) {
    if (const LegendEntry* type = facts.terrain(tile)) {
      setColour(&channels[dye::red], type->colour);
      channels[dye::share] = 1;
      for (float& channel : channels) channel *= strengths[facts.terrainIndex(tile)];
    }
    return !facts.isLand(tile);
  });
  means.soften({});
  return Field<dye::count>(cells, means.values);
}

Colour waterColour(const WorldFacts& facts, std::string_view id, Colour natural) {
  const LegendEntry* type = findBy(facts.terrains(), id, &LegendEntry::id);
  return type != nullptr ? tempered(type->colour, natural, kWaterNature) : natural;
}

}  // namespace

Surface laySurface(const WorldFacts& facts, const Canvas& canvas) {
  const Cells cells(facts.grid(), canvas, kLeastSurfaceCell);
  const Colour shallows = waterColour(facts, "coast", kNaturalShallows);
  return {layShore(facts, canvas),
          layLand(facts, cells),
          laySea(facts, cells),
          layDye(facts, cells, shallows),
          shallows,
          waterColour(facts, "ocean", kNaturalOcean)};
}

}  // namespace mapgen::atlas
