#include "fuzz.hpp"
#include "io/stage_file.hpp"
#include "pipeline/kind.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feed(data, size, [](const InputFile& file) {
    const StageFile stored = stageFromJson(parseJson(file.bytes, file.location));
    const int stage = JsonView(stored.stage).choice(infoOf(stored.envelope.kind).stages);
    fuzz::NoFiles files;
    const auto generator = makeGenerator(stored.envelope.recipe.preset, files);
    generator->run(stored.envelope.recipe.seed, {std::nullopt, Resume{stage, &stored.data}});
  });
}
