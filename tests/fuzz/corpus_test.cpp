#include <filesystem>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"
#include "targets.hpp"

namespace mapgen::fuzz {
namespace {

std::vector<std::filesystem::path> corpusOf(const Target& target) {
  std::vector<std::filesystem::path> paths;
  const std::filesystem::path folder = test::testFile("fuzz/corpus") / target.name;
  if (std::filesystem::exists(folder)) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) paths.push_back(entry.path());
  }
  for (const std::string_view sample : target.samples) paths.push_back(test::testFile(sample));
  return paths;
}

TEST_CASE("Each fuzzer's corpus, whole and damaged, is read or refused") {
  constexpr std::size_t kLargeFile = 16384;
  for (const Target& target : targets()) {
    INFO(target.name);
    int accepted = 0;
    for (const std::filesystem::path& path : corpusOf(target)) {
      INFO(path.string());
      const std::string bytes = readFile(path);
      accepted += feed(target, bytes) ? 1 : 0;
      // The files without an extension were found by libFuzzer, so they are damaged already.
      if (!path.has_extension()) continue;
      Random random(Stream(1).named(path.filename().string()));
      for (int trial = 0; trial < (bytes.size() < kLargeFile ? 20 : 2); ++trial) {
        INFO("trial " << trial);
        CHECK_NOTHROW(feed(target, withOneValueChanged(bytes, random)));
      }
    }
    // A corpus that is refused throughout would reach little of the reader.
    CHECK(accepted > 0);
  }
}

}  // namespace
}  // namespace mapgen::fuzz
