from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

# Seconds, bytes and threads.
_Limits: TypeAlias = tuple[float, int, int]
# The limit that ended a search early, if one did.
_Reached: TypeAlias = Literal["time", "memory"] | None

# At most 16, largest first.
_Tiles: TypeAlias = Sequence[int | Fraction]
# All tiles, zero, negatives, fractions, and a mask with a bit for each of + - * /.
_Rules: TypeAlias = tuple[bool, bool, bool, bool, int]
# Expressions in postfix, where 0 to 15 index the tiles and 16 to 19 are + - * /.
# Then the limit reached, and the steps generated and valid.
_Found: TypeAlias = tuple[list[bytes | None], _Reached, int, int]

def countdown_solve(tiles: _Tiles, target: int, rules: _Rules, limits: _Limits, /) -> _Found:
    """One expression: the best, or the best seen before a limit. None if there is none."""

def countdown_reach(
    tiles: _Tiles, targets: Sequence[int], rules: _Rules, limits: _Limits, /
) -> _Found:
    """The best exact expression, or None, for each target that was decided before a limit."""

def countdown_distinct(
    tiles: _Tiles, target: int, rules: _Rules, limits: _Limits, size: int, enough: int, /
) -> _Found:
    """The distinct solutions of `size` tiles. It may stop at `enough`, if all tiles are used."""
