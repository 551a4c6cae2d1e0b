#include "capi/requests.hpp"

#include <optional>
#include <random>

#include "capi/menu.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "flags/preset_choice.hpp"
#include "formats/exporter.hpp"
#include "io/live_events.hpp"
#include "io/map_parts.hpp"
#include "map/broken_rules.hpp"
#include "map/compare.hpp"
#include "mapgen/core/limits.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/pipeline/any_map.hpp"
#include "pipeline/choices.hpp"
#include "pipeline/picture_file.hpp"
#include "preset/header.hpp"
#include "render/layout/crop.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/labels.hpp"
#include "render/page/page.hpp"

namespace mapgen::capi {
namespace {

Answer answerOf(const Json& json) { return {toText(json, JsonLayout::line)}; }

/// What would follow a flag on the command line, once for each time that it is given.
std::vector<std::string> wordsOf(const JsonView& given, bool repeatable) {
  return transformed(repeatable ? given.itemsOrSelf() : std::vector{given}, [](const JsonView& item) {
    return item.is<double>() ? toText(item.json(), JsonLayout::line) : item.text();
  });
}

GivenFlags flagsIn(const JsonView& recipe) {
  std::vector<std::string_view> keys{"preset", "seed", "set"};
  GivenFlags flags;
  for (const Shorthand* shorthand : allShorthands()) {
    keys.push_back(shorthand->flag);
    const std::optional<JsonView> given = recipe.find(shorthand->flag);
    if (!given) continue;
    const bool isSwitch = shorthand->valueName.empty();
    std::vector<std::string> words =
        isSwitch ? std::vector<std::string>() : wordsOf(*given, shorthand->repeatable);
    if (isSwitch ? given->flag() : !words.empty()) flags.emplace(shorthand->flag, std::move(words));
  }
  recipe.allowKeys(keys);
  if (const std::optional<JsonView> settings = recipe.find("set"))
    flags.emplace("set", wordsOf(*settings, true));
  return flags;
}

ChosenPreset presetOf(const JsonView& recipe) {
  const GivenFlags flags = flagsIn(recipe);
  const std::optional<JsonView> given = recipe.find("preset");
  if (!given || !given->is<Json::Object>())
    return choosePreset(given ? given->text() : std::string(kDefaultPreset), flags);
  ChosenPreset chosen{presetFromJson(given->json()), DiskFiles()};
  applyFlags(chosen.preset, flags);
  return chosen;
}

Seed seedOf(const JsonView& recipe) {
  const std::optional<JsonView> given = recipe.find("seed");
  return given ? given->seed() : Seed(std::random_device{}());
}

struct StoredMap {
  JudgedMap judged;
  DiskFiles files;

  std::string fileName(std::string_view extension) const {
    return formatted("{}-{}{}", safeFileName(judged.map.presetName()),
                     safeFileName(judged.map.recipe.seed.text()), extension);
  }

  Answer answerWith(Export result) const {
    if (!judged.differences.empty()) result.notes.push_back(describeDifferences(judged.differences));
    Answer answer = answerOf(exportSummary(result));
    answer.files = std::move(result.files);
    return answer;
  }
};

/// `keys` are the options that the caller reads.
StoredMap openStored(const Json& map, const JsonView& options, std::vector<std::string_view> keys) {
  keys.emplace_back("folder");
  options.allowKeys(keys);
  const Map stored = mapFromJson(map);
  DiskFiles files(pathOf(options.textOr("folder")));
  files.expect(stored.recipe.files);
  JudgedMap judged = judgeMap(stored, files);
  return {std::move(judged), std::move(files)};
}

PictureOptions pictureOptionsIn(const JsonView& options) {
  PictureOptions picture{.style = options.textOr("style"),
                         .layer = options.textOr("layer"),
                         .width = options.integerOr("width", kLeastPictureWidth, limits::kPictureSide),
                         .night = options.flagOr("night"),
                         .starts = options.flagOr("starts", true)};
  if (const std::optional<JsonView> crop = options.find("crop")) picture.crop = parseCrop(crop->text());
  if (!picture.style.empty() && !picture.layer.empty())
    options.fail("a layer is drawn in place of a style; leave one out");
  return picture;
}

Answer eventsAnswer(const LiveWorld& world, const std::vector<std::string>& events) {
  return {formatted(R"({{"events": [{}], "queued": {}}})", joined(events), world.queued())};
}

}  // namespace

Answer presetsAnswer() { return answerOf(presetSummaries()); }

Answer gamesAnswer() { return answerOf(gamesMenu()); }

Answer choicesAnswer(const Json& recipe) { return answerOf(choicesOf(presetOf(JsonView(recipe)).preset)); }

Answer generateAnswer(const Json& recipe) {
  auto [preset, files] = presetOf(JsonView(recipe));
  const Map map = checkedGenerator(preset, files)->generate(seedOf(JsonView(recipe)));
  return {toText(mapToJson(map)), {}, joined(brokenHardRules(map.report), "\n")};
}

Answer judgeAnswer(const Json& map, const Json& options) {
  const JudgedMap judged = openStored(map, JsonView(options), {}).judged;
  return answerOf(Json::object({{"report", reportToJson(judged.map.report)},
                                {"starts", startsToJson(judged.map.starts)},
                                {"differences", Json::listOf(judged.differences)}}));
}

Answer drawAnswer(const Json& map, const Json& options) {
  const JsonView given(options);
  StoredMap stored = openStored(
      map, given, {"format", "name", "style", "layer", "width", "night", "starts", "crop", "page_picture"});
  const Map& judged = stored.judged.map;
  const PictureOptions picture = pictureOptionsIn(given);
  if (const std::optional<JsonView> index = given.find("page_picture"))
    return {pageData(judged, picture, stored.files, index->integer(0))};
  const std::optional<JsonView> named = given.find("format");
  const int format = named ? named->choice(kPictureFormatNames) : 0;
  Export result{{{given.textOr("name", stored.fileName(formatted(".{}", kPictureFormatNames[format]))),
                  drawPictureFile(judged, static_cast<PictureFormat>(format), picture, stored.files)}}};
  if (const auto warning = unshownLabelsWarning(judged); warning && format == 0)
    result.notes.push_back(*warning);
  return stored.answerWith(std::move(result));
}

Answer exportsAnswer(const Json& map, const Json& options) {
  StoredMap stored = openStored(map, JsonView(options), {});
  return answerOf(exportsMenu(stored.judged.map, stored.files));
}

Answer exportAnswer(const Json& map, const Json& options) {
  const JsonView given(options);
  StoredMap stored = openStored(map, given, {"to", "name", "mapping", "width", "square", "as_is", "preset"});
  const std::string format = given.at("to").text();
  ExportOptions wanted{given.textOr("name", stored.fileName(usualExtension(format)))};
  if (wanted.fileName.empty() || wanted.fileName.find_first_of("/\\") != std::string::npos)
    given.at("name").fail("expected a file's name, with no folder");
  if (const std::optional<JsonView> mapping = given.find("mapping")) wanted.mapping = mapping->json();
  wanted.width = given.integerOr("width", 1, limits::kPictureSide);
  wanted.square = given.flagOr("square");
  wanted.asIs = given.flagOr("as_is");
  if (const std::optional<JsonView> preset = given.find("preset")) wanted.preset = preset->text();
  return stored.answerWith(exportMap(stored.judged.map, format, wanted, stored.files));
}

OpenedWorld openWorld(const Json& recipe) {
  const JsonView given(recipe);
  auto [preset, files] = presetOf(given);
  if (kindOf(preset) != Kind::endless)
    given.fail(R"(a live world needs an endless preset, such as "endless")");
  if (const std::optional<JsonView> window = given.find("window"))
    window->fail("a live world follows a unit, and has no window; leave it out");
  const Seed seed = seedOf(given);
  LiveWorld world(preset, seed, files);
  Answer ready{readyEvent(world, seed)};
  return {std::move(world), std::move(ready)};
}

Answer moveAnswer(LiveWorld& world, std::int32_t x, std::int32_t y) {
  std::vector<std::string> events;
  for (const SupertileId gone : world.moveTo(x, y)) events.push_back(unloadEvent(world, gone));
  return eventsAnswer(world, events);
}

Answer stepAnswer(LiveWorld& world, std::int32_t budget) {
  if (budget < 0) refuse("the budget is {}; give a number of tiles, or 0 for the preset's", budget);
  std::vector<std::string> events;
  for (const SupertileId fresh : world.step(budget > 0 ? std::optional(budget) : std::nullopt).loaded)
    events.push_back(loadEvent(world, fresh));
  return eventsAnswer(world, events);
}

}  // namespace mapgen::capi
