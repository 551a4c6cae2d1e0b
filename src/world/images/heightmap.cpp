#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "geometry/field.hpp"
#include "world/images/picture.hpp"
#include "world/images/pixels.hpp"

namespace mapgen::world {
namespace {

constexpr double kFurthestMetres = 15000;  ///< from the sea's level, up or down

/// Interpolates between the four nearest pixels, so that a small picture leaves no steps.
double heightAt(const Canvas& canvas, const HeightRaster& raster, Vec2 place) {
  constexpr double kMetresWithoutData = -200;
  const auto metres = [&](int column, int row) {
    const float value = raster.values[canvas.pixel(column, row)];
    return HeightRaster::isKnown(value) ? value : kMetresWithoutData;
  };
  const int x = floorToInt(place.x - 0.5);
  const int y = floorToInt(place.y - 0.5);
  const auto along = [&](int row) { return mix(metres(x, row), metres(x + 1, row), place.x - 0.5 - x); };
  return mix(along(y), along(y + 1), place.y - 0.5 - y);
}

/// An even slope, such as that of an ice sheet, counts for little beside broken ground.
constexpr double kWeightOfSlope = 0.1;

/// The heights sampled on one tile.
class TileHeights {
 public:
  void add(Vec2 offset, double metres) {
    const double ground = std::max(0.0, metres);
    ++(metres > 0 ? above_ : below_);
    depths_ += ground - metres;
    heights_ += ground;
    squares_ += square(ground);
    tilt_ = tilt_ + offset * ground;
    spread_ = spread_ + Vec2{square(offset.x), square(offset.y)};
  }

  bool isLand() const { return above_ > below_; }
  /// The mean height of its land, or the mean depth of its sea.
  double fromSeaLevel() const { return isLand() ? heights_ / above_ : depths_ / below_; }
  double variance() const {
    const int count = above_ + below_;
    const double ofSlope = square(tilt_.x) / spread_.x + square(tilt_.y) / spread_.y;
    return std::max(0.0, squares_ - square(heights_) / count - (1 - kWeightOfSlope) * ofSlope) / count;
  }

 private:
  int above_ = 0;
  int below_ = 0;
  double heights_ = 0;
  double depths_ = 0;
  double squares_ = 0;
  Vec2 tilt_;
  Vec2 spread_;
};

/// Ruggedness combines the variance within a tile with its rise above the land around, so that crests and
/// rims stand out.
PerTile<float> measureRuggedness(const Grid& grid, const PerTile<std::int32_t>& metres,
                                 PerTile<float> variance) {
  for (const TileId tile : grid.tiles()) {
    double rise = 0;
    double steps = 0;
    for (const TileId next : grid.sides(tile)) {
      const int step = metres[next] > 0 ? metres[tile] - metres[next] : 0;
      rise += static_cast<double>(step) / grid.directionCount();
      steps += square(std::max(0, step)) / grid.directionCount();
    }
    variance[tile] =
        static_cast<float>(std::sqrt(variance[tile] + square(std::max(0.0, rise)) + kWeightOfSlope * steps));
  }
  return variance;
}

/// A grey picture says nothing of where its sea is, so the usual scale often floods none of it, or all.
void warnOfSeaLevel(double landShare, const PictureSettings& settings, UserPicture& picture) {
  const bool guessed = settings.encoding == HeightEncoding::grey && !settings.hasOwnHeights();
  const double least = guessed ? 0.1 : 0.01;
  if (landShare >= least && landShare <= 1 - least) return;
  const bool flooded = landShare < least;
  const std::string advice =
      settings.encoding > HeightEncoding::metres
          ? "choose an area with a coast"
          : formatted("to {} the sea, give the metres of its lowest and highest values, such as --heights {}",
                      flooded ? "lower" : "raise",
                      flooded ? "-20..4000, or --heights metres if its values are metres" : "-2000..3000");
  picture.warnings.push_back(formatted("{:.0f}% of the heightmap lies {} the sea at 0 m; {}",
                                       100 * (flooded ? 1 - landShare : landShare),
                                       flooded ? "below" : "above", advice));
}

}  // namespace

UserPicture readHeightmap(const Grid& grid, const HeightRaster& metres, std::string_view reading,
                          const PictureSettings& settings) {
  const Canvas canvas{grid, metres.width, metres.height};
  const int samples =
      std::clamp(std::max(metres.width / grid.width(), metres.height / grid.height()) | 1, 3, 15);
  UserPicture picture{{PerTile<Stroke>(grid.tileCount()), PerTile<std::int32_t>(grid.tileCount())}};
  Drawing& drawing = picture.drawing;
  PerTile<float> variance(grid.tileCount());
  int landTiles = 0;
  double furthest = 0;
  for (const TileId tile : grid.tiles()) {
    const Vec2 centre = canvas.place(grid.centre(tile));
    TileHeights sampled;
    canvas.sample(grid.centre(tile), samples,
                  [&](Vec2 at) { sampled.add(at - centre, heightAt(canvas, metres, at)); });
    const bool land = sampled.isLand();
    const double distance = sampled.fromSeaLevel();
    drawing.strokes[tile] = {land ? Footing::land : Footing::sea, Relief::flat};
    drawing.metres[tile] = (land ? 1 : -1) * roundToInt(std::clamp(distance, 1.0, kFurthestMetres));
    variance[tile] = land ? static_cast<float>(std::min(sampled.variance(), square(kFurthestMetres))) : 0;
    landTiles += land ? 1 : 0;
    furthest = std::max(furthest, distance);
  }
  drawing.ruggedness = measureRuggedness(grid, drawing.metres, std::move(variance));
  const auto [lowest, highest] = std::minmax_element(drawing.metres.begin(), drawing.metres.end());
  picture.notes.push_back(
      formatted("heightmap: {}, so the tiles lie from {} to {} m", reading, *lowest, *highest));
  warnOfSeaLevel(1.0 * landTiles / grid.tileCount(), settings, picture);
  if (furthest > kFurthestMetres) {
    picture.warnings.push_back(
        formatted("the heightmap reaches {:.0f} m from the sea's level, and is cut off at {:.0f} m; change "
                  "--heights LOW..HIGH",
                  furthest, kFurthestMetres));
  }
  return picture;
}

void findMountains(double share, Drawing& drawing) {
  constexpr float kLeastRuggedMetres = 60;
  constexpr float kWeightOfHeight = 0.03F;
  std::vector<Scored<TileId>> rugged;
  int land = 0;
  for (const TileId tile : drawing.metres.ids()) {
    if (drawing.metres[tile] <= 0) continue;
    ++land;
    if (drawing.ruggedness[tile] >= kLeastRuggedMetres)
      rugged.push_back(
          {drawing.ruggedness[tile] + kWeightOfHeight * static_cast<float>(drawing.metres[tile]), tile});
  }
  sortBestFirst(rugged);
  rugged.resize(std::min<std::size_t>(rugged.size(), roundToInt(land * share)));
  for (const Scored<TileId>& peak : rugged) drawing.strokes[peak.id].relief = Relief::mountain;
}

}  // namespace mapgen::world
