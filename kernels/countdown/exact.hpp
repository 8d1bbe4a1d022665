// Searching backwards from a goal: can this subset make exactly this value, and how?
//
// The last step of any expression joins a value a of one part of the tiles with a value b of the
// rest. The smaller part is tabulated. Given the goal and a, each operator fixes b, and that is
// the same question about fewer tiles.
#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "countdown/postfix.hpp"
#include "countdown/tables.hpp"

namespace tilepeg::countdown {

// A way in which `split` might make a goal. Its small part makes a; the large one may not make b.
template <class Number>
struct LastStep {
  Split split;
  Join join;
  const Number& a;
  const Number& b;
};

// Unwinds a search that another thread has made pointless.
struct Overtaken {};

// One thread's view of the shared tables.
template <class Number>
class ExactSearch {
 public:
  explicit ExactSearch(Tables<Number>& tables)
      : tables_(tables), rules_(tables.rules()), meter_(tables.budget()) {}
  ExactSearch(const ExactSearch&) = delete;
  ~ExactSearch() { tables_.record(work_); }

  Meter& meter() { return meter_; }

  // Once another thread lowers `earliest` below `place`, this search's answer is not wanted.
  void give_up_when_below(const std::atomic<std::size_t>& earliest, std::size_t place) {
    earliest_ = &earliest;
    place_ = place;
  }

  bool makes(Mask mask, const Number& goal) {
    if (!tables_.within_bound(mask, goal)) return false;
    if (const auto* table = tables_.table_if_worthwhile(mask, meter_)) return table->contains(goal);
    if (earliest_ && earliest_->load(std::memory_order_relaxed) < place_) throw Overtaken{};
    for (const Split split : tables_.subsets().splits(mask))
      if (makes(split, goal)) return true;
    return false;
  }

  bool makes(Split split, const Number& goal) {
    // The innermost loop of the search: one look-up for each partner.
    if (const auto* table = tables_.table_if_built(split.large))
      return any_last_step(split, goal, [&](const auto& step) { return table->contains(step.b); });
    return any_last_step(split, goal, [&](const auto& step) { return makes(split.large, step.b); });
  }

  // Calls visit(LastStep) for each candidate, until one call returns true.
  //
  // When a and the goal are zero, 0 * b and 0 / b work for any b. Unless `every_zero` is set,
  // those are tried only where b is one tile. That loses no verdict and no lower peak, because
  // zero can take in the same tiles one at a time: 0 * t1 * t2 ..., or 0 / t1 + 0 ...
  template <class Visit>
  [[gnu::always_inline]] bool any_last_step(Split split, const Number& goal, Visit&& visit,
                                            bool every_zero = false) {
    const auto values = tables_.table(split.small, meter_).values();
    meter_.tick(values.size());
    const Rules rules = rules_;
    work_.generated += values.size() * joins_;
    for (const Number& a : values)
      if (any_partner(rules, goal, a, [&](Join join, const Number& b) {
            ++work_.valid;
            return visit(LastStep<Number>{split, join, a, b});
          }))
        return true;

    if (goal.sign() != 0 || !(every_zero || is_tile(split.large))) return false;
    if (!tables_.table(split.small, meter_).contains(goal)) return false;
    for (const Number& b : tables_.table(split.large, meter_).values())
      for (const Join join : {kATimesB, kAOverB})
        if (b.sign() != 0 && rules.has(join.op) && visit(LastStep<Number>{split, join, goal, b}))
          return true;
    return false;
  }

  // The first expression in the search's fixed order. `mask` must be able to make `goal`.
  Postfix first(Mask mask, const Number& goal) {
    if (is_tile(mask)) return Postfix::tile(mask);
    for (const Split split : tables_.subsets().splits(mask))
      if (const auto found = first(split, goal)) return *found;
    throw std::logic_error("a value in a table has no expression");
  }

  std::optional<Postfix> first(Split split, const Number& goal) {
    std::optional<Postfix> found;
    any_last_step(split, goal, [&](const auto& step) {
      if (!makes(split.large, step.b)) return false;
      found = Postfix::joined(step.join, first(split.small, step.a), first(split.large, step.b));
      return true;
    });
    return found;
  }

  // Replaces `best` with the first expression of the lowest peak, if that is lower than its own.
  void improve(Mask mask, const Number& goal, std::optional<Ranked<Number>>& best) {
    if (is_tile(mask)) {
      if (makes(mask, goal)) best = {Postfix::tile(mask), Number(0)};
      return;
    }
    if (!tables_.within_bound(mask, goal)) return;
    for (const Split split : tables_.subsets().splits(mask))
      any_last_step(split, goal, [&](const auto& step) {
        if (makes(split.large, step.b)) consider(step, best);
        return false;
      });
  }

  // What a step adds to the peak of its operands' expressions. Tiles are not results.
  static Number operand_peak(const LastStep<Number>& step) {
    return std::max(is_tile(step.split.small) ? Number(0) : magnitude(step.a),
                    is_tile(step.split.large) ? Number(0) : magnitude(step.b));
  }

 private:
  [[gnu::noinline]] void consider(const LastStep<Number>& step,
                                  std::optional<Ranked<Number>>& best) {
    Number peak = operand_peak(step);
    if (best && !(peak < best->peak)) return;
    std::optional<Ranked<Number>> a, b;
    improve(step.split.small, step.a, a);
    improve(step.split.large, step.b, b);
    peak = std::max({peak, a.value().peak, b.value().peak});
    if (!best || peak < best->peak)
      best = {Postfix::joined(step.join, a->postfix, b->postfix), peak};
  }

  Tables<Number>& tables_;
  const Rules rules_;
  const unsigned joins_ = rules_.joins();
  Meter meter_;
  Work work_;
  const std::atomic<std::size_t>* earliest_ = nullptr;
  std::size_t place_ = 0;
};

}  // namespace tilepeg::countdown
