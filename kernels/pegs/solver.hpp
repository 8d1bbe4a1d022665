// One solution, or the proof that there is none.
//
// A beam and the exact search take turns, with twice the width each round. The beam only has to
// reach the last level of the exact search from the other end, and only the exact search says "no".
#pragma once

#include <optional>
#include <stdexcept>

#include "pegs/beam.hpp"
#include "pegs/meeting.hpp"

namespace tilepeg::pegs {

// The positions of a game after each jump. It is empty if there is no way to win.
using Path = std::vector<Position>;

class Solver {
 public:
  static constexpr std::size_t kNarrowest = 16, kWidest = std::size_t{1} << 18;

  // The board's symmetries need only keep the finishes the same. See Meeting for the arguments.
  Solver(const Board& board, Budget& budget, std::span<const Position> neighbours, Position start,
         Position finishes)
      : board_(board),
        meter_(budget),
        meeting_(board, budget, start, finishes),
        beam_(board, budget, neighbours),
        start_(start) {}

  void restart(Position start) { meeting_.restart(start_ = start); }
  std::uint64_t expanded() { return meeting_.stepper().expanded() + beam_.expanded(); }

  // Nothing, if no round up to the width `last` settles it.
  std::optional<Path> solve(std::size_t first, std::size_t last) {
    for (std::size_t width = first; width <= last; width *= 2) {
      // A level of the exact search costs about a tenth of a beam as wide.
      meeting_.approach(width > kWidest ? SIZE_MAX : width < kPatience ? 2 * width : 32 * width);
      if (meeting_.died_out()) return Path{};
      if (meeting_.gap() == 0) return meet();
      for (const Direction direction : {Direction::forward, Direction::backward}) {
        if (direction == Direction::backward && width < kBothWays) break;
        const auto& facing = meeting_.levels(opposite(direction));
        const std::size_t jumps = meeting_.gap() + meeting_.levels(direction).size();
        Chain chain =
            beam_.search(meeting_.levels(direction)[0], direction, jumps, facing.back(), width);
        if (chain.empty()) continue;
        follow(chain, direction);
        if (direction == Direction::backward) std::ranges::reverse(chain);
        return played(chain);
      }
    }
    return std::nullopt;
  }

 private:
  // Narrow forward beams solve most boards, and should not wait for anything else.
  static constexpr std::size_t kBothWays = 128, kPatience = 1024;

  Path meet() {
    const Level winning = meeting_.meet().first;
    if (winning.empty()) return {};
    Position least = ~Position{0};  // not the first, which depends on the threads
    winning.for_each(meter_, [&](Position position) { least = std::min(least, position); });
    Chain chain{least};
    follow(chain, Direction::backward);
    std::ranges::reverse(chain);
    follow(chain, Direction::forward);
    return played(chain);
  }

  // Takes a chain to the finish, or back to the start, through the levels that came from there.
  void follow(Chain& chain, Direction direction) {
    const auto& levels = meeting_.levels(opposite(direction));
    const unsigned pegs = pegs_in(chain.back());
    for (std::size_t depth = direction == Direction::forward ? pegs - 1 : pegs_in(start_) - pegs;
         depth-- > 0;) {
      std::vector<Position> options;
      board_.for_each_jump(chain.back(), direction, [&](std::size_t line) {
        options.push_back(board_.canonical(chain.back() ^ board_.mask(line)));
      });
      std::ranges::sort(options);
      Position least = ~Position{0};
      levels[depth].for_each(meter_, [&](Position position) {
        if (position < least && std::ranges::binary_search(options, position)) least = position;
      });
      chain.push_back(least);
    }
  }

  // The same game from the real start, without the changes of orientation.
  Path played(const Chain& chain) const {
    Path path{start_};
    for (std::size_t depth = 1; depth < chain.size(); ++depth) {
      const Position from = path.back(), wanted = board_.canonical(chain[depth]);
      board_.for_each_jump(from, Direction::forward, [&](std::size_t line) {
        const Position next = from ^ board_.mask(line);
        if (path.size() == depth && board_.canonical(next) == wanted) path.push_back(next);
      });
      if (path.size() == depth) throw std::logic_error("a chain of positions has a gap");
    }
    return path;
  }

  const Board& board_;
  Meter meter_;
  Meeting meeting_;
  Beam beam_;
  Position start_;
};

}  // namespace tilepeg::pegs
