// Countdown's rules, as Python hands them over.
#pragma once

#include "bindings/call.hpp"
#include "countdown/rules.hpp"

namespace tilepeg::bindings {

// All tiles, zero, negatives, fractions, and the mask of operators.
using RulesTuple = std::tuple<bool, bool, bool, bool, unsigned>;

inline countdown::Rules to_rules(const RulesTuple& rules) {
  return {std::get<0>(rules), std::get<1>(rules), std::get<2>(rules), std::get<4>(rules)};
}

inline bool allows_fractions(const RulesTuple& rules) { return std::get<3>(rules); }

}  // namespace tilepeg::bindings
