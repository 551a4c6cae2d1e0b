#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "core/deflate.hpp"
#include "core/random.hpp"

// The format is that of RFC 1950 and RFC 1951.
namespace mapgen {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr unsigned kEndOfBlock = 256;
constexpr unsigned kFirstDistance = 286;  // One table holds the symbols of bytes, lengths and distances.
constexpr unsigned kSymbols = kFirstDistance + 30;
constexpr unsigned kLongestMatch = 258;
constexpr unsigned kFarthestMatch = 32768;
constexpr unsigned kLongestCode = 14;  // so that four bytes' codes can be written at once

struct Bits {
  std::uint64_t value = 0;
  unsigned count = 0;

  Bits then(Bits next) const { return {value | next.value << count, count + next.count}; }
};

/// Appends a canonical Huffman code for every symbol, with its bits in the order of writing. Counts below
/// `least` are raised to it.
void addHuffmanCode(std::vector<Bits>& code, const std::size_t* counts, unsigned symbols,
                    std::size_t least = 1) {
  // Each leaf's weight and symbol, and then the branches.
  std::vector<std::pair<std::size_t, unsigned>> nodes(2 * symbols - 1);
  for (unsigned symbol = 0; symbol < symbols; ++symbol)
    nodes[symbol] = {std::max(counts[symbol], least), symbol};
  std::sort(nodes.begin(), nodes.begin() + symbols);
  std::vector<unsigned> parents(nodes.size());
  for (unsigned leaf = 0, branch = symbols, next = symbols; next < nodes.size(); ++next) {
    for (int side = 0; side < 2; ++side) {
      const bool takeLeaf = leaf < symbols && (branch == next || nodes[leaf].first <= nodes[branch].first);
      const unsigned child = takeLeaf ? leaf++ : branch++;
      nodes[next].first += nodes[child].first;
      parents[child] = next;
    }
  }
  std::vector<unsigned> depths(nodes.size());
  for (std::size_t node = nodes.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  if (depths[0] > kLongestCode) return addHuffmanCode(code, counts, symbols, 2 * least);
  code.resize(code.size() + symbols);
  Bits* const own = &code[code.size() - symbols];
  for (unsigned leaf = 0; leaf < symbols; ++leaf) own[nodes[leaf].second].count = depths[leaf];
  for (unsigned length = 1, next = 0; length <= kLongestCode; ++length, next *= 2) {
    for (unsigned symbol = 0; symbol < symbols; ++symbol) {
      if (own[symbol].count != length) continue;
      for (unsigned bit = 0; bit < length; ++bit)
        own[symbol].value = own[symbol].value << 1 | (next >> bit & 1);
      ++next;
    }
  }
}

/// It reads eight bytes in any case.
template <int Count>
std::uint64_t firstBytes(const std::uint8_t* first) {
  std::uint64_t word = 0;
  std::memcpy(&word, first, sizeof word);
  return word << (64 - 8 * Count);
}

/// It may read seven bytes beyond the longest match.
[[gnu::always_inline]] inline unsigned matchLength(const std::uint8_t* at, unsigned distance) {
  for (unsigned length = 0; length < kLongestMatch; length += 8) {
    const auto unlike = firstBytes<8>(at + length) ^ firstBytes<8>(at + length - distance);
    if (unlike != 0) return std::min(length + std::countr_zero(unlike) / 8, kLongestMatch);
  }
  return kLongestMatch;
}

/// A length or distance, counted from the least. Its symbol tells its size and the `kept` bits after its
/// highest, and the other bits follow as they are.
template <class Output>
[[gnu::always_inline]] inline Bits codeOfNumber(Output& output, unsigned firstSymbol, unsigned number,
                                                int kept) {
  const unsigned rest = std::bit_width(number >> kept | 1) - 1;
  return output.codeOf(firstSymbol + (rest << kept) + (number >> rest))
      .then({number & ((1U << rest) - 1), rest});
}

struct SymbolCounter {
  std::size_t* counts;

  Bits codeOf(unsigned symbol) const {
    ++counts[symbol];
    return {};
  }
  void put(Bits /*bits*/) const {}
};

struct BitWriter {
  const Bits* code;
  char* end;
  Bits held;  ///< less than a byte

  Bits codeOf(unsigned symbol) const { return code[symbol]; }
  void put(Bits bits) {
    held = held.then(bits);
    std::memcpy(end, &held.value, sizeof held.value);
    end += held.count / 8;
    held = {held.value >> (held.count & ~7U), held.count % 8};
  }
};

class RowCoder {
 public:
  RowCoder(std::string_view rows, std::size_t stride, Repeats repeats)
      : rows_(rows), up_(stride <= kFarthestMatch ? static_cast<unsigned>(stride) : 1), repeats_(repeats) {}

  /// Codes the bytes from `position` to `end` or a little beyond, and moves `position` there. The output is
  /// passed by value so that it stays in registers.
  template <class Output>
  [[gnu::noinline]] Output code(std::size_t& position, std::size_t end, Output output) {
    const auto* const data = reinterpret_cast<const std::uint8_t*>(rows_.data());
    end = std::min(end, rows_.size());
    const std::size_t safeEnd =
        std::min(end, rows_.size() - std::min<std::size_t>(rows_.size(), kLongestMatch + 8));
    std::size_t at = position;
    const auto match = [&](unsigned length, unsigned distance) __attribute__((always_inline)) {
      const Bits first = length == kLongestMatch ? output.codeOf(kFirstDistance - 1)
                                                 : codeOfNumber(output, kEndOfBlock + 1, length - 3, 2);
      output.put(first.then(codeOfNumber(output, kFirstDistance, distance - 1, 1)));
      at += length;
    };
    if (at == 0 && end > 0) output.put(output.codeOf(data[at++]));
    while (at < safeEnd && repeats_ == Repeats::runs) {
      const std::uint8_t* const here = data + at;
      if (firstBytes<8>(here) == firstBytes<8>(here - 1)) {
        match(matchLength(here, 1), 1);
        continue;
      }
      output.put(output.codeOf(here[0])
                     .then(output.codeOf(here[1]))
                     .then(output.codeOf(here[2]).then(output.codeOf(here[3]))));
      at += 4;
    }
    const unsigned up = at >= up_ ? up_ : 1;
    while (at < safeEnd) {
      const std::uint8_t* const here = data + at;
      if (firstBytes<3>(here) == firstBytes<3>(here - 1)) {
        match(matchLength(here, 1), 1);
        continue;
      }
      // Shorter matches would take as many bits as their bytes do.
      const std::uint64_t bytes = firstBytes<6>(here);
      std::uint16_t& seen = lastSeen_[bytes * kGoldenGamma >> (64 - kHashBits)];
      const auto back = static_cast<unsigned>(std::min((at - seen - 1) % kFarthestMatch + 1, at));
      seen = static_cast<std::uint16_t>(at);
      if (bytes == firstBytes<6>(here - back)) {
        const unsigned found = matchLength(here, back);
        const unsigned above = matchLength(here, up);
        match(std::max(found, above), found > above ? back : up);
      } else {
        output.put(output.codeOf(data[at++]));
      }
    }
    while (at < end) output.put(output.codeOf(data[at++]));
    position = at;
    return output;
  }

 private:
  static constexpr int kHashBits = 14;

  std::string_view rows_;
  unsigned up_;
  Repeats repeats_;
  std::array<std::uint16_t, 1 << kHashBits> lastSeen_{};  ///< the low bits of a position, by its bytes' hash
};

}  // namespace

std::string deflatedRows(std::string_view rows, std::size_t stride, Repeats repeats) {
  constexpr std::size_t kPiece = 32768;
  // One code serves the whole picture, and a sample is enough to choose it.
  constexpr std::size_t kSampleSpacing = 9 * kPiece;
  RowCoder coder(rows, stride, repeats);
  std::array<std::size_t, kSymbols> counts{};
  for (std::size_t at = std::min(rows.size(), kSampleSpacing) / 2; at < rows.size(); at += kSampleSpacing)
    coder.code(at, at + kPiece, SymbolCounter{counts.data()});
  std::vector<Bits> code;
  addHuffmanCode(code, counts.data(), kFirstDistance);
  // A piece of the sample cannot reach far back, so it counts too few long distances.
  addHuffmanCode(code, &counts[kFirstDistance], kSymbols - kFirstDistance, 1 + counts[kFirstDistance] / 128);

  std::string packed = "\x78\x01";
  packed.reserve(rows.size() / 4);
  std::vector<char> piece(3 * kPiece);
  BitWriter writer{code.data(), piece.data(), {}};
  // The last block, with a code of its own, whose lengths take four bits each.
  writer.put(
      Bits{5, 3}.then({kFirstDistance - 257, 5}).then({kSymbols - kFirstDistance - 1, 5}).then({15, 4}));
  for (int symbol = 0; symbol < 19; ++symbol) writer.put({symbol < 3 ? 0U : 4U, 3});
  for (const Bits bits : code) {
    for (int bit = 3; bit >= 0; --bit) writer.put({bits.count >> bit & 1, 1});
  }
  std::size_t at = 0;
  do {
    writer = coder.code(at, at + kPiece, writer);
    if (at == rows.size()) writer.put(code[kEndOfBlock].then({0, 7}));
    packed.append(piece.data(), std::exchange(writer.end, piece.data()));
  } while (at < rows.size());
  const std::uint32_t sum = libdeflate_adler32(1, rows.data(), rows.size());
  for (int shift = 24; shift >= 0; shift -= 8) packed += static_cast<char>(sum >> shift);
  return packed;
}

}  // namespace mapgen
