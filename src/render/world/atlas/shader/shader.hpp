#pragma once

#include <bit>
#include <memory>

#include "render/world/atlas/shader/land_paint.hpp"
#include "render/world/atlas/shader/noise.hpp"
#include "render/world/atlas/shader/raising.hpp"
#include "render/world/atlas/shader/sampling.hpp"
#include "render/world/atlas/shader/water_paint.hpp"
#include "render/world/atlas/shading.hpp"

namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE {

// Wavelengths are in grains, and those of the coast in tiles.
constexpr auto kDriftEast = std::to_array<Octave>({{2.9, 0.75F}, {1.25, 0.5F}, {0.55, 0.3F}});
constexpr auto kDriftSouth = std::to_array<Octave>({{2.7, 0.75F}, {1.15, 0.5F}, {0.51, 0.3F}});
constexpr auto kSpeckle = std::to_array<Octave>({{0.37, 0.7F}, {0.19, 0.6F}, {0.09, 0.35F}, {0.043, 0.2F}});
constexpr auto kCrinkleEast =
    std::to_array<Octave>({{0.83, 0.15F}, {0.36, 0.06F}, {0.15, 0.02F}, {0.07, 0.009F}});
constexpr auto kCrinkleSouth =
    std::to_array<Octave>({{0.79, 0.15F}, {0.34, 0.06F}, {0.16, 0.02F}, {0.066, 0.009F}});
constexpr auto kCoastNoise = std::to_array<Octave>({{2.1, 1.05F},
                                                    {0.97, 1.425F},
                                                    {0.47, 0.93F},
                                                    {0.23, 0.54F},
                                                    {0.11, 0.3F},
                                                    {0.05, 0.165F},
                                                    {0.024, 0.09F}});

// How far noise moves what the fields say, in grains. However small the tiles, a grain counts as only so
// many.
constexpr float kSeaDrift = 0.5F;
constexpr float kLandDrift = 0.75F;
constexpr float kLandFrayEast = 0.2F;
constexpr float kLandFraySouth = -0.12F;
constexpr float kMostDriftTiles = 1.5F;

// Heights, in grains. A ridge's flanks steepen towards its crest.
constexpr float kFootSlope = 0.3F;
constexpr float kSteepening = 0.85F;
constexpr float kValleyDepth = 0.06F;
constexpr float kBumpsOnOpenGround = 0.004F;
constexpr float kBumpsOnWoods = 0.03F;
constexpr float kBumpsOnRidges = 0.035F;
constexpr float kBroadCreases = 0.5F;
constexpr float kFineCreases = 1.2F;
constexpr float kCreaseWobble = 1.5F;
/// How steeply the tiles' own heights are lit, against the ridges drawn on them.
constexpr float kBroadSlope = 0.42F;
// The shares of a ridge and of the folds that are lost beside water.
constexpr Ramp kRidgeLostAtShore{0.9F, -0.1F, 0.75F};
constexpr float kRidgeLostAtBanks = 0.6F;
constexpr float kFoldsLostAtBanks = 0.7F;

constexpr Ramp kBeach{-1, 0.1F};  // by shore::side
constexpr float kShoreLineOpacity = 0.8F;

/// In pixels: one on tiles of the usual size, and little more on the largest.
inline float shoreLineWidth(float tilePixels) {
  constexpr float kUsualTilePixels = 17;
  constexpr float kTilePixelsPerExtraPixel = 90;
  constexpr float kFinest = 0.35F;
  return std::clamp(tilePixels / kUsualTilePixels, kFinest, 1 + tilePixels / kTilePixelsPerExtraPixel);
}

class Shader {
 public:
  explicit Shader(const Scene& scene)
      : scene_(scene),
        canvas_(scene.canvas),
        grain_(static_cast<float>(canvas_.grain)),
        tile_(static_cast<float>(canvas_.scale)),
        drift_(std::min(grain_, tile_ * kMostDriftTiles)),
        lineWidth_(shoreLineWidth(tile_)),
        waters_(scene.surface) {}

  void shade(Image& image, const Block& block) {
    block_ = block;
    makeDrift();
    const bool hasLand = traceShore();
    if (hasLand) raiseLand();
    const int left = block.left - canvas_.left;
    const int top = block.top - canvas_.top;
    const int rows = std::min(kBlockStep, image.height - top - 1);
    const int columns = std::min(kBlockStep, image.width - left - 1);
    for (int y = 1; y <= rows; ++y) {
      std::array<Colour, kBlockSide> row;
      for (int x = 0; x <= columns; x += kLanes) store(&row[x], pixels(y * kBlockSide + x, hasLand));
      for (int x = 0; x <= columns && canvas_.landInAlpha; x += kLanes) {
        const Lanes share = hasLand ? landShare(y * kBlockSide + x) : Lanes{};
        for (int lane = 0; lane < kLanes; ++lane)
          row[x + lane].alpha = static_cast<std::uint8_t>(share[lane] * 255);
      }
      std::copy_n(&row[1], columns, &image.at(left + 1, top + y));
    }
  }

 private:
  static Lanes at(const Plane& plane, int first) { return loadLanes(&plane[first]); }
  static Lanes eastward(const Plane& plane, int first) {
    return (at(plane, first + 1) - at(plane, first - 1)) * 0.5F;
  }
  static Lanes southward(const Plane& plane, int first) {
    return (at(plane, first + kBlockSide) - at(plane, first - kBlockSide)) * 0.5F;
  }
  static Lanes columnOf(int first) { return laneCentres() + static_cast<float>(first % kBlockSide); }
  static Lanes rowOf(int first) {
    const int row = first / kBlockSide;
    return allLanes(static_cast<float>(row) + 0.5F);
  }
  template <std::size_t Count>
  [[gnu::always_inline]] Triangles locate(const Field<Count>& field, int first, Lanes east,
                                          Lanes south) const {
    return trianglesAt(field, columnOf(first) + east + static_cast<float>(block_.left),
                       rowOf(first) + south + static_cast<float>(block_.top));
  }
  void noise(Plane& plane, int name, double unitPixels, std::span<const Octave> octaves) const {
    fillNoise(plane, canvas_, block_, canvas_.stream.at(name), unitPixels, octaves);
  }
  Noises noisesAt(int first) const { return {at(driftX_, first), at(driftY_, first), at(speckle_, first)}; }

  static void store(Colour* target, const Paint& paint) {
    const auto whole = [](Lanes channel) { return truncated(smaller(larger(channel + 0.5F, 0), 255)); };
    const WholeLanes packed =
        whole(paint.red) | whole(paint.green) << 8 | whole(paint.blue) << 16 | ~0xffffff;
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(static_cast<void*>(target), &packed, sizeof packed);
  }

  /// The noise that displaces the fields, so that no tile shows in them.
  void makeDrift() {
    noise(driftX_, 0, canvas_.grain, kDriftEast);
    noise(driftY_, 1, canvas_.grain, kDriftSouth);
    noise(speckle_, 2, canvas_.grain, kSpeckle);
  }

  /// The coast is where `shore_` is 0. Noise moves it by less than the field's own 1 and -1, so the centre of
  /// every tile, and the line between two of a kind, stay on their own side.
  bool traceShore() {
    constexpr float kMostPush = 0.68F;
    constexpr float kFadeSteepness = 8;
    const auto [least, most] = scene_.surface.shore.range(shore::side, block_);
    if (most == -1 || least == 1) {
      shore_.fill(least);
      return least == 1;
    }
    for (int first = 0; first < kBlockArea; first += kLanes) {
      const auto field =
          sample<shore::count>(scene_.surface.shore, locate(scene_.surface.shore, first, Lanes{}, Lanes{}));
      storeLanes(&shore_[first], field[shore::side]);
      storeLanes(&lean_[first], field[shore::lean]);
    }

    noise(scratch_, 3, canvas_.scale, kCoastNoise);
    for (int first = 0; first < kBlockArea; first += kLanes) {
      const Lanes push = at(scratch_, first) + at(lean_, first);
      // It fades to nothing away from the coast, where blocks skip all this.
      const Lanes side = at(shore_, first);
      const Lanes room = smaller((1 - magnitude(side)) * kFadeSteepness, kMostPush);
      storeLanes(&shore_[first], side + push * room / squareRoot(push * push + 0.5F));
    }
    return true;
  }

  void raiseLand() {
    noise(warp_.x, 4, canvas_.grain, kCrinkleEast);
    noise(warp_.y, 5, canvas_.grain, kCrinkleSouth);
    const auto limited = [this](Lanes push) { return smaller(larger(push, -kCrinkle), kCrinkle) * grain_; };
    for (int first = 0; first < kBlockArea; first += kLanes) {
      const Lanes east = at(warp_.x, first);
      const Lanes south = at(warp_.y, first);
      // Folding noise at zero gives the creases of small valleys.
      const Lanes creases = magnitude(at(driftX_, first) + south * kCreaseWobble) * kBroadCreases +
                            magnitude(east + south) * kFineCreases;
      storeLanes(&folds_[first], creases * grain_);
      storeLanes(&warp_.x[first], columnOf(first) + limited(east));
      storeLanes(&warp_.y[first], rowOf(first) + limited(south));
    }
    raiseCapsules(river_, scene_.rivers.in(block_), warp_);
    raiseCapsules(ridge_, scene_.ridges.in(block_), warp_);
    const float coastal = canvas_.scale < canvas_.grain ? 0 : 1;
    for (int first = 0; first < kBlockArea; first += kLanes) {
      const Lanes lowered = (1 - coastal * kRidgeLostAtShore(at(shore_, first))) *
                            (1 - kRidgeLostAtBanks * clampUnit(bank(first)));
      const Lanes ridge = at(ridge_, first) * lowered * (1 / grain_);
      storeLanes(&ridge_[first], ridge);
      const Lanes valley = clampUnit(bank(first));
      storeLanes(&height_[first],
                 (ridge * (kFootSlope + ridge * kSteepening) - valley * valley * kValleyDepth) * grain_);
    }
  }

  /// 0 beyond a river's banks, and 1 at the edge of its water.
  Lanes bank(int first) const { return at(river_, first) * (1 / (static_cast<float>(kRiverBank) * grain_)); }

  [[gnu::always_inline]] Lanes pixelsInland(int first) const {
    const Lanes east = eastward(shore_, first);
    const Lanes south = southward(shore_, first);
    return at(shore_, first) / larger(squareRoot(east * east + south * south), std::min(0.6F / tile_, 0.5F));
  }
  Lanes pixelsIntoRiver(int first) const {
    return at(river_, first) - static_cast<float>(kRiverBank) * grain_;
  }
  Lanes landShare(int first) const {
    return clampUnit(pixelsInland(first) + 0.5F) * clampUnit(0.5F - pixelsIntoRiver(first));
  }

  Paint pixels(int first, bool hasLand) const {
    if (!hasLand) return water(first);
    const Lanes inland = pixelsInland(first);
    const Lanes dry = clampUnit(inland + 0.5F);
    const Lanes afloat = pixelsIntoRiver(first);
    const Lanes river = clampUnit(afloat + 0.5F);
    Paint paint = anyPositive(dry) ? ground(first) : water(first);
    if (anyPositive(dry) && anyPositive(river))
      paint = mixed(paint, waters_.river(paint, clampUnit(afloat * (1 / lineWidth_) - 0.2F)), river);
    if (anyPositive(dry) && anyPositive(1 - dry))
      paint = chosen(dry < 1, mixed(water(first), paint, dry), paint);
    const Lanes line = clampUnit(std::max(lineWidth_, 1.0F) / 2 + 0.5F - magnitude(inland));
    return mixed(paint, paintOf(0x1d3a45),
                 line * (1 - river) * (kShoreLineOpacity * std::min(lineWidth_, 1.0F)));
  }

  [[gnu::flatten]] Paint water(int first) const {
    const Noises noises = noisesAt(first);
    const Surface& surface = scene_.surface;
    const Triangles where = locate(surface.sea, first, noises.driftX * (drift_ * kSeaDrift),
                                   noises.driftY * (drift_ * kSeaDrift));
    const auto field = sample<sea::count>(surface.sea, where);
    const Lanes beach = kBeach(at(shore_, first));
    Paint paint = waters_.open(field[sea::depth], beach, noises);
    if (surface.dye) paint = dyed(paint, sample<dye::count>(*surface.dye, where), beach);
    paint =
        rippled(paint, field[sea::light], (eastward(driftX_, first) + southward(driftX_, first)) * grain_);
    if (anyPositive(field[sea::reef])) paint = overReef(paint, field[sea::reef], tile_, noises);
    const Lanes ice = field[sea::ice];
    return anyPositive(ice) ? chosen(ice > 0, frozen(paint, ice, noises), paint) : paint;
  }

  [[gnu::flatten]] Paint ground(int first) const {
    constexpr Ramp kSharpEdges{0.02F, 0.33F};  // by land::unnatural
    const Noises noises = noisesAt(first);
    const Field<land::count>& field = scene_.surface.land;
    const Triangles where =
        locate(field, first, (noises.driftX * kLandDrift + noises.speckle * kLandFrayEast) * drift_,
               (noises.driftY * kLandDrift + noises.speckle * kLandFraySouth) * drift_);
    LandPixels here{sample<land::count>(field, where), {}, at(ridge_, first), clampUnit(bank(first)), noises};
    here.open = {here.field[land::red], here.field[land::green], here.field[land::blue]};
    if (const Lanes sharpness = kSharpEdges.straight(here.field[land::unnatural]); anyPositive(sharpness)) {
      const auto sharp = sample<kQuad>(field, where.sharpened(sharpness));
      here.open = {sharp[land::red], sharp[land::green], sharp[land::blue]};
    }
    const Lanes woods = woodsOn(here);
    const Lanes folds = here.field[land::folds] * (1 - here.banks * kFoldsLostAtBanks);
    const Lanes bumps = (kBumpsOnOpenGround + woods * kBumpsOnWoods + here.ridge * kBumpsOnRidges) * grain_;
    const auto slope = [&](auto along) {
      return along(height_, first) + along(folds_, first) * folds + along(speckle_, first) * bumps +
             here.field[land::light] * kBroadSlope;
    };
    return lit(landPaint(here, woods), slope(eastward), slope(southward));
  }

  const Scene& scene_;
  const Canvas& canvas_;
  // In pixels.
  float grain_;
  float tile_;
  float drift_;
  float lineWidth_;
  WaterPaints waters_;
  Block block_;
  alignas(Lanes) Plane driftX_;
  Plane driftY_, speckle_, scratch_;
  Plane shore_, lean_;
  Warp warp_;
  Plane river_;   ///< pixels within a river's reach
  Plane ridge_;   ///< grains within a ridge's reach
  Plane height_;  ///< pixels
  Plane folds_;   ///< pixels, of rolling ground at its roughest
};

inline void shadeBlocks(Image& image, const Scene& scene, int row) {
  const auto shader = std::make_unique<Shader>(scene);
  const int columns = scene.canvas.blockColumns();
  for (int column = 0; column < columns; ++column) {
    shader->shade(image, {row * columns + column, scene.canvas.left + column * kBlockStep - 1,
                          scene.canvas.top + row * kBlockStep - 1});
  }
}

}  // namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE
