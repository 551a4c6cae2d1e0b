#include "preset/header.hpp"

#include "icons/icon.hpp"

namespace mapgen {

void describe(Fields& fields, PresetHeader& header) {
  fields.integer("format_version", header.formatVersion, 1, kPresetVersion,
                 "The version of the preset format. A higher one needs a newer mapgen.");
  fields.text("name", header.name,
              "Names the output folder and titles the pictures. By default, the file's name.");
  fields.text("description", header.description, "One line about the maps that this preset makes.");
  fields.choice("kind", header.kind, kKindNames, "Which generator reads this preset.");
  if (!fields.writing() || !header.icons.isNull()) {
    fields.json("icons", header.icons, "Icons by name, for a row's symbol to choose; see docs/icons.md.");
  }
  // A mistake in an icon is reported now, and not after the map has been made.
  if (const auto icons = fields.given("icons")) readIcons(*icons);
}

Kind kindOf(const Json& preset) {
  const JsonView view(preset);
  const std::optional<JsonView> kind = view.find("kind");
  if (!kind) {
    view.fail(
        R"(this preset has no "kind"; add "extends": "continents" to start from a built-in one, or give "kind")");
  }
  return static_cast<Kind>(kind->choice(kKindNames));
}

}  // namespace mapgen
