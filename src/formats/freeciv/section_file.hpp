#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mapgen::importing {

/// Freeciv's kind of INI file. An entry is a row of values, or a table whose first row names its columns.
class SectionFile {
 public:
  using Row = std::vector<std::string>;

  struct Entry {
    int line = 0;
    std::vector<Row> rows;

    /// A table's value; empty if it has no such column, or the row is short.
    std::string_view cell(std::size_t row, std::string_view column) const;
  };

  /// Throws InputError.
  SectionFile(std::string_view text, std::string_view source);

  /// The name is "section.key". A missing entry has no rows.
  const Entry& operator[](std::string_view name) const;
  /// An entry's first row, or empty.
  std::span<const std::string> values(std::string_view name) const;
  /// An entry's first value, or empty.
  std::string_view text(std::string_view name) const;
  /// How many entries have a name with this beginning.
  std::size_t countNames(std::string_view beginning) const;

 private:
  bool addTableCell(std::string_view section, std::string_view key, const Entry& cell);

  std::size_t emptyCells_ = 0;
  std::map<std::string, Entry, std::less<>> entries_;
  Entry missing_;
};

}  // namespace mapgen::importing
