#include "fuzz.hpp"
#include "mapgen/io/map_file.hpp"
#include "pipeline/kind.hpp"
#include "cli/summary/summary.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feed(data, size, [](const InputFile& file) {
    const Map map = mapFromJson(parseJson(file.bytes, file.location));
    toText(mapToJson(map));
    fuzz::NoFiles files;
    const KindInfo& info = infoOf(map.kind);
    cli::summaryOf(info.judge(map, files));
    info.draw(map, {.width = 400}, files);
  });
}
