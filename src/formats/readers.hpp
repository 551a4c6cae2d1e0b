#pragma once

#include "formats/importer.hpp"

// The two functions of each row in import_registry.cpp.
namespace mapgen::importing {

bool isCiv5(std::string_view bytes);
Imported readCiv5(const ImportJob& job);

bool isCiv7(std::string_view text);
Imported readCiv7(const ImportJob& job);

bool isFreeciv(std::string_view text);
Imported readFreeciv(const ImportJob& job);

bool isTiled(std::string_view text);
Imported readTiled(const ImportJob& job);

bool isUnciv(std::string_view text);
Imported readUnciv(const ImportJob& job);

bool isWesnoth(std::string_view text);
Imported readWesnoth(const ImportJob& job);

bool isTileString(std::string_view bytes);
Imported readTileString(const ImportJob& job);

}  // namespace mapgen::importing
