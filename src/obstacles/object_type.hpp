#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mapgen::obstacles {

/// In the order in which a zone draws its sets.
enum class ObjectType : std::uint8_t { mountain, tree, lake, crater, plant, rock, structure, animal, other };
inline constexpr int kTypeCount = 9;
inline constexpr std::array<std::string_view, kTypeCount> kTypeNames{
    "mountain", "tree", "lake", "crater", "plant", "rock", "structure", "animal", "other"};

constexpr int indexOf(ObjectType type) { return static_cast<int>(type); }
constexpr std::string_view nameOf(ObjectType type) { return kTypeNames[indexOf(type)]; }

}  // namespace mapgen::obstacles
