#pragma once

#include <functional>

#include "world/images/picture.hpp"
#include "world/settings.hpp"

namespace mapgen::world {

/// A preset made ready for any number of seeds.
struct Blueprint {
  WorldSettings settings;
  Frame frame;
  std::optional<UserPicture> picture;
};

/// Is handed each stage in turn, and calls `work` if the stage is to run.
using StageRunner = std::function<void(Stage stage, const std::function<void()>& work)>;

/// Stage files and previews need every stage's results. The finished map needs half the memory.
enum class Keep : std::uint8_t { stages, map };

void runStages(const Blueprint& blueprint, const Seed& seed, const StageRunner& runner, World& world,
               Keep keep = Keep::stages);

}  // namespace mapgen::world
