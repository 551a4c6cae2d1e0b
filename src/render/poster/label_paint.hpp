#pragma once

#include "mapgen/core/image.hpp"
#include "render/poster/label_layout.hpp"

namespace mapgen::poster {

/// Paints dark letters in a pale halo, or the reverse on woods and deep water. Rugged ground is first evened
/// out beneath them.
void paintLabel(Image& image, const Label& label);

}  // namespace mapgen::poster
