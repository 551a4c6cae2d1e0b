#pragma once

#include <functional>
#include <string>

#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"
#include "mapgen/render/picture_options.hpp"

namespace mapgen {

/// One map's picture and caption on a contact sheet.
struct SheetCell {
  Image picture;
  std::string title;     ///< the seed
  std::string origin;    ///< the preset, size and players
  std::string fairness;  ///< the spreads, and any goal or rule that was missed
  bool fair = true;      ///< no goal or rule was missed
};
SheetCell sheetCell(const Map& map, Image picture);

/// A contact sheet of `count` maps, numbered for voting. `cell(index, options)` draws each at the width that
/// it is given, on up to `options.jobs` threads at once, so that no more maps than that need be in memory.
/// `options.width` is the whole sheet's. Throws InputError if the maps cannot fit.
Image drawSheet(int count, const PictureOptions& options,
                const std::function<SheetCell(int index, const PictureOptions&)>& cell);

}  // namespace mapgen
