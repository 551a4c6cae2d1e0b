#pragma once

#include "mapgen/core/image.hpp"
#include "mapgen/render/picture_options.hpp"
#include "render/poster/label_layout.hpp"
#include "render/world/facts.hpp"

namespace mapgen {

/// Throws InputError if the poster of a world on this grid would be too large.
void checkPosterSize(const Grid& grid, const PictureOptions& options);

/// The style "poster" or "political": a lettered map on a sheet with a title, a frame, a key and a scale.
Image drawPoster(const WorldFacts& facts, const PictureOptions& options);

/// Where the map lies on that sheet, and the labels on it, both in pixels from the map's top left corner.
struct PosterLettering {
  View view;
  std::vector<poster::Label> labels;
};
PosterLettering letterPoster(const WorldFacts& facts, const places::Places& places,
                             const PictureOptions& options);

}  // namespace mapgen
