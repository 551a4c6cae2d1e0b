#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace mapgen {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

/// The .json, .html, .css and .js files under presets/ and src/, named by their path in the project.
std::span<const EmbeddedFile> embeddedData();
/// DejaVuSans.ttf and DejaVuSans-Bold.ttf.
std::span<const EmbeddedFile> embeddedFonts();

inline std::optional<std::string_view> findEmbedded(std::string_view name) {
  for (const std::span<const EmbeddedFile> group : {embeddedData(), embeddedFonts()}) {
    for (const EmbeddedFile& file : group) {
      if (file.name == name) return file.bytes;
    }
  }
  return std::nullopt;
}

}  // namespace mapgen
