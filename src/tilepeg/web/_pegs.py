"""The peg solitaire routes."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from tilepeg import InputError, pegs
from tilepeg._errors import Limit, quoted
from tilepeg._limits import Budget
from tilepeg.pegs import _shapes
from tilepeg.pegs._catalogue import named_board
from tilepeg.pegs._hint import by_search, by_table, judged
from tilepeg.pegs._layout import Grid, Jump, Layout
from tilepeg.pegs._notation import move_text
from tilepeg.pegs._problem import Problem, as_problem
from tilepeg.pegs._solve import one_solution
from tilepeg.pegs._tally import Tally
from tilepeg.web._messages import Question
from tilepeg.web._searches import BYTES, LIMITS, search

router = APIRouter()

_HINT_SECONDS = 3
_Name = Annotated[str, Field(max_length=20)]


class Game(Question):
    """A named `board`, or a `shape` on a `grid`. A board is never a path."""

    board: _Name = "english"
    shape: str | None = Field(
        None, max_length=600, pattern=_shapes.PATTERN, description=_shapes.__doc__
    )
    grid: Literal["square", "triangle"] = "square"
    start: _Name | None = None
    finish: _Name | None = None
    after: str = Field("", max_length=1000, examples=["d2-d4 f3-d3"])

    def problem(self) -> Problem:
        if self.shape is not None:
            board, finish = _shapes.read_shape(self.shape, self.grid)
            return as_problem(board, self.start, self.finish or finish, self.after)
        if (named := named_board(self.board.lower())) is None:
            raise InputError(f"no board is named {quoted(self.board)}")
        return as_problem(named, self.start, self.finish, self.after)


class Boards(BaseModel):
    boards: list[str]


@router.get("/boards")
def boards() -> Boards:
    """The names of the usual boards."""
    return Boards(boards=[board.name for board in pegs.boards()])


class Hole(BaseModel):
    name: str
    row: int
    column: int
    peg: bool


class LegalJump(BaseModel):
    text: str
    source: str
    over: str
    target: str


class Position(BaseModel):
    """`shape` is the board as it stands, and `start` the one hole that was empty at first."""

    grid: Grid
    shape: str
    holes: list[Hole]
    jumps: list[LegalJump]
    start: str | None
    finish: str | None
    solved: bool


def _described(layout: Layout, jump: Jump) -> LegalJump:
    source, over, target = (layout.names[hole] for hole in jump)
    return LegalJump(text=move_text(layout, [jump]), source=source, over=over, target=target)


@router.post("/position")
def position(game: Game) -> Position:
    """The board after some moves, and the jumps that are legal on it."""
    problem = game.problem()
    layout, left = problem.layout, problem.board.pegs
    empty, ends = layout.named(problem.first_position ^ layout.full), layout.named(problem.finishes)
    return Position(
        grid=layout.grid,
        shape=_shapes.shape_of(layout, problem.position, problem.finishes),
        holes=[
            Hole(name=name, row=row, column=column, peg=name in left)
            for name, (row, column) in zip(layout.names, layout.cells, strict=True)
        ],
        jumps=[_described(layout, jump) for jump in layout.legal_jumps(problem.position)],
        start=empty[0] if len(empty) == 1 else None,
        finish=ends[0] if len(ends) == 1 else None,
        solved=len(left) == 1 and left[0] in ends,
    )


class Hint(BaseModel):
    """`building` says that a table is on its way, after which no verdict will be null."""

    solvable: bool | None
    jumps: tuple[pegs.NextJump, ...]
    lost_by: pegs.Mistake | None
    limit: Limit | None
    building: bool


@router.post("/hint")
async def hint(game: Game, request: Request) -> Hint:
    """Which jumps still win or, in a lost game, which one lost it."""

    def work() -> Hint:
        problem = game.problem()
        table = request.app.state.tables.of(problem)
        building = table is not None and not table.done()
        if table and not building and (wins := table.result()):
            judge = by_table(wins)
        else:
            judge = by_search(problem, Tally(Budget(_HINT_SECONDS, BYTES, 1)))
        return Hint(**vars(judged(problem, judge)), building=building)

    return await search(request, work)


class Solution(BaseModel):
    """`jumps` are the `moves`, one jump at a time."""

    solvable: bool | None
    moves: tuple[str, ...]
    jumps: list[str]
    reason: str | None
    message: str


@router.post("/solve")
async def solve(game: Game, request: Request) -> Solution:
    """A way to win from here, or the reason that there is none."""
    found = await search(
        request, lambda: one_solution(game.problem(), False, "fast", Tally(Budget(**LIMITS)))
    )
    return Solution(
        solvable=found.solvable,
        moves=found.moves,
        jumps=[move_text(found.board._layout, [jump]) for jump in found._jumps],
        reason=found.reason,
        message=found.message,
    )
