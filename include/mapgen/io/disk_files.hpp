#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "mapgen/preset/file_source.hpp"

namespace mapgen {

/// Finds outside files on disk: as given, then in the folder of the preset or map that names them, and
/// last among the copies that a map's folder keeps.
class DiskFiles final : public FileSource {
 public:
  explicit DiskFiles(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

  /// Accepts only the recorded content under these names: for going on from a stored recipe.
  void expect(std::vector<FileRecord> records) { expected_ = std::move(records); }
  /// A further file or folder in which to seek the expected files of a role.
  void offer(std::string role, std::filesystem::path path);

  InputFile open(std::string_view role, const std::string& name) override;
  std::vector<InputFile> openAll(std::string_view role, const std::string& name) override;
  std::optional<std::string> companion(const InputFile& file, const std::string& relativeName) override;

  /// Every file opened so far, companions too, by the name under which a map's folder would keep its copy.
  using Copies = std::map<std::filesystem::path, std::shared_ptr<const std::string>>;
  const Copies& copies() const { return copies_; }
  /// The copies that a map's folder holds.
  static std::vector<std::filesystem::path> copiesIn(const std::filesystem::path& folder);

 private:
  struct Offer {
    std::string role;
    std::filesystem::path path;
  };

  const FileRecord* expectation(std::string_view role, const std::string& name) const;
  InputFile findExpected(const FileRecord& record) const;
  std::filesystem::path locate(const std::string& name) const;
  std::vector<std::filesystem::path> placesOfCopy(const std::filesystem::path& name) const;
  InputFile noted(InputFile file);
  InputFile readNew(std::string_view role, const std::filesystem::path& given);

  std::filesystem::path folder_;
  std::vector<FileRecord> expected_;
  std::vector<InputFile> opened_;
  std::vector<Offer> offers_;
  Copies copies_;
};

}  // namespace mapgen
