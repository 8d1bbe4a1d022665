// The peg solitaire calls. src/tilepeg/_kernels.pyi describes their arguments and results.
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <memory>

#include "bindings/call.hpp"
#include "pegs/count.hpp"
#include "pegs/fewest.hpp"
#include "pegs/solver.hpp"
#include "pegs/survey.hpp"

namespace tilepeg::bindings {
namespace {

using namespace pegs;

// Holes, lines and symmetries.
using Shape = std::tuple<unsigned, std::vector<Line>, std::vector<Symmetry>>;

// What one call works in. A table keeps its own alive.
struct Setting {
  Setting(const Shape& shape, const LimitsTuple& limits)
      : board(std::get<0>(shape), std::get<1>(shape), std::get<2>(shape)),
        budget(to_limits(limits)) {}

  // Returns the limit that was reached.
  template <class Search>
  nb::object run(Search&& search) {
    Stop stopped;
    {
      const nb::gil_scoped_release released;
      stopped = until_stopped(search);
    }
    return limit_reached(stopped);
  }

  Board board;
  Budget budget;
  std::optional<Table> table;
};

nb::tuple solve(const Shape& shape, const std::vector<Position>& neighbours,
                const std::vector<Position>& starts, Position finishes, std::size_t widest,
                const LimitsTuple& limits) {
  Setting setting(shape, limits);
  std::vector<std::optional<Path>> paths(starts.size());
  std::optional<Solver> solver;
  const nb::object limit = setting.run([&] {
    solver.emplace(setting.board, setting.budget, neighbours, starts.at(0), finishes);
    if (starts.size() == 1) return void(paths[0] = solver->solve(Solver::kNarrowest, widest));
    // The starts take turns, so that a hard one cannot use up the time of the easy ones.
    const auto unsettled = [&] { return std::ranges::count(paths, std::optional<Path>()) > 0; };
    for (std::size_t first = Solver::kNarrowest; first <= widest && unsettled(); first *= 8)
      for (std::size_t i = 0; i < starts.size(); ++i) {
        if (paths[i]) continue;
        solver->restart(starts[i]);
        paths[i] = solver->solve(first, std::min(4 * first, widest));
      }
  });
  return nb::make_tuple(paths, limit, solver ? solver->expanded() : 0);
}

nb::tuple count(const Shape& shape, Position start, Position finishes, const LimitsTuple& limits) {
  Setting setting(shape, limits);
  Counts counts;
  const nb::object limit = setting.run(
      [&] { counts = count_solutions(setting.board, setting.budget, start, finishes); });
  return nb::make_tuple(counts, limit);
}

nb::tuple fewest(const Shape& shape, Position start, Position finishes, const LimitsTuple& limits) {
  Setting setting(shape, limits);
  auto& built = setting.table;
  Path path;
  const nb::object limit = setting.run([&] {
    path = FewestMoves(built.emplace(setting.board, setting.budget, start, finishes)).path();
  });
  return nb::make_tuple(path, limit, built ? built->expanded() : 0, built ? built->size() : 0);
}

nb::tuple table(const Shape& shape, Position start, Position finishes, const LimitsTuple& limits) {
  auto setting = std::make_unique<Setting>(shape, limits);
  auto& built = setting->table;
  const nb::object limit =
      setting->run([&] { built.emplace(setting->board, setting->budget, start, finishes); });
  const std::uint64_t expanded = built ? built->expanded() : 0, winning = built ? built->size() : 0;
  return nb::make_tuple(std::move(setting), limit, expanded, winning);
}

nb::tuple reachable(const Shape& shape, Position start, const LimitsTuple& limits) {
  Setting setting(shape, limits);
  Sizes sizes;
  const nb::object limit =
      setting.run([&] { sizes = count_reachable(setting.board, setting.budget, start); });
  return nb::make_tuple(sizes, limit);
}

nb::tuple winning(const Shape& shape, Position start, Position finishes,
                  const LimitsTuple& limits) {
  Setting setting(shape, limits);
  Sizes sizes;
  const nb::object limit =
      setting.run([&] { sizes = count_winning(setting.board, setting.budget, start, finishes); });
  return nb::make_tuple(sizes, limit);
}

}  // namespace

void bind_pegs(nb::module_& module) {
  nb::class_<Setting>(module, "PegsTable")
      .def("wins", [](const Setting& setting, Position position) {
        return setting.table.value().wins(position);
      });
  module.def("pegs_solve", solve);
  module.def("pegs_table", table);
  module.def("pegs_count", count);
  module.def("pegs_fewest", fewest);
  module.def("pegs_reachable", reachable);
  module.def("pegs_winning", winning);
}

}  // namespace tilepeg::bindings
