#include "obstacles/looks.hpp"

#include <algorithm>
#include <vector>

#include "core/embedded.hpp"
#include "core/json_view.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace mapgen::obstacles {
namespace {

bool holdsAnyOf(std::string_view text, const std::vector<JsonView>& words) {
  return std::ranges::any_of(words,
                             [&](const JsonView& word) { return text.find(word.text()) != text.npos; });
}

JsonView hintFor(const JsonView& looks, std::string_view id, ObjectType type, std::string_view terrain,
                 Random& random) {
  std::vector<JsonView> local;
  std::vector<JsonView> general;
  for (const JsonView& hint : looks.itemsAt("hints")) {
    if (hint.at("type").text() != nameOf(type)) continue;
    if (holdsAnyOf(id, hint.itemsAt("words"))) return hint;
    if (holdsAnyOf(terrain, hint.itemsAt("terrains"))) local.push_back(hint);
    if (hint.flagOr("general")) general.push_back(hint);
  }
  return random.pick(local.empty() ? general : local);
}

}  // namespace

Look guessLook(std::string_view setId, ObjectType type, std::string_view terrain) {
  constexpr std::string_view kFile = "src/obstacles/looks.json";
  static const Json kLooks = parseJson(std::string(findEmbedded(kFile).value_or("")), kFile);
  const JsonView looks(kLooks);
  const std::string id = lowerCase(setId);
  Random random(Stream().named(id));
  const JsonView hint = hintFor(looks, id, type, terrain, random);
  const std::string symbol = hint.at("symbol").text();
  for (const auto& [word, colour] : looks.at("colours").members()) {
    if (id.find(word) != std::string::npos) return {symbol, colour.colour()};
  }
  const Colour tint = random.chance(0.5) ? rgb(0xe8c860) : rgb(0x203850);
  return {symbol, blend(hint.at("colour").colour(), tint, random.uniform(0, 0.25))};
}

}  // namespace mapgen::obstacles
