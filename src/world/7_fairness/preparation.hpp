#pragma once

#include <span>

#include "world/7_fairness/starts.hpp"
#include "world/7_fairness/survey.hpp"

// The changes to the tiles that follow from where the starts stand, and need no search.
namespace mapgen::world {

/// The land that a reroll kept begins as the last search left it.
void repeatEarlierChanges(Draft& draft, const SeatPlan& plan);

/// Takes back the changes around the places that starts have left or come to since they stood on `before`.
/// Those on `lasting` tiles stay, unless a start has come to stand there.
void takeBackStaleChanges(Draft& draft, std::span<const TileId> before, std::span<const TileId> lasting);

/// Gives a pond to each start that needs one.
void digPonds(Draft& draft, const Survey& survey);

/// Takes away the resources that nobody can reach.
void clearSealedResources(Draft& draft, const PerTile<Flag>& passable);

}  // namespace mapgen::world
