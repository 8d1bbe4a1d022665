// Puts an expression in the order in which people write it: `tidy` in countdown/_expression.py.
// In Python that takes as long as a whole search of four tiles.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "countdown/postfix.hpp"

namespace tilepeg::countdown {

template <class Number>
class Tidier {
 public:
  Tidier(const Rules& rules, std::span<const Number> tiles) : rules_(rules), tiles_(tiles) {
    nodes_.reserve(8 * tiles.size());
  }

  Postfix tidy(const Postfix& postfix) {
    nodes_.clear();
    std::array<Index, kMostTiles> stack{};
    std::size_t depth = 0;
    for (const std::uint8_t code : std::span(postfix.codes).first(postfix.length))
      if (code < kMostTiles) {
        stack[depth++] = add({code, 0, 0, tiles_[code], Number(0), true});
      } else {
        --depth;
        stack[depth - 1] = join(code, stack[depth - 1], stack[depth]);
      }
    ceiling_ = nodes_.back().peak;
    value_ = nodes_.back().value;
    Postfix result;
    write(reorder(stack[0]), result);
    return result;
  }

  // Of the last expression.
  const Number& value() const { return value_; }

 private:
  using Index = std::size_t;
  struct Node {
    std::uint8_t code;
    Index left, right;
    Number value, peak;
    bool legal;
  };

  static Op op_of(std::uint8_t code) { return static_cast<Op>(code - kMostTiles); }

  Index add(Node node) { return nodes_.push_back(std::move(node)), nodes_.size() - 1; }

  Index join(std::uint8_t code, Index left, Index right) {
    const Node &a = nodes_[left], &b = nodes_[right];
    Number value;
    const bool legal = apply(rules_, {op_of(code)}, a.value, b.value, value) && a.legal && b.legal;
    return add({code, left, right, value, std::max({magnitude(value), a.peak, b.peak}), legal});
  }

  // Whether `operand` is a step of the same family, + - or * /.
  bool continues(std::uint8_t code, Index operand) const {
    return nodes_[operand].code / 2 == code / 2;
  }

  Index reorder(Index index) {
    const std::uint8_t code = nodes_[index].code;
    if (code < kMostTiles) return index;
    Index left = reorder(nodes_[index].left), right = reorder(nodes_[index].right);
    if (op_of(code) == Op::add || op_of(code) == Op::multiply) {
      const bool left_chains = continues(code, left), right_chains = continues(code, right);
      if (left_chains == right_chains ? nodes_[left].value < nodes_[right].value : right_chains)
        std::swap(left, right);
      if (left_chains && right_chains)
        for (const auto& [head, tail] : {std::pair(left, right), std::pair(right, left)}) try {
            const Index chain = chain_on(code, head, tail);
            if (nodes_[chain].legal && !(ceiling_ < nodes_[chain].peak)) return chain;
          } catch (const Overflow&) {
            // The brackets stay.
          }
    }
    return join(code, left, right);
  }

  // `left + (a - b)` as `left + a - b`, and likewise for products.
  Index chain_on(std::uint8_t code, Index left, Index right) {
    if (!continues(code, right)) return join(code, left, right);
    const Index start = chain_on(code, left, nodes_[right].left);
    return join(nodes_[right].code, start, nodes_[right].right);
  }

  void write(Index index, Postfix& out) const {
    const Node& node = nodes_[index];
    if (node.code >= kMostTiles) write(node.left, out), write(node.right, out);
    out.codes[out.length++] = node.code;
  }

  const Rules rules_;
  const std::span<const Number> tiles_;
  std::vector<Node> nodes_;
  Number ceiling_, value_;
};

}  // namespace tilepeg::countdown
