#include "world/1_points/points.hpp"

#include <array>

#include "core/math.hpp"

namespace mapgen::world {
namespace {

constexpr int kFewestCells = 12;

/// The points so far, in buckets about as wide as their spacing.
class PointBuckets {
 public:
  PointBuckets(const Space& space, int expected)
      : space_(space),
        extent_(latticeExtent(space)),
        columns_(std::max(1, floorToInt(space.extent.x / std::sqrt(space.area() / expected)))),
        rows_(std::max(1, floorToInt(space.extent.y / std::sqrt(space.area() / expected)))),
        perStep_{static_cast<double>(columns_) / extent_.x, static_cast<double>(rows_) / extent_.y},
        first_(static_cast<std::size_t>(columns_) * rows_, -1) {
    entries_.reserve(expected);
  }

  bool anyWithin(LatticePoint point, double radius) const {
    const Coord home = bucketOf(point);
    const auto limit = static_cast<std::int64_t>(radius * radius);
    // The point's own bucket is searched first, since it most likely holds a point that is too near.
    static constexpr std::array kOffsets{0, -1, 1};
#pragma GCC unroll 3
    for (const int down : kOffsets) {
      const auto [row, shiftY] = wrapBucket(home.y + down, rows_, space_.wrapsY, extent_.y);
#pragma GCC unroll 3
      for (const int across : kOffsets) {
        const auto [column, shiftX] = wrapBucket(home.x + across, columns_, space_.wrapsX, extent_.x);
        for (int at = first_[row * columns_ + column]; at >= 0; at = entries_[at].next) {
          const std::int64_t x = entries_[at].point.x + shiftX - point.x;
          const std::int64_t y = entries_[at].point.y + shiftY - point.y;
          if (x * x + y * y <= limit) return true;
        }
      }
    }
    return false;
  }

  void add(LatticePoint point) {
    const Coord home = bucketOf(point);
    std::int32_t& first = first_[home.y * columns_ + home.x];
    entries_.push_back({point, first});
    first = static_cast<std::int32_t>(entries_.size()) - 1;
  }

  /// Sorts the points row by row, so that cells near each other on the map are near each other in memory.
  std::vector<LatticePoint> inRows() const {
    std::vector<LatticePoint> points;
    points.reserve(entries_.size());
    for (const std::int32_t first : first_) {
      for (int at = first; at >= 0; at = entries_[at].next) points.push_back(entries_[at].point);
    }
    return points;
  }

 private:
  struct Entry {
    LatticePoint point;
    std::int32_t next;
  };

  static std::pair<int, int> wrapBucket(int index, int count, bool wraps, int period) {
    if (index < 0) return wraps ? std::pair(count - 1, -period) : std::pair(0, 0);
    if (index >= count) return wraps ? std::pair(0, period) : std::pair(count - 1, 0);
    return {index, 0};
  }

  Coord bucketOf(LatticePoint point) const {
    return {static_cast<int>(point.x * perStep_.x), static_cast<int>(point.y * perStep_.y)};
  }

  Space space_;
  LatticePoint extent_;
  int columns_;
  int rows_;
  Vec2 perStep_;  ///< buckets for each step of the lattice
  std::vector<std::int32_t> first_;
  std::vector<Entry> entries_;
};

/// Throws darts, and refuses those that land too near an earlier one. It works through the map in blocks, a
/// few darts at a time, which keeps a large map in the cache and leaves no trace of the blocks.
class Sprayer {
 public:
  Sprayer(const Frame& frame, int count, double evenness, Stream stream)
      : frame_(frame),
        count_(count),
        extent_(latticeExtent(frame.space)),
        random_(stream),
        buckets_(frame.space, count) {
    const double spacing = std::sqrt(frame.space.area() / count);
    radius_ = evenness * kWidestRadius * spacing * kLatticeSteps;
    columns_ = std::max(1, roundToInt(frame.space.extent.x / (kBlockWidth * spacing)));
    rows_ = std::max(1, roundToInt(frame.space.extent.y / (kBlockWidth * spacing)));
    filled_.resize(static_cast<std::size_t>(columns_) * rows_);
  }

