#include "io/envelope.hpp"

#include "core/format.hpp"
#include "io/map_parts.hpp"
#include "upgrade/upgrade.hpp"

namespace mapgen {

Json recipeToJson(const Recipe& recipe) {
  Json files = Json::listOf(recipe.files, [](const FileRecord& file) {
    return Json::object({{"role", file.role}, {"name", file.name}, {"hash", file.hash}});
  });
  return movedObject({{"seed", recipe.seed.text()}, {"preset", recipe.preset}, {"files", std::move(files)}});
}

Json envelopeToJson(std::string_view format, const Envelope& envelope) {
  Json document = Json::object({{"format", format},
                                {"format_version", kFormatVersion},
                                {"kind", kKindNames[static_cast<int>(envelope.kind)]},
                                {"generator", Json::object({{"version", envelope.generatorVersion},
                                                            {"revision", envelope.revision}})}});
  document.set("recipe", recipeToJson(envelope.recipe));
  return document;
}

Envelope readEnvelope(const JsonView& document, std::string_view format) {
  if (valueAt<std::string>(document.json(), "format") != format) {
    document.fail(
        format == kMapFormat
            ? R"(not a map ("format" is not "mapgen"); give a map.json)"
            : R"(not a stage file ("format" is not "mapgen-stage"); give a .json file from a map's stages folder)");
  }
  const JsonView formatVersion = document.at("format_version");
  if (formatVersion.integer(1) > kFormatVersion) {
    formatVersion.fail(formatted("version {} is newer than the {} that this mapgen reads; upgrade mapgen",
                                 formatVersion.integer(), kFormatVersion));
  }
  Envelope envelope;
  envelope.kind = static_cast<Kind>(document.at("kind").choice(kKindNames));
  envelope.generatorVersion = document.at("generator").at("version").text();
  envelope.revision = document.at("generator").at("revision").integer(1);
  const JsonView recipe = document.at("recipe");
  envelope.recipe.seed = recipe.at("seed").seed();
  const JsonView presetKind = recipe.at("preset").at("kind");
  if (presetKind.choice(kKindNames) != static_cast<int>(envelope.kind))
    presetKind.fail("differs from the file's own kind");
  envelope.recipe.preset = recipe.at("preset").json();
  upgradePreset(envelope.recipe.preset);
  for (const JsonView& file : recipe.itemsAt("files"))
    envelope.recipe.files.push_back({file.at("role").text(), file.at("name").text(), file.at("hash").text()});
  return envelope;
}

}  // namespace mapgen
