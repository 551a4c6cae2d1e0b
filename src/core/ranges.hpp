#pragma once

#include <functional>
#include <iterator>
#include <string>
#include <type_traits>
#include <vector>

// The everyday operations on ranges that C++20 lacks.
namespace mapgen {

/// The index of the first item that equals `value`, or -1. `key` picks the part to compare, such as &Row::id.
template <class Range, class Value, class Key = std::identity>
constexpr int indexIn(const Range& items, const Value& value, Key key = {}) {
  int index = 0;
  for (const auto& item : items) {
    if (std::invoke(key, item) == value) return index;
    ++index;
  }
  return -1;
}

template <class Range, class Value, class Key = std::identity>
constexpr bool contains(const Range& items, const Value& value, Key key = {}) {
  return indexIn(items, value, key) >= 0;
}

/// The first item whose `key` equals `value`, or null.
template <class Range, class Value, class Key>
constexpr auto* findBy(Range& items, const Value& value, Key key) {
  const int index = indexIn(items, value, key);
  return index < 0 ? nullptr : &*std::next(std::begin(items), index);
}

/// The results of a function, or the values of a member, for each item in turn.
template <class Range, class Function>
auto transformed(const Range& items, const Function& function) {
  std::vector<std::decay_t<std::invoke_result_t<const Function&, decltype(*std::begin(items))>>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

/// The items for which `wanted(item)`, in order.
template <class Range, class Wanted>
auto filtered(const Range& items, const Wanted& wanted) {
  std::vector<std::decay_t<decltype(*std::begin(items))>> results;
  for (const auto& item : items) {
    if (std::invoke(wanted, item)) results.push_back(item);
  }
  return results;
}

template <class Rows>
std::vector<std::string> idsOf(const Rows& rows) {
  return transformed(rows, [](const auto& row) { return row.id; });
}

template <class Item, class Range>
void append(std::vector<Item>& items, const Range& more) {
  items.insert(items.end(), std::begin(more), std::end(more));
}

}  // namespace mapgen
