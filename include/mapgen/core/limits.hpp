#pragma once

#include <cstdint>

/// Input beyond these is refused at once. docs/limits.md lists them for users.
namespace mapgen::limits {

inline constexpr int kMapSide = 16384;
inline constexpr std::int64_t kMapTiles = 4096LL * 4096;
inline constexpr int kPlayers = 128;
inline constexpr int kPictureSide = 16384;
inline constexpr std::int64_t kPicturePixels = 16384LL * 8192;
inline constexpr std::int64_t kSettingsFileBytes = 64LL << 20;
inline constexpr std::int64_t kMapFileBytes = 4LL << 30;
inline constexpr int kNestingDepth = 64;
inline constexpr int kExtendsDepth = 16;
inline constexpr int kTableRows = 4096;

}  // namespace mapgen::limits