  std::vector<LatticePoint> spray() {
    const auto blocks = static_cast<std::int64_t>(filled_.size());
    for (int round = 1; round <= kRounds; ++round) {
      for (int block = 0; block < blocks; ++block) {
        const auto quota = static_cast<int>(count_ * (block + std::int64_t{1}) / blocks -
                                            count_ * std::int64_t{block} / blocks);
        for (int missing = quota * round / kRounds - filled_[block]; missing > 0; --missing) {
          if (filled_[block] < quota) throwDart(block);
        }
      }
    }
    return buckets_.inRows();
  }

 private:
  static constexpr double kWidestRadius = 0.75;  ///< in spacings; near 0.83 no more darts fit
  static constexpr double kBlockWidth = 16;
  static constexpr int kRounds = 8;
  static constexpr int kPatientTries = 16;
  static constexpr int kMostTries = 64;

  LatticePoint onLattice(Vec2 position) const {
    return {std::clamp(roundToInt(position.x * kLatticeSteps), 1, extent_.x - 1),
            std::clamp(roundToInt(position.y * kLatticeSteps), 1, extent_.y - 1)};
  }

  /// Returns the position and its images, or only the position if an image would fall off the map.
  Orbit<Vec2> imagesOf(Vec2 position) const {
    Orbit<Vec2> images(position);
    for (int copy = 1; copy < frame_.symmetry.order(); ++copy) {
      const Vec2 image = frame_.symmetry.image(position, copy);
      if (!frame_.space.contains(image)) return Orbit<Vec2>(position);
      images.add(image);
    }
    return images;
  }

  /// For all but the first.
  bool othersFit(const Orbit<Vec2>& images, double radius) const {
    return std::none_of(images.begin() + 1, images.end(), [&](Vec2 image) {
      return buckets_.anyWithin(onLattice(image), radius) ||
             frame_.space.distance(image, *images.begin()) * kLatticeSteps <= radius + 2;
    });
  }

  [[gnu::flatten]] void throwDart(int block) {
    const Vec2 size{frame_.space.extent.x / columns_, frame_.space.extent.y / rows_};
    const Coord corner{block % columns_, block / columns_};
    double radius = radius_;
    for (int tries = 0; tries < kMostTries; ++tries) {
      if (tries >= kPatientTries) radius *= 0.85;
      const double x = (corner.x + random_.unit()) * size.x;
      const double y = (corner.y + random_.unit()) * size.y;
      if (buckets_.anyWithin(onLattice({x, y}), radius)) continue;
      const Orbit<Vec2> images = imagesOf({x, y});
      if (!othersFit(images, radius)) continue;
      for (const Vec2 image : images) {
        buckets_.add(onLattice(image));
        ++filled_[std::min(rows_ - 1, floorToInt(image.y / size.y)) * columns_ +
                  std::min(columns_ - 1, floorToInt(image.x / size.x))];
      }
      return;
    }
  }

  const Frame& frame_;
  int count_;
  LatticePoint extent_;
  Random random_;
  PointBuckets buckets_;
  double radius_ = 0;
  int columns_ = 1;
  int rows_ = 1;
  std::vector<int> filled_;
};

Mesh sprayMesh(const Frame& frame, double cellsPerHex, double evenness, Stream stream) {
  const int count = std::max(kFewestCells, roundToInt(frame.grid.tileCount() * cellsPerHex));
  return {frame.space, Sprayer(frame, count, evenness, stream).spray()};
}

}  // namespace

void describe(Fields& fields, PointSettings& settings) {
  fields.seed(settings.seed);
  fields.number("hexes_per_coarse_cell", settings.hexesPerCoarseCell, 2, 1000,
                "The size of the cells that plates are made of.");
  fields.number("fine_cells_per_hex", settings.fineCellsPerHex, 0.5, 4,
                "The density of the cells that land is made of.");
  fields.number("evenness", settings.evenness, 0, 1,
                "0 sprays points at random; 1 keeps them as far apart as they fit.");
}

Points sprayPoints(const Frame& frame, const PointSettings& settings, Stream stream) {
  return {sprayMesh(frame, 1 / settings.hexesPerCoarseCell, settings.evenness, stream.named("coarse")),
          sprayMesh(frame, settings.fineCellsPerHex, settings.evenness, stream.named("fine"))};
}

}  // namespace mapgen::world
