#include "render/endless/tile_look.hpp"

#include "core/json_view.hpp"
#include "core/text.hpp"
#include "endless/tilesets/tileset.hpp"

namespace mapgen::endless {
namespace {

std::vector<JsonView> fourItems(const JsonView& list) {
  std::vector<JsonView> items = list.items();
  if (items.size() != 4) list.fail("expected four items");
  return items;
}

std::array<Surface, 4> surfacesOf(const JsonView& properties, const std::string& prefix, Colour plain) {
  std::array<Surface, 4> surfaces{{{plain}, {plain}, {plain}, {plain}}};
  const std::optional<JsonView> colours = properties.find(prefix + "_colours");
  if (!colours) return surfaces;
  for (std::size_t index = 0; index < surfaces.size(); ++index) {
    surfaces[index] = {fourItems(*colours)[index].colour(),
                       fourItems(properties.at(prefix + "_symbols"))[index].text()};
  }
  return surfaces;
}

}  // namespace

TileLook lookOf(const LegendEntry& entry, const IconSet& icons) {
  const JsonView properties(entry.properties, "legend.tile " + inQuotes(entry.id));
  TileLook look{entry.colour, entry.symbol, surfacesOf(properties, "corner", entry.colour),
                surfacesOf(properties, "edge", entry.colour)};
  look.turns = properties.integerOr("turns", 0, 3);
  look.variants = properties.integerOr("variants", 1, kMaxVariants, 1);
  if (const auto light = properties.find("light")) look.light = light->number(0, 16);
  if (const auto glow = properties.find("glow")) look.glow = glow->colour();
  look.stream = Stream().named(entry.id);
  look.icons = icons;
  return look;
}

}  // namespace mapgen::endless
