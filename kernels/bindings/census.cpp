// The census call. src/tilepeg/_kernels.pyi describes its arguments and results.
#include <nanobind/stl/vector.h>

#include <optional>

#include "bindings/rules.hpp"
#include "census/general.hpp"
#include "census/television.hpp"
#include "census/totals.hpp"

namespace tilepeg::bindings {
namespace {

using namespace census;

void run(Census& job, const Problem& problem) {
  if (TelevisionTables::suit(problem)) return job.run<TelevisionTables>();
  if (problem.fractions) return job.run<GeneralTables<countdown::Fraction<countdown::Int64>>>();
  job.run<GeneralTables<countdown::Int64>>();
}

nb::list selections(const Census& job, const Problem& problem) {
  const nb::list tiles(nb::cast(problem.tiles));
  nb::list found;
  for (std::size_t selection = 0; selection < job.count(); ++selection) {
    const auto kinds = job.multisets().kinds(job.id(selection));
    found.append(make_tuple_of(problem.size, [&](std::size_t i) { return tiles[kinds[i]]; }));
  }
  return found;
}

nb::tuple take_census(std::vector<std::int64_t> tiles, std::vector<unsigned> copies,
                      std::int64_t largest_small, unsigned size, std::int64_t low,
                      std::int64_t high, const RulesTuple& rules, std::size_t first,
                      std::size_t last, const LimitsTuple& limits) {
  const Problem problem{std::move(tiles), std::move(copies),      size, low, high,
                        to_rules(rules),  allows_fractions(rules)};
  Budget budget(to_limits(limits));
  std::optional<Census> job;
  Totals totals;
  Stop stopped;
  try {
    const nb::gil_scoped_release released;
    stopped = until_stopped([&] {
      run(job.emplace(budget, problem, first, last), problem);
      Meter meter(budget);
      totals = sum_up(*job, problem, largest_small, meter);
    });
  } catch (const countdown::Overflow&) {
    limit_reached(Stop::none);  // Ctrl-C may have come meanwhile
    throw std::overflow_error("a value has more than 64 bits");
  }
  if (const nb::object limit = limit_reached(stopped); !limit.is_none())
    return nb::make_tuple(nb::none(), limit);
  return nb::make_tuple(nb::make_tuple(selections(*job, problem), totals.large, totals.deals,
                                       totals.reachable, totals.missed_by, totals.missed_by_deals),
                        nb::none());
}

}  // namespace

void bind_census(nb::module_& module) { module.def("countdown_census", take_census); }

}  // namespace tilepeg::bindings
