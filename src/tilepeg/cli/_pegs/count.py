"""The commands that count: `count` and `survey`."""

from dataclasses import asdict, astuple
from typing import Any, Literal

import click

from tilepeg import pegs
from tilepeg.cli._options import json_option, limit_options, take_limits
from tilepeg.cli._output import Status, counted, print_json, status_of, table
from tilepeg.cli._pegs.arguments import BOARD_HELP, current, drawn, game_arguments, take_game
from tilepeg.cli._progress import progress


@click.command(short_help="Count the solutions without listing them.", epilog=BOARD_HELP)
@game_arguments
@limit_options("none")
@json_option
def count(as_json: bool, **options: Any) -> Status:
    """Count the sequences of jumps that win, by finishing hole.

    \b
    Example:
      tilepeg pegs count english --start d4 --finish d4
    """
    game = take_game(options)
    with progress("Counting"):
        found = pegs.count(**game, **take_limits(options, None))
    if as_json:
        print_json(asdict(found))
    elif found.count:
        rows = table(["Finish", "Solutions"], list(found.by_finish.items()))
        print(drawn(current(game)), *rows, f"{counted(found.count, 'solution')}.", sep="\n")
    else:
        print(drawn(current(game)), f"No solution: {found.message}.", sep="\n")
    return status_of(found.count > 0)


@click.command(short_help="Count reachable and winning positions.", epilog=BOARD_HELP)
@game_arguments
@click.option("--only", type=click.Choice(["reachable", "winning"]), help="Count just these.")
@limit_options("none")
@json_option
def survey(only: Literal["reachable", "winning"] | None, as_json: bool, **options: Any) -> Status:
    """Count, level by level, the positions that can be reached and those that can still win.

    \b
    Example:
      tilepeg pegs survey english --finish d4
    """
    game = take_game(options)
    with progress("Surveying"):
        found = pegs.survey(**game, only=only, **take_limits(options, None))
    if as_json:
        print_json(asdict(found))
        return Status.YES
    rows = [
        [cell for cell in row if cell is not None]
        for row in [*map(astuple, found.levels), ("All", *astuple(found)[:-1])]
    ]
    kinds = [only] if only else ["reachable", "winning"]
    headings = [heading for kind in kinds for heading in (kind.title(), "up to symmetry")]
    print(drawn(current(game)), *table(["Pegs", *headings], rows), sep="\n")
    return Status.YES
