#include "core/embedded.hpp"
#include "core/format.hpp"
#include "io/map_parts.hpp"
#include "map/layer_table.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

Json schemaOfLayer(const LayerSpec& spec) {
  Json items = Json::object({{"type", spec.decimals == 0 ? "integer" : "number"}, {"minimum", spec.low}});
  if (spec.high != LayerSpec().high) items.set("maximum", spec.high);
  const std::string help =
      spec.unit.empty() ? std::string(spec.help) : formatted("{}, in {}", spec.help, spec.unit);
  return Json::object({{"description", help + "."}, {"type", "array"}, {"items", std::move(items)}});
}

Json schemaOfLayers(Kind kind) {
  Json layers = Json::object();
  Json required = Json::list();
  Json legends = Json::list();
  for (const LayerSpec& spec : layerSpecs(kind)) {
    layers.set(spec.name, schemaOfLayer(spec));
    if (spec.required) required.push(spec.name);
    if (spec.required && spec.hasLegend) legends.push(spec.name);
  }
  return Json::object(
      {{"$comment", "Made from the table of layers by scripts/update-schema."},
       {"properties",
        Json::object({{"legend", Json::object({{"required", legends}})},
                      {"layers", Json::object({{"required", required}, {"properties", layers}})}})}});
}

}  // namespace

Json mapSchema() {
  constexpr std::string_view kFile = "docs/map.schema.json";
  Json schema = parseJson(std::string(findEmbedded(kFile).value_or("")), kFile);
  setByPath(schema, "properties.kind.enum", Json::listOf(kKindNames), kFile);
  setByPath(schema, "properties.grid.properties.shape.enum", Json::listOf(kShapeNames), kFile);
  setByPath(schema, "properties.grid.properties.wrap.enum", Json::listOf(kWrapNames), kFile);
  for (std::size_t kind = 0; kind < kKindNames.size(); ++kind)
    schema.find("definitions")
        ->set(formatted("{}_layers", kKindNames[kind]), schemaOfLayers(static_cast<Kind>(kind)));
  return schema;
}

}  // namespace mapgen
