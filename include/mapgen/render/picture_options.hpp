#pragma once

#include <optional>
#include <string>

namespace mapgen {

/// A rectangle of tiles. On a map that wraps it may run on across the seam.
struct Crop {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
};

/// How to draw a map. A kind of map refuses, with InputError, what it cannot honour.
struct PictureOptions {
  std::string style;  ///< empty for the kind's default
  std::string layer;  ///< draw this one layer with a colour scale, in place of a style
  int width = 0;      ///< pixels; 0 for the default
  bool night = false;
  int jobs = 1;              ///< threads; never changes a pixel
  bool starts = true;        ///< mark and number the starts
  std::optional<Crop> crop;  ///< draw these tiles alone; `width` is then that of their picture
};

}  // namespace mapgen
