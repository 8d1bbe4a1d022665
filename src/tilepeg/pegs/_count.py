"""Counting solutions and positions, without listing them."""

from dataclasses import dataclass
from typing import Literal

from tilepeg._errors import InputError, quoted
from tilepeg._limits import Budget
from tilepeg.pegs import _engine
from tilepeg.pegs._catalogue import BoardLike
from tilepeg.pegs._notation import MovesLike
from tilepeg.pegs._problem import Hole, as_problem
from tilepeg.pegs._solution import why_not


@dataclass(frozen=True)
class Count:
    """The sequences of jumps that win, in all and by finishing hole. `reason` says why none do."""

    count: int
    by_finish: dict[str, int]
    reason: str | None
    message: str | None


@dataclass(frozen=True)
class Level:
    """The positions with one number of pegs. A count that was not asked for is None."""

    pegs: int
    reachable: int | None
    reachable_up_to_symmetry: int | None
    winning: int | None
    winning_up_to_symmetry: int | None


@dataclass(frozen=True)
class Survey:
    """Positions that can be reached, and those of them from which the game can still be won."""

    reachable: int | None
    reachable_up_to_symmetry: int | None
    winning: int | None
    winning_up_to_symmetry: int | None
    levels: tuple[Level, ...]


def count(
    board: BoardLike,
    *,
    start: Hole | None = None,
    finish: Hole | None = None,
    after: MovesLike = "",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Count:
    """The exact number of solutions. Raises LimitError if a limit comes first."""
    budget = Budget(time_limit, memory_limit, threads)
    problem = as_problem(board, start, finish, after)
    counts = _engine.count(problem.layout, problem.position, problem.finishes, budget)
    if not counts:
        return Count(0, {}, *why_not(problem))
    by_finish = {problem.layout.names[hole]: games for hole, games in counts.items()}
    return Count(sum(counts.values()), by_finish, None, None)


def survey(
    board: BoardLike,
    *,
    start: Hole | None = None,
    finish: Hole | None = None,
    after: MovesLike = "",
    only: Literal["reachable", "winning"] | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Survey:
    """Reachable and winning positions by level. Raises LimitError if a limit comes first."""
    if only not in (None, "reachable", "winning"):
        raise InputError(f"only must be reachable or winning, not {quoted(only)}")
    budget = Budget(time_limit, memory_limit, threads)
    problem = as_problem(board, start, finish, after)
    question = problem.layout, problem.position, problem.finishes, budget
    reachable = None if only == "winning" else _engine.reachable(*question)
    winning = None if only == "reachable" else _engine.winning(*question)

    def sums(depths: slice) -> tuple[int | None, int | None, int | None, int | None]:
        return *_total(reachable, depths), *_total(winning, depths)

    pegs = problem.position.bit_count()
    levels = (Level(pegs - depth, *sums(slice(depth, depth + 1))) for depth in range(pegs))
    return Survey(*sums(slice(None)), tuple(levels))


def _total(sizes: _engine.Sizes | None, depths: slice) -> tuple[int | None, int | None]:
    if sizes is None:
        return None, None
    return sum(plain for plain, _ in sizes[depths]), sum(folded for _, folded in sizes[depths])
