#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mapgen {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

/// The presets, and the data files and templates under src/, named by their path in the project.
std::span<const EmbeddedFile> embeddedData();
/// The DejaVu fonts, named by their files.
std::span<const EmbeddedFile> embeddedFonts();

inline std::optional<std::string_view> findEmbedded(std::string_view name) {
  for (const std::span<const EmbeddedFile> group : {embeddedData(), embeddedFonts()}) {
    for (const EmbeddedFile& file : group) {
      if (file.name == name) return file.bytes;
    }
  }
  return std::nullopt;
}

/// An embedded file in which each {{key}} is replaced by its value. A value is never searched for further
/// keys.
std::string fillEmbedded(std::string_view name, const std::map<std::string_view, std::string>& values);

}  // namespace mapgen
