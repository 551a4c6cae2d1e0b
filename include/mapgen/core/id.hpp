#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace mapgen {

/// An index that only fits its own kind of array. The default is "none".
template <class Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(std::int32_t index) : index_(index) {}

  constexpr std::int32_t index() const { return index_; }
  constexpr bool valid() const { return index_ >= 0; }
  constexpr auto operator<=>(const Id&) const = default;

 private:
  std::int32_t index_ = -1;
};

/// The ids 0 to count - 1, for range-for loops.
template <class IdType>
class IdRange {
 public:
  struct Iterator {
    std::int32_t index;
    IdType operator*() const { return IdType(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  explicit IdRange(std::int32_t count) : count_(count) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }
  int size() const { return count_; }

 private:
  std::int32_t count_;
};

/// One value for each id, in a flat array. Use Flag, not bool, for yes and no.
template <class IdType, class T>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(int count, const T& value = T()) : values_(static_cast<std::size_t>(count), value) {}
  explicit IdVector(std::vector<T> values) : values_(std::move(values)) {}

  T& operator[](IdType id) { return values_[static_cast<std::size_t>(id.index())]; }
  const T& operator[](IdType id) const { return values_[static_cast<std::size_t>(id.index())]; }
  int size() const { return static_cast<int>(values_.size()); }
  bool empty() const { return values_.empty(); }
  IdRange<IdType> ids() const { return IdRange<IdType>(size()); }
  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }
  std::vector<T>& raw() { return values_; }
  const std::vector<T>& raw() const { return values_; }
  bool operator==(const IdVector&) const = default;

 private:
  std::vector<T> values_;
};

/// A bool that std::vector does not pack into bits.
using Flag = std::uint8_t;

}  // namespace mapgen
