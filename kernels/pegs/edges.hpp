// The jumps from a block of positions, in batches, so that look-ups overlap their waits for memory.
#pragma once

#include <array>
#include <span>

#include "pegs/board.hpp"

namespace tilepeg::pegs {

// A batch is long enough for its prefetches to land, and may overrun by one position's jumps.
inline constexpr std::size_t kBatch = 256;

struct Edge {
  std::size_t from;  // a place in the block
  Position to;
};

// Calls use(edges) for each batch, having asked `set` to prefetch where they lead. Each position
// is first XORed with `flip`.
template <class Use>
[[gnu::always_inline]] inline void for_each_batch(const auto& view, std::span<const Position> block,
                                                  Direction direction, Position flip,
                                                  const auto& set, Use&& use) {
  std::array<Edge, kBatch + kMostLines> edges;
  for (std::size_t from = 0; from < block.size();) {
    std::size_t size = 0;
    for (; from < block.size() && size < kBatch; ++from)
      view.for_each_next(block[from] ^ flip, direction, [&](Position to, std::size_t) {
        set.prefetch(to);
        edges[size++] = {from, to};
      });
    use(std::span(edges).first(size));
  }
}

}  // namespace tilepeg::pegs
