#include "render/overlays/labels.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "map/yields.hpp"
#include "places/place.hpp"
#include "render/canvas/font.hpp"

namespace mapgen {
namespace {

constexpr std::size_t kMostLabelsNamed = 12;

bool needsShaping(char32_t character) {
  // Hebrew, Arabic and their kin; the scripts of India and South-East Asia; the presentation forms.
  constexpr std::array<std::pair<char32_t, char32_t>, 3> kBlocks{
      {{0x0590, 0x109f}, {0xfb1d, 0xfdff}, {0xfe70, 0xfefc}}};
  return std::any_of(kBlocks.begin(), kBlocks.end(), [&](const auto& block) {
    return character >= block.first && character <= block.second;
  });
}

/// Whether the font has every character, and none runs from right to left or changes shape with its
/// neighbours.
bool isLegibleInPng(std::string_view text) {
  for (std::size_t position = 0; position < text.size();) {
    const char32_t character = nextCodePoint(text, position);
    if (needsShaping(character) || !hasGlyph(character)) return false;
  }
  return true;
}

}  // namespace

std::optional<std::string> unshownLabelsWarning(const Map& map) {
  std::vector<std::string> labels;
  const auto examine = [&](std::string_view text) {
    if (!isLegibleInPng(text) && !contains(labels, inQuotes(text))) labels.push_back(inQuotes(text));
  };
  examine(map.presetName());
  examine(map.recipe.seed.text());
  for (const Layer& layer : map.layers) {
    for (const LegendEntry& entry : layer.legend) {
      examine(entry.name);
      // Only a board's sheet prints the rules.
      if (map.kind == Kind::board) examine(entry.rule);
    }
  }
  for (const LegendEntry& type : map.siteTypes) examine(type.name);
  if (const std::optional<places::Places> named = places::readPlaces(map)) {
    examine(named->worldName);
    for (const places::Place& place : named->list) examine(place.name);
  }
  for (const YieldType& yield : yieldsOf(map)) examine(yield.name);
  if (labels.empty()) return std::nullopt;
  if (labels.size() > kMostLabelsNamed) {
    const std::size_t others = labels.size() - kMostLabelsNamed;
    labels.resize(kMostLabelsNamed);
    labels.push_back(formatted("and {} more", others));
  }
  return formatted(
      "a PNG cannot show {}: its font lacks these letters or cannot join them; use mapgen render --out "
      "map.{}, where the viewer's fonts draw them",
      joined(labels), map.kind == Kind::endless ? "html" : "svg");
}

}  // namespace mapgen
