#include "core/format.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/choices.hpp"
#include "pipeline/kind.hpp"
#include "preset/header.hpp"

namespace mapgen {
namespace {

/// Null restores a default, or removes a row.
void allowNull(Json& schema) {
  if (Json* type = schema.find("type")) {
    if (!type->is<Json::List>()) *type = Json::list({*type});
    type->push("null");
  } else if (Json* names = schema.find("enum")) {
    names->push(Json());
  } else if (Json* forms = schema.find("anyOf")) {
    forms->push(Json::object({{"type", "null"}}));
  }
}

/// Widens the schema to allow the changes that a preset makes to its base. `pointer` is the schema's own
/// path.
void allowPatches(Json& schema, const std::string& pointer) {
  if (Json* properties = schema.find("properties")) {
    for (auto& [key, property] : *properties->as<Json::Object>()) {
      allowPatches(property, formatted("{}/properties/{}", pointer, key));
      allowNull(property);
    }
  } else if (Json* values = schema.find("additionalProperties")) {
    allowNull(*values);
  } else if (Json* items = schema.find("items")) {
    if (Json* forms = items->find("anyOf")) {
      int index = 0;
      for (Json& form : *forms->as<Json::List>())
        allowPatches(form, formatted("{}/items/anyOf/{}", pointer, index++));
    }
    // An object in place of a list changes its rows.
    schema.set("type", Json::list({"array", "object"}));
    schema.set("additionalProperties",
               Json::object({{"anyOf", Json::list({Json::object({{"$ref", pointer + "/items"}}),
                                                   Json::object({{"type", "null"}})})}}));
  }
}

Json builtInNames(Kind kind) {
  Json names = Json::list();
  for (const std::string& name : builtInPresets()) {
    if (kindOf(loadPreset(name)) == kind) names.push(name);
  }
  return names;
}

Json kindSchema(Kind kind, const std::string& pointer) {
  Json schema = infoOf(kind).schema();
  allowPatches(schema, pointer);
  Json& properties = *schema.find("properties");
  properties.set("kind", Json::object({{"enum", Json::list({nameOf(kind)})},
                                       {"description", "Which generator reads this preset."}}));
  properties.set("extends",
                 Json::object({{"type", Json::list({"string", "array"})},
                               {"items", Json::object({{"type", "string"}})},
                               {"description",
                                "The built-in preset or file that this one changes, or several to combine."},
                               {"examples", builtInNames(kind)}}));
  properties.set("$schema",
                 Json::object({{"type", "string"}, {"description", "For editors; mapgen ignores it."}}));
  return schema;
}

/// A preset shows its kind by naming it, or by extending a built-in one.
Json showsKind(Kind kind) {
  const auto has = [](const char* key, const Json& schema) {
    return Json::object({{"required", Json::list({key})}, {"properties", Json::object({{key, schema}})}});
  };
  const Json builtIn = Json::object({{"enum", builtInNames(kind)}});
  return Json::object(
      {{"anyOf", Json::list({has("kind", Json::object({{"const", nameOf(kind)}})), has("extends", builtIn),
                             has("extends", Json::object({{"type", "array"}, {"contains", builtIn}}))})}});
}

}  // namespace

Json presetSchema(std::span<const Kind> kinds) {
  Json definitions = Json::object();
  Json references = Json::list();
  Json conditions = Json::list();
  for (const Kind kind : kinds) {
    const std::string_view name = nameOf(kind);
    const std::string pointer = formatted("#/definitions/{}", name);
    definitions.set(name, kindSchema(kind, pointer));
    references.push(Json::object({{"$ref", pointer}}));
    conditions.push(Json::object({{"if", showsKind(kind)}, {"then", Json::object({{"$ref", pointer}})}}));
  }
  return Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                       {"title", "mapgen preset"},
                       {"anyOf", references},
                       {"allOf", conditions},
                       {"definitions", definitions}});
}

}  // namespace mapgen
