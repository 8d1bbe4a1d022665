"""Which jumps still win, and which one lost the game."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

from tilepeg._errors import Limit, LimitError
from tilepeg._limits import DEFAULT_TIME_LIMIT, Budget
from tilepeg.pegs import _engine
from tilepeg.pegs._catalogue import BoardLike
from tilepeg.pegs._layout import Position
from tilepeg.pegs._notation import MovesLike, move_text
from tilepeg.pegs._problem import Hole, Problem, as_problem
from tilepeg.pegs._tally import Tally

# Whether each of some positions, all with as many pegs, wins; and the limit that left any unknown.
Judge = Callable[[list[Position]], tuple[list[bool | None], Limit | None]]


@dataclass(frozen=True)
class NextJump:
    """A legal jump, and whether the game can be won after it: None if that is unknown."""

    text: str
    solvable: bool | None


@dataclass(frozen=True)
class Mistake:
    """The `jump` that lost a game. It is part of move number `move`, counted from 1."""

    move: int
    jump: str
    jumps_before: int


@dataclass(frozen=True)
class Hint:
    """Whether the game can still be won. `limit` names the limit that left anything unknown.

    `lost_by` is None if the game is not lost, was lost before any move, or a limit hid the answer.
    """

    solvable: bool | None
    jumps: tuple[NextJump, ...]
    lost_by: Mistake | None
    limit: Limit | None


def hint(
    board: BoardLike,
    *,
    start: Hole | None = None,
    finish: Hole | None = None,
    after: MovesLike = "",
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Hint:
    """Each legal jump, and whether it still wins. For a lost game, the jump that lost it."""
    tally = Tally(Budget(time_limit, memory_limit, threads))
    problem = as_problem(board, start, finish, after)
    return judged(problem, by_search(problem, tally))


def by_search(problem: Problem, tally: Tally) -> Judge:
    def judge(positions: list[Position]) -> tuple[list[bool | None], Limit | None]:
        paths, limit = _engine.search(problem.layout, positions, problem.finishes, tally)
        return [None if path is None else bool(path) for path in paths], limit

    return judge


def by_table(wins: Callable[[Position], bool]) -> Judge:
    return lambda positions: ([*map(wins, positions)], None)


def judged(problem: Problem, judge: Judge) -> Hint:
    layout, position = problem.layout, problem.position
    jumps = layout.legal_jumps(position)
    verdicts, limit = judge([position ^ jump.flips for jump in jumps] or [position])
    solvable = any(verdicts) or (None if None in verdicts else False)
    texts = (move_text(layout, [jump]) for jump in jumps)
    lost_by = None
    if solvable is False:
        try:
            lost_by = _mistake(problem, judge)
        except LimitError as error:
            limit = error.limit
    return Hint(solvable, tuple(map(NextJump, texts, verdicts)), lost_by, limit)


def _mistake(problem: Problem, judge: Judge) -> Mistake | None:
    def was_lost(earlier: tuple[int, str, Position]) -> bool:
        (verdict,), limit = judge([earlier[2]])
        if verdict is None:
            raise LimitError(limit or "time")
        return not verdict

    # A lost game stays lost, so the positions that could be won all come first.
    winnable = bisect_left(problem.history, True, key=was_lost)
    if winnable == 0:
        return None
    move, jump, _ = problem.history[winnable - 1]
    return Mistake(move, jump, winnable - 1)
