"""What a solver returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tilepeg._errors import Limit
from tilepeg.pegs import _pictures
from tilepeg.pegs._board import Board
from tilepeg.pegs._classes import possible_finishes, possible_starts
from tilepeg.pegs._layout import Jump
from tilepeg.pegs._notation import move_texts, runs
from tilepeg.pegs._problem import Problem


@dataclass(frozen=True)
class Solution:
    """The moves from `board` to one peg in `finish`, or the `reason` that there are none.

    `solvable` is None if a limit came first; `limit` then names it.
    """

    solvable: bool | None
    moves: tuple[str, ...]
    finish: str | None
    reason: str | None
    message: str
    limit: Limit | None
    board: Board = field(repr=False)
    _jumps: Sequence[Jump] = field(default=(), repr=False, compare=False)

    def boards(self) -> Iterator[Board]:
        """The board after each move."""
        position = self.board._position
        for run in runs(self._jumps):
            for jump in run:
                position ^= jump.flips
            yield Board(self.board._layout, position, self.board.name)

    def svg(self) -> str:
        """A sheet of diagrams, one for each move."""
        return _pictures.sheet(self.board._layout, self.board._position, self._jumps)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.solvable else None

    def __str__(self) -> str:
        return " ".join(self.moves) or self.message


def solved(problem: Problem, jumps: Sequence[Jump]) -> Solution:
    layout = problem.layout
    finish = layout.names[jumps[-1].target] if jumps else problem.board.pegs[0]
    message = f"the last peg ends in {finish}"
    return Solution(
        True, move_texts(layout, jumps), finish, None, message, None, problem.board, jumps
    )


def undecided(problem: Problem, limit: Limit) -> Solution:
    message = f"the {limit} limit came before a verdict"
    return Solution(None, (), None, f"{limit}_limit", message, limit, problem.board)


def unsolvable(problem: Problem) -> Solution:
    return Solution(False, (), None, *why_not(problem), None, problem.board)


def why_not(problem: Problem) -> tuple[str, str]:
    """The reason and message for a problem that is proved to have no solution."""
    layout = problem.layout
    allowed = possible_finishes(layout, problem.position)
    if allowed & problem.finishes:
        return "exhausted", "an exhaustive search found no way to finish"
    anywhere = problem.finishes == layout.full
    where = "with one peg" if anywhere else f"in {layout.named(problem.finishes)[0]}"
    message = f"the position class forbids a finish {where}"
    if allowed:
        message += f"; it allows one only in {' '.join(layout.named(allowed))}"
    if (problem.first_position ^ layout.full).bit_count() == 1:
        starts = " ".join(layout.named(possible_starts(layout, problem.finishes)))
        message += f"; the starts that it allows are {starts}" if starts else ", from any start"
    return "position_class", message
