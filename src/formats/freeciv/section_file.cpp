#include "formats/freeciv/section_file.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::importing {
namespace {

constexpr std::size_t kMostTableColumns = 2000;

class SectionScanner {
 public:
  SectionScanner(std::string_view text, std::string_view source) : text_(text), source_(source) {}

  int line() const { return line_; }
  bool atEnd() const { return position_ >= text_.size(); }
  [[noreturn]] void fail(std::string_view cause) const {
    refuse("{}:{}: {}; the file is damaged or cut short", source_, line_, cause);
  }

  /// Skips spaces and comments, and line ends if asked to.
  void skip(bool lineEnds) {
    while (!atEnd()) {
      const char letter = text_[position_];
      if (letter == ';' || letter == '#') {
        until("\n");
      } else if (letter == ' ' || letter == '\t' || letter == '\r' || (lineEnds && letter == '\n')) {
        next();
      } else {
        return;
      }
    }
  }
  bool take(std::string_view expected) {
    if (!text_.substr(position_).starts_with(expected)) return false;
    position_ += expected.size();
    return true;
  }
  /// Reads up to one of the `stops`, which must include the line feed.
  std::string_view until(std::string_view stops) {
    const std::size_t start = position_;
    position_ = std::min(text_.find_first_of(stops, position_), text_.size());
    return trimmed(text_.substr(start, position_ - start));
  }

  SectionFile::Row row() {
    constexpr std::size_t kMostValues = 4'000'000;
    SectionFile::Row values;
    for (bool more = true; more;) {
      if (++values_ > kMostValues)
        refuse("{}: it has more than {} values, which is the limit", source_, kMostValues);
      values.push_back(value());
      skip(false);
      more = take(",");
      if (more) skip(true);
    }
    return values;
  }

 private:
  char next() {
    if (atEnd()) fail("a text has no closing quote");
    line_ += text_[position_] == '\n' ? 1 : 0;
    return text_[position_++];
  }

  std::string value() {
    const bool translated = take("_(");
    const char quote = take("\"") ? '"' : take("$") ? '$' : take("'") ? '\'' : '\0';
    if (quote == '\0') {
      const std::string_view bare = until(",;#}\n");
      if (bare.empty()) fail("a value is missing");
      return std::string(bare);
    }
    std::string result;
    for (char letter = next(); letter != quote; letter = next()) {
      if (letter != '\\' || quote == '$') {
        result += letter;
      } else if (const char escaped = next(); escaped != '\n') {
        result += escaped == 'n' ? '\n' : escaped;
      }
    }
    if (translated && !take(")")) fail("a bracket is not closed");
    return result;
  }

  std::string_view text_;
  std::string_view source_;
  std::size_t position_ = 0;
  std::size_t values_ = 0;
  int line_ = 1;
};

}  // namespace

std::string_view SectionFile::Entry::cell(std::size_t row, std::string_view column) const {
  const int index = indexIn(rows.front(), column);
  return index >= 0 && index < std::ssize(rows[row]) ? rows[row][index] : std::string_view();
}

SectionFile::SectionFile(std::string_view text, std::string_view source) {
  constexpr std::size_t kLongestName = 200;
  SectionScanner scanner(text, source);
  std::string section;
  for (scanner.skip(true); !scanner.atEnd(); scanner.skip(true)) {
    if (scanner.take("[")) {
      section = scanner.until("]\n");
      if (!scanner.take("]") || section.size() > kLongestName) scanner.fail("a section's name is not closed");
      continue;
    }
    Entry entry{scanner.line()};
    const std::string_view key = scanner.until("=\n");
    if (!scanner.take("=")) scanner.fail("expected KEY=VALUE");
    scanner.skip(true);
    if (scanner.take("{")) {
      for (scanner.skip(true); !scanner.take("}"); scanner.skip(true)) entry.rows.push_back(scanner.row());
      if (!entry.rows.empty() && entry.rows.front().size() > kMostTableColumns)
        refuse("{}:{}: a table has more than {} columns, which is the limit", source, entry.line,
               kMostTableColumns);
    } else {
      entry.rows.push_back(scanner.row());
    }
    if (!addTableCell(section, key, entry)) entries_[formatted("{}.{}", section, key)] = std::move(entry);
  }
}

/// Where the rows of a table differ in their columns, the game goes on with one entry for each cell, such as
/// `c12.x=40`.
bool SectionFile::addTableCell(std::string_view section, std::string_view key, const Entry& cell) {
  const std::size_t digits = key.find_first_of("0123456789");
  const std::size_t dot = key.find('.');
  if (digits == 0 || dot == std::string_view::npos || digits > dot || cell.rows.size() != 1) return false;
  const std::optional<std::size_t> row = parseInteger<std::size_t>(key.substr(digits, dot - digits));
  if (!row) return false;
  Entry& table = entries_.try_emplace(formatted("{}.{}", section, key.substr(0, digits)), Entry{cell.line})
                     .first->second;
  if (table.rows.empty()) table.rows.emplace_back();
  if (*row >= table.rows.size()) return false;
  if (*row + 1 == table.rows.size()) table.rows.emplace_back();
  Row& columns = table.rows.front();
  const auto column =
      static_cast<std::size_t>(std::ranges::find(columns, key.substr(dot + 1)) - columns.begin());
  Row& cells = table.rows[*row + 1];
  // A short line must not be able to claim the memory of many empty cells.
  constexpr std::size_t kMostEmptyCells = 4'000'000;
  emptyCells_ += column - std::min(column, cells.size());
  if (column >= kMostTableColumns || emptyCells_ > kMostEmptyCells) return false;
  if (column == columns.size()) columns.emplace_back(key.substr(dot + 1));
  cells.resize(std::max(cells.size(), column + 1));
  cells[column] = cell.rows.front().front();
  return true;
}

const SectionFile::Entry& SectionFile::operator[](std::string_view name) const {
  const auto entry = entries_.find(name);
  return entry == entries_.end() ? missing_ : entry->second;
}

std::size_t SectionFile::countNames(std::string_view beginning) const {
  return std::ranges::count_if(entries_,
                               [&](const auto& entry) { return entry.first.starts_with(beginning); });
}

std::span<const std::string> SectionFile::values(std::string_view name) const {
  const Entry& entry = (*this)[name];
  if (entry.rows.empty()) return {};
  return entry.rows.front();
}

std::string_view SectionFile::text(std::string_view name) const {
  const std::span<const std::string> row = values(name);
  return row.empty() ? std::string_view() : row.front();
}

}  // namespace mapgen::importing
