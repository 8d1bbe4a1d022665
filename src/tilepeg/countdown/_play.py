"""A round that is played one step at a time, on numbers that lie in a row of places."""

from collections.abc import Iterable
from dataclasses import dataclass

from tilepeg._errors import InputError
from tilepeg.countdown._check import Verdict, check
from tilepeg.countdown._expression import Expression, infix, join, postfix_of, step_text, value_of
from tilepeg.countdown._puzzle import TilesLike, as_tiles, legal_tiles
from tilepeg.countdown._rules import Number, Rules

_TV = Rules()


@dataclass(frozen=True)
class Table:
    """`verdict` is on the number that is closest to the target. A used place holds None."""

    numbers: tuple[Number | None, ...]
    steps: tuple[str, ...]
    verdict: Verdict


def play(tiles: TilesLike, target: int, steps: Iterable[tuple[int, str, int]]) -> Table:
    """By the show's rules. A step joins two places, and leaves its result in the second."""
    tiles = legal_tiles(tiles, _TV)
    places: dict[int, Expression] = dict(enumerate(tiles))
    as_tiles(tiles, _TV)
    texts: list[str] = []
    for left, op, right in steps:
        if left == right or not {left, right} <= places.keys():
            raise InputError(f"step {len(texts) + 1} must join two numbers that are on the table")
        places[right] = step = join(op, places.pop(left), places[right])
        verdict = check(infix(postfix_of(step)), tiles, target)
        if not verdict.valid:
            raise InputError(verdict.message)
        texts.append(step_text(step))
    closest = min(
        places.values(), key=lambda each: (abs(int(value_of(each)) - target), value_of(each))
    )
    numbers = (value_of(places[place]) if place in places else None for place in range(len(tiles)))
    return Table(tuple(numbers), tuple(texts), check(infix(postfix_of(closest)), tiles, target))
