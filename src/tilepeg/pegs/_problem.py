"""A game in progress, and where it should end."""

from dataclasses import dataclass

from tilepeg._errors import InputError
from tilepeg.pegs._board import Board
from tilepeg.pegs._catalogue import BoardLike, as_board
from tilepeg.pegs._layout import Layout, Position
from tilepeg.pegs._notation import MovesLike, move_text, replay

# A hole's name. On triangles its number will do.
Hole = str | int


@dataclass(frozen=True)
class Problem:
    """`history` has each jump made, as the number of its move, its text and the position before."""

    board: Board
    finishes: Position
    history: tuple[tuple[int, str, Position], ...]

    @property
    def layout(self) -> Layout:
        return self.board._layout

    @property
    def position(self) -> Position:
        return self.board._position

    @property
    def first_position(self) -> Position:
        return self.history[0][2] if self.history else self.position


def as_problem(
    board: BoardLike, start: Hole | None, finish: Hole | None, after: MovesLike
) -> Problem:
    board = as_board(board)
    layout = board._layout
    position = board._position if start is None else layout.full ^ 1 << layout.hole(start)
    if position == 0:
        raise InputError("the board has no peg")
    if position == layout.full and len(layout.cells) > 1:
        raise InputError("the board has no empty hole: name one with --start")
    history = []
    for number, run in enumerate(replay(layout, position, after), 1):
        for jump in run:
            history.append((number, move_text(layout, [jump]), position))
            position ^= jump.flips
    finishes = layout.full if finish is None else 1 << layout.hole(finish)
    return Problem(Board(layout, position, board.name), finishes, tuple(history))


def board(board: BoardLike, *, start: Hole | None = None, after: MovesLike = "") -> Board:
    """A board by name or from a file, with only `start` empty if that is given, `after` moves."""
    return as_problem(board, start, None, after).board
