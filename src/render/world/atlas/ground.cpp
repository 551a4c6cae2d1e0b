#include "render/world/atlas/ground.hpp"

#include "render/palette.hpp"

namespace mapgen::atlas {
namespace {

using world::Relief;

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
  void light(std::size_t channel, float gain) {
    constexpr std::array<float, 6> kAway{0.7F, 0.97F, 0.26F, -0.7F, -0.97F, -0.26F};
    const PerTile<Channels<Count>> before = values;
    for (const TileId cell : grid_.tiles()) {
      float rise = 0;
      for (int direction = 0; direction < 6; ++direction) {
        const TileId next = grid_.step(cell, direction);
        if (next.valid() && weights_[next] > 0)
          rise += (before[next][channel] - before[cell][channel]) * kAway[direction];
      }
      rise *= gain / 3;
      values[cell][channel] = rise / (1 + std::abs(rise));
    }
  }

  PerTile<Channels<Count>> values;

 private:
  const Grid& grid_;
  PerTile<float> weights_;
};

Field<shore::count> layShore(const WorldFacts& facts, const Canvas& canvas) {
  const Cells cells(facts.grid(), canvas, 0.9);
  Means<shore::count> means(facts, cells, [&](TileId tile, auto& channels) {
    channels[shore::side] = facts.isLand(tile) ? 1 : -1;
    return true;
  });
  for (const TileId cell : cells.grid().tiles()) {
    const float side = means.values[cell][shore::side];
    float around = 0;
    for (const TileId next : cells.grid().neighbours(cell)) around += means.values[next][shore::side] / 6;
    // Smoothing would shrink islets, ponds and narrows to nothing, so those lean their own way.
    const float alike = around * side;
    means.values[cell][shore::lean] = alike < -0.2F ? side * (-alike - 0.3F) * 1.3F : around;
  }
  return {cells, means.values};
}

/// The colour of open ground as seen from orbit.
Colour climateColour(float celsius, float rainfall) {
  static const ColourScale kWarm{{{0.1, rgb(0xecd9a4)},
                                  {0.3, rgb(0xdcc283)},
                                  {0.55, rgb(0xb7b86a)},
                                  {0.9, rgb(0x92ad66)},
                                  {1.6, rgb(0x64955a)}}};
  static const ColourScale kCold{{{0.2, rgb(0xbdb49a)}, {0.8, rgb(0x9ba583)}, {1.6, rgb(0x7d9676)}}};
  const double wetness = rainfall / (520 + 26 * std::max(celsius, 0.0F));
  const Colour bare = blend(kCold.at(wetness), kWarm.at(wetness), smoothStep(-3, 11, celsius));
  return blend(bare, rgb(0xf1f4f6), smoothStep(-7, -15, celsius));
}

void setColour(float* channels, Colour colour) {
  channels[0] = colour.red;
  channels[1] = colour.green;
  channels[2] = colour.blue;
}

void sampleLand(const WorldFacts& facts, TileId tile, Channels<land::count>& channels) {
  const Relief relief = facts.relief(tile);
  const float metres = facts.metres(tile);
  const float rainfall = facts.rainfall(tile);
  // The cold of a summit belongs to the summit, where the snow line shows it, and not to the whole tile.
  const float celsius =
      facts.celsius(tile) + (world::isPeak(relief) ? std::max(metres - 900, 0.0F) * 0.005F : 0);
  Colour colour = blend(facts.terrain(tile)->colour, climateColour(celsius, rainfall),
                        world::isPeak(relief) ? 0.85 : 0.5);
  channels[land::dunes] = relief == Relief::flat ? ease(320, 140, rainfall) * ease(4, 12, celsius) : 0;
  if (const LegendEntry* feature = facts.feature(tile)) {
    const std::string& symbol = feature->symbol;
    if (isWoods(*feature)) {
      setColour(&channels[land::woodRed], blend(feature->colour, rgb(0x45693a), 0.35));
      channels[land::woods] = 1;
    } else if (symbol != "wonder") {
      colour = blend(colour, feature->colour, 0.45);
      channels[land::marsh] = symbol == "marsh" ? 1 : 0;
      channels[land::dunes] = 0;
    }
  }
  if (relief == Relief::volcano) colour = blend(colour, rgb(0x5d4c46), 0.45);
  setColour(&channels[land::red], colour);
  channels[land::light] = std::min(metres, 2200.0F);
  channels[land::snowLine] =
      relief == Relief::volcano ? 1.15F : std::clamp(0.56F + celsius * 0.015F, 0.36F, 0.92F);
  channels[land::rough] = relief == Relief::flat ? 0.15F + 0.4F * ease(100, 900, metres) : 1;
}

Field<land::count> layLand(const WorldFacts& facts, const Cells& cells) {
  Means<land::count> means(facts, cells, [&](TileId tile, auto& channels) {
    if (facts.isLand(tile)) sampleLand(facts, tile, channels);
    return facts.isLand(tile);
  });
  Channels<land::count> shares;
  shares.fill(0.1F);
  shares[land::red] = shares[land::green] = shares[land::blue] = 0.3F;
  shares[land::light] = shares[land::dunes] = 0.3F;
  means.soften(shares);
  means.soften(shares);
  means.soften({});
  means.light(land::light, 1.0F / 1500);
  return {cells, means.values};
}

Field<sea::count> laySea(const WorldFacts& facts, const Cells& cells) {
  Means<sea::count> means(facts, cells, [&](TileId tile, auto& channels) {
    const WorldFacts::Cover cover = facts.cover(tile);
    const float below = std::max(-facts.metres(tile), 0.0F);
    const LegendEntry* feature = facts.feature(tile);
    channels[sea::depth] = cover == WorldFacts::Cover::ocean      ? 0.5F + 0.5F * clampUnit(below / 8000)
                           : cover == WorldFacts::Cover::shallows ? 0.27F + 0.08F * clampUnit(below / 250)
                           : cover == WorldFacts::Cover::lake     ? 0.42F
                                                                  : 0.04F;
    channels[sea::light] = -below;
    if (cover == WorldFacts::Cover::land) {
      channels[sea::ice] = ease(-8, -14, facts.celsius(tile)) * 0.5F;
    } else if (feature != nullptr) {
      channels[sea::ice] = feature->symbol == "ice" ? 1 : 0;
      channels[sea::reef] = feature->symbol == "reef" ? 1 : 0;
    }
    return true;
  });
  means.soften({0.35F, 0.5F, 0.4F, 0});
  means.soften({0.2F, 0.3F, 0.2F, 0});
  means.light(sea::light, 1.0F / 2200);
  return {cells, means.values};
}

Colour waterColour(const WorldFacts& facts, std::string_view id, Colour natural) {
  const Layer& terrain = facts.map().layer("terrain");
  const int index = terrain.indexOf(id);
  return index < 0 ? natural : blend(terrain.legend[index].colour, natural, 0.5);
}

}  // namespace

Ground layGround(const WorldFacts& facts, const Canvas& canvas) {
  const Cells cells(facts.grid(), canvas, 4);
  return {layShore(facts, canvas), layLand(facts, cells), laySea(facts, cells),
          waterColour(facts, "coast", rgb(0x55aecb)), waterColour(facts, "ocean", rgb(0x1f5690))};
}

}  // namespace mapgen::atlas
