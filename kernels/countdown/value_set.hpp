// The values that one subset of the tiles can make: a hash set that keeps its order of insertion.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "runtime/metered.hpp"

namespace tilepeg::countdown {

template <class Number>
MeteredVector<Number> number_vector(Budget& budget) {
  return MeteredVector<Number>(Metered<Number>(budget, sizeof(Number) + Number::kHeapBytes));
}

// Nearly every look-up misses. So each bucket has a 32-bit summary of its values' hashes, and a
// miss is usually settled by one bit of it. A set bit proves nothing: the values are then compared.
template <class Number>
class ValueSet {
 public:
  ValueSet(Budget& budget, std::size_t expected)
      : values_(number_vector<Number>(budget)),
        older_(budget),
        buckets_(std::bit_ceil(std::clamp<std::size_t>(expected, 2, kMostValues)), budget),
        shift_(64 - kSummaryBits - std::countr_zero(buckets_.size())) {
    values_.reserve(expected);
    older_.reserve(expected);
  }

  std::span<const Number> values() const { return values_; }

  [[gnu::always_inline]] bool contains(const Number& value) const {
    const std::uint64_t hash = value.hash() >> shift_;
    const Bucket& bucket = buckets_[hash >> kSummaryBits];
    if (!(bucket.summary >> (hash & 31) & 1)) [[likely]]
      return false;
    for (std::uint32_t link = bucket.newest; link != 0; link = older_[link - 1])
      if (values_[link - 1] == value) return true;
    return false;
  }

  [[gnu::always_inline]] void insert(const Number& value) {
    if (contains(value)) return;
    if (values_.size() == kMostValues) throw Stopped{Stop::memory};
    const std::uint64_t hash = value.hash() >> shift_;
    Bucket& bucket = buckets_[hash >> kSummaryBits];
    values_.push_back(value);
    older_.push_back(bucket.newest);
    bucket.newest = static_cast<std::uint32_t>(values_.size());
    bucket.summary |= 1u << (hash & 31);
  }

 private:
  static constexpr int kSummaryBits = 5;
  static constexpr std::size_t kMostValues = std::size_t{1} << 31;

  // A link is an index into values_ plus one; zero ends a chain.
  struct Bucket {
    std::uint32_t summary, newest;
  };

  MeteredVector<Number> values_;
  MeteredVector<std::uint32_t> older_;
  MeteredVector<Bucket> buckets_;
  int shift_;
};

}  // namespace tilepeg::countdown
