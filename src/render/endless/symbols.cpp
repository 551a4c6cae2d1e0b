
#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "render/endless/tile_look.hpp"

namespace mapgen::endless {

std::vector<std::string> unknownSymbols(const std::vector<LegendEntry>& legend) {
  const std::vector<std::string> propNames = IconSet().symbols(IconFamily::props);
  const std::vector<std::string_view> props(propNames.begin(), propNames.end());
  std::vector<std::string_view> surfaces = groundSymbols();
  append(surfaces, kLinkSymbols);
  std::vector<std::string> warnings;
  const auto check = [&](const std::string& symbol, const std::vector<std::string_view>& known) {
    if (symbol.empty() || contains(known, symbol)) return;
    std::string warning =
        formatted("unknown symbol {}, which is not drawn; {}", inQuotes(symbol), suggestName(symbol, known));
    if (!contains(warnings, warning)) warnings.push_back(std::move(warning));
  };
  for (const LegendEntry& entry : legend) {
    const TileLook look = lookOf(entry);
    check(look.symbol, props);
    for (const Surface& corner : look.corners) check(corner.symbol, surfaces);
    for (const Surface& edge : look.edges) check(edge.symbol, surfaces);
  }
  return warnings;
}

}  // namespace mapgen::endless
