#pragma once

#include <optional>
#include <vector>

#include "mapgen/core/image.hpp"
#include "places/place.hpp"
#include "render/layout/view.hpp"
#include "render/poster/label_styles.hpp"
#include "render/world/facts.hpp"

namespace mapgen::poster {

struct Label {
  int place = 0;  ///< an index into the list of places
  std::vector<Letter> letters;
  InkPair ink;
  bool afloat = false;         ///< most of it lies on water
  bool rocky = false;          ///< it is always dark, since the snow under it would hide pale letters
  std::optional<Rect> summit;  ///< where a peak's mark goes
};

struct LabelPlan {
  double unit = 1;  ///< the size of lettering, against that of a poster 1600 wide
  bool ofProvinces = false;
  std::vector<Rect> marks;  ///< the starts, and all else that no label may cover
};

/// Finds room for the names of as many places as the view can show. No label touches another, a mark or the
/// edge of the view, so none crosses the seam.
std::vector<Label> layOutLabels(const WorldFacts& facts, const places::Places& places, const View& view,
                                const LabelPlan& plan);

/// Paints dark letters in a pale halo, or the reverse on woods and deep water. Rugged ground is first evened
/// out beneath them.
void paintLabel(Image& image, const Label& label);

}  // namespace mapgen::poster
