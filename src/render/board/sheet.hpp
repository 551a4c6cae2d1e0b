#pragma once

#include <cstdint>
#include <string>

#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"
#include "mapgen/render/picture_options.hpp"

namespace mapgen {

/// Throws InputError for options that boards do not have.
void checkBoardPicture(const PictureOptions& options);

/// A sheet in the proportions of A4 on its side: the board, and its report beside it.
Image drawBoard(const Map& map, const PictureOptions& options);
std::string drawBoardSvg(const Map& map, const PictureOptions& options);

enum class BoardStage : std::uint8_t { shape, tiles, fairness };
/// The sheet of a board as a stage left it.
Image drawBoardStage(const Map& map, BoardStage stage);

}  // namespace mapgen
