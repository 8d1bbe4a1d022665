"""The commands for playing a game: `boards`, `hint` and `check`."""

from dataclasses import asdict
from typing import Any

import click

from tilepeg import pegs
from tilepeg._errors import InputError
from tilepeg._limits import DEFAULT_TIME_LIMIT
from tilepeg.cli._options import given_or_piped, json_option, limit_options, take_limits
from tilepeg.cli._output import Status, columns, limit_advice, print_json, sentence, status_of
from tilepeg.cli._pegs.arguments import BOARD_HELP, current, drawn, game_arguments, take_game
from tilepeg.cli._progress import progress

_HEADINGS = {True: "Still wins:", None: "Unknown:", False: "Loses:"}


@click.command(short_help="Show the named boards.")
@json_option
def boards(as_json: bool) -> Status:
    """Show the named boards, with their holes' names and the hole that starts empty.

    \b
    Example:
      tilepeg pegs boards
    """
    listed = []
    for board in pegs.boards():
        (start,) = set(board.holes) - set(board.pegs)
        holes = len(board.holes)
        facts = {"name": board.name, "grid": board.grid, "holes": holes, "start": start}
        listed.append({**facts, "drawing": str(board)})
        if not as_json:
            print(f"{board.name}: {holes} holes, start {start}", drawn(board), sep="\n")
    if as_json:
        print_json({"boards": listed})
    else:
        print("Any other triangleN or rectWxH (columns by rows) of up to 64 holes works too.")
    return Status.YES


@click.command(short_help="Show which jumps still win.", epilog=BOARD_HELP)
@game_arguments
@limit_options("30")
@json_option
def hint(as_json: bool, **options: Any) -> Status:
    """Show each legal jump and whether it still wins. For a lost game, name the move that lost it.

    \b
    Example:
      tilepeg pegs hint triangle15 --start 1 --after "4-1 6-4"
    """
    game = take_game(options)
    with progress("Searching"):
        found = pegs.hint(**game, **take_limits(options, DEFAULT_TIME_LIMIT))
    if as_json:
        print_json(asdict(found))
        return status_of(found.solvable)

    print(drawn(current(game)))
    if found.solvable is None:
        print("Undecided: the game may still be won.")
    elif found.solvable:
        print("The game can still be won." if found.jumps else "The game is won.")
    elif found.lost_by:
        print(
            f"The game is lost. Move {found.lost_by.move}, the jump {found.lost_by.jump}, lost it."
        )
    else:
        print("The game is lost." if found.limit else "The game cannot be won from this start.")
    for solvable, heading in _HEADINGS.items():
        if texts := [jump.text for jump in found.jumps if jump.solvable is solvable]:
            print(heading, *columns(texts), sep="\n")
    if found.limit:
        print(sentence(limit_advice(found.limit)))
    return status_of(found.solvable)


@click.command(short_help="Replay moves and name the first illegal one.", epilog=BOARD_HELP)
@game_arguments
@click.option(
    "--moves",
    required=True,
    metavar="TEXT",
    help="Separated by spaces, commas or lines; - for standard input.",
)
@json_option
def check(moves: str, as_json: bool, **options: Any) -> Status:
    """Replay a list of moves, and name the first illegal one.

    \b
    Example:
      tilepeg pegs check english --moves "d2-d4 f3-d3 e1-e3"
    """
    if moves == options["board"] == "-":
        raise InputError("standard input can hold the board or the moves, not both")
    verdict = pegs.check(moves=given_or_piped(moves), **take_game(options))
    if as_json:
        keys = "valid", "solved", "reason", "message", "move"
        print_json({key: getattr(verdict, key) for key in keys})
    else:
        opening = "Solved:" if verdict.solved else "Legal, but" if verdict.valid else "Not valid:"
        print(drawn(verdict.board), f"{opening} {verdict.message}.", sep="\n")
    return status_of(verdict.solved)
