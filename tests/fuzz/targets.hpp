#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen::fuzz {

/// One reader of users' files. Its corpus is its `samples` and the files in tests/fuzz/corpus/NAME.
struct Target {
  std::string_view name;
  void (*read)(const InputFile& file);
  std::vector<std::string_view> samples;  ///< paths under tests/
};

const std::vector<Target>& targets();

/// Returns whether the reader accepted the bytes. It may refuse them; any other exception is a finding.
bool feed(const Target& target, std::string bytes);

/// Replaces one number or quoted text, since random bytes seldom leave a large file valid.
std::string withOneValueChanged(std::string text, Random& random);

}  // namespace mapgen::fuzz
