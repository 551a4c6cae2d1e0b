#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace mapgen {

/// A stretch of land whose starts can only take room from each other.
struct Constituency {
  int tiles = 0;
  int capacity = 0;  ///< the most starts that fit
  int quota = 0;     ///< indexes the quotas
  int pinned = 0;    ///< the starts that must be there
};

enum class LoneStarts : std::uint8_t { allowed, shunned };

/// How many starts each constituency gets, so that their rooms can be as equal as possible while little land
/// is left empty. Each quota is shared among its own constituencies, and is left short if they are full.
std::vector<int> apportion(std::span<const Constituency> constituencies, std::span<const int> quotas,
                           LoneStarts lone = LoneStarts::allowed);

/// The spread of rooms if every constituency were divided perfectly among its starts.
double leastRoomSpread(std::span<const Constituency> constituencies, std::span<const int> starts);

}  // namespace mapgen
