// An expression, as the kernels hand it to Python.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "countdown/rules.hpp"
#include "countdown/subsets.hpp"

namespace tilepeg::countdown {

// One byte a symbol: 0 to 15 is the index of a tile, and 16 to 19 an Op.
struct Postfix {
  std::uint8_t length = 0;
  std::array<std::uint8_t, 2 * kMostTiles - 1> codes{};

  int tiles() const { return (length + 1) / 2; }

  static Postfix tile(Mask mask) {
    return {1, {static_cast<std::uint8_t>(std::countr_zero(mask))}};
  }

  static Postfix joined(Join join, const Postfix& a, const Postfix& b) {
    Postfix result = join.swapped ? b : a;
    const Postfix& right = join.swapped ? a : b;
    std::copy_n(right.codes.begin(), right.length, result.codes.begin() + result.length);
    result.length += right.length;
    result.codes[result.length++] =
        static_cast<std::uint8_t>(kMostTiles + static_cast<int>(join.op));
    return result;
  }
};

// An expression with the largest magnitude among the results of its steps, the last one aside.
template <class Number>
struct Ranked {
  Postfix postfix;
  Number peak;
};

}  // namespace tilepeg::countdown
