#include "cli/batch/seed_list.hpp"

#include <cmath>

#include "cli/files/user_files.hpp"
#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::cli {
namespace {

constexpr std::size_t kLongestSeedLine = 4096;

}  // namespace

Shard Shard::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const auto index = parseInteger<std::uint32_t>(parts.front());
  const auto count = parseInteger<std::uint32_t>(parts.back());
  if (parts.size() != 2 || !index || !count || *index < 1 || *index > *count)
    refuse("--shard {}: expected I/N with I from 1 to N, such as 3/8", inQuotes(text));
  return {*index - 1, *count};
}

SeedList::SeedList(std::string_view text, Shard shard)
    : shard_(shard), toSkip_(shard.index), fromStdin_(text == "-") {
  if (fromStdin_) return;
  double total = 0;
  for (const std::string_view item : split(text, ',')) {
    try {
      spans_.push_back(parseSpan(trimmed(item)));
    } catch (const InputError& error) {
      refuse("--seeds: {}", error.what());
    }
    total += static_cast<double>(spans_.back().last - spans_.back().first) + 1;
  }
  count_ = std::ceil((total - static_cast<double>(shard.index)) / static_cast<double>(shard.count));
}

SeedList::Span SeedList::parseSpan(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  if (ends.size() == 2 && parseInteger<std::uint64_t>(ends[0]) && parseInteger<std::uint64_t>(ends[1]))
    refuse("{} is not a seed; for a range, write {}..{}", inQuotes(text), ends[0], ends[1]);
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {0, 0, SeedEntry{Seed::parse(text), {}, {}}};
  const auto first = parseInteger<std::uint64_t>(text.substr(0, dots));
  const auto last = parseInteger<std::uint64_t>(text.substr(dots + 2));
  if (!first || !last)
    refuse("{} is not a range; give two whole numbers from 0 to 2^64-1, such as 1..1000", inQuotes(text));
  if (*first > *last) refuse("{} runs backwards; write {}..{}", inQuotes(text), *last, *first);
  return {*first, *last, {}};
}

bool SeedList::readSpanFromStdin() {
  while (const std::optional<std::string> line =
             fromStdin_ ? readInputLine(kLongestSeedLine) : std::nullopt) {
    if (line->size() > kLongestSeedLine)
      refuse("--seeds -: a line of stdin is longer than {} bytes; give one seed a line", kLongestSeedLine);
    ++linesRead_;
    const std::string_view text = trimmed(withoutByteOrderMark(*line));
    if (text.empty()) continue;
    try {
      spans_.push_back(parseSpan(text));
    } catch (const InputError& error) {
      const std::string message = formatted("line {} of stdin: {}", linesRead_, error.what());
      spans_.push_back({0, 0, SeedEntry{{}, std::string(text.substr(0, validUtf8Length(text))), message}});
    }
    return true;
  }
  fromStdin_ = false;
  return false;
}

std::optional<SeedEntry> SeedList::next() {
  while (!spans_.empty() || readSpanFromStdin()) {
    Span& span = spans_.front();
    if (toSkip_ > span.last - span.first) {
      toSkip_ -= span.last - span.first + 1;
      spans_.pop_front();
      continue;
    }
    const std::uint64_t number = span.first + toSkip_;
    SeedEntry entry = span.single.value_or(SeedEntry{Seed(number), {}, {}});
    toSkip_ = shard_.count - 1;
    if (number == span.last) {
      spans_.pop_front();
    } else {
      span.first = number + 1;
    }
    return entry;
  }
  return std::nullopt;
}

}  // namespace mapgen::cli
