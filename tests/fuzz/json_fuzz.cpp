#include "fuzz.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feed(data, size, [](const InputFile& file) {
    const Json json = parseJson(file.bytes, file.location);
    const std::string text = toText(json);
    if (toText(parseJson(text, "written")) != text) __builtin_trap();
  });
}
