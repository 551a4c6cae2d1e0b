#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "cli/arguments/command.hpp"
#include "mapgen/core/json.hpp"

// Results go to stdout, and all else to stderr.
namespace mapgen::cli {

/// Whoever read stdout has gone, as `head` does.
class OutputClosed : public std::exception {};

/// Exactly these bytes, flushed. Throws OutputClosed or OutputError.
void printBytes(std::string_view bytes);
/// Text for people, ending in a newline. Control characters from users' files cannot reach the terminal.
void printText(std::string_view text);
void printJsonLine(const Json& json);
void printJsonDocument(const Json& json);
/// As a document, or with --json as one line.
Exit printJson(const Json& json, const Arguments& arguments);
/// A whole text file, or with --json an object that holds it.
Exit printDocument(std::string_view text, const Arguments& arguments);

void printNote(std::string_view text);
void printWarning(std::string_view text);
void printError(std::string_view text);

struct Failure {
  Exit status = Exit::fault;
  std::string message;
};

/// What the exception now being handled means to the user. OutputClosed is thrown on.
Failure currentFailure();

}  // namespace mapgen::cli
