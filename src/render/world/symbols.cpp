#include "render/world/symbols.hpp"

#include "core/json_view.hpp"
#include "render/canvas/icon_pen.hpp"
#include "render/canvas/palette.hpp"
#include "render/overlays/markers.hpp"

namespace mapgen {
namespace {

/// In tiles.
constexpr double kResourceIconSize = 0.53;

void drawLetteredDisc(Painter& painter, const LegendEntry& entry, double radius) {
  painter.circle({}, radius, entry.colour);
  painter.text({}, initialOf(entry), {1.5 * radius, inkOn(entry.colour), Align::centre, true});
}

std::string classOf(const LegendEntry& resource) { return plainTextAt(resource.properties, "class"); }

}  // namespace

void drawLandSymbol(Painter& painter, const IconSet& icons, const LegendEntry& reliefOrFeature) {
  if (const Icon* icon = icons.find(IconFamily::land, reliefOrFeature.symbol, reliefOrFeature.id))
    return drawIcon(painter, *icon, {}, 1, {reliefOrFeature.colour});
  painter.circle({}, 0.33, kInk);
  drawLetteredDisc(painter, reliefOrFeature, 0.29);
}

void drawResourceBadge(Painter& painter, const IconSet& icons, std::string_view resourceClass) {
  const bool special = resourceClass == "strategic" || resourceClass == "luxury";
  drawIcon(painter, icons.at(IconFamily::marks, special ? resourceClass : "bonus"), {}, 1, {kInk});
}

bool lookAlike(const IconSet& icons, const LegendEntry& resource, const LegendEntry& other) {
  const Icon* icon = icons.find(IconFamily::resources, resource.symbol, resource.id);
  return classOf(resource) == classOf(other) &&
         icon == icons.find(IconFamily::resources, other.symbol, other.id) &&
         (icon != nullptr || initialOf(resource) == initialOf(other));
}

void drawResourceSymbol(Painter& painter, const IconSet& icons, const LegendEntry& resource) {
  drawResourceBadge(painter, icons, classOf(resource));
  if (const Icon* icon = icons.find(IconFamily::resources, resource.symbol, resource.id))
    return drawIcon(painter, *icon, {}, kResourceIconSize, {resource.colour});
  drawLetteredDisc(painter, resource, 0.25);
}

}  // namespace mapgen
