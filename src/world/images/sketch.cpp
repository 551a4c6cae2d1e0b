#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/format.hpp"
#include "core/text.hpp"
#include "geometry/field.hpp"
#include "world/images/palette.hpp"
#include "world/images/picture.hpp"
#include "world/images/pixels.hpp"

namespace mapgen::world {
namespace {

/// Pixels of nearly one colour.
struct Shade {
  std::int64_t pixels = 0;
  std::array<std::int64_t, 3> sums{};

  void add(Colour colour, std::int64_t count) {
    pixels += count;
    sums = {sums[0] + count * colour.red, sums[1] + count * colour.green, sums[2] + count * colour.blue};
  }
  std::string name() const {
    const auto mean = [this](int channel) {
      return static_cast<std::uint8_t>((sums[channel] + pixels / 2) / pixels);
    };
    return toHex({mean(0), mean(1), mean(2)});
  }
};

constexpr int kTransparentShade = -1;
using Shades = std::map<int, Shade>;

int shadeOf(Colour colour) {
  return isOpaque(colour) ? (colour.red >> 5 << 6) + (colour.green >> 5 << 3) + (colour.blue >> 5)
                          : kTransparentShade;
}

/// The main colours among them, and how much of the picture they all take.
std::pair<std::string, double> summarise(const Shades& shades, double pictureSize) {
  constexpr double kLeastPart = 0.05;
  std::int64_t pixels = 0;
  std::int64_t most = 0;
  for (const auto& [key, shade] : shades) {
    pixels += shade.pixels;
    most = std::max(most, shade.pixels);
  }
  std::vector<std::string> names;
  for (const auto& [key, shade] : shades) {
    if (static_cast<double>(shade.pixels) >= kLeastPart * static_cast<double>(most))
      names.push_back(key == kTransparentShade ? "transparent" : shade.name());
  }
  if (constexpr std::size_t kMostNames = 4; names.size() > kMostNames) {
    names.resize(kMostNames);
    names.emplace_back("more");
  }
  return {joined(names), static_cast<double>(pixels) / pictureSize};
}

void reportColours(const Palette& palette, const std::vector<Shades>& shades, UserPicture& picture) {
  constexpr double kLeastShare = 0.001;  // less is the blur between two colours
  constexpr double kMostInk = 0.1;
  for (int meaning = 0; meaning <= palette.ink(); ++meaning) {
    const auto [colours, share] =
        summarise(shades[meaning], static_cast<double>(picture.sketch.pixels.size()));
    if (share < kLeastShare) continue;
    const bool ink = meaning == palette.ink();
    picture.notes.push_back(formatted("sketch: {} is {} ({:.1f}%)", colours,
                                      ink ? "taken for outlines" : palette.meanings()[meaning].name,
                                      100 * share));
    if (ink && share > kMostInk) {
      picture.warnings.push_back(
          formatted("{:.0f}% of the sketch is in colours that mean nothing ({}), and took the paint beside "
                    "it; use blue, green, "
                    "brown or the legend's colours",
                    100 * share, colours));
    }
  }
}

/// Most of a tile decides between sea and land, and then what the land is. A range needs less, since it is
/// often one thin line.
std::optional<Stroke> commonestStroke(const Sketch& sketch, const std::vector<int>& votes) {
  std::array<int, 3> footings{};
  for (std::size_t index = 0; index < sketch.strokes.size(); ++index)
    footings[static_cast<int>(sketch.strokes[index].footing)] += votes[index];
  const auto footing =
      static_cast<Footing>(std::max_element(footings.begin(), footings.end()) - footings.begin());
  std::optional<Stroke> commonest;
  int most = 0;
  for (std::size_t index = 0; index < sketch.strokes.size(); ++index) {
    const Stroke& stroke = sketch.strokes[index];
    const int weight = votes[index] * (stroke.relief == Relief::mountain ? 3 : 1);
    if (stroke.footing != footing || weight <= most) continue;
    most = weight;
    commonest = stroke;
  }
  return commonest;
}

}  // namespace

UserPicture readSketch(const Image& image, const Tables& tables, std::string_view source) {
  const Palette palette(tables, std::all_of(image.pixels.begin(), image.pixels.end(), isOpaque));
  UserPicture picture{.sketch = {image.width, image.height}};
  Sketch& sketch = picture.sketch;
  std::vector<Shades> shades(palette.ink() + 1);
  sketch.pixels.reserve(image.pixels.size());
  for (auto run = image.pixels.begin(); run != image.pixels.end();) {
    const auto end = std::find_if(run, image.pixels.end(), [&](Colour pixel) { return pixel != *run; });
    const int meaning = palette.read(*run);
    sketch.pixels.insert(sketch.pixels.end(), end - run, static_cast<std::uint16_t>(meaning));
    shades[meaning][shadeOf(*run)].add(*run, end - run);
    run = end;
  }
  bool painted = false;
  for (const Palette::Meaning& meaning : palette.meanings()) {
    const bool used = !shades[sketch.strokes.size()].empty();
    painted = painted || (used && meaning.stroke.footing != Footing::open);
    sketch.strokes.push_back(meaning.stroke);
  }
  if (!painted) {
    refuse(
        "{}: the sketch has no blue, green or brown, and none of the legend's colours; paint some, or give a "
        "black and white coastline to --mask",
        source);
  }
  reportColours(palette, shades, picture);
  return picture;
}

Drawing traceSketch(const Frame& frame, const Sketch& sketch, double wobbleTiles, Stream stream) {
  constexpr int kSamples = 5;
  const Grid& grid = frame.grid;
  const Canvas canvas{grid, sketch.width, sketch.height};
  const auto wobble = [&](std::string_view name) {
    return noiseOver(frame.space, stream.named(name), 8 * frame.scale, 1.5, 0.72);
  };
  const Noise east = wobble("east");
  const Noise south = wobble("south");
  Drawing drawing{PerTile<Stroke>(grid.tileCount())};
  PerTile<Flag> known(grid.tileCount());
  std::vector<TileId> spreading;
  std::vector<int> votes;
  for (const TileId tile : grid.tiles()) {
    const Vec2 centre = grid.centre(tile);
    const Vec2 shift{east.at(centre.x, centre.y), south.at(centre.x, centre.y)};
    votes.assign(sketch.strokes.size() + 1, 0);
    canvas.sample(centre + shift * (wobbleTiles * frame.scale), kSamples,
                  [&](Vec2 at) { ++votes[sketch.pixels[canvas.pixel(at)]]; });
    if (const std::optional<Stroke> stroke = commonestStroke(sketch, votes)) {
      drawing.strokes[tile] = *stroke;
      known[tile] = 1;
      spreading.push_back(tile);
    }
  }
  // Tiles that are all ink take the nearest paint.
  for (std::size_t head = 0; head < spreading.size(); ++head) {
    for (const TileId next : grid.sides(spreading[head])) {
      if (std::exchange(known[next], 1) != 0) continue;
      drawing.strokes[next] = drawing.strokes[spreading[head]];
      spreading.push_back(next);
    }
  }
  // Who paints ranges wants no others on the land that they painted. A few stray tiles are only blur.
  constexpr int kLeastRangeTiles = 3;
  const auto isRange = [](const Stroke& stroke) { return stroke.relief == Relief::mountain; };
  if (std::count_if(drawing.strokes.begin(), drawing.strokes.end(), isRange) >= kLeastRangeTiles) {
    for (Stroke& stroke : drawing.strokes) {
      if (stroke.footing == Footing::land) stroke.relief = stroke.relief.value_or(Relief::flat);
    }
  }
  return drawing;
}

}  // namespace mapgen::world
