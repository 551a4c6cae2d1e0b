#include "endless/solver/wave.hpp"

namespace mapgen::endless {
namespace {

/// What may lie on each of the four sides of any of some tiles.
template <int Words>
[[gnu::always_inline]] inline std::array<Word, kSides * Words> supportOf(const Word* tiles, const Word* table,
                                                                         int chunks) {
  constexpr int kBits = Adjacency::chunkBits(Words);
  constexpr Word kChunk = (Word{1} << kBits) - 1;
  std::array<Word, kSides * Words> support{};
  const auto add = [&](int chunk, Word value) {
    const Word* row = table + (chunk << kBits | value) * support.size();
#pragma GCC unroll 20
    for (std::size_t index = 0; index < support.size(); ++index) support[index] |= row[index];
  };
  if constexpr (Words == 1) {
    // With so few chunks, skipping the empty ones costs more in mispredicted branches than it saves.
    for (int chunk = 0; chunk < chunks; ++chunk) add(chunk, tiles[0] >> chunk * kBits & kChunk);
  } else {
    for (int word = 0; word < Words; ++word) {
      for (Word rest = tiles[word]; rest != 0;) {
        const int shift = std::countr_zero(rest) & -kBits;
        add((word * 64 + shift) / kBits, rest >> shift & kChunk);
        rest &= ~(kChunk << shift);
      }
    }
  }
  return support;
}

}  // namespace

Wave::Wave(const Adjacency& adjacency, int width, int height)
    : adjacency_(adjacency),
      words_(adjacency.words()),
      offsets_{1, width, -1, -width},
      options_(words_ * width * height),

      levels_(static_cast<std::size_t>(width) * height),
      inside_(levels_.size()),
      queued_(levels_.size()),
      onTrail_(levels_.size()),
      queue_(std::bit_ceil(levels_.size() + 1)),
      trail_(levels_.size() + 1) {
  for (std::size_t cell = 0; cell < levels_.size(); ++cell) {
    std::copy_n(adjacency.placeable().begin(), words_, &options_[cell * words_]);
  }
  saved_ = options_;
  for (int y = 1; y < height - 1; ++y) std::fill_n(&inside_[y * width + 1], width - 2, 1);
}

void Wave::revisit(int cell) {
  if (queued_[cell] != 0) return;
  queued_[cell] = 1;
  queue_[tail_++ & (queue_.size() - 1)] = cell;
}

Mask Wave::edit(int cell) {
  revisit(cell);
  return {&options_[cell * words_], words_};
}

void Wave::set(int cell, ConstMask tiles) { std::copy(tiles.begin(), tiles.end(), edit(cell).begin()); }

void Wave::assign(int cell, TileIndex tile) {
  const Mask tiles = edit(cell);
  for (std::size_t word = 0; word < words_; ++word)
    tiles[word] = word == tile / 64U ? Word{1} << tile % 64 : 0;
}

void Wave::ban(int cell, TileIndex tile) { exclude(edit(cell), tile); }

/// Most of the time of a map is spent here. Whether a neighbour narrows cannot be predicted, so no branch
/// depends on it; and members are copied to locals, since writing a flag might otherwise change them.
template <int Words>
int Wave::propagateWith() {
  Word* const options = options_.data();
  Flag* const queued = queued_.data();
  int* const queue = queue_.data();
  const std::uint8_t* const levels = levels_.data();
  const std::array<int, kSides> offsets = offsets_;
  const std::size_t wrap = queue_.size() - 1;
  const int chunks = adjacency_.chunks();
  std::size_t tail = tail_;
  int emptied = -1;
  while (head_ != tail && emptied < 0) {
    const int cell = queue[head_++ & wrap];
    queued[cell] = 0;
    putOnTrail(cell);
    const bool onRing = !isInside(cell);
    const int level = levels[cell];
    const auto support = supportOf<Words>(options + cell * Words, adjacency_.supports(level), chunks);
#pragma GCC unroll 4
    for (int side = 0; side < kSides; ++side) {
      const int other = cell + offsets[side];
      if (onRing && (static_cast<std::size_t>(other) >= inside_.size() || !isInside(other))) continue;
      std::array<Word, Words> allowed;
      for (int word = 0; word < Words; ++word) allowed[word] = support[side * Words + word];
      if (levels[other] > level) [[unlikely]] {
        const auto relaxed =
            supportOf<Words>(options + cell * Words, adjacency_.supports(levels[other]), chunks);
        std::copy_n(&relaxed[side * Words], Words, allowed.begin());
      }
      Word* const tiles = options + other * Words;
      Word lost = 0;
      Word kept = 0;
      for (int word = 0; word < Words; ++word) {
        lost |= tiles[word] & ~allowed[word];
        kept |= tiles[word] &= allowed[word];
      }
      const auto narrowed = static_cast<Flag>(lost != 0);
      queue[tail & wrap] = other;
      tail += narrowed & ~queued[other];
      queued[other] |= narrowed;
      if (kept == 0) emptied = other;
    }
  }
  tail_ = tail;
  return emptied;
}

int Wave::propagate() {
  if (words_ == 1) return propagateWith<1>();
  if (words_ == 3) return propagateWith<3>();
  if (words_ == 5) return propagateWith<5>();
  return words_ == 6 ? propagateWith<6>() : propagateWith<kMaxWords>();
}

void Wave::commit() {
  for (std::size_t waiting = head_; waiting != tail_; ++waiting)
    putOnTrail(queue_[waiting & (queue_.size() - 1)]);
  for (const int cell : changed()) {
    onTrail_[cell] = 0;
    for (std::size_t word = cell * words_; word < (cell + 1) * words_; ++word) saved_[word] = options_[word];
  }
  trailLength_ = 0;
}

void Wave::undo() {
  for (; head_ != tail_; ++head_) {
    const int cell = queue_[head_ & (queue_.size() - 1)];
    queued_[cell] = 0;
    putOnTrail(cell);
  }
  for (const int cell : changed()) std::copy_n(&saved_[cell * words_], words_, &options_[cell * words_]);
  commit();
}

}  // namespace mapgen::endless
