// The C interface's requests, read from JSON and handed to the library.
#include <memory>
#include <optional>
#include <random>

#include "capi/menu.hpp"
#include "capi/result.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "flags/preset_choice.hpp"
#include "formats/exporter.hpp"
#include "io/live_events.hpp"
#include "io/map_parts.hpp"
#include "map/compare.hpp"
#include "map/queries.hpp"
#include "mapgen/core/limits.hpp"
#include "mapgen/endless/live_world.hpp"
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

struct mapgen_live {
  mapgen::LiveWorld world;
};

namespace mapgen::capi {
namespace {

Json required(const char* text, std::string_view name) {
  if (text == nullptr) refuse("the {} is NULL; give JSON text", name);
  return parseJson(text, name);
}

Json optionsIn(const char* text) { return parseJson(text != nullptr ? text : "{}", "options"); }

LiveWorld& worldIn(mapgen_live* live) {
  if (live == nullptr) refuse("the world is NULL; open one with mapgen_live_open");
  return live->world;
}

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
StoredMap openStored(const char* map, const JsonView& options, std::vector<std::string_view> keys) {
  keys.emplace_back("folder");
  options.allowKeys(keys);
  const Map stored = mapFromJson(required(map, "map"));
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

// Functions with C linkage have no namespace, so these are the ones of mapgen.h.
extern "C" {

const char* mapgen_version(void) { return MAPGEN_VERSION; }

mapgen_result* mapgen_presets(void) {
  return resultOf([] { return answerOf(presetSummaries()); });
}

mapgen_result* mapgen_games(void) {
  return resultOf([] { return answerOf(gamesMenu()); });
}

mapgen_result* mapgen_choices(const char* recipe) {
  return resultOf([=] { return answerOf(choicesOf(presetOf(JsonView(required(recipe, "recipe"))).preset)); });
}

mapgen_result* mapgen_generate(const char* recipe) {
  return resultOf([=] {
    const Json given = required(recipe, "recipe");
    auto [preset, files] = presetOf(JsonView(given));
    const Map map = checkedGenerator(preset, files)->generate(seedOf(JsonView(given)));
    return Answer{toText(mapToJson(map)), {}, joined(brokenHardRules(map.report), "\n")};
  });
}

mapgen_result* mapgen_judge(const char* map, const char* options) {
  return resultOf([=] {
    const JudgedMap judged = openStored(map, JsonView(optionsIn(options)), {}).judged;
    return answerOf(Json::object({{"report", reportToJson(judged.map.report)},
                                  {"starts", startsToJson(judged.map.starts)},
                                  {"differences", Json::listOf(judged.differences)}}));
  });
}

mapgen_result* mapgen_draw(const char* map, const char* options) {
  return resultOf([=] {
    const Json parsed = optionsIn(options);
    const JsonView given(parsed);
    StoredMap stored = openStored(
        map, given, {"format", "name", "style", "layer", "width", "night", "starts", "crop", "page_picture"});
    const Map& judged = stored.judged.map;
    const PictureOptions picture = pictureOptionsIn(given);
    if (const std::optional<JsonView> index = given.find("page_picture"))
      return Answer{pageData(judged, picture, stored.files, index->integer(0))};
    const std::optional<JsonView> named = given.find("format");
    const int format = named ? named->choice(kPictureFormatNames) : 0;
    Export result{{{given.textOr("name", stored.fileName(formatted(".{}", kPictureFormatNames[format]))),
                    drawPictureFile(judged, static_cast<PictureFormat>(format), picture, stored.files)}}};
    if (const auto warning = unshownLabelsWarning(judged); warning && format == 0)
      result.notes.push_back(*warning);
    return stored.answerWith(std::move(result));
  });
}

mapgen_result* mapgen_exports(const char* map, const char* options) {
  return resultOf([=] {
    StoredMap stored = openStored(map, JsonView(optionsIn(options)), {});
    return answerOf(exportsMenu(stored.judged.map, stored.files));
  });
}

mapgen_result* mapgen_export(const char* map, const char* options) {
  return resultOf([=] {
    const Json parsed = optionsIn(options);
    const JsonView given(parsed);
    StoredMap stored =
        openStored(map, given, {"to", "name", "mapping", "width", "square", "as_is", "preset"});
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
  });
}

mapgen_result* mapgen_live_open(const char* recipe, mapgen_live** world) {
  std::unique_ptr<mapgen_live> live;
  mapgen_result* result = resultOf([&] {
    if (world == nullptr) refuse("the place for the world is NULL; give the address of a pointer");
    const Json parsed = required(recipe, "recipe");
    const JsonView given(parsed);
    auto [preset, files] = presetOf(given);
    if (kindOf(preset) != Kind::endless)
      given.fail(R"(a live world needs an endless preset, such as "endless")");
    if (const std::optional<JsonView> window = given.find("window"))
      window->fail("a live world follows a unit, and has no window; leave it out");
    const Seed seed = seedOf(given);
    live = std::make_unique<mapgen_live>(mapgen_live{LiveWorld(preset, seed, files)});
    return Answer{readyEvent(live->world, seed)};
  });
  if (world != nullptr) *world = mapgen_status(result) == MAPGEN_OK ? live.release() : nullptr;
  return result;
}

mapgen_result* mapgen_live_move(mapgen_live* world, int32_t x, int32_t y) {
  return resultOf([=] {
    LiveWorld& live = worldIn(world);
    std::vector<std::string> events;
    for (const SupertileId gone : live.moveTo(x, y)) events.push_back(unloadEvent(live, gone));
    return eventsAnswer(live, events);
  });
}

mapgen_result* mapgen_live_step(mapgen_live* world, int32_t budget) {
  return resultOf([=] {
    LiveWorld& live = worldIn(world);
    if (budget < 0) refuse("the budget is {}; give a number of tiles, or 0 for the preset's", budget);
    std::vector<std::string> events;
    for (const SupertileId fresh : live.step(budget > 0 ? std::optional(budget) : std::nullopt).loaded)
      events.push_back(loadEvent(live, fresh));
    return eventsAnswer(live, events);
  });
}

mapgen_result* mapgen_live_road_map(mapgen_live* world, int32_t x, int32_t y, int32_t width, int32_t height) {
  return resultOf([=] { return Answer{roadMapEvent(worldIn(world), {x, y}, width, height)}; });
}

void mapgen_live_close(mapgen_live* world) { delete world; }

}  // extern "C"

}  // namespace mapgen::capi
