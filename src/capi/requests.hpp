#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mapgen/endless/live_world.hpp"
#include "mapgen/export/export.hpp"

// The C interface's requests, read from JSON and handed to the library. All of these throw as it does.
namespace mapgen::capi {

struct Answer {
  std::string text;
  std::vector<ExportedFile> files{};
  std::string brokenRules{};  ///< of the map in `text`
};

Answer presetsAnswer();
Answer gamesAnswer();
Answer choicesAnswer(const Json& recipe);
Answer generateAnswer(const Json& recipe);
Answer judgeAnswer(const Json& map, const Json& options);
Answer drawAnswer(const Json& map, const Json& options);
Answer exportsAnswer(const Json& map, const Json& options);
Answer exportAnswer(const Json& map, const Json& options);

struct OpenedWorld {
  LiveWorld world;
  Answer ready;
};

OpenedWorld openWorld(const Json& recipe);
Answer moveAnswer(LiveWorld& world, std::int32_t x, std::int32_t y);
Answer stepAnswer(LiveWorld& world, std::int32_t budget);

}  // namespace mapgen::capi
