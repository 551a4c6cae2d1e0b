#pragma once

#include "mapgen/core/image.hpp"
#include "mapgen/preset/file_source.hpp"
#include "render/endless/imported_art.hpp"
#include "render/endless/tile_look.hpp"

namespace mapgen::endless {

/// The pictures of the tiles of an endless map: our own drawings, an imported tileset's images, or flat
/// colours where those are missing. `entry` indexes the legend. Safe to read from many threads.
///
///     const TileArt art(map, files);
///     const Image sprite = art.sprite(entry, variant, 32);
class TileArt {
 public:
  /// Throws InputError for a damaged legend or image.
  TileArt(const Map& map, FileSource& files);
  /// `tileset` is the file beside which the images lie, if the legend names any.
  TileArt(const std::vector<LegendEntry>& legend, const InputFile* tileset, FileSource& files,
          const IconSet& icons = {});

  int entryCount() const { return static_cast<int>(looks_.size()); }
  /// The variant layer holds 0 to this - 1 on such a tile.
  int variantCount(int entry) const { return looks_[entry].variants; }
  const TileLook& look(int entry) const { return looks_[entry]; }
  const ImportedArt& imported() const { return imported_; }

  /// The whole tile, opaque, `pixels` a side. What would overhang it is shrunk to fit.
  Image sprite(int entry, int variant, int pixels) const;
  /// The tile without the trees or buildings that stand on it.
  Image ground(int entry, int variant, int pixels) const;

 private:
  TileArt(const Map& map, const std::optional<InputFile>& tileset, FileSource& files);

  std::vector<TileLook> looks_;
  ImportedArt imported_;
};

/// What stands on a tile, on a clear ground. Its corner lies at (left, top) from the tile's centre.
struct PropSprite {
  Image body;
  Image glow;
  int left = 0;
  int top = 0;
};
/// `scale` is in pixels a tile. The images are empty if nothing stands there.
PropSprite drawPropSprite(const TileLook& look, int variant, double scale);

}  // namespace mapgen::endless
