#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/core/json.hpp"

namespace mapgen {

struct Icon;
using IconTable = std::map<std::string, std::shared_ptr<const Icon>, std::less<>>;

/// Each family of built-in icons is a JSON file in this folder.
enum class IconFamily : std::uint8_t { land, resources, sites, scenery, board, props, marks };
inline constexpr std::array<std::string_view, 7> kIconFamilyNames{"land",  "resources", "sites", "scenery",
                                                                  "board", "props",     "marks"};

/// The icons that a map is drawn with: its preset's own, and behind them the built-in ones. Cheap to copy.
class IconSet {
 public:
  IconSet() = default;
  /// Reads the preset's "icons". Throws InputError.
  explicit IconSet(const Json& preset);

  /// The icon for a row's symbol, or null. "ore/iron" is preferred to "ore" for the row with the id "iron".
  const Icon* find(IconFamily family, std::string_view symbol, std::string_view id = {}) const;
  /// An icon that is known to be built in, unless the preset replaces it.
  const Icon& at(IconFamily family, std::string_view symbol) const;
  /// The symbols that a row can name. Those of shared parts and of single rows, which hold a slash, are left
  /// out.
  std::vector<std::string> symbols(IconFamily family) const;

 private:
  std::shared_ptr<const IconTable> own_;
};

/// Finds an icon by its full name, such as "sites/castle". Returns null if there is none.
std::shared_ptr<const Icon> findBuiltInIcon(std::string_view name);

}  // namespace mapgen
