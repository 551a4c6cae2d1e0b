#pragma once

#include "endless/base/base_settings.hpp"
#include "endless/solver/background.hpp"
#include "endless/stamp_file.hpp"

// A stamp is fitted into the background once, with as plain a surround as the rules allow. So the plane is
// valid before any block is solved, and a block, which holds the stamp's own tiles fixed, always has a
// solution.
namespace mapgen::endless {

inline constexpr std::size_t kMaxStamps = 64;

struct StampSettings {
  std::string file;
  int x = 0;
  int y = 0;
};

void describe(Fields& fields, StampSettings& settings);

class Stamps {
 public:
  /// Loads and fits them, and renames their files in the settings as the recipe records them. Throws
  /// InputError with the place of one that cannot fit.
  Stamps(std::vector<StampSettings>& settings, const Tileset& tileset, const Adjacency& adjacency,
         const Background& background, FileSource& files);

  const std::vector<Stamp>& all() const { return stamps_; }
  const std::vector<FileRecord>& files() const { return files_; }
  const std::vector<StampArea>& stampAreas() const { return stampAreas_; }

  /// The stamped tiles of an area, and kNoTile between them; empty if no stamp touches it.
  TilePatch fixedOver(const Area& area) const;
  /// Lays the stamps and their surrounds over a part of the background.
  void layInto(TilePatch& background) const;
  /// The variant that a stamp gives a tile, if any.
  std::optional<std::uint8_t> variantAt(Point at, TileIndex tile) const;

 private:
  std::vector<Stamp> stamps_;
  std::vector<FileRecord> files_;
  std::vector<StampArea> stampAreas_;
  std::vector<TilePatch> fitted_;
};

}  // namespace mapgen::endless
