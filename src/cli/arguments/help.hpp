#pragma once

#include <array>
#include <string>
#include <string_view>

#include "cli/arguments/command.hpp"

namespace mapgen::cli {

/// What each Exit means, by its number.
inline constexpr std::array<std::string_view, 4> kExitMeanings{
    "Done, and every hard rule holds.", "A file could not be written, or an internal fault.",
    "Bad input. Nothing is written.",
    "A hard rule could not be met. The best map found, if any, is written with its report."};

/// Wraps and indents text that stands under a heading.
std::string indented(std::string_view text);

/// The common jobs and options, on one screen of 80 by 24 characters.
std::string shortHelp();

/// Every example and option of one command.
std::string helpText(const Command& command);

}  // namespace mapgen::cli
