// A quick "no" for four tiles that must all be used, as in Game of 24, where fractions are slow.
//
// Fractions are left unreduced, and their tops and bottoms wrap around at 2^32. Two that are equal
// still have equal cross products, so no solution is missed. A "maybe" proves nothing.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "countdown/fraction.hpp"
#include "runtime/cpu.hpp"

namespace tilepeg::countdown {

class FourTiles {
 public:
  // The tiles are whole numbers.
  explicit FourTiles(std::span<const Fraction<Int64>> tiles) {
    for (std::size_t i = 0; i < 4; ++i) tiles_[i] = wrapped(tiles[i]);
    for (std::size_t i = 0; i < 4; ++i)
      for (std::size_t j = 0; j < i; ++j) pairs_[i][j] = pairs_[j][i] = joins(tiles_[i], tiles_[j]);
    for (std::size_t out = 0; out < 4; ++out) {
      std::size_t size = 0;
      for (std::size_t turn = 0; turn < 3; ++turn) {
        const auto other = [&](std::size_t step) { return (out + 1 + (turn + step) % 3) % 4; };
        for (const Wrapped pair : pairs_[other(1)][other(2)])
          for (const Wrapped value : joins(tiles_[other(0)], pair))
            tops_[out][size] = value.top, bottoms_[out][size++] = value.bottom;
      }
    }
  }

  bool may_make(const Fraction<Int64>& target) const {
    unsigned found = 0;
    with_best_instructions([&] {
      // The partners of a for a goal are just the results of the steps on those two.
      for (std::size_t out = 0; out < 4; ++out)
        for (const Wrapped b : joins(wrapped(target), tiles_[out]))
          for (std::size_t i = 0; i < kTriples; ++i)
            found |= tops_[out][i] * b.bottom == bottoms_[out][i] * b.top;
      for (std::size_t mate = 1; mate < 4; ++mate)
        for (const Wrapped a : pairs_[0][mate])
          for (const Wrapped b : joins(wrapped(target), a))
            for (const Wrapped value : pairs_[mate % 3 + 1][(mate + 1) % 3 + 1])
              found |= value.top * b.bottom == value.bottom * b.top;
    });
    return found;
  }

 private:
  struct Wrapped {
    std::uint32_t top, bottom;
  };
  using Joins = std::array<Wrapped, 6>;
  static constexpr std::size_t kTriples = 3 * 6 * 6;

  static Wrapped wrapped(const Fraction<Int64>& whole) {
    return {static_cast<std::uint32_t>(whole.top().raw()), 1};
  }

  // 0 / 0 equals everything here, which is right: zero times anything is zero.
  static Joins joins(Wrapped a, Wrapped b) {
    const std::uint32_t left = a.top * b.bottom, right = b.top * a.bottom,
                        both = a.bottom * b.bottom;
    return {{{left + right, both},
             {left - right, both},
             {right - left, both},
             {a.top * b.top, both},
             {left, right},
             {right, left}}};
  }

  std::array<Wrapped, 4> tiles_;
  std::array<std::array<Joins, 4>, 4> pairs_;
  std::array<std::array<std::uint32_t, kTriples>, 4> tops_, bottoms_;  // by the tile left out
};

}  // namespace tilepeg::countdown
