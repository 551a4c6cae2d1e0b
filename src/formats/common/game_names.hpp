#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/common/world_draft.hpp"

namespace mapgen::importing {

/// Sets a tile's terrain, relief, feature or resource. False if that table has no such id.
bool setById(const world::Tables& tables, std::string_view layer, std::string_view id, world::Tile& tile);

/// Translates a game's names into our ids. It reverses the tables of the export's mapping, and adds the
/// mapping's "import" table, in which a name may stand for several ids, "river" or "road".
class GameNames {
 public:
  GameNames(const ImportJob& job, std::string_view format, WorldDraft& draft);

  JsonView mapping() const { return JsonView(mapping_); }
  bool knows(std::string_view name) const { return words_.contains(name); }
  /// A terrain clears the relief, feature and river beneath it. An unknown name is noted.
  void put(TileId tile, std::string_view name);

 private:
  /// An id and its layer, or "river", "road" or a type of site.
  struct Word {
    std::string layer;
    std::string id;
  };

  void reverseMapping();
  void readImportTable();

  WorldDraft& draft_;
  Json mapping_;
  bool reversesMapping_;
  std::map<std::string, std::vector<Word>, std::less<>> words_;
};

}  // namespace mapgen::importing
