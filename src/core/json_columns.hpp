#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/core/json.hpp"

namespace mapgen {

/// A document whose long lists of numbers in one object were read straight into columns.
struct ColumnDocument {
  Json json;
  /// What its Json::Columns borrow, by their keys.
  std::map<std::string, std::vector<std::int32_t>> columns;
};

/// As parseJson, for large documents. The lists in the top-level member `holder` become columns.
ColumnDocument parseJsonColumns(std::string bytes, std::string_view source,
                                std::optional<std::string_view> holder);

/// Reads a list of plain decimals many times as fast as a general parser, as fixed-point numbers.
class DecimalList {
 public:
  /// `first` follows the opening bracket, in a text that has a null at `last`. Returns the closing bracket,
  /// or null if the list holds anything else, runs over several lines, or does not fit 32 bits.
  const char* read(const char* first, const char* last);

  std::size_t size() const { return values_.size(); }
  int decimals() const { return decimals_; }
  /// The numbers, times 10 to the power of decimals().
  std::vector<std::int32_t> release();
  Json::Numbers numbers() const;

 private:
  bool widenTo(int decimals);

  std::vector<std::int32_t> values_;
  int decimals_ = 0;
};

}  // namespace mapgen
