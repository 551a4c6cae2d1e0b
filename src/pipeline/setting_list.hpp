#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapgen/core/json.hpp"

namespace mapgen {

/// One setting as people look it up.
struct Setting {
  std::string path;   ///< as --set takes it; ID stands for a row of a table
  std::string range;  ///< in words
  Json value;         ///< the preset's, or else the default; null if there is neither
  std::string help;
};

/// The settings that match every word of `text`: first by their path, and then by their help.
std::vector<Setting> findSettings(const Json& preset, std::string_view text);

/// For a preset that was refused with `message`: throws a more helpful InputError if the cause is a key that
/// belongs elsewhere.
void refuseMisplacedKey(const Json& preset, std::string_view message);

}  // namespace mapgen
