#include "render/world/atlas/shading.hpp"

#include <bit>
#include <memory>

#include "render/palette.hpp"
#include "render/world/atlas/paint.hpp"

namespace mapgen::atlas {
namespace {

constexpr unsigned kShoreInkHex = 0x1d3a45;
constexpr unsigned kRiverEdgeHex = 0x2a6a9e;
constexpr unsigned kRiverInShadeHex = 0x74c0e4;
constexpr unsigned kRiverBankHex = 0x6a9e52;
constexpr unsigned kMarshPoolHex = 0x5b9aa0;
constexpr unsigned kLagoonHex = 0x62d6cc;
constexpr unsigned kSurfHex = 0xe6faf2;
constexpr unsigned kScreeHex = 0x9c8a6e;
constexpr unsigned kCragHex = 0xa39c96;
constexpr unsigned kSnowHex = 0xfafbfd;

/// In grains.
constexpr float kValleyDepth = 0.06F;
/// How steeply the tiles' own heights are lit, against the ridges drawn on them.
constexpr float kBroadSlope = 0.42F;
/// However small the tiles, noise moves what they say by about this many at most.
constexpr float kMostDriftTiles = 1.5F;
/// Strange terrains have no climate to vary them, so they are mottled by this much.
constexpr float kStrangeMottle = 0.11F;

// The brightness of ground, from 0 to 255, on which a river is drawn dark and on which it is drawn pale.
constexpr float kBrightGround = 136;
constexpr float kDarkGround = 118;

class Shader {
 public:
  explicit Shader(const Scene& scene)
      : scene_(scene),
        canvas_(scene.canvas),
        grain_(static_cast<float>(canvas_.grain)),
        lineWidth_(std::clamp(static_cast<float>(canvas_.scale) / 17, 0.35F,
                              1 + static_cast<float>(canvas_.scale) / 90)),
        waters_{paintOf(blend(scene.surface.shallows, rgb(0xd8f4e8), 0.62)), paintOf(scene.surface.shallows),
                paintOf(blend(scene.surface.ocean, scene.surface.shallows, 0.3)),
                paintOf(scene.surface.ocean), paintOf(blend(scene.surface.ocean, rgb(0x06142e), 0.68))} {}

