#pragma once

#include <map>
#include <optional>

#include "formats/tiled/files/painted_map.hpp"
#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen::endless {

/// Adds up opaque colours to take their mean.
class ColourSum {
 public:
  void add(Colour colour) {
    sums_ = {sums_[0] + colour.red, sums_[1] + colour.green, sums_[2] + colour.blue, sums_[3] + 1};
  }
  Colour mean() const { return {channel(0), channel(1), channel(2)}; }

 private:
  std::uint8_t channel(int index) const { return static_cast<std::uint8_t>(sums_[index] / sums_[3]); }

  std::array<int, 4> sums_{};
};

/// A part of an image, as it lies on a cell.
struct ArtPiece {
  const Image* image = nullptr;
  tiled::PixelBox part{};
  tiled::Transform transform;
  std::optional<Colour> transparent;
  Vec2 corner;  ///< from the top left of the box around the cell, in pixels
  Vec2 size;
  int layer = 0;
  double opacity = 1;

  /// An opaque colour with this laid over it, at a pixel counted like `corner`.
  Colour over(Colour under, Vec2 at) const;
};

/// The images of a tileset or sample from a file. `entry` indexes the legend.
class ImportedArt {
 public:
  /// `file` is null for our own tiles. Throws InputError for a damaged legend or image.
  ImportedArt(const std::vector<LegendEntry>& legend, const InputFile* file, FileSource& files);
  ImportedArt(const ImportedArt&) = delete;
  ImportedArt& operator=(const ImportedArt&) = delete;

  /// Its tilesets and layers, if it is Tiled's.
  const std::optional<tiled::PaintedMap>& source() const { return source_; }
  /// Its width is 0 if nothing gives one.
  const tiled::Layout& layout() const { return layout_; }
  /// From the bottom up. None where the tile is empty, or its image is missing.
  const std::vector<ArtPiece>& pieces(int entry) const { return pieces_[entry]; }
  bool hasImages() const;
  /// Whether cells are squares that no image overhangs.
  bool keepsToSquares() const;

  /// What lies within the tile's own cell, as an opaque square.
  Image square(int entry, int pixels) const;

 private:
  const Image& load(const std::string& name, const InputFile& file, FileSource& files);
  void addTiledPieces(const LegendEntry& entry, const tiled::PaintedMap& map, const InputFile& file,
                      FileSource& files);
  void addNamedImage(const LegendEntry& entry, const InputFile& file, FileSource& files);

  std::optional<tiled::PaintedMap> source_;
  tiled::Layout layout_;
  std::map<std::string, Image> images_;
  std::vector<std::vector<ArtPiece>> pieces_;
};

}  // namespace mapgen::endless
