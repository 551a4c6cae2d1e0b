// Where C ends and C++ begins: pointers are checked, and exceptions become results.
#include <memory>
#include <new>
#include <string>

#include "capi/requests.hpp"
#include "core/format.hpp"
#include "io/live_events.hpp"
#include "mapgen/mapgen.h"

struct mapgen_result {
  std::int32_t status = MAPGEN_OK;
  std::string error;
  mapgen::capi::Answer answer;
};

struct mapgen_live {
  mapgen::LiveWorld world;
};

namespace mapgen::capi {
namespace {

/// The one result that needs no memory. Its message is short enough to lie inside any std::string.
mapgen_result outOfMemory{MAPGEN_FAULT, "no memory"};

template <class Work>
mapgen_result attempt(const Work& work) {
  try {
    Answer answer = work();
    const bool broken = !answer.brokenRules.empty();
    return {broken ? MAPGEN_RULE_BROKEN : MAPGEN_OK, std::move(answer.brokenRules), std::move(answer)};
  } catch (const InputError& error) {
    return {MAPGEN_BAD_INPUT, error.what()};
  } catch (const RuleError& error) {
    return {MAPGEN_RULE_BROKEN, error.what()};
  } catch (const std::bad_alloc&) {
    return {MAPGEN_FAULT, "out of memory; try a smaller map or picture"};
  } catch (const std::exception& error) {
    return {MAPGEN_FAULT, formatted("internal fault: {}", error.what())};
  }
}

template <class Work>
mapgen_result* resultOf(const Work& work) noexcept {
  try {
    return new mapgen_result(attempt(work));
  } catch (...) {
    return &outOfMemory;
  }
}

Json required(const char* text, std::string_view name) {
  if (text == nullptr) refuse("the {} is NULL; give JSON text", name);
  return parseJson(text, name);
}

Json optionsIn(const char* text) { return parseJson(text != nullptr ? text : "{}", "options"); }

LiveWorld& worldIn(mapgen_live* live) {
  if (live == nullptr) refuse("the world is NULL; open one with mapgen_live_open");
  return live->world;
}

const ExportedFile* fileIn(const mapgen_result* result, std::size_t index) {
  return index < mapgen_file_count(result) ? &result->answer.files[index] : nullptr;
}

}  // namespace

// Functions with C linkage have no namespace, so these are the ones of mapgen.h.
extern "C" {

const char* mapgen_version(void) { return MAPGEN_VERSION; }

mapgen_result* mapgen_presets(void) { return resultOf(presetsAnswer); }

mapgen_result* mapgen_games(void) { return resultOf(gamesAnswer); }

mapgen_result* mapgen_choices(const char* recipe) {
  return resultOf([=] { return choicesAnswer(required(recipe, "recipe")); });
}

mapgen_result* mapgen_generate(const char* recipe) {
  return resultOf([=] { return generateAnswer(required(recipe, "recipe")); });
}

mapgen_result* mapgen_judge(const char* map, const char* options) {
  return resultOf([=] { return judgeAnswer(required(map, "map"), optionsIn(options)); });
}

mapgen_result* mapgen_draw(const char* map, const char* options) {
  return resultOf([=] { return drawAnswer(required(map, "map"), optionsIn(options)); });
}

mapgen_result* mapgen_exports(const char* map, const char* options) {
  return resultOf([=] { return exportsAnswer(required(map, "map"), optionsIn(options)); });
}

mapgen_result* mapgen_export(const char* map, const char* options) {
  return resultOf([=] { return exportAnswer(required(map, "map"), optionsIn(options)); });
}

mapgen_result* mapgen_live_open(const char* recipe, mapgen_live** world) {
  std::unique_ptr<mapgen_live> live;
  mapgen_result* result = resultOf([&] {
    if (world == nullptr) refuse("the place for the world is NULL; give the address of a pointer");
    OpenedWorld opened = openWorld(required(recipe, "recipe"));
    live = std::make_unique<mapgen_live>(mapgen_live{std::move(opened.world)});
    return std::move(opened.ready);
  });
  if (world != nullptr) *world = result->status == MAPGEN_OK ? live.release() : nullptr;
  return result;
}

mapgen_result* mapgen_live_move(mapgen_live* world, int32_t x, int32_t y) {
  return resultOf([=] { return moveAnswer(worldIn(world), x, y); });
}

mapgen_result* mapgen_live_step(mapgen_live* world, int32_t budget) {
  return resultOf([=] { return stepAnswer(worldIn(world), budget); });
}

mapgen_result* mapgen_live_road_map(mapgen_live* world, int32_t x, int32_t y, int32_t width, int32_t height) {
  return resultOf([=] { return Answer{roadMapEvent(worldIn(world), {x, y}, width, height)}; });
}

void mapgen_live_close(mapgen_live* world) { delete world; }

int32_t mapgen_status(const mapgen_result* result) {
  return result != nullptr ? result->status : MAPGEN_BAD_INPUT;
}

const char* mapgen_error(const mapgen_result* result) {
  return result != nullptr ? result->error.c_str() : "the result is NULL";
}

const char* mapgen_text(const mapgen_result* result) {
  return result != nullptr ? result->answer.text.c_str() : "";
}

size_t mapgen_file_count(const mapgen_result* result) {
  return result != nullptr ? result->answer.files.size() : 0;
}

const char* mapgen_file_name(const mapgen_result* result, size_t index) {
  const ExportedFile* file = fileIn(result, index);
  return file != nullptr ? file->name.c_str() : nullptr;
}

const uint8_t* mapgen_file_bytes(const mapgen_result* result, size_t index) {
  const ExportedFile* file = fileIn(result, index);
  return file != nullptr ? reinterpret_cast<const uint8_t*>(file->bytes.data()) : nullptr;
}

size_t mapgen_file_size(const mapgen_result* result, size_t index) {
  const ExportedFile* file = fileIn(result, index);
  return file != nullptr ? file->bytes.size() : 0;
}

void mapgen_free(mapgen_result* result) {
  if (result != &outOfMemory) delete result;
}

}  // extern "C"

}  // namespace mapgen::capi
