#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "mapgen/core/seed.hpp"

namespace mapgen::cli {

/// Every `count`th seed of a list, from the one at `index`.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  /// From "I/N", where I counts from 1. Throws InputError.
  static Shard parse(std::string_view text);
};

/// A seed, or a line of stdin that is not one.
struct SeedEntry {
  std::optional<Seed> seed;
  std::string text;
  std::string error;
};

/// The seeds of --seeds, one at a time, in memory that does not grow with their count.
class SeedList {
 public:
  /// From seeds and ranges with commas between, or "-" for one of them on each line of stdin. Throws
  /// InputError.
  SeedList(std::string_view text, Shard shard);

  std::optional<SeedEntry> next();
  /// Unknown for stdin.
  std::optional<double> count() const { return count_; }

 private:
  /// The numbers from `first` to `last`, or else one entry.
  struct Span {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    std::optional<SeedEntry> single;
  };

  static Span parseSpan(std::string_view text);
  bool readSpanFromStdin();

  std::deque<Span> spans_;
  Shard shard_;
  std::uint64_t toSkip_;
  bool fromStdin_;
  std::uint64_t linesRead_ = 0;
  std::optional<double> count_;
};

}  // namespace mapgen::cli
