// The exact search: levels forwards from the start and backwards from the finish, until they meet.
//
// Levels grow fast towards the middle of a game and stay large well past it, so two searches that
// stop in the middle see far fewer positions than one that runs to the end.
#pragma once

#include <algorithm>
#include <vector>

#include "pegs/stepper.hpp"

namespace tilepeg::pegs {

class Meeting {
 public:
  // `start` has at least two pegs. `finishes` has a bit for each hole that the last peg may end
  // in, all of them in the position class of `start`.
  Meeting(const Board& board, Budget& budget, Position start, Position finishes)
      : board_(board),
        budget_(budget),
        stepper_(board, budget),
        mirrored_(finishes == (start ^ board.full()) && pegs_in(finishes) == 1) {
    std::vector<Position> ends;
    for (Position rest = finishes; rest; rest &= rest - 1)
      if (const Position end = bit(lowest(rest)); board.canonical(end) == end) ends.push_back(end);
    behind_.emplace_back().add(budget, ends);
    restart(start);
  }

  // Another start in the same class. The levels behind are kept, as far as they are of use.
  void restart(Position start) {
    mirrored_ = mirrored_ && ahead_.empty();
    pegs_ = pegs_in(start);
    ahead_.clear();
    ahead_.emplace_back().add(budget_, std::array{board_.canonical(start)});
    if (behind_.size() >= pegs_) behind_.resize(pegs_ - 1);
  }

  bool is_mirrored() const { return mirrored_; }
  Stepper& stepper() { return stepper_; }

  // The levels that were searched in one direction, in the order in which they were found.
  const std::vector<Level>& levels(Direction direction) const {
    return direction == Direction::forward ? ahead_ : behind_;
  }

  // How many levels are still unknown, between the two searches.
  std::size_t gap() const { return pegs_ - ahead_.size() - behind_.size(); }
  bool died_out() const { return ahead_.back().empty() || behind_.back().empty(); }

  // Searches on for as long as the next level to expand has at most `widest` positions.
  void approach(std::size_t widest) {
    while (gap() > 0 && !died_out() && levels(cheaper_side()).back().size() <= widest) {
      if (cheaper_side() == Direction::forward)
        ahead_.push_back(stepper_.step(ahead_.back(), Direction::forward));
      else if (mirrored_)
        behind_.push_back(stepper_.complement(ahead_.back()));
      else
        behind_.push_back(stepper_.step(behind_.back(), Direction::backward));
      if (widest == SIZE_MAX) budget_.progress() = {pegs_ - gap(), pegs_};
    }
  }

  // Once there is no gap: the winning positions of one of the two last levels, and which.
  std::pair<Level, Direction> meet() {
    if (ahead_.back().size() <= behind_.back().size())
      return {stepper_.step_within(ahead_.back(), Direction::forward, behind_.back()),
              Direction::backward};
    return {stepper_.step_within(behind_.back(), Direction::backward, ahead_.back()),
            Direction::forward};
  }

  // The positions on some path from the start to the finish, by jumps made. It uses up the levels.
  std::vector<Level> winning() && {
    std::vector<Level> found(pegs_);
    const std::size_t met =
        mirrored_ && pegs_ % 2 == 0 && pegs_ > 2 ? meet_mirror(found) : meet_search(found);
    if (found[met].empty()) return found;
    // A reachable position wins if it is one jump before a winning one, and the other way round.
    for (std::size_t depth = met; depth-- > 0; ahead_.resize(depth)) {
      budget_.progress() = {met - depth, pegs_};
      found[depth] = stepper_.step_within(found[depth + 1], Direction::backward, ahead_[depth]);
    }
    for (std::size_t depth = met + 1; depth < pegs_; ++depth) {
      budget_.progress() = {depth, pegs_};
      const std::size_t left = pegs_ - 1 - depth;
      found[depth] =
          mirrored_ && left < depth
              ? stepper_.complement(found[left])
              : stepper_.step_within(found[depth - 1], Direction::forward, behind_[left]);
    }
    return found;
  }

 private:
  // These two fill in one level of winning positions, and say which.
  std::size_t meet_search(std::vector<Level>& found) {
    approach(SIZE_MAX);
    if (died_out()) return 0;
    auto [middle, side] = meet();
    const std::size_t met = ahead_.size() - (side == Direction::forward);
    found[met] = std::move(middle);
    return met;
  }

  // The second half of the game is the mirror of the first, so it need not even be stored.
  std::size_t meet_mirror(std::vector<Level>& found) {
    const std::size_t met = pegs_ / 2 - 1;
    while (ahead_.size() < met) {
      ahead_.push_back(stepper_.step(ahead_.back(), Direction::forward));
      budget_.progress() = {2 * ahead_.size(), pegs_};
    }
    found[met] = stepper_.step_to_mirror(ahead_.back());
    return met;
  }

  Direction cheaper_side() const {
    const bool forward =
        mirrored_ ? ahead_.size() == behind_.size() : ahead_.back().size() <= behind_.back().size();
    return forward ? Direction::forward : Direction::backward;
  }

  const Board& board_;
  Budget& budget_;
  Stepper stepper_;
  // Swapping pegs and holes turns a jump into one taken back. So if it also turns the start into
  // the finish, each level behind is the complement of one ahead, and needs no search.
  bool mirrored_;
  std::size_t pegs_ = 0;
  std::vector<Level> ahead_, behind_;
};

}  // namespace tilepeg::pegs
