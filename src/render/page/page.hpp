#pragma once

#include <string>
#include <vector>

#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"
#include "mapgen/render/picture_options.hpp"
#include "render/view.hpp"

namespace mapgen {

/// One HTML file that shows a world or board, and needs no network. It opens on `options.layer` or
/// `options.style`. Throws InputError.
std::string drawPage(const Map& map, const PictureOptions& options);

/// A picture with no caption, and where the map lies in it.
struct PagePicture {
  std::string style;
  Image image;
  View view;
};

std::vector<PagePicture> drawPagePictures(const Map& map, const PictureOptions& options);

/// The starts with their shares, the meaning of outlines, and the report, as members of `data`.
void addPageFigures(Json& data, const Map& map);

}  // namespace mapgen
