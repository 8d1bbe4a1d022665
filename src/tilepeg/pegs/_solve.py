"""One solution of a problem, and all of its solutions."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from types import EllipsisType

from tilepeg._errors import InputError, LimitError, quoted
from tilepeg._limits import DEFAULT_TIME_LIMIT, Budget, at_most
from tilepeg.pegs import _engine
from tilepeg.pegs._catalogue import BoardLike
from tilepeg.pegs._classes import possible_finishes
from tilepeg.pegs._layout import Jump, Layout, Position
from tilepeg.pegs._notation import MovesLike
from tilepeg.pegs._problem import Hole, Problem, as_problem
from tilepeg.pegs._solution import Solution, solved, undecided, unsolvable
from tilepeg.pegs._tally import Tally
from tilepeg.pegs.methods import backtrack, bitboard, memo

_CLASSIC = {
    "backtrack": backtrack.solutions,
    "bitboard": bitboard.solutions,
    "memo": memo.solutions,
}


def solve(
    board: BoardLike,
    *,
    start: Hole | None = None,
    finish: Hole | None = None,
    after: MovesLike = "",
    fewest_moves: bool = False,
    method: str = "fast",
    time_limit: float | EllipsisType | None = ...,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Solution:
    """A solution, or the reason that there is none.

    With `fewest_moves` it is proved shortest, where one peg's run of jumps is one move. The time
    limit is 30 seconds unless given, or none with `fewest_moves`.
    """
    if time_limit is ...:
        time_limit = None if fewest_moves else DEFAULT_TIME_LIMIT
    tally = Tally(Budget(time_limit, memory_limit, threads))
    return one_solution(as_problem(board, start, finish, after), fewest_moves, method, tally)


def solutions(
    board: BoardLike,
    *,
    start: Hole | None = None,
    finish: Hole | None = None,
    after: MovesLike = "",
    limit: int | None = None,
    method: str = "fast",
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Iterator[Solution]:
    """Every sequence of jumps that wins, up to `limit` of them.

    The iterator raises LimitError if a limit comes before its end; the time that the caller spends
    between solutions is not counted.
    """
    tally = Tally(Budget(time_limit, memory_limit, threads))
    found = all_solutions(as_problem(board, start, finish, after), method, tally, limit)
    return tally.budget.paused_between(found)


def one_solution(problem: Problem, fewest_moves: bool, method: str, tally: Tally) -> Solution:
    if fewest_moves and method != "fast":
        raise InputError("only the fast method finds the fewest moves")
    try:
        if fewest_moves:
            jumps = _engine.fewest_moves(problem.layout, problem.position, problem.finishes, tally)
        else:
            jumps = next(_games(problem, method, tally), None)
    except LimitError as error:
        return undecided(problem, error.limit)
    return unsolvable(problem) if jumps is None else solved(problem, jumps)


def all_solutions(
    problem: Problem, method: str, tally: Tally, limit: int | None
) -> Iterator[Solution]:
    return (solved(problem, jumps) for jumps in at_most(limit, _games(problem, method, tally)))


def _games(problem: Problem, method: str, tally: Tally) -> Iterator[list[Jump]]:
    layout, position, finishes = problem.layout, problem.position, problem.finishes
    if method == "fast":
        return _outwards_from_one(layout, position, finishes, tally)
    if str(method) not in _CLASSIC:
        raise InputError(f"unknown method {quoted(method)}: choose fast, {', '.join(_CLASSIC)}")
    if not possible_finishes(layout, position) & finishes:
        return iter(())
    return _CLASSIC[method](layout.jumps, position, finishes, tally)


def _outwards_from_one(
    layout: Layout, position: Position, finishes: Position, tally: Tally
) -> Iterator[list[Jump]]:
    """One solution, then those that leave it at its last jump, at the one before, and so on.

    A table from late in a game is small, so solutions flow even where the whole table cannot fit.
    """
    first = _engine.solve(layout, position, finishes, tally)
    if first is None:
        return
    yield first
    position = 1 << first[-1].target if first else position
    for depth in reversed(range(len(first))):
        position ^= first[depth].flips
        entry = _winning_jumps(layout, _engine.table(layout, position, finishes, tally))
        for jump, after in entry(position):
            if jump != first[depth]:
                for path in memo.paths(entry, after, (jump, None), tally):
                    yield first[:depth] + memo.unwound(path)


def _winning_jumps(
    layout: Layout, wins: Callable[[Position], bool]
) -> Callable[[Position], memo.Entry]:
    @lru_cache(maxsize=100_000)
    def entry(position: Position) -> memo.Entry:
        options = ((jump, position ^ jump.flips) for jump in layout.legal_jumps(position))
        return [(jump, after) for jump, after in options if wins(after)]

    return entry
