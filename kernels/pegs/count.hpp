// The number of solutions, without listing them.
//
// The games that reach a position are the sum of those that reach each position one jump before
// it. The start is symmetric, so all the images of a position have the same count.
#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "pegs/table.hpp"

namespace tilepeg::pegs {

// For each hole that a game can end in, how many do: 64-bit digits, the lowest first.
using Counts = std::vector<std::pair<unsigned, std::vector<std::uint64_t>>>;

inline void add_digits(std::uint64_t* sum, const std::uint64_t* term, std::size_t digits) {
  unsigned __int128 carry = 0;
  for (std::size_t i = 0; i < digits; ++i, carry >>= 64)
    sum[i] = static_cast<std::uint64_t>(carry += static_cast<unsigned __int128>(sum[i]) + term[i]);
  if (carry) ++sum[digits];
}

inline Counts count_solutions(const Table& table) {
  if (table.size() == 0) return {};
  const Board& board = table.board();
  MeteredVector<std::uint64_t> before(table.level(0).slots(), 1, table.budget());
  std::size_t digits_before = 1, digits = 1;
  for (std::size_t depth = 1; depth < table.levels(); ++depth) {
    const HashSet &parents = table.level(depth - 1), &level = table.level(depth);
    MeteredVector<std::uint64_t> counts(level.slots() * digits, 0, table.budget());
    std::atomic<std::uint64_t> top_bits = 0;
    table.for_slots(depth, [&](std::size_t first, std::size_t last) {
      std::uint64_t top = 0;
      board.unrolled([&](const auto& view) {
        for (std::size_t slot = first; slot < last; ++slot) {
          if (level.at(slot) == 0) continue;
          view.for_each_next(level.at(slot), Direction::backward, [&](Position parent, auto) {
            if (const std::size_t at = parents.find(parent); at != HashSet::kAbsent)
              add_digits(&counts[slot * digits], &before[at * digits_before], digits_before);
          });
          top |= counts[(slot + 1) * digits - 1];
        }
      });
      top_bits |= top;
    });
    before = std::move(counts);
    digits_before = digits;
    // A position has fewer than 2^8 parents, so eight spare bits hold any sum.
    if (top_bits >> 56) ++digits;
  }

  Counts by_finish;
  for (unsigned hole = 0; hole < board.holes(); ++hole) {
    const std::size_t at = table.level(table.levels() - 1).find(board.canonical(bit(hole)));
    if (at == HashSet::kAbsent) continue;
    const std::uint64_t* count = &before[at * digits_before];
    by_finish.push_back({hole, {count, count + digits_before}});
  }
  return by_finish;
}

}  // namespace tilepeg::pegs
