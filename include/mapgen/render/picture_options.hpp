#pragma once

#include <string>

namespace mapgen {

/// How to draw a map. A kind of map refuses, with InputError, what it cannot honour.
struct PictureOptions {
  std::string style;  ///< empty for the kind's default
  std::string layer;  ///< draw this one layer with a colour scale, in place of a style
  int width = 0;      ///< pixels; 0 for the default
  bool night = false;
  int jobs = 1;        ///< threads; never changes a pixel
  bool starts = true;  ///< mark and number the starts
};

}  // namespace mapgen
