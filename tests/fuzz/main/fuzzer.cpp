// libFuzzer's entry points. The environment variable MAPGEN_READER names the target; without it, the
// program lists the targets.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "../targets.hpp"

using namespace mapgen;

namespace {

const fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("MAPGEN_READER");
  for (const fuzz::Target& target : fuzz::targets()) {
    if (name == nullptr) std::puts(std::string(target.name).c_str());
    if (name != nullptr && target.name == name) chosen = &target;
  }
  if (name != nullptr && chosen == nullptr) std::fputs("MAPGEN_READER names no target\n", stderr);
  if (chosen == nullptr) std::exit(name == nullptr ? 0 : 2);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::feed(*chosen, std::string(data, data + size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  Random random{Stream(seed)};
  if (random.chance(0.5)) return LLVMFuzzerMutate(data, size, room);
  const std::string given(data, data + size);
  const std::string text = fuzz::withOneValueChanged(given, random);
  if (text == given || text.size() > room) return LLVMFuzzerMutate(data, size, room);
  std::copy(text.begin(), text.end(), data);
  return text.size();
}
