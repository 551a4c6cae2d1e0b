#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "mapgen/core/error.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen::fuzz {

/// Keeps the names in fuzzed input away from the disk.
class NoFiles final : public FileSource {
 public:
  InputFile open(std::string_view /*role*/, const std::string& name) override { throw InputError(name); }
  std::vector<InputFile> openAll(std::string_view role, const std::string& name) override {
    return {open(role, name)};
  }
  std::optional<std::string> companion(const InputFile& /*file*/, const std::string& /*name*/) override {
    return {};
  }
};

/// A reader may refuse its input. Any other exception, and any crash, is a finding.
template <class Read>
int feed(const std::uint8_t* data, std::size_t size, Read read) {
  try {
    read(InputFile{{"fuzz", "input", "0"}, "input", std::string(data, data + size)});
  } catch (const InputError&) {
    return 0;
  } catch (const RuleError&) {
    return 0;
  }
  return 0;
}

}  // namespace mapgen::fuzz
