#include "board/tile_string.hpp"
#include "core/format.hpp"
#include "formats/readers.hpp"

namespace mapgen::importing {

bool isTileString(std::string_view bytes) { return board::looksLikeTileString(bytes); }

Imported readTileString(const ImportJob& job) {
  if (job.options.mapping) refuse("--mapping: a tile string holds the preset's own ids; leave it out");
  return {board::importTileString(job.file.bytes, job.file.location, job.preset(Kind::board))};
}

}  // namespace mapgen::importing
