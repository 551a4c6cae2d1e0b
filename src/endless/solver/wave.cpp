#include "endless/solver/wave.hpp"

namespace mapgen::endless {
namespace {

/// What may lie on each of the four sides of any of some tiles.
template <int Words>
std::array<Word, kSides * Words> supportOf(const Word* tiles, const Word* table) {
  constexpr int kBits = Adjacency::chunkBits(Words);
  constexpr Word kChunk = (Word{1} << kBits) - 1;
  std::array<Word, kSides * Words> support{};
  for (int word = 0; word < Words; ++word) {
    for (Word rest = tiles[word]; rest != 0;) {
      const int shift = std::countr_zero(rest) & -kBits;
      const Word* row =
          table + ((word * 64 + shift) / kBits << kBits | (rest >> shift & kChunk)) * support.size();
#pragma GCC unroll 12
      for (std::size_t index = 0; index < support.size(); ++index) support[index] |= row[index];
      rest &= ~(kChunk << shift);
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
      saved_(options_.size()),
      levels_(static_cast<std::size_t>(width) * height),
      inside_(levels_.size()),
      queued_(levels_.size()),
      onTrail_(levels_.size()) {
  for (std::size_t cell = 0; cell < levels_.size(); ++cell) {
    std::copy_n(adjacency.placeable().begin(), words_, &options_[cell * words_]);
  }
  for (int y = 1; y < height - 1; ++y) std::fill_n(&inside_[y * width + 1], width - 2, 1);
}

void Wave::revisit(int cell) {
  if (queued_[cell] != 0) return;
  queued_[cell] = 1;
  queue_.push_back(cell);
}

Mask Wave::edit(int cell) {
  Word* tiles = &options_[cell * words_];
  if (onTrail_[cell] == 0) {
    onTrail_[cell] = 1;
    trail_.push_back(cell);
    for (std::size_t word = 0; word < words_; ++word) saved_[cell * words_ + word] = tiles[word];
  }
  revisit(cell);
  return {tiles, words_};
}

void Wave::set(int cell, ConstMask tiles) { std::copy(tiles.begin(), tiles.end(), edit(cell).begin()); }

void Wave::assign(int cell, TileIndex tile) {
  const Mask tiles = edit(cell);
  for (std::size_t word = 0; word < words_; ++word)
    tiles[word] = word == tile / 64U ? Word{1} << tile % 64 : 0;
}

void Wave::ban(int cell, TileIndex tile) { exclude(edit(cell), tile); }

template <int Words>
int Wave::propagateWith() {
  const auto cellCount = static_cast<unsigned>(levels_.size());
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const int cell = queue_[next];
    queued_[cell] = 0;
    const Word* own = &options_[cell * Words];
    const auto support = supportOf<Words>(own, adjacency_.supports(levels_[cell]));
    for (int side = 0; side < kSides; ++side) {
      const int other = cell + offsets_[side];
      if (static_cast<unsigned>(other) >= cellCount || inside_[other] == 0) continue;
      std::array<Word, Words> allowed;
      if (levels_[other] <= levels_[cell]) {
        std::copy_n(&support[side * Words], Words, allowed.begin());
      } else {
        std::copy_n(&supportOf<Words>(own, adjacency_.supports(levels_[other]))[side * Words], Words,
                    allowed.begin());
      }
      Word* tiles = &options_[other * Words];
      Word lost = 0;
      Word kept = 0;
      for (int word = 0; word < Words; ++word) {
        lost |= tiles[word] & ~allowed[word];
        kept |= tiles[word] & allowed[word];
      }
      if (lost == 0) continue;
      if (kept == 0) return other;
      edit(other);
      for (int word = 0; word < Words; ++word) tiles[word] &= allowed[word];
    }
  }
  queue_.clear();
  return -1;
}

int Wave::propagate() {
  if (words_ == 1) return propagateWith<1>();
  if (words_ == 3) return propagateWith<3>();
  return words_ == 6 ? propagateWith<6>() : propagateWith<kMaxWords>();
}

void Wave::commit() {
  for (const int cell : trail_) onTrail_[cell] = 0;
  trail_.clear();
}

void Wave::undo() {
  for (const int cell : queue_) queued_[cell] = 0;
  queue_.clear();
  for (const int cell : trail_) std::copy_n(&saved_[cell * words_], words_, &options_[cell * words_]);
  commit();
}

}  // namespace mapgen::endless
