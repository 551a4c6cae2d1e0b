#pragma once

#include <string>
#include <vector>

#include "board/settings.hpp"

// The parts of a board preset's description, which settings.cpp puts together.
namespace mapgen::board {

inline constexpr int kMostFields = kLongestSide * kLongestSide;
using Names = std::vector<std::string>;

// In piece_settings.cpp.

/// Describes what the box holds: groups, values, links, tile types, number tokens and border pieces.
void describePieces(Fields& fields, Settings& settings);
/// Checks the types against each other, and against the settings that are read after them.
void checkTypes(Fields& fields, const Settings& settings);
bool hasCapitals(const Settings& settings);

// In layout_settings.cpp.

void describeLayout(Fields& fields, Layout& layout, const Settings& settings);
/// `offered` holds each layout's numbers of players.
void checkLayouts(Fields& fields, const Settings& settings, const Names& offered);
/// Describes a table from "column,row" to one of the `known` names.
void describePlaces(Fields& fields, Fields::Key key, Table<std::string>& places, const Names& known,
                    Fields::Help help);
/// Refuses a table with a key that is not `known`, or with a fraction.
void checkWholeNumbers(Fields& fields, Fields::Key key, const Table<double>& table, const Names& known);

}  // namespace mapgen::board
