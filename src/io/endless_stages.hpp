#pragma once

#include "core/json_view.hpp"
#include "endless/window.hpp"

namespace mapgen::endless {

/// The "data" of a stage file: what that stage and those before it made.
Json stageToJson(Stage stage, const Window& window, const Tileset& tileset);

/// Checks every length and index against the recipe's window and tileset. Throws InputError.
Window readStage(Stage stage, const JsonView& data, const Model& model);

}  // namespace mapgen::endless
