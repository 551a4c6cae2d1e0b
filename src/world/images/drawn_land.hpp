#pragma once

#include <optional>

#include "world/images/picture.hpp"
#include "world/settings.hpp"

namespace mapgen::world {

/// What a user's picture fixes in one world. It follows from the recipe alone, so no stage file holds it.
class DrawnLand {
 public:
  /// `stream` is that of stage 3.
  DrawnLand(const std::optional<UserPicture>& picture, const Frame& frame, const WorldSettings& settings,
            Stream stream);

  const Drawing& drawing() const { return drawing_; }
  /// The land as drawn, and as grown where the picture is open; none without a picture. Needs stages 1 and 2.
  const std::optional<MaskedLand>& coast(const World& world);
  /// Stage 4 on that land, with the drawn relief in place of what it raised there.
  Islands shape(const World& world, Stream stream);

 private:
  void lightVolcanoes();
  Land growFreely(const World& world) const;
  void addIslands(const World& world, PerTile<Flag>& land) const;

  const Frame& frame_;
  const WorldSettings& settings_;
  Stream stream_;
  Drawing drawing_;
  std::optional<MaskedLand> coast_;
};

}  // namespace mapgen::world
