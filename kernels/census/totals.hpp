// A finished census, summed by selection and by target.
#pragma once

#include <vector>

#include "census/census.hpp"

namespace tilepeg::census {

// A selection's *deals* are the ways to draw it from the pool.
struct Totals {
  std::vector<std::uint64_t> large, deals, reachable;     // by selection
  std::vector<std::uint64_t> missed_by, missed_by_deals;  // by target
};

inline std::uint64_t deals_of(const Problem& problem, std::span<const Kind> kinds) {
  std::uint64_t ways = 1;
  for (unsigned i = 0, run = 0; i < problem.size; ++i) {
    run = i > 0 && kinds[i] == kinds[i - 1] ? run + 1 : 0;
    ways = ways * (problem.copies[kinds[i]] - run) / (run + 1);
  }
  return ways;
}

inline Totals sum_up(const Census& census, const Problem& problem, std::int64_t largest_small,
                     Meter& meter) {
  Totals totals;
  totals.missed_by.resize(problem.targets());
  totals.missed_by_deals.resize(problem.targets());
  for (std::size_t selection = 0; selection < census.count(); ++selection) {
    const auto kinds = census.multisets().kinds(census.id(selection));
    const std::uint64_t deals = deals_of(problem, kinds);
    unsigned large = 0;
    while (large < problem.size && problem.tiles[kinds[large]] > largest_small) ++large;
    std::size_t missed = 0;
    try_missing(census.reached(selection), [&](std::size_t target) {
      ++missed;
      ++totals.missed_by[target];
      totals.missed_by_deals[target] += deals;
      return false;
    });
    meter.tick(missed + 1);
    totals.reachable.push_back(problem.targets() - missed);
    totals.deals.push_back(deals);
    totals.large.push_back(large);
  }
  return totals;
}

}  // namespace tilepeg::census
