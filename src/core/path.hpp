#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mapgen {

/// The path that UTF-8 text names. Use it wherever text that may not be ASCII becomes a path: on Windows,
/// std::filesystem::path reads a std::string in another encoding. Its string() gives UTF-8 everywhere.
inline std::filesystem::path pathOf(std::string_view text) {
  return {std::u8string(text.begin(), text.end())};
}

}  // namespace mapgen
