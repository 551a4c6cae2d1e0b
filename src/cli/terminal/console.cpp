#include "cli/terminal/console.hpp"

#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>

#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "os/os.hpp"

namespace mapgen::cli {
namespace {

std::string asTerminalLines(std::string_view text) {
  std::string lines(text);
  for (char& character : lines) {
    const auto byte = static_cast<unsigned char>(character);
    if ((byte < 0x20 && byte != '\n' && byte != '\t') || byte == 0x7f) character = '?';
  }
  if (!lines.ends_with('\n')) lines += '\n';
  return lines;
}

}  // namespace

void printBytes(std::string_view bytes) {
  if (bytes.empty()) return;
  hideProgress();
  if (std::fwrite(bytes.data(), bytes.size(), 1, stdout) == 1 && std::fflush(stdout) == 0) return;
  if (os::lastWriteLostReader()) throw OutputClosed();
  throw OutputError("standard output cannot be written: " + std::generic_category().message(errno));
}

void printText(std::string_view text) { printBytes(asTerminalLines(text)); }

void printJsonLine(const Json& json) { printBytes(toText(json, JsonLayout::line) + "\n"); }

void printJsonDocument(const Json& json) { writeJson(json, JsonLayout::document, printBytes); }

Exit printJson(const Json& json, const Arguments& arguments) {
  (arguments.has("json") ? printJsonLine : printJsonDocument)(json);
  return Exit::done;
}

Exit printDocument(std::string_view text, const Arguments& arguments) {
  if (arguments.has("json")) return printJson(Json::object({{"text", text}}), arguments);
  printBytes(text);
  return Exit::done;
}

void printNote(std::string_view text) { printAboveProgress(asTerminalLines(text)); }

void printWarning(std::string_view text) { printNote(formatted("mapgen: warning: {}", text)); }

void printError(std::string_view text) { printNote(formatted("mapgen: error: {}", text)); }

Failure currentFailure() {
  try {
    throw;
  } catch (const OutputClosed&) {
    throw;
  } catch (const InputError& error) {
    return {Exit::badInput, error.what()};
  } catch (const RuleError& error) {
    return {Exit::ruleBroken, error.what()};
  } catch (const OutputError& error) {
    return {Exit::fault, error.what()};
  } catch (const std::bad_alloc&) {
    return {Exit::fault, "out of memory; try a smaller map or picture, or fewer --jobs"};
  } catch (const std::exception& error) {
    return {Exit::fault, formatted("internal fault: {}", error.what())};
  }
}

}  // namespace mapgen::cli
