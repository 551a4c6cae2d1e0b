#pragma once

#include <filesystem>
#include <string_view>

namespace mapgen::test {

/// A file under tests/, such as "fixtures/small.json".
std::filesystem::path testFile(std::string_view name);

/// The mapgen executable of this build.
std::filesystem::path programPath();

/// A new folder, removed with all its content at the end of the scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace mapgen::test
