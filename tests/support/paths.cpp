#include "support/paths.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>

namespace mapgen::test {

std::filesystem::path testFile(std::string_view name) {
  return std::filesystem::path(MAPGEN_TESTS_DIR) / name;
}

std::filesystem::path programPath() { return MAPGEN_PROGRAM; }

ScratchFolder::ScratchFolder() {
  std::string pattern = (std::filesystem::temp_directory_path() / "mapgen-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view content) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace mapgen::test
