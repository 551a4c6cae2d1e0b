#include "capi/result.hpp"

#include <new>
#include <string>

#include "core/format.hpp"

struct mapgen_result {
  std::int32_t status = MAPGEN_OK;
  std::string error;
  mapgen::capi::Answer answer;
};

namespace mapgen::capi {
namespace {

/// The one result that needs no memory. Its message is short enough to lie inside any std::string.
mapgen_result outOfMemory{MAPGEN_FAULT, "no memory"};

mapgen_result attempt(const std::function<Answer()>& request) {
  try {
    Answer answer = request();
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

const ExportedFile* fileIn(const mapgen_result* result, std::size_t index) {
  return index < mapgen_file_count(result) ? &result->answer.files[index] : nullptr;
}

}  // namespace

mapgen_result* runRequest(const std::function<Answer()>& request) noexcept {
  try {
    return new mapgen_result(attempt(request));
  } catch (...) {
    return &outOfMemory;
  }
}

// Functions with C linkage have no namespace, so these are the ones of mapgen.h.
extern "C" {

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
