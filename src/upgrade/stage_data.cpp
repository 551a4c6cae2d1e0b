#include "upgrade/editing.hpp"
#include "upgrade/upgrade.hpp"

namespace mapgen {

void upgradeStageData(Json& data) {
  for (const char* path : {"landmasses.continents.*", "islands.continents.*"}) {
    for (Json* continent : upgrade::objectsAt(data, path)) {
      if (continent->find("waters") != nullptr) continue;
      // Each of the two regions had its own waters, and the remote islands a third.
      const auto has = [&](const char* key, const Json& value) {
        const Json* own = continent->find(key);
        return own != nullptr && *own == value;
      };
      continent->set("waters", has("remote", Json(true)) ? 2 : has("region", Json("distant_lands")) ? 1 : 0);
    }
  }
}

}  // namespace mapgen
