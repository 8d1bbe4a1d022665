"""Boards and games as people type them."""

from typing import Any, TypedDict

import click

from tilepeg import pegs
from tilepeg._errors import InputError
from tilepeg.cli._options import given_or_piped, stacked
from tilepeg.pegs._catalogue import file_text, named_board
from tilepeg.pegs._text import labelled

game_arguments = stacked(
    click.argument("board"),
    click.option("--start", metavar="HOLE", help="The one empty hole.  [default: the board's own]"),
    click.option("--finish", metavar="HOLE", help="Where the last peg ends.  [default: anywhere]"),
    click.option("--after", default="", metavar="MOVES", help="The moves already played."),
    click.option("--peg", metavar="CHAR", help="In a drawing, the symbol for a peg."),
    click.option("--hole", metavar="CHAR", help="In a drawing, the symbol for an empty hole."),
    click.option("--blank", metavar="CHAR", help="In a drawing, the symbol for no hole."),
    click.option("--grid", type=click.Choice(["square", "triangle"]), help="A drawing's grid."),
)
BOARD_HELP = "BOARD is a name from `tilepeg pegs boards`, a file that draws one, or - to pipe one."


class Game(TypedDict):
    board: pegs.Board
    start: str | None
    finish: str | None
    after: str


def take_game(options: dict[str, Any]) -> Game:
    """Removes the values of `game_arguments` from a command's options."""
    name = options.pop("board")
    symbols = {key: options.pop(key) for key in ("peg", "hole", "blank", "grid")}
    board = named_board(name.lower())
    if board is None:
        board = pegs.read_board(given_or_piped(name) if name == "-" else file_text(name), **symbols)
    elif given := [key for key, value in symbols.items() if value]:
        raise InputError(f"--{given[0]} is for a board that is drawn, and {name} is a named one")
    return Game(
        board=board,
        start=options.pop("start"),
        finish=options.pop("finish"),
        after=options.pop("after"),
    )


def drawn(board: pegs.Board) -> str:
    return labelled(board._layout, board._position) + "\n"


def current(game: Game) -> pegs.Board:
    return pegs.board(game["board"], start=game["start"], after=game["after"])
