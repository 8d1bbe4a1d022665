// The Countdown calls, for one type of number. src/tilepeg/_kernels.pyi describes their results.
#pragma once

#include <optional>
#include <vector>

#include "bindings/numbers.hpp"
#include "countdown/distinct.hpp"
#include "countdown/solver.hpp"
#include "countdown/tidy.hpp"

namespace tilepeg::bindings {

struct Question {
  enum class Kind { solve, reach, distinct } kind;
  nb::handle tiles, targets;  // sequences
  countdown::Rules rules;
  bool fractions;
  Limits limits;
  int size = 0;  // this and `enough` are for distinct solutions
  std::size_t enough = 0;
};

template <class Number>
nb::tuple answer(const Question& question) {
  using namespace countdown;
  const auto tiles = to_numbers<Number>(question.tiles);
  const auto targets = to_numbers<Number>(question.targets);
  if (tiles.empty() || tiles.size() > kMostTiles) throw nb::value_error("1 to 16 tiles");

  std::vector<std::optional<Postfix>> found;
  Stop stopped = Stop::none;
  bool exact = false;
  Work work;
  {
    std::optional<nb::gil_scoped_release> released;
    if (Number::kThreadSafe) released.emplace();
    Budget budget(question.limits);
    Tables<Number> tables(budget, question.rules, tiles, question.kind == Question::Kind::distinct);
    const Stop thrown = until_stopped([&] {
      Solver<Number> solver(tables);
      if (question.kind == Question::Kind::solve) {
        const Answer best = solver.solve(targets.at(0));
        found.push_back(best.postfix);
        stopped = best.stopped;
      } else if (question.kind == Question::Kind::reach) {
        for (const Number& target : targets) {
          budget.check();
          found.push_back(solver.exact(target));
        }
      } else {
        const auto solutions = DistinctSolutions<Number>(tables, question.enough)
                                   .of_size(targets.at(0), question.size);
        found.assign(solutions.begin(), solutions.end());
      }
    });
    if (thrown != Stop::none) stopped = thrown;
    work = tables.work();
    Tidier<Number> tidier(question.rules, tiles);
    for (auto& postfix : found)
      if (postfix) postfix = tidier.tidy(*postfix), exact = tidier.value() == targets[0];
  }

  const nb::object limit = limit_reached(stopped);
  nb::list expressions;
  for (const auto& postfix : found)
    expressions.append(postfix ? to_tokens(*postfix, question.tiles) : nb::none());
  return nb::make_tuple(expressions, limit, work.generated, work.valid, exact);
}

template <class Integer>
nb::tuple answer_with(const Question& question) {
  return question.fractions ? answer<countdown::Fraction<Integer>>(question)
                            : answer<Integer>(question);
}

// The same with integers of any size. It has a file of its own, so that both compile at once.
nb::tuple answer_wide(const Question& question);

}  // namespace tilepeg::bindings
