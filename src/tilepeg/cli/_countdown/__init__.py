"""`tilepeg countdown`."""

import click

from tilepeg.cli._countdown.play import check, deal, hint
from tilepeg.cli._countdown.solve import solve
from tilepeg.cli._countdown.targets import targets

command = click.Group(
    "countdown",
    [solve, targets, check, hint, deal],
    help="""The numbers game: make a target from tiles with + - * /.

    \b
    Example:
      tilepeg countdown solve 25 50 75 100 3 6 952
    """,
)
