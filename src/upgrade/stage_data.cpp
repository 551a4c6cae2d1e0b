#include "upgrade/editing.hpp"
#include "upgrade/upgrade.hpp"

namespace mapgen {

void upgradeStageData(Json& data) {
  for (const char* path : {"landmasses.continents.*", "islands.continents.*"}) {
    for (Json* continent : upgrade::objectsAt(data, path)) {
      if (continent->find("waters") != nullptr) continue;
      // Each of the two regions had its own waters, and the remote islands a third.
      const bool remote = upgrade::memberEquals(*continent, "remote", true);
      const bool distant = upgrade::memberEquals(*continent, "region", "distant_lands");
      continent->set("waters", remote ? 2 : distant ? 1 : 0);
    }
  }
}

}  // namespace mapgen
