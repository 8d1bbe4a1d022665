"""The compiled engine, in terms of layouts and jumps. It settles the trivial cases itself."""

import sys
from collections.abc import Callable, Sequence
from itertools import pairwise

from tilepeg import _kernels
from tilepeg._errors import Limit, LimitError
from tilepeg._limits import Budget
from tilepeg.pegs._classes import possible_finishes
from tilepeg.pegs._layout import Jump, Layout, Position, Symmetry, holes_in
from tilepeg.pegs._tally import Tally

# For each number of jumps made: all the positions, and those up to symmetry.
Sizes = list[tuple[int, int]]

_SHORT_SEARCH_WIDTH = 1024


def _shape(layout: Layout, *kept: Position) -> tuple[int, Sequence[Jump], list[Symmetry]]:
    """The board, with the symmetries that keep some sets of holes the same."""
    group = list(layout.symmetries)
    for position in kept:
        holes = holes_in(min(position, position ^ layout.full, key=int.bit_count))
        group = [each for each in group if sorted(each[hole] for hole in holes) == holes]
    return len(layout.cells), layout.lines, group


def _reachable_finishes(layout: Layout, position: Position, finishes: Position) -> Position:
    return finishes & (
        position if position.bit_count() == 1 else possible_finishes(layout, position)
    )


def _jumps(layout: Layout, path: Sequence[Position]) -> list[Jump]:
    lines = {line.flips: line for line in layout.lines}
    played = [(lines[before ^ after], after) for before, after in pairwise(path)]
    return [line if after >> line.target & 1 else Jump(*line[::-1]) for line, after in played]


def _raise(limit: Limit | None) -> None:
    if limit:
        raise LimitError(limit)


def search(
    layout: Layout,
    positions: Sequence[Position],
    finishes: Position,
    tally: Tally,
    widest: int = sys.maxsize,
) -> tuple[list[list[Position] | None], Limit | None]:
    """For positions of one game with as many pegs: each one's path, [] or, if unknown, None."""
    first = positions[0]
    if first.bit_count() == 1:
        return [[position] if position & finishes else [] for position in positions], None
    if not (finishes := _reachable_finishes(layout, first, finishes)):
        return [[] for _ in positions], None
    paths, limit, expanded = _kernels.pegs_solve(
        _shape(layout, finishes),
        layout.neighbours,
        positions,
        finishes,
        widest,
        tally.budget.for_kernel(),
    )
    tally.positions += expanded
    return paths, limit


def soon_won(layout: Layout, position: Position) -> bool:
    """Whether a search of a fixed, small amount of work finds a solution."""
    tally = Tally(Budget(None, None, 1))
    (path,), _ = search(layout, [position], layout.full, tally, _SHORT_SEARCH_WIDTH)
    return bool(path)


def solve(
    layout: Layout, position: Position, finishes: Position, tally: Tally
) -> list[Jump] | None:
    """Some solution, or None if there is none. This and all below raise LimitError."""
    (path,), limit = search(layout, [position], finishes, tally)
    _raise(limit)
    return _jumps(layout, path) if path else None


def fewest_moves(
    layout: Layout, position: Position, finishes: Position, tally: Tally
) -> list[Jump] | None:
    ends = _reachable_finishes(layout, position, finishes)
    if not ends or position.bit_count() == 1:
        return [] if ends else None
    shape, limits = _shape(layout, position, ends), tally.budget.for_kernel()
    path, limit, tally.positions, tally.winning = _kernels.pegs_fewest(
        shape, position, ends, limits
    )
    _raise(limit)
    return _jumps(layout, path) if path else None


def count(layout: Layout, position: Position, finishes: Position, budget: Budget) -> dict[int, int]:
    """The number of solutions that end in each hole, for those where any does."""
    ends = _reachable_finishes(layout, position, finishes)
    if not ends or position.bit_count() == 1:
        return dict.fromkeys(holes_in(ends), 1)
    shape = _shape(layout, position, ends)
    counts, limit = _kernels.pegs_count(shape, position, ends, budget.for_kernel())
    _raise(limit)
    return {hole: sum(digit << 64 * i for i, digit in enumerate(digits)) for hole, digits in counts}


def table(
    layout: Layout, position: Position, finishes: Position, tally: Tally
) -> Callable[[Position], bool]:
    """Says at once whether a position wins, for any that can be reached from `position`."""
    ends = _reachable_finishes(layout, position, finishes)
    if not ends or position.bit_count() == 1:
        return lambda _: bool(ends)
    shape, limits = _shape(layout, position, ends), tally.budget.for_kernel()
    built, limit, expanded, winning = _kernels.pegs_table(shape, position, ends, limits)
    _raise(limit)
    tally.positions += expanded
    tally.winning = winning
    return built.wins


def reachable(layout: Layout, position: Position, finishes: Position, budget: Budget) -> Sizes:
    shape = _shape(layout, position, finishes)
    sizes, limit = _kernels.pegs_reachable(shape, position, budget.for_kernel())
    _raise(limit)
    return sizes


def winning(layout: Layout, position: Position, finishes: Position, budget: Budget) -> Sizes:
    ends = _reachable_finishes(layout, position, finishes)
    if not ends or position.bit_count() == 1:
        return [(1, 1)] if ends else []
    shape = _shape(layout, position, finishes)
    sizes, limit = _kernels.pegs_winning(shape, position, ends, budget.for_kernel())
    _raise(limit)
    return sizes
