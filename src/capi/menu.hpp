#pragma once

#include "mapgen/map/map.hpp"
#include "mapgen/preset/file_source.hpp"

// What a form offers to a player, by menu.json. docs/c-interface.md describes both answers.
namespace mapgen::capi {

/// Each game, with the preset for each land that it can be played on.
Json gamesMenu();

/// The formats that suit a judged map. One that was made for a game is offered to that game alone.
Json exportsMenu(const Map& map, FileSource& files);

}  // namespace mapgen::capi
