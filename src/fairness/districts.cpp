#include "fairness/districts.hpp"

#include <algorithm>
#include <limits>

#include "geometry/paths.hpp"

namespace mapgen {

Districts::Districts(const Ground& ground, const Symmetry& symmetry, Stream stream)
    : ground_(ground),
      symmetry_(symmetry),
      random_(stream),
      steps_(ground.grid.tileCount()),
      district_(ground.grid.tileCount(), -1) {
  for (const TileId tile : steps_.ids()) steps_[tile] = ground.passable[tile] ? kUnreached : -1;
  queue_.resize(1 + std::count(steps_.begin(), steps_.end(), kUnreached));
}

std::vector<TileId> Districts::middles(TileId tile, int count) {
  walk(tile, std::numeric_limits<std::size_t>::max());
  std::vector<TileId> tiles(queue_.begin(), queue_.begin() + static_cast<std::ptrdiff_t>(walked_));
  std::erase_if(tiles, [&](TileId reached) { return !symmetry_.leads(reached); });
  return middles(tiles, count);
}

std::vector<TileId> Districts::middles(std::span<const TileId> tiles, int count) {
  std::vector<Member> members;
  members.reserve(tiles.size());
  for (const TileId tile : tiles) members.push_back({tile});
  std::vector<TileId> result;
  divide(members, count, result);
  return result;
}

/// Fills steps_ until it has met that many tiles of the newest district, and returns the last of them.
TileId Districts::walk(TileId from, std::size_t members) {
  for (const TileId tile : std::span(queue_).first(walked_)) steps_[tile] = kUnreached;
  std::size_t tail = 0;
  for (const TileId tile : symmetry_.orbit(from)) {
    if (steps_[tile] < 0) continue;
    steps_[tile] = 0;
    queue_[tail++] = tile;
  }
  TileId last = from;
  for (std::size_t head = 0; head < tail && members > 0; ++head) {
    const TileId here = queue_[head];
    if (district_[here] == districts_) {
      last = here;
      --members;
    }
    const int onward = steps_[here] + 1;
    for (const TileId next : ground_.grid.neighbours(here)) {
      const int known = steps_[next];
      queue_[tail] = next;
      tail += static_cast<std::size_t>(known == kUnreached);
      steps_[next] = std::min(known, onward);
    }
  }
  walked_ = tail;
  return last;
}

void Districts::divide(std::span<Member> members, int count, std::vector<TileId>& middles) {
  ++districts_;
  for (const Member& member : members) district_[member.tile] = districts_;
  const TileId oneEnd = walk(random_.pick(members).tile, members.size());
  const TileId otherEnd = walk(oneEnd, members.size());
  for (Member& member : members) member.key = steps_[member.tile];
  walk(otherEnd, members.size());
  for (Member& member : members)
    member.key = count == 1 ? std::max(member.key, steps_[member.tile]) : member.key - steps_[member.tile];
  const auto byKey = [](const Member& a, const Member& b) {
    return std::pair(a.key, a.tile) < std::pair(b.key, b.tile);
  };
  if (count == 1) {
    middles.push_back(std::min_element(members.begin(), members.end(), byKey)->tile);
    return;
  }
  // A full sort, since the order that std::nth_element leaves differs between libraries.
  std::sort(members.begin(), members.end(), byKey);
  const int first = count < 4 ? 1 : count / 2 - random_.below(2);
  const std::size_t cut = members.size() * first / count;
  divide(members.first(cut), first, middles);
  divide(members.subspan(cut), count - first, middles);
}

}  // namespace mapgen