  void shade(Image& image, const Block& block) {
    block_ = block;
    makeDrift();
    const bool hasLand = traceShore();
    if (hasLand) raiseLand();
    const int rows = std::min(kBlockStep, image.height - block.top - 1);
    const int columns = std::min(kBlockStep, image.width - block.left - 1);
    for (int y = 1; y <= rows; ++y) {
      std::array<Colour, kBlockSide> row;
      for (int x = 0; x <= columns; x += kLanes) store(&row[x], pixels(y * kBlockSide + x, hasLand));
      std::copy_n(&row[1], columns, &image.at(block.left + 1, block.top + y));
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
  static Lanes columnOf(int first) {
    return Lanes{0.5F, 1.5F, 2.5F, 3.5F} + static_cast<float>(first % kBlockSide);
  }
  static Lanes rowOf(int first) {
    const int row = first / kBlockSide;
    return allLanes(static_cast<float>(row) + 0.5F);
  }
  template <std::size_t Count>
  [[gnu::always_inline]] Triangles locate(const Field<Count>& field, int first, Lanes east,
                                          Lanes south) const {
    return field.locate(columnOf(first) + east + static_cast<float>(block_.left),
                        rowOf(first) + south + static_cast<float>(block_.top));
  }
  void noise(Plane& plane, int name, std::initializer_list<Octave> octaves) const {
    fillNoise(plane, canvas_, block_, canvas_.stream.at(name), octaves);
  }

  static void store(Colour* target, const Paint& paint) {
    const auto whole = [](Lanes channel) { return truncated(smaller(larger(channel + 0.5F, 0), 255)); };
    const WholeLanes packed =
        whole(paint.red) | whole(paint.green) << 8 | whole(paint.blue) << 16 | ~0xffffff;
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(static_cast<void*>(target), &packed, sizeof packed);
  }

  /// The noise that displaces the fields, so that no tile shows in them.
  void makeDrift() {
    const double grain = canvas_.grain;
    noise(driftX_, 0, {{grain * 2.9, 0.75F}, {grain * 1.25, 0.5F}, {grain * 0.55, 0.3F}});
    noise(driftY_, 1, {{grain * 2.7, 0.75F}, {grain * 1.15, 0.5F}, {grain * 0.51, 0.3F}});
    noise(speckle_, 2,
          {{grain * 0.37, 0.7F}, {grain * 0.19, 0.6F}, {grain * 0.09, 0.35F}, {grain * 0.043, 0.2F}});
  }

  /// The coast is where `shore_` is 0. Noise moves it by less than the field's own 1 and -1, so the centre of
  /// every tile, and the line between two of a kind, stay on their own side.
  bool traceShore() {
    constexpr float kMostPush = 0.68F;
    const auto [least, most] = scene_.surface.shore.range(shore::side, block_);
    if (most == -1 || least == 1) {
      shore_.fill(least);
      return least == 1;
    }
    for (int first = 0; first < kBlockArea; first += kLanes) {
      const auto field = scene_.surface.shore.at(locate(scene_.surface.shore, first, Lanes{}, Lanes{}));
      storeLanes(&shore_[first], field[shore::side]);
      storeLanes(&lean_[first], field[shore::lean]);
    }

    const double tile = canvas_.scale;
    noise(scratch_, 3,
          {{tile * 2.1, 0.7F},
           {tile * 0.97, 0.95F},
           {tile * 0.47, 0.62F},
           {tile * 0.23, 0.36F},
           {tile * 0.11, 0.2F},
           {tile * 0.05, 0.11F},
           {tile * 0.024, 0.06F}});
    for (int first = 0; first < kBlockArea; first += kLanes) {
      const Lanes push = at(scratch_, first) * 1.5F + at(lean_, first);
      // It fades to nothing away from the coast, where blocks skip all this.
      const Lanes side = at(shore_, first);
      const Lanes room = smaller((1 - magnitude(side)) * 8, kMostPush);
      storeLanes(&shore_[first], side + push * room / squareRoot(push * push + 0.5F));
    }
    return true;
  }

  void raiseLand() {
    const double grain = canvas_.grain;
    noise(warp_.x, 4,
          {{grain * 0.83, 0.15F}, {grain * 0.36, 0.06F}, {grain * 0.15, 0.02F}, {grain * 0.07, 0.009F}});
    noise(warp_.y, 5,
          {{grain * 0.79, 0.15F}, {grain * 0.34, 0.06F}, {grain * 0.16, 0.02F}, {grain * 0.066, 0.009F}});
    const auto limited = [this](Lanes push) { return smaller(larger(push, -kCrinkle), kCrinkle) * grain_; };
    for (int first = 0; first < kBlockArea; first += kLanes) {
      const Lanes east = at(warp_.x, first);
      const Lanes south = at(warp_.y, first);
      // Folding noise at zero gives the creases of small valleys.
      const Lanes creases =
          magnitude(at(driftX_, first) + south * 1.5F) * 0.5F + magnitude(east + south) * 1.2F;
      storeLanes(&folds_[first], creases * grain_);
      storeLanes(&warp_.x[first], columnOf(first) + limited(east));
      storeLanes(&warp_.y[first], rowOf(first) + limited(south));
    }
    scene_.rivers.raise(river_, block_, warp_);
    scene_.ridges.raise(ridge_, block_, warp_);
    const float coastal = canvas_.scale < canvas_.grain ? 0 : 0.75F;
    for (int first = 0; first < kBlockArea; first += kLanes) {
      const Lanes lowered =
          (1 - coastal * ease(0.9F, -0.1F, at(shore_, first))) * (1 - 0.6F * clampUnit(bank(first)));
      const Lanes ridge = at(ridge_, first) * lowered * (1 / grain_);
      storeLanes(&ridge_[first], ridge);
      // Flanks steepen towards the crest.
      const Lanes valley = clampUnit(bank(first));
      storeLanes(&height_[first], (ridge * (0.3F + ridge * 0.85F) - valley * valley * kValleyDepth) * grain_);
    }
  }

  /// 0 beyond a river's banks, and 1 at the edge of its water.
  Lanes bank(int first) const { return at(river_, first) * (1 / (static_cast<float>(kRiverBank) * grain_)); }

  Paint pixels(int first, bool hasLand) const {
    if (!hasLand) return water(first);
    const Lanes east = eastward(shore_, first);
    const Lanes south = southward(shore_, first);
    const Lanes slope = larger(squareRoot(east * east + south * south),
                               std::min(0.6F / static_cast<float>(canvas_.scale), 0.5F));
    const Lanes inland = at(shore_, first) / slope;  // in pixels
    const Lanes dry = clampUnit(inland + 0.5F);
    const Lanes river = clampUnit(at(river_, first) - static_cast<float>(kRiverBank) * grain_ + 0.5F);
    Paint paint = anyPositive(dry) ? ground(first) : water(first);
    if (anyPositive(river * dry))
      paint = mixed(paint, riverPaint(first, paint), river * (dry > 0 ? allLanes(1) : Lanes{}));
    if (anyPositive(dry) && anyPositive(1 - dry)) paint = mixed(water(first), paint, dry);
    const Lanes line = clampUnit(std::max(lineWidth_, 1.0F) / 2 + 0.5F - magnitude(inland));
    return mixed(paint, paintOf(kShoreInkHex), line * (1 - river) * (0.8F * std::min(lineWidth_, 1.0F)));
  }

  /// Dark on bright ground and pale on dark, and like the shallows in the middle of a wide river.
  Paint riverPaint(int first, const Paint& ground) const {
    const Lanes shade =
        ease(kBrightGround, kDarkGround, ground.red * 0.3F + ground.green * 0.6F + ground.blue * 0.1F);
    const Paint edge = mixed(paintOf(kRiverEdgeHex), paintOf(kRiverInShadeHex), shade);
    const Lanes within = at(river_, first) - static_cast<float>(kRiverBank) * grain_;
    return mixed(edge, waters_[1], clampUnit((within - 0.2F * lineWidth_) * (1 / lineWidth_)));
  }

  Paint water(int first) const {
    const Lanes driftX = at(driftX_, first);
    const Lanes driftY = at(driftY_, first);
    const Lanes speckle = at(speckle_, first);
    const Surface& surface = scene_.surface;
    const float drift = std::min(grain_, static_cast<float>(canvas_.scale) * kMostDriftTiles) * 0.5F;
    const Triangles where = locate(surface.sea, first, driftX * drift, driftY * drift);
    const auto field = surface.sea.at(where);
    const Lanes beach = ease(-1, 0.1F, at(shore_, first));
    const Lanes depth = (field[sea::depth] + speckle * 0.016F + driftY * 0.02F) * (1 - 0.6F * beach);
    Paint paint = mixed(waters_[0], waters_[1], ease(-0.02F, 0.3F, depth));
    paint = mixed(paint, waters_[2], ease(0.22F, 0.52F, depth) * 0.8F + ease(0.395F, 0.415F, depth) * 0.2F);
    paint = mixed(paint, waters_[3], clampUnit((depth - 0.48F) * 5));
    paint = mixed(paint, waters_[4], clampUnit((depth - 0.66F) * 3));
    if (surface.dye) {
      const auto dyed = surface.dye->at(where);
      const Paint own =
          Paint{dyed[dye::red], dyed[dye::green], dyed[dye::blue]} * (1 / larger(dyed[dye::share], 0.01F));
      paint = mixed(paint, own * (1 + beach * 0.15F), ease(0.2F, 0.7F, dyed[dye::share]));
    }
    const Lanes ripples = (eastward(driftX_, first) + southward(driftX_, first)) * grain_;
    paint =
        paint * (1 + field[sea::light] * 0.2F + ripples * (0.012F + magnitude(field[sea::light]) * 0.04F));
    if (anyPositive(field[sea::reef])) paint = overReef(paint, first, field[sea::reef]);
    return anyPositive(field[sea::ice]) ? frozen(paint, first, field[sea::ice]) : paint;
  }

  /// A smooth lagoon, within a broken line of surf.
  Paint overReef(const Paint& open, int first, Lanes reef) const {
    constexpr float kSurfAt = 0.42F;
    const float surfWidth = std::max(0.07F, 1.1F / static_cast<float>(canvas_.scale));
    const Lanes surf = ease(surfWidth, 0, magnitude(reef - kSurfAt + at(speckle_, first) * 0.05F)) *
                       ease(-0.25F, 0.15F, at(driftX_, first) - at(driftY_, first)) *
                       ease(0, kSurfAt / 2, reef);
    return mixed(mixed(open, paintOf(kLagoonHex), ease(0.05F, 0.9F, reef) * 0.5F), paintOf(kSurfHex),
                 surf * 0.42F);
  }

  /// Pack ice, which breaks into floes towards its edge.
  Paint frozen(const Paint& open, int first, Lanes ice) const {
    const Lanes driftX = at(driftX_, first);
    const Lanes driftY = at(driftY_, first);
    const Lanes speckle = at(speckle_, first);
    const Lanes crack = smaller(magnitude(driftX + speckle * 0.06F), magnitude(driftY - speckle * 0.06F));
    const Lanes solid = ice + speckle * 0.16F - ease(0.09F, 0, crack) * 0.3F;
    const Paint pack =
        mixed(paintOf(0xcfe2ec), paintOf(0xf1f6f9), clampUnit((solid - 0.5F) * 1.5F + driftX * 0.35F));
    return mixed(mixed(open, paintOf(0x9cc4da), ease(0.05F, 0.6F, ice) * 0.35F), pack,
                 ease(0.4F, 0.47F, solid));
  }

  Paint ground(int first) const {
    const Lanes speckle = at(speckle_, first);
    const Lanes driftX = at(driftX_, first);
    const Lanes driftY = at(driftY_, first);
    const float drift = std::min(grain_, static_cast<float>(canvas_.scale) * kMostDriftTiles);
    const Field<land::count>& landField = scene_.surface.land;
    const Triangles where = locate(landField, first, (driftX * 0.75F + speckle * 0.2F) * drift,
                                   (driftY * 0.75F - speckle * 0.12F) * drift);
    const auto field = landField.at(where);
    const Lanes natural = 1 - field[land::strange];
    Paint open{field[land::red], field[land::green], field[land::blue]};
    if (anyPositive(field[land::strange] - 0.02F)) {
      const auto sharp = landField.at<kLanes>(where.sharpened(clampUnit(field[land::strange] * 3)));
      open = {sharp[land::red], sharp[land::green], sharp[land::blue]};
    }
    const Lanes ridge = at(ridge_, first);
    const Lanes banks = clampUnit(bank(first));
    Paint paint = open * (1 + driftY * 0.04F + speckle * 0.025F +
                          (driftX + speckle * 0.6F) * field[land::strange] * kStrangeMottle);
    paint = mixed(paint, paintOf(kRiverBankHex),
                  banks * banks * natural * 0.4F * ease(0.45F, 0.65F, field[land::snowLine]));
    paint = mixed(paint, paintOf(kMarshPoolHex),
                  ease(0.55F, 0.75F, field[land::marsh] * (0.5F + speckle)) * 0.7F);

    const Lanes treeLine = ease(0.55F, 0.25F, ridge);
    const Lanes woods =
        ease(0.36F, 0.58F, field[land::woods] * treeLine * (1 + speckle * 0.55F) - banks * 0.25F);
    const Paint leaves = Paint{field[land::woodRed], field[land::woodGreen], field[land::woodBlue]} *
                         (1 / larger(field[land::woods], 0.01F));
    paint = mixed(paint, leaves, woods * 0.72F);

    const Paint rock = mixed(mixed(paintOf(kScreeHex), paintOf(kCragHex), ease(0.4F, 0.8F, ridge)), open,
                             field[land::strange] * 0.6F);
    paint =
        mixed(paint, rock, ease(0.2F, 0.6F, ridge + speckle * 0.06F) * ease(250, 205, paint.blue) * 0.85F);
    const Lanes snow = ease(-0.04F, 0.05F, ridge + speckle * 0.09F - field[land::snowLine]);
    paint = mixed(paint, paintOf(kSnowHex), snow);

    const Lanes folds = field[land::folds] * (1 - banks * 0.7F);
    const Lanes bumps = (0.004F + woods * 0.03F + ridge * 0.035F) * grain_;
    const auto slope = [&](auto along) {
      return along(height_, first) + along(folds_, first) * folds + along(speckle_, first) * bumps +
             field[land::light] * kBroadSlope;
    };
    return lit(paint, slope(eastward), slope(southward));
  }

  /// A warm sun in the north-west, and blue sky in the shadows. Level ground keeps its colour.
  static Paint lit(const Paint& paint, Lanes east, Lanes south) {
    const Lanes facing = (1 + east * 0.85F + south * 0.7F) / squareRoot(1 + east * east + south * south);
    const Lanes shadow = clampUnit((1 - facing) * 0.8F);
    const Lanes depth = shadow * (1.45F - 0.45F * shadow);
    const Paint shaded{paint.red * (1 - depth * 0.65F), paint.green * (1 - depth * 0.57F),
                       paint.blue * (1 - depth * 0.45F)};
    const Lanes sun = larger(facing - 1, 0);
    return mixed(shaded * (1 + sun * 0.3F), paintOf(0xfff6dc), sun * 0.32F);
  }

  const Scene& scene_;
  const Canvas& canvas_;
  float grain_;
  float lineWidth_;
  std::array<Paint, 5> waters_;  ///< from the beach to the deepest trench
  Block block_;
  Plane driftX_, driftY_, speckle_, scratch_;
  Plane shore_, lean_;
  Warp warp_;
  Plane river_;   ///< pixels within a river's reach
  Plane ridge_;   ///< grains within a ridge's reach
  Plane height_;  ///< pixels
  Plane folds_;   ///< pixels, of rolling ground at its roughest
};

}  // namespace

void shadeBlockRow(Image& image, const Scene& scene, int row) {
  const auto shader = std::make_unique<Shader>(scene);
  const int columns = scene.canvas.blockColumns();
  for (int column = 0; column < columns; ++column) {
    shader->shade(image, {row * columns + column, column * kBlockStep - 1, row * kBlockStep - 1});
  }
}

}  // namespace mapgen::atlas
